#pragma once

#include <memory>
#include <unordered_map>

#include "checker/request.h"
#include "cluster/cluster.h"
#include "model/assessment.h"
#include "policy/config.h"
#include "read/files.h"

namespace schedlint::checker {

struct LoadedCluster {
  std::vector<std::string> files;
  std::string name;  ///< For a report. Empty if there is no cluster.
  Cluster cluster;   ///< Empty after an error, since half a cluster could prove what is false.
  std::vector<InputError> errors;
  /// By id, where there are several files: the one that holds each object.
  std::unordered_map<ObjectId, std::shared_ptr<const std::string>> homes;

  /// The file to name in a finding on a live object.
  std::string file_of(const ObjectId& object) const;
};

/// Loads clusters as they are asked for. Snapshots are large, so it keeps only the last.
class Clusters {
 public:
  Clusters(const read::FileSystem& files, const Request& request)
      : files_(files), request_(request) {}

  const LoadedCluster& load(const std::vector<std::string>& snapshots, bool live);
  const ServerInfo& server(const std::vector<std::string>& snapshots, bool live);
  std::shared_ptr<const void> last() const { return last_; }

 private:
  using Key = std::pair<std::vector<std::string>, bool>;

  const read::FileSystem& files_;
  const Request& request_;
  Key last_key_;
  std::shared_ptr<const LoadedCluster> last_;
  std::map<Key, ServerInfo> servers_;
};

/// Adds `stale-snapshot`, or says that the age is not known.
void check_age(const LoadedCluster& loaded, const policy::Config& config, Assessment& assessment);

}  // namespace schedlint::checker
