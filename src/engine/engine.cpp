#include "engine/engine.h"

#include <map>

#include "engine/capacity/capacity.h"
#include "engine/changes/strandings.h"
#include "engine/judge/batch.h"
#include "engine/judge/findings.h"
#include "engine/judge/verdicts.h"
#include "rules/registry.h"

namespace schedlint::engine {
namespace {

void add_strandings(Strandings strandings, policy::FindingFilter& finding_filter,
                    Assessment& assessment) {
  for (auto& [manifest, findings] : strandings.findings) {
    locate(findings, manifest);
    finding_filter.apply(manifest, findings);
    append(assessment.findings, findings);
  }
  append(assessment.not_checked, strandings.not_checked);
}

/// Alone, a workload has no namesake to lose to.
std::vector<const Manifest*> manifests_to_judge(const predict::AppliedState& state,
                                                const Options& options) {
  std::vector<const Manifest*> manifests = state.manifests();
  for (const predict::AppliedState::Duplicate& duplicate : state.duplicates()) {
    if (options.each && duplicate.earlier->as<Workload>() != nullptr)
      manifests.push_back(duplicate.earlier);
  }
  if (options.only)
    std::erase_if(manifests, [&](const Manifest* one) { return !options.only(*one); });
  std::ranges::sort(manifests);  // They lie in one array, in file order.
  return manifests;
}

}  // namespace

const policy::RulePolicy& Options::rule_policy() const {
  static const policy::RulePolicy kNoPolicy;
  return policy != nullptr ? *policy : kNoPolicy;
}

Options Options::without_details() const {
  Options plain = *this;
  plain.explain = plain.counts_headroom = plain.maps_nodes = plain.checks_changes =
      plain.gives_standings = false;
  return plain;
}

policy::FindingFilter Options::finding_filter() const {
  return {rule_policy(), known_rules(), today};
}

Assessment assess(const Cluster& cluster, const Deploy& deploy, const ClusterSettings& settings,
                  const Options& options) {
  const predict::AppliedState state(cluster, deploy, settings, options.checkpoint);
  const std::vector<const Manifest*> manifests = manifests_to_judge(state, options);
  const facts::Facts facts(state);
  Judgements judged = judge_workloads(facts, manifests, options);
  const ScaleLimits& limits = judged.scale_limits;
  std::map<const Manifest*, const Manifest*> replaced;
  for (const auto& [earlier, later] : state.duplicates()) {
    if (!options.each || earlier->as<Workload>() == nullptr) replaced[later] = earlier;
  }

  Assessment assessment{.node_count = static_cast<size_t>(state.start().nodes().all().count())};
  policy::FindingFilter finding_filter = options.finding_filter();
  Strandings strandings = options.checks_changes ? find_strandings(state, options) : Strandings();
  for (const Manifest* manifest : manifests) {
    const auto judgement = judged.workloads.find(manifest);
    const bool is_workload = judgement != judged.workloads.end();
    std::vector<Finding> findings = rules::check(rules::ObjectSubject{
        .facts = facts,
        .manifest = *manifest,
        .replaces = replaced[manifest],
        .scale_limit = limits.contains(manifest) ? &limits.at(manifest) : nullptr});
    if (is_workload) append(findings, judgement->second.findings);
    append(findings, strandings.take(*manifest));
    weigh_unknown_fields(*manifest, findings);
    locate(findings, *manifest);
    const bool unjudged = is_workload && judgement->second.assessment.verdict == Verdict::Unknown;
    const bool fully_judged = cluster.knows(Kind::Node) && !unjudged && !deploy.in_flight;
    for (const IdleWaiver& waiver : finding_filter.visit(*manifest, fully_judged, findings))
      append(findings, rules::check(waiver));
    finding_filter.apply(*manifest, findings);
    const auto place = static_cast<size_t>(manifest - deploy.manifests.data());
    for (Finding& finding : findings) finding.manifest = place;
    if (is_workload) {
      WorkloadAssessment& workload =
          assessment.workloads.emplace_back(std::move(judgement->second.assessment));
      workload.manifest = place;
      workload.decision = decide(findings);
      if (manifest->source) {
        workload.file = manifest->source->file();
        workload.line = manifest->source->locate({}, Part::Key).line;
      }
    }
    append(assessment.findings, findings);
  }
  add_strandings(std::move(strandings), finding_filter, assessment);
  for (const IdleWaiver& waiver : finding_filter.unused_waivers())
    append(assessment.findings, check_input(waiver, options.rule_policy()));
  assessment.waived = finding_filter.waived();
  assessment.used_waivers = finding_filter.used_waivers();
  assessment.named_waivers = finding_filter.named_waivers();
  const std::vector<NotChecked> unchecked = not_checked(
      state.unknowns(), assessment.workloads, state.knows_nodes() ? "" : options.why_no_cluster);
  assessment.not_checked.insert(assessment.not_checked.begin(), unchecked.begin(), unchecked.end());
  if (options.maps_nodes) assessment.room = room_by_pool(state, state.start());
  return assessment;
}

Assessment check_changes(const Cluster& cluster, const Deploy& deploy,
                         const ClusterSettings& settings, const Options& options) {
  const predict::AppliedState state(cluster, deploy, settings, options.checkpoint);
  policy::FindingFilter finding_filter = options.finding_filter();
  Assessment assessment;
  add_strandings(find_strandings(state, options), finding_filter, assessment);
  return assessment;
}

std::vector<Finding> check_guardrails(const Cluster& cluster, const Manifest& manifest,
                                      const ClusterSettings& settings) {
  const Deploy nothing_else;
  const predict::AppliedState state(cluster, nothing_else, settings);
  std::vector<Finding> findings = rules::check(rules::ObjectSubject{facts::Facts(state), manifest});
  std::erase_if(findings, [](const Finding& one) { return !one.traits.is_guardrail(); });
  locate(findings, manifest);
  return findings;
}

std::vector<Finding> check_input(const RunInput& input, const policy::RulePolicy& policy) {
  std::vector<Finding> findings =
      std::visit([](const auto& one) { return rules::check(one); }, input);
  policy.set_levels(findings);
  return findings;
}

std::string platform_name(const Cluster& cluster, const ClusterSettings& settings) {
  const predict::ClusterPlatform platform(cluster, settings);
  return platform.sure() != nullptr ? platform.sure()->name : "";
}

std::string upgraded_release(const Cluster& cluster, const Deploy& deploy) {
  return deploy.helm_releases.size() == 1
             ? predict::DeployPlan(cluster, deploy).upgraded_release().str()
             : "";
}

const KnownRules& known_rules() {
  static const KnownRules kKnown = [] {
    KnownRules known;
    for (const rules::Rule* rule : rules::all_rules()) {
      known.ids.emplace_back(rule->id);
      if (rule->traits.is_guardrail()) known.unwaivable.emplace_back(rule->id);
    }
    return known;
  }();
  return kKnown;
}

}  // namespace schedlint::engine
