#include "cli/lint.h"

#include "checker/checker.h"
#include "checker/overwrites.h"
#include "checker/replace_file.h"
#include "model/collections.h"
#include "model/text.h"

namespace schedlint::cli {

Outcome lint(const LintArguments& arguments, const Styles& styles) {
  checker::Checker checker(arguments);
  if (const auto error = find_overwrite(arguments, checker.settings()))
    return {.err = report::render_input_error(*error, styles.err), .status = kBadUsageOrInput};
  report::Results results = checker.check({});
  checker::Fixer fixer(arguments.unsafe_fixes);
  if (arguments.diff) {
    checker.fix_all(results, fixer);
  } else if (arguments.fix) {
    results = checker.fix_all(std::move(results), fixer);
    if (const std::vector<InputError> unwritten = fixer.write(); unwritten.empty()) {
      results.remarks.push_back("applied " + fixer.tally());
    } else {
      results = checker.check({});
      append(results.errors, unwritten);
    }
  }
  results.fails_from = arguments.fails_from;
  results.fails_on_gaps = arguments.fails_on_gaps;
  Outcome outcome{.memory = checker.last_cluster()};
  std::vector<InputError> errors = results.errors;
  for (const Output& output : arguments.outputs) {
    if (output.file.empty()) {
      outcome.out = arguments.quiet ? render_quietly(output, results, styles.out)
                                    : render(output, results, arguments.view(), styles.out);
    } else if (auto error = checker::write_file(output.file,
                                                render(output, results, arguments.view(), {}))) {
      errors.push_back(std::move(*error));
    }
  }
  for (const InputError& error : errors)
    outcome.err += report::render_input_error(error, styles.err);
  if (arguments.diff) {
    outcome.out = fixer.diff();
    outcome.err += fmt::format("would apply {}\n", fixer.tally());
  }
  const auto fails = [&](const Finding& finding) {
    return finding.severity() >= arguments.fails_from;
  };
  if (std::ranges::any_of(results.assessment.findings, fails)) outcome.status = kRejected;
  if (arguments.fails_on_gaps &&
      std::ranges::any_of(results.assessment.not_checked, &NotChecked::is_gap))
    outcome.status = kRejected;
  if (!errors.empty()) outcome.status = kBadUsageOrInput;
  return outcome;
}

}  // namespace schedlint::cli
