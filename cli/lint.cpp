#include "checker/checker.h"
#include "checker/policy_tests.h"
#include "checker/replace_file.h"
#include "cli/commands.h"
#include "model/text.h"
#include "report/ci_formats.h"

namespace schedlint::cli {
namespace {

Outcome with_errors(Outcome outcome, const std::vector<InputError>& errors, const Styles& styles) {
  for (const InputError& error : errors)
    outcome.err += report::render_input_error(error, styles.err);
  if (!errors.empty()) outcome.status = kBadUsageOrInput;
  return outcome;
}

}  // namespace

Outcome lint(const LintArguments& arguments, const Styles& styles) {
  checker::Checker checker(read::disk(), arguments);
  if (const auto error = checker.find_overwrite()) return with_errors({}, {*error}, styles);
  Results results = arguments.fix && !arguments.diff ? checker.fix() : checker.check();
  results.fails_from = arguments.fails_from;
  results.command = arguments.command_line;
  const report::Style for_files{.shows_all = arguments.shows_all};
  const report::Style style{styles.out.colour, arguments.shows_all};
  Outcome outcome{.memory = checker.last_cluster()};
  std::vector<InputError> errors = results.errors;
  for (const Output& output : arguments.outputs) {
    if (output.file.empty()) {
      outcome.out = arguments.quiet ? render_quietly(output, results, style)
                                    : render(output, results, arguments.view(), style);
    } else if (auto error = checker::write_file(
                   output.file, render(output, results, arguments.view(), for_files))) {
      errors.push_back(std::move(*error));
    }
  }
  if (results.fails()) outcome.status = kRejected;
  outcome = with_errors(std::move(outcome), errors, styles);
  if (arguments.diff) {
    checker::Checker::FixPreview preview = checker.preview_fixes(results);
    outcome.out = std::move(preview.patch);
    outcome.err += fmt::format("would apply {}\n", preview.tally);
  }
  return outcome;
}

Outcome test_policy(const LintArguments& arguments, const Styles& styles) {
  const PolicyTests tests = checker::run_policy_tests(read::disk(), arguments);
  const auto failed = filtered(
      tests.examples, [](const PolicyTests::Example& one) { return !one.failure.empty(); });
  std::string text;
  for (const PolicyTests::Example& one : failed)
    text += printable(fmt::format("FAIL {}: {}", one.file, one.failure)) + "\n";
  text += fmt::format("{} of {} passed\n", tests.examples.size() - failed.size(),
                      count_of(tests.examples.size(), "example"));
  if (!tests.untested.empty())
    text += fmt::format("no example for: {}\n", join(tests.untested, ", "));
  Outcome outcome{.status = failed.empty() ? kNothingRejected : kRejected};
  std::vector<InputError> errors = tests.errors;
  for (const Output& output : arguments.outputs) {
    const std::string report = output.format == "junit" ? report::render_junit(tests) : text;
    if (output.file.empty()) {
      outcome.out = report;
    } else if (auto error = checker::write_file(output.file, report)) {
      errors.push_back(std::move(*error));
    }
  }
  return with_errors(std::move(outcome), errors, styles);
}

Outcome discover(const LintArguments& arguments, const Styles& styles) {
  const ReleaseList list = checker::Checker(read::disk(), arguments).list_releases();
  return with_errors(
      {arguments.outputs.front().format == "json" ? report::render_releases_json(list)
                                                  : report::render_releases(list, styles.out)},
      list.errors, styles);
}

}  // namespace schedlint::cli
