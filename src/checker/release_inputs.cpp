#include "checker/release_inputs.h"

#include "model/collections.h"
#include "model/date.h"
#include "model/text.h"
#include "project/attribution.h"
#include "project/chart_tests.h"
#include "project/origins/unmatched_patches.h"
#include "project/origins/unread_values.h"

namespace schedlint::checker {
namespace {

bool is_in_change(const Command& command, const std::string& file_or_folder) {
  const std::vector<std::filesystem::path> ids{command.settings.files().identity(file_or_folder)};
  return (command.base == nullptr || command.base->changed().touches(ids)) &&
         (!command.settings.focus || command.settings.focus->touches(ids));
}

/// The findings that hold for any values of their shape: advice may be wrong for a test's.
std::vector<Finding> faults_of_test(const std::shared_ptr<const project::Expansion>& tests,
                                    const project::Release& test, const policy::RulePolicy& rules) {
  const project::Sources sources = project::sources_of({.releases = {&test}}, {.expansion = tests});
  Assessment assessment =
      engine::assess(Cluster(), sources.deploy, {}, {.policy = &rules, .today = today()});
  project::attribute_to_releases(sources, assessment);
  std::erase_if(assessment.findings, [&](const Finding& one) {
    if (!one.manifest) return true;
    const FieldPath& field = one.marks.front().field;
    const bool is_refused =
        contains(sources.deploy.manifests[*one.manifest].problems, field, &FieldProblem::path);
    return project::has_placing_marks(test)
               ? !is_refused || !project::holds_placing_mark(field)
               : one.severity() == Severity::Note || (!is_refused && !one.is_failure);
  });
  for (Finding& finding : assessment.findings) {
    finding.ground = Advice{Severity::Warning};
    finding.level = std::min(finding.level.value_or(Severity::Warning), Severity::Warning);
  }
  return std::move(assessment.findings);
}

}  // namespace

void check_release_inputs(const Command& command, const project::Expansion& expansion,
                          const project::Release& release,
                          const std::function<Assessment(const Deploy&)>& judge,
                          std::vector<Finding>& findings) {
  const auto add = [&](auto& found) {
    auto& [fault, corrected] = found;
    if (!is_in_change(command, fault.file)) return;
    if (fault.fix && decide(judge(corrected).findings) == Decision::Reject) fault.fix.reset();
    append(findings, engine::check_input(fault, command.settings.config.rules));
  };
  for (auto& found : project::unread_values_of(expansion, release)) {
    const UnreadValue& value = found.fault;
    for (Finding& failure : findings) {
      if (failure.release_key == release.key && failure.is_failure)
        failure.notes.push_back(fmt::format("{}:{} sets {}, which the chart never reads",
                                            value.file, value.span.line, quote(value.path.str())));
    }
    add(found);
  }
  for (auto& found : project::unmatched_patches_of(expansion, release)) add(found);
}

std::shared_ptr<const project::Expansion> check_charts(const Command& command,
                                                       const project::Expansion& expansion,
                                                       Assessment& assessment) {
  std::vector<const project::Release*> charts;
  std::set<std::filesystem::path> folders;
  for (const auto& release : expansion.releases()) {
    const std::filesystem::path& folder = release->root->path;
    if (project::is_chart_by_itself(expansion, *release) && is_in_change(command, folder) &&
        folders.insert(folder).second)
      charts.push_back(release.get());
  }
  if (charts.empty()) return nullptr;
  const auto key_of = [](const Finding& one) {
    return join({one.rule, one.file, one.marks.front().field.without_positions()}, "\n");
  };
  std::set<std::string> known;
  for (const Finding& finding : assessment.findings) known.insert(key_of(finding));
  const policy::RulePolicy& rules = command.settings.config.rules;
  auto tests = project::render_chart_tests(expansion, charts);
  for (const auto& test : tests->releases()) {
    if (!test->is_root()) continue;
    for (Finding& finding : faults_of_test(tests, *test, rules)) {
      if (known.insert(key_of(finding)).second) assessment.findings.push_back(std::move(finding));
    }
    if (project::has_placing_marks(*test)) {
      for (const UnpassedValues& unpassed : project::unpassed_values_of(*tests, *test))
        append(assessment.findings, engine::check_input(unpassed, rules));
    } else if (test->rendered.gaps.empty()) {
      const auto judge = [](const Deploy& deploy) { return engine::assess(Cluster(), deploy, {}); };
      check_release_inputs(command, *tests, *test, judge, assessment.findings);
    } else if (const project::Gap& gap = test->rendered.gaps.front();
               gap.cause == project::Gap::kFailed) {
      add_grouped(assessment.not_checked,
                  NotChecked("a chart's test values that do not render: ",
                             {fmt::format("{} ({})", test->title, gap.detail)})
                      .as_gap());
    }
  }
  return tests;
}

}  // namespace schedlint::checker
