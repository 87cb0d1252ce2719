#pragma once

#include <string>
#include <vector>

#include "cli/live.h"
#include "cli/outputs.h"
#include "policy/serve_options.h"
#include "report/report.h"

namespace schedlint::cli {

enum ExitStatus : uint8_t { kNothingRejected = 0, kRejected = 1, kBadUsageOrInput = 2 };

struct LintArguments {
  std::vector<std::string> paths;
  std::vector<std::string> snapshots;
  ClusterChoice cluster;
  bool live = false;
  std::string config;  ///< Empty for `.schedlint.yaml`, if there is one.
  std::string ns = "default";
  std::vector<Output> outputs;  ///< Exactly one goes to standard output.
  Severity fails_from = Severity::Error;
  bool each = false;
  bool explain = false;
};

/// What a command prints, and how it ends.
struct Outcome {
  std::string out;
  std::string err;
  int status = kNothingRejected;
  std::optional<policy::ServeOptions> serve;  ///< Set if the caller is to run the webhook.
};

struct Styles {
  report::Style out;
  report::Style err;
};

/// `lint` and `explain`.
Outcome lint(const LintArguments& arguments, const Styles& styles);

}  // namespace schedlint::cli
