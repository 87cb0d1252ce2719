#include "engine/fixes.h"

#include "edit/changes.h"
#include "edit/diff.h"
#include "model/text.h"
#include "read/manifests.h"

namespace schedlint::engine {
namespace {

/// For judging the whole release again, in workloads times nodes.
constexpr int64_t kFixBudget = 4'000'000;
constexpr int kAttemptsPerFinding = 40;

/// An operator's failures are often only warnings, for what it might add.
bool wants_fix(const Finding& finding, const Deploy& deploy) {
  if (!finding.manifest || finding.remedies.empty()) return false;
  const bool is_operated = deploy.manifests[*finding.manifest].meta().kind == Kind::Custom;
  return finding.is_error() || finding.traits.foresees_failure ||
         (is_operated && finding.is_failure && finding.severity() == Severity::Warning);
}

bool can_be_judged_alone(const Manifest& manifest) {
  return manifest.as<Workload>() != nullptr &&
         std::ranges::all_of(manifest.pod_sets(),
                             [](const PodSet& set) { return set.pod.spec.terms.affinity.empty(); });
}

/// A failure comes before a requirement, and of those only the one that is being mended counts.
const Finding* first_error(const Assessment& assessment, const Finding& wanted) {
  const auto found = std::ranges::find_if(assessment.findings, [&](const Finding& one) {
    return one.is_error() && one.object == wanted.object &&
           (!one.traits.is_requirement || one.rule == wanted.rule);
  });
  return found != assessment.findings.end() ? &*found : nullptr;
}

}  // namespace

FixSearch::FixSearch(const Cluster& cluster, const Deploy& deploy, const ClusterSettings& settings,
                     Options options, const CustomKinds& custom_kinds, const Assessment& assessment,
                     bool thorough)
    : cluster_(cluster),
      deploy_(deploy),
      settings_(settings),
      options_(std::move(options)),
      custom_kinds_(custom_kinds),
      budget_(thorough ? kUnlimited : kFixBudget) {
  options_ = options_.without_details();
  for (const Finding& finding : assessment.findings) {
    if (finding.is_error()) earlier_errors_.emplace(finding.object, finding.rule);
  }
}

void FixSearch::add_fixes(Assessment& assessment) {
  // A fix leaves its object with no error, so it serves all the errors of that object.
  std::map<size_t, std::optional<Fix>> for_errors;
  std::map<const Finding*, std::optional<Fix>> found = search_together(assessment);
  int64_t unsought = 0;
  for (Finding& finding : assessment.findings) {
    if (!wants_fix(finding, deploy_)) continue;
    const size_t place = finding.manifest.value();
    const bool is_error = finding.is_error() && !finding.traits.is_requirement;
    if (is_error && for_errors.contains(place)) {
      finding.fix = for_errors[place];
      continue;
    }
    if (const auto known = found.find(&finding); known != found.end()) {
      finding.fix = std::move(known->second);
    } else if (budget_ <= 0) {
      ++unsought;
      continue;
    } else if (const auto attempt = search_for(finding)) {
      finding.fix = to_fix(*attempt);
    }
    if (is_error) for_errors[place] = finding.fix;
  }
  if (unsought > 0)
    assessment.not_checked.push_back(
        fmt::format("fixes for {}; `--diff` looks for them all", count_of(unsought, "finding")));
}

std::map<const Finding*, std::optional<Fix>> FixSearch::search_together(
    const Assessment& assessment) {
  constexpr size_t kWorthIt = 5;
  std::map<size_t, const Finding*> wanted;
  for (const Finding& finding : assessment.findings) {
    if (!wants_fix(finding, deploy_) || !can_be_judged_alone(deploy_.manifests[*finding.manifest]))
      continue;
    const Finding*& first = wanted[*finding.manifest];
    if (first == nullptr || first->severity() < finding.severity()) first = &finding;
  }
  const bool are_too_many = std::ssize(wanted) * cost_of_judging() > kFixBudget;
  // The fix of one that has pods may free room, on which another's should not count.
  for (const WorkloadAssessment& workload : assessment.workloads) {
    if (workload.placed > 0 && !are_too_many) wanted.erase(workload.manifest);
  }
  std::map<const Finding*, std::optional<Fix>> fixes;
  if (options_.each || wanted.size() < kWorthIt) return fixes;

  Deploy fixed = deploy_;
  is_tried_alone_ = true;
  for (const auto& [place, finding] : wanted) {
    const std::optional<Attempt> attempt = search_for(*finding);
    if (!attempt && are_too_many) fixes[finding];
    if (!attempt) continue;
    fixed.manifests[place] = reread(attempt->document).value();
    fixes.emplace(finding, to_fix(*attempt));
  }
  is_tried_alone_ = false;
  if (fixes.empty()) return fixes;
  const Assessment together = assess(cluster_, fixed, settings_, options_);
  for (auto& [finding, fix] : fixes) {
    wanted_ = finding;
    if (fix && !is_cured(together)) fix.reset();
  }
  if (!are_too_many) std::erase_if(fixes, [](const auto& entry) { return !entry.second; });
  return fixes;
}

std::optional<FixSearch::Attempt> FixSearch::search_for(const Finding& finding) {
  wanted_ = &finding;
  manifest_ = &deploy_.manifests[finding.manifest.value()];
  attempts_left_ = kAttemptsPerFinding;
  if (!manifest_->source) return std::nullopt;
  return search({std::string(manifest_->source->document().text())}, finding);
}

std::optional<FixSearch::Attempt> FixSearch::search(const Attempt& so_far, const Finding& finding) {
  std::optional<Attempt> best;
  for (const Remedy& remedy : finding.remedies) {
    if (best && !remedy.ties_with_previous) break;
    // That a typo cannot be mended in place is no reason to do something more drastic.
    if (!best && remedy.intent == Intent::Kept &&
        remedy.changes.front().sort == Change::Sort::Set &&
        !edit::with_changes(so_far.document, manifest_->source->document().object, remedy.changes))
      break;
    std::optional<Attempt> attempt = follow(so_far, remedy, finding);
    if (!best) {
      best = std::move(attempt);
    } else if (attempts_left_ < 0 || (attempt && attempt->document != best->document)) {
      best->rival = remedy.title;
      break;
    }
  }
  return best;
}

std::optional<FixSearch::Attempt> FixSearch::follow(Attempt attempt, const Remedy& remedy,
                                                    const Finding& finding) {
  if (--attempts_left_ < 0) return std::nullopt;
  std::optional<std::string> document =
      edit::with_changes(attempt.document, manifest_->source->document().object, remedy.changes);
  const std::optional<Manifest> edited =
      document && document != attempt.document ? reread(*document) : std::nullopt;
  if (!edited) return std::nullopt;
  attempt.document = std::move(*document);
  append_unique(attempt.titles, remedy.title);
  append(attempt.changes, remedy.changes);
  attempt.intent = std::max(attempt.intent, remedy.intent);

  // Most guesses fail on their own, which is quicker to see than with the whole release.
  const bool stays_alone = options_.each || is_tried_alone_;
  const bool alone =
      stays_alone || (can_be_judged_alone(*edited) &&
                      cluster_.nodes().id_limit() * deploy_.manifests.size() > 10'000);
  Assessment outcome = judge(*edited, alone);
  if (alone && !stays_alone && is_cured(outcome)) outcome = judge(*edited, false);
  if (is_cured(outcome)) return attempt;
  // One error hides the next.
  const Finding* next = first_error(outcome, *wanted_);
  const bool moved_on =
      next != nullptr &&
      (next->rule != finding.rule || next->marks.front().field != finding.marks.front().field ||
       next->traits.may_recur);
  return moved_on ? search(attempt, *next) : std::nullopt;
}

std::optional<Manifest> FixSearch::reread(const std::string& document) const {
  Deploy deploy;
  std::vector<InputError> errors;
  const Source& source = *manifest_->source;
  read::read_manifests(std::make_shared<const read::SourceText>(source.file(), document),
                       manifest_->meta().ns, deploy, errors, custom_kinds_);
  for (Manifest& manifest : deploy.manifests) {
    if (errors.empty() && manifest.source->document().object == source.document().object &&
        manifest.meta().id() == manifest_->meta().id()) {
      manifest.deploy = manifest_->deploy;
      if (manifest.complete) manifest.complete(manifest, deploy_.referred);
      return std::move(manifest);
    }
  }
  return std::nullopt;
}

Assessment FixSearch::judge(const Manifest& edited, bool alone) {
  Deploy deploy{.other_kinds = deploy_.other_kinds,
                .unsure_objects = deploy_.unsure_objects,
                .incomplete = deploy_.incomplete,
                .guesses_namespace = deploy_.guesses_namespace};
  if (!alone) deploy.helm_releases = deploy_.helm_releases;
  for (const Manifest& manifest : deploy_.manifests) {
    if (&manifest == manifest_) {
      deploy.manifests.push_back(edited);
    } else if (!alone || (manifest.as<Workload>() == nullptr &&
                          (options_.each || manifest.as<Service>() == nullptr))) {
      deploy.manifests.push_back(manifest);
    }
  }
  if (!alone) budget_ -= cost_of_judging();
  return assess(cluster_, deploy, settings_, options_);
}

int64_t FixSearch::cost_of_judging() const {
  return std::ssize(deploy_.manifests) * std::max<int64_t>(cluster_.nodes().all().count(), 200);
}

bool FixSearch::is_cured(const Assessment& assessment) const {
  const auto stands_in_the_way = [&](const Finding& one) {
    // Each requirement is mended by itself.
    if (one.rule != wanted_->rule &&
        (one.traits.is_requirement || wanted_->traits.is_requirement) &&
        earlier_errors_.contains({one.object, one.rule}))
      return false;
    if (one.object == wanted_->object)
      return one.is_error() ||
             (one.rule == wanted_->rule &&
              (wanted_->severity() != Severity::Error || one.traits.is_requirement));
    return one.is_error() && !earlier_errors_.contains({one.object, one.rule});
  };
  const auto falls_short = [&](const WorkloadAssessment& one) {
    const bool cannot_be_told =
        one.verdict == Verdict::Unknown && (one.reason == kNoNodesKnown || !wanted_->is_failure);
    return one.verdict != Verdict::Fits && one.verdict != Verdict::ScalesUp && !cannot_be_told &&
           one.meta.id() == wanted_->object;
  };
  return std::ranges::none_of(assessment.findings, stands_in_the_way) &&
         std::ranges::none_of(assessment.workloads, falls_short);
}

Fix FixSearch::to_fix(const Attempt& attempt) const {
  const Source& source = *manifest_->source;
  const DocumentText document = source.document();
  Fix fix{.title = join(attempt.titles, ", then "),
          .use = attempt.intent == Intent::Kept ? Fix::Use::Safe : Fix::Use::Unsafe,
          .diff = edit::diff_lines(document.text(), attempt.document, document.first_line)};
  fix.edits = edit::edits_between(document, attempt.document);
  fix.edited_text = {manifest_->source, document.file_text};
  fix.changes = attempt.changes;
  fix.intent = attempt.intent;
  if (source.file() == kStandardInput) fix.why_manual = "it came from standard input";
  if (source.rendering()) fix.why_manual = "this is rendered output";
  if (!attempt.rival.empty())
    fix.why_manual = fix.rival = "another edit is as good: " + attempt.rival;
  if (!fix.why_manual.empty()) fix.use = Fix::Use::Manual;
  return fix;
}

}  // namespace schedlint::engine
