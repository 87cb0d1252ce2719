#include "cli/clusters.h"

#include <sys/stat.h>

#include "engine/engine.h"
#include "model/date.h"
#include "model/text.h"
#include "read/files.h"
#include "read/limits.h"
#include "read/snapshot.h"

namespace schedlint::cli {
namespace {

using std::chrono::days;
using std::chrono::system_clock;

void add_snapshot(const read::SourceText& text, LoadedCluster& loaded) {
  if (auto error = read::read_snapshot(text, loaded.cluster))
    loaded.errors.push_back(std::move(*error));
}

system_clock::time_point last_written(const std::vector<std::string>& files) {
  system_clock::time_point oldest = system_clock::now();
  for (const std::string& file : files) {
    struct stat status{};
    if (stat(file.c_str(), &status) == 0)
      oldest = std::min(oldest, system_clock::from_time_t(status.st_mtime));
  }
  return oldest;
}

std::unique_ptr<LoadedCluster> load_cluster(const std::vector<std::string>& snapshots,
                                            const ClusterChoice* live, const Progress& progress) {
  auto loaded = std::make_unique<LoadedCluster>();
  loaded->files = snapshots;
  for (const std::string& path : snapshots) {
    progress(path == "-" ? "" : "reading the snapshot");
    if (const auto text = read::load_file(path, read::limits::kSnapshotBytes, loaded->errors))
      add_snapshot(*text, *loaded);
  }
  try {
    // It goes through the snapshot format, so that the two cannot give different verdicts.
    if (live != nullptr)
      add_snapshot(read::SourceText("<cluster>", capture_cluster(*live, {}, progress).text),
                   *loaded);
  } catch (const net::Error& error) {
    loaded->errors.push_back(
        {.file = "<cluster>", .message = std::string("cannot be read: ") + error.what()});
  }
  if (!loaded->errors.empty()) loaded->cluster = Cluster();
  return loaded;
}

}  // namespace

const LoadedCluster& Clusters::load(const std::vector<std::string>& snapshots, bool live) {
  if (last_ && last_key_ == Key(snapshots, live)) return *last_;
  last_.reset();
  last_ = load_cluster(snapshots, live ? &choice_ : nullptr, progress_);
  last_key_ = {snapshots, live};
  servers_[last_key_] = last_->cluster.server();
  return *last_;
}

const ServerInfo& Clusters::server(const std::vector<std::string>& snapshots, bool live) {
  if (!servers_.contains({snapshots, live})) load(snapshots, live);
  return servers_.at({snapshots, live});
}

void check_age(const LoadedCluster& loaded, const policy::Config& config, Assessment& assessment) {
  if (!config.max_snapshot_age_days || loaded.files.empty() || !loaded.errors.empty()) return;
  const SnapshotAge age{
      loaded.files.front(),
      loaded.cluster.taken().value_or(std::chrono::floor<days>(last_written(loaded.files))),
      std::chrono::floor<days>(system_clock::now()), *config.max_snapshot_age_days};
  append(assessment.findings, engine::check_snapshot(age, config.rules));
  if (!age.is_stale() && !loaded.cluster.taken()) {
    assessment.not_checked.emplace_back(
        "the snapshot's age: its header has no date, and its file is new");
  }
}

}  // namespace schedlint::cli
