#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/request.h"
#include "cli/outputs.h"
#include "policy/serve_options.h"

namespace schedlint::cli {

enum ExitStatus : uint8_t { kNothingRejected = 0, kRejected = 1, kBadUsageOrInput = 2 };

struct LintArguments : checker::Request {
  std::vector<Output> outputs;  ///< Exactly one goes to standard output.
  Severity fails_from = Severity::Error;
  bool shows_all = false;
  bool quiet = false;
  bool diff = false;
  std::string command_line;  ///< Without secrets.

  View view() const {
    return explain ? View::Explanation : headroom ? View::Headroom : View::Findings;
  }
};

struct InitArguments {
  checker::ClusterChoice cluster;
  std::string target;
  std::string action;
  bool skips_snapshot = false;
  bool pre_commit = false;
  bool github = false;
  bool gitlab = false;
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

/// For a report that others will read: without what `--set` gives, which may be secret.
std::string describe_command(const std::vector<std::string>& words);

/// Fills in what follows from the options. Says what is wrong with them together, if anything is.
std::string complete_arguments(LintArguments& arguments);

}  // namespace schedlint::cli
