#pragma once

#include <string>
#include <vector>

#include "checker/live.h"
#include "model/node_change.h"
#include "policy/target.h"

namespace schedlint::checker {

/// What to check, and against which cluster.
struct Request {
  policy::Target given;  ///< What is stated here wins over each target of the settings.
  std::vector<std::string> target_names;
  ClusterChoice cluster;
  bool live = false;
  bool server_dry_run = false;
  std::string config;                ///< Empty for `.schedlint.yaml`, if there is one.
  std::vector<std::string> reports;  ///< The files that the caller will write.
  bool pull = false;
  bool no_cache = false;
  bool discover = false;
  bool each = false;
  bool explain = false;
  bool headroom = false;
  bool maps_nodes = false;
  bool audit = false;                   ///< Judge what runs in the cluster, and no files.
  std::vector<ObjectRef> live_objects;  ///< Limits the audit to these objects.
  std::optional<Selector> selector;     ///< Or to the workloads and pods with these labels.
  bool in_context = false;
  std::string stdin_name;  ///< The file whose content is taken from standard input; usually empty.
  bool fails_on_gaps = false;
  bool fix = false;
  bool unsafe_fixes = false;
  NodeChange node_change;
  std::string survive;
  std::string base;
  std::string baseline;
  std::string write_baseline;

  Progress progress = [](const std::string& /*activity*/) {};

  /// Whether the given paths replace those of the settings.
  bool names_paths() const { return !given.paths.empty() && !in_context; }
  bool names_live_objects() const { return !live_objects.empty() || selector; }
};

}  // namespace schedlint::checker
