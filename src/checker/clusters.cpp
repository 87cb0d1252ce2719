#include "checker/clusters.h"

#include <sys/stat.h>

#include "engine/engine.h"
#include "model/text.h"
#include "read/dumps.h"
#include "read/snapshot.h"

namespace schedlint::checker {
namespace {

using std::chrono::days;
using std::chrono::system_clock;

/// Fills a cluster, and notes which file each object came from.
class HomeKeeper final : public SnapshotSink {
 public:
  explicit HomeKeeper(LoadedCluster& loaded) : loaded_(loaded) {}

  void start(const std::string& file) { file_ = std::make_shared<const std::string>(file); }
  void add(Pod pod) override {
    loaded_.homes[pod.meta.id()] = file_;
    // An owner that the snapshot lacks is known only from its pods.
    if (const Owner& owner = pod.meta.owner; !owner.empty())
      loaded_.homes.try_emplace(ObjectId(owner.kind.view(), pod.meta.ns.view(), owner.name.view()),
                                file_);
    loaded_.cluster.add(std::move(pod));
  }
  void add(ObjectPtr object) override {
    loaded_.homes[meta_of(*object).id()] = file_;
    loaded_.cluster.add(std::move(object));
  }
  void add(ReferredObject object) override { loaded_.cluster.add(std::move(object)); }
  void declare_complete(Kind kind, const Symbol& ns) override {
    loaded_.cluster.declare_complete(kind, ns);
  }
  void declare_forbidden(Kind kind) override { loaded_.cluster.declare_forbidden(kind); }
  void declare_server(ServerInfo server) override {
    loaded_.cluster.declare_server(std::move(server));
  }
  void declare_taken(std::chrono::sys_days day) override { loaded_.cluster.declare_taken(day); }

 private:
  LoadedCluster& loaded_;
  std::shared_ptr<const std::string> file_;
};

system_clock::time_point last_written(const std::vector<std::string>& files) {
  system_clock::time_point oldest = system_clock::now();
  for (const std::string& file : files) {
    struct stat status{};
    if (stat(file.c_str(), &status) == 0)
      oldest = std::min(oldest, system_clock::from_time_t(status.st_mtime));
  }
  return oldest;
}

std::unique_ptr<LoadedCluster> load_cluster(const read::FileSystem& files,
                                            const std::vector<std::string>& snapshots,
                                            const ClusterChoice* live, const Progress& progress) {
  auto loaded = std::make_unique<LoadedCluster>();
  loaded->files = snapshots;
  loaded->name = live != nullptr ? "<cluster>" : join(snapshots, ", ");
  HomeKeeper keeper(*loaded);
  for (const std::string& path : snapshots) {
    progress(path == "-" ? "" : "reading the snapshot");
    if (snapshots.size() == 1 && read::snapshot_files(files, path) == snapshots) {
      read::load_snapshot(files, path, loaded->cluster, loaded->errors);
    } else {
      read::load_snapshot(files, path, keeper, loaded->errors,
                          [&](const std::string& file) { keeper.start(file); });
    }
  }
  try {
    // It goes through the snapshot format, so that the two cannot give different verdicts.
    if (auto error =
            live != nullptr
                ? read::read_snapshot(
                      read::SourceText("<cluster>", capture_cluster(*live, {}, progress).text),
                      loaded->cluster)
                : std::nullopt)
      loaded->errors.push_back(std::move(*error));
  } catch (const net::Error& error) {
    loaded->errors.push_back(
        {.file = "<cluster>", .message = std::string("cannot be read: ") + error.what()});
  }
  if (!loaded->errors.empty()) loaded->cluster = Cluster();
  return loaded;
}

}  // namespace

std::string LoadedCluster::file_of(const ObjectId& object) const {
  if (const auto home = homes.find(object); home != homes.end()) return *home->second;
  return files.empty() ? "<cluster>" : files.front();
}

const LoadedCluster& Clusters::load(const std::vector<std::string>& snapshots, bool live) {
  if (last_ && last_key_ == Key(snapshots, live)) return *last_;
  last_.reset();
  last_ = load_cluster(files_, snapshots, live ? &request_.cluster : nullptr, request_.progress);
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
  append(assessment.findings, engine::check_input(age, config.rules));
  if (!age.is_stale() && !loaded.cluster.taken()) {
    assessment.not_checked.emplace_back(
        "the snapshot's age: its header has no date, and its file is new");
  }
}

}  // namespace schedlint::checker
