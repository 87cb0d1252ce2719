#include "model/text.h"
#include "report/ci_formats.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

/// For text that has no control character but line ends.
std::string xml(std::string_view text) {
  // XML has no way to spell U+FFFE or U+FFFF.
  const std::string spellable =
      replace_all(replace_all(text, "\xEF\xBF\xBE", ""), "\xEF\xBF\xBF", "");
  return escape_each(spellable, "<>&\"", "&#{};");
}

struct Suite {
  std::string cases;
  int tests = 0;
  int failures = 0;
  int skipped = 0;

  void add(std::string_view name, std::string_view file, std::string_view content) {
    ++tests;
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                         xml(printable(file)), xml(printable(name)), content);
  }

  std::string text() const {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"schedlint\" tests=\"{}\" failures=\"{}\" skipped=\"{}\">\n{}  "
        "</testsuite>\n</testsuites>\n",
        tests, failures, skipped, cases);
  }
};

}  // namespace

std::string render_junit(const Results& results) {
  Suite suite;
  for (const Entry& entry : entries_of(results)) {
    const bool fails = entry.severity >= results.fails_from;
    const std::string text =
        xml(fmt::format("{}:{}:{}: {}: {}", entry.file, entry.line, entry.column,
                        name_of(entry.severity), entry.full_text()));
    suite.failures += fails ? 1 : 0;
    // GitLab keeps only one of two cases that share a name.
    suite.add(fmt::format("{} {} {}", entry.object, entry.rule, entry.fingerprint), entry.file,
              fails ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", entry.rule,
                                  xml(entry.message), text)
                    : fmt::format("<system-out>{}</system-out>", text));
  }
  for (const WorkloadAssessment& workload : results.assessment.workloads) {
    const bool unknown = workload.verdict == Verdict::Unknown;
    if (!unknown && workload.decision != Decision::Accept) continue;
    suite.skipped += unknown ? 1 : 0;
    suite.add(
        workload.meta.id().str() + in_target(workload.target), workload.file,
        unknown ? fmt::format(R"(<skipped message="{}"/>)", xml(printable(workload.reason))) : "");
  }
  for (const NotChecked& line : results.assessment.not_checked) {
    const bool fails = line.is_new_gap() && results.fails_on_gaps;
    ++(fails ? suite.failures : suite.skipped);
    suite.add(line.text(), "not checked", fails ? R"(<failure type="unchecked"/>)" : "<skipped/>");
  }
  return suite.text();
}

std::string render_junit(const PolicyTests& tests) {
  Suite suite;
  for (const PolicyTests::Example& one : tests.examples) {
    suite.failures += one.failure.empty() ? 0 : 1;
    suite.add(one.file, one.rule,
              one.failure.empty()
                  ? ""
                  : fmt::format(R"(<failure message="{}"/>)", xml(printable(one.failure))));
  }
  for (const InputError& error : tests.errors) {
    ++suite.failures;
    suite.add(error.file, "input",
              fmt::format(R"(<failure message="{}"/>)", xml(printable(error.message))));
  }
  for (const std::string& rule : tests.untested) {
    ++suite.skipped;
    suite.add("no example", rule, "<skipped/>");
  }
  return suite.text();
}

}  // namespace schedlint::report
