#include "checker/baseline.h"

#include "checker/replace_file.h"
#include "model/collections.h"
#include "model/text.h"
#include "policy/known_findings.h"
#include "read/limits.h"

namespace schedlint::checker {

bool reports_on_all(const Request& request, const Settings& settings) {
  return request.given.paths.empty() && !settings.focus && request.target_names.empty() &&
         request.base.empty() && request.node_change.empty() && !request.audit;
}

void apply_baseline(const Request& request, const Settings& settings, Results& results) {
  std::vector<Finding>& findings = results.assessment.findings;
  const auto may_be_listed = [](const Finding& one) {
    return one.traits.is_waivable() && !one.object.empty();
  };
  policy::KnownFindings known;
  if (!request.write_baseline.empty()) {
    // One that lacks what an unread file holds would be wrong in silence.
    if (!results.errors.empty()) return;
    std::vector<Finding> listed = filtered(findings, may_be_listed);
    known = policy::KnownFindings(listed);
    if (request.fails_on_gaps) known.gaps = gap_keys(results.assessment.not_checked);
    if (const auto old = settings.files().load_if_readable(request.write_baseline);
        old && !old->text().empty()) {
      std::vector<InputError> rewritten_anyway;
      policy::KnownFindings unjudged = policy::KnownFindings::read(*old, rewritten_anyway);
      unjudged.drop_judged(results.assessment);
      known.include(unjudged);
      if (!request.fails_on_gaps) known.gaps = unjudged.gaps;
      if (const size_t kept = known.size() - listed.size(); kept > 0)
        results.remarks.push_back(
            fmt::format("kept {} of the baseline, for what this run did not judge",
                        count_of(static_cast<int64_t>(kept), "finding")));
    }
    if (auto error = write_file(request.write_baseline, known.text())) {
      results.errors.push_back(*error);
      return;
    }
    results.remarks.push_back("wrote the baseline " + quote(request.write_baseline));
  } else if (!settings.baseline.empty()) {
    if (const auto text =
            settings.files().load(settings.baseline, read::limits::kManifestBytes, results.errors))
      known = policy::KnownFindings::read(*text, results.errors);
  }
  mark_known_gaps(results.assessment.not_checked,
                  [&](const std::string& key) { return known.gaps.contains(key); });
  // Namesakes that are judged in turn are one object to a baseline.
  for (const policy::Target& target : settings.targets) {
    if (!target.answers_for.empty()) known.copy_untargeted_to(target.name);
  }
  results.hidden.in_baseline = std::erase_if(findings, [&](const Finding& one) {
    return may_be_listed(one) && !one.has_worsened && known.take(one);
  });
  policy::KnownFindings unjudged = known;
  unjudged.drop_judged(results.assessment);
  if (const size_t gone = known.size() - unjudged.size();
      reports_on_all(request, settings) && gone > 0) {
    results.remarks.push_back(fmt::format("gone since the baseline was written: {}",
                                          count_of(static_cast<int64_t>(gone), "finding")));
  }
}

}  // namespace schedlint::checker
