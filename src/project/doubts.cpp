#include "project/doubts.h"

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::project {
namespace {

bool marks_any_of(const Finding& finding, const std::vector<std::string>& texts, bool is_within) {
  return std::ranges::any_of(finding.marks, [&](const Mark& mark) {
    const std::string marked = replace_all(mark.span.marked, "\"", "");
    const std::string line = mark.span.before + marked + mark.span.after;
    return std::ranges::any_of(texts, [&](const std::string& text) {
      return !text.empty() && (is_within ? has_text(text, marked) : has_text(line, text));
    });
  });
}

void lower(Finding& finding, Severity most, std::string why) {
  if (finding.severity <= most || finding.traits.is_guardrail()) return;
  finding.severity = most;
  finding.assumes.clear();
  finding.notes.push_back("not proved: " + why);
  finding.not_proved = std::move(why);
}

void doubt(const Release& release, Finding& finding) {
  if (const std::string& source = release.rendered.hidden_values; !source.empty()) {
    // A chart's default is what such values are there to replace.
    const bool was_given = marks_any_of(finding, release.rendered.given_values, true);
    lower(finding, was_given ? Severity::Warning : Severity::Note,
          source + " may give other values");
  } else if (marks_any_of(finding, release.overridable, false)) {
    lower(finding, Severity::Warning,
          "a Secret that the repository does not show may set the same variable");
  } else if (!release.rendered.unset_variables.empty()) {
    lower(finding, Severity::Warning,
          "it was rendered without the environment variable " +
              sample(release.rendered.unset_variables));
  } else if (!release.root->guessed_values.empty()) {
    lower(finding, Severity::Warning,
          fmt::format("nothing says that {} goes to this cluster; say so under `clusters`",
                      quote(release.root->guessed_values)));
  }
}

}  // namespace

void attribute_to_releases(const Sources& sources, Assessment& assessment) {
  std::erase_if(assessment.findings, [&](const Finding& one) {
    return one.manifest && *one.manifest < sources.context;
  });
  std::set<size_t> rejected;
  for (Finding& finding : assessment.findings) {
    const Release* release = finding.manifest ? sources.release_of(*finding.manifest) : nullptr;
    if (release == nullptr) continue;
    finding.release_key = release->key;
    if (release->tool != Tool::Files && !release->root->is_named) finding.release = release->title;
    doubt(*release, finding);
    if (finding.severity == Severity::Error) rejected.insert(*finding.manifest);
  }
  for (WorkloadAssessment& workload : assessment.workloads) {
    const Release* release = sources.release_of(workload.manifest);
    if (release == nullptr || release->root->is_named) continue;
    workload.release = release->title;
    if (workload.decision == Decision::Reject && !rejected.contains(workload.manifest)) {
      workload.proven = false;
      workload.decision = Decision::Warn;
    }
    if (release->rendered.hidden_values.empty()) continue;
    workload.verdict = Verdict::Unknown;
    workload.reason = release->rendered.hidden_values + " may give it any values";
    add_grouped(assessment.not_checked,
                NotChecked("", {workload.meta.title()}, ": " + workload.reason).as_gap());
  }
}

void add_gaps(const Release& release, std::vector<NotChecked>& lines) {
  for (const Gap& gap : release.rendered.gaps) {
    const std::string subject =
        gap.detail.empty() ? release.title : fmt::format("{} ({})", release.title, gap.detail);
    const bool may_lack_values = release.root->tool == Tool::Chart && release.root->chart.empty() &&
                                 (gap.cause == Gap::kFailed || gap.cause == Gap::kMissingFile);
    const std::string_view cure = may_lack_values
                                      ? "if a top chart needs values, give them under `clusters`"
                                      : gap.cause.cure;
    add_grouped(lines, NotChecked(fmt::format("{}: ", gap.cause.what), {subject},
                                  cure.empty() ? "" : fmt::format("; {}", cure))
                           .as_gap());
  }

  if (!release.rendered.unset_variables.empty())
    add_grouped(lines, {"what is deployed where these environment variables are set: ",
                        release.rendered.unset_variables});
  if (!release.rendered.other_version.empty())
    add_grouped(lines, {"what differs between the versions of a chart: ",
                        {release.rendered.other_version}});
  if (!release.why_off.empty()) add_grouped(lines, {"", {release.title}, ": " + release.why_off});
}

}  // namespace schedlint::project
