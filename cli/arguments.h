#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/live.h"
#include "cli/outputs.h"
#include "model/node_change.h"
#include "policy/serve_options.h"
#include "policy/target.h"

namespace schedlint::cli {

enum ExitStatus : uint8_t { kNothingRejected = 0, kRejected = 1, kBadUsageOrInput = 2 };

struct LintArguments {
  policy::Target given;  ///< What it states wins over each target of the settings.
  std::vector<std::string> target_names;
  ClusterChoice cluster;
  bool live = false;
  std::string config;           ///< Empty for `.schedlint.yaml`, if there is one.
  std::vector<Output> outputs;  ///< Exactly one goes to standard output.
  Severity fails_from = Severity::Error;
  bool fails_on_gaps = false;
  bool quiet = false;
  bool pull = false;
  bool no_cache = false;
  bool discover = false;
  bool each = false;
  bool explain = false;
  bool headroom = false;
  bool audit = false;                   ///< It judges what runs in the cluster, and no files.
  std::vector<ObjectRef> live_objects;  ///< Only these of it.
  bool in_context = false;
  bool fix = false;
  bool unsafe_fixes = false;
  bool diff = false;
  NodeChange node_change;
  std::string survive;
  std::string base;
  std::string baseline;
  std::string write_baseline;

  Progress progress = [](const std::string& /*activity*/) {};

  View view() const {
    return explain ? View::Explanation : headroom ? View::Headroom : View::Findings;
  }
  /// Its paths take the place of the settings'.
  bool names_paths() const { return !given.paths.empty() && !in_context; }
};

/// What a command prints, and how it ends.
struct Outcome {
  std::string out;
  std::string err;
  int status = kNothingRejected;
  std::optional<policy::ServeOptions> serve;  ///< Set if the caller is to run the webhook.
  std::shared_ptr<const void> memory;  ///< A large cluster is slow to free, so the caller may not.
};

struct Styles {
  report::Style out;
  report::Style err;
  bool shows_progress = false;  ///< Standard error is a terminal.
};

}  // namespace schedlint::cli
