#include "engine/what_if.h"

#include "engine/audit.h"
#include "model/text.h"
#include "policy/known_findings.h"
#include "predict/controllers_of.h"
#include "predict/displacement.h"
#include "rules/disruption.h"

namespace schedlint::engine {
namespace {

using predict::Displacement;

/// Gives the ids of the workloads that are worse off.
std::set<std::string> keep_worse(const Assessment& before, Assessment& after) {
  std::map<std::string, const WorkloadAssessment*> earlier;
  for (const WorkloadAssessment& workload : before.workloads)
    earlier[workload.meta.id()] = &workload;
  std::set<std::string> shrunk;
  for (const WorkloadAssessment& now : after.workloads) {
    const WorkloadAssessment* then = earlier[now.meta.id()];
    const auto lacks = [](const WorkloadAssessment& one, int64_t pods) {
      return one.replicas - pods;
    };
    if (then != nullptr && (lacks(now, now.placed) > lacks(*then, then->placed) ||
                            lacks(now, now.running) > lacks(*then, then->running)))
      shrunk.insert(now.meta.id());
  }
  policy::KnownFindings known(before.findings);
  after.no_worse += std::erase_if(after.findings, [&](const Finding& one) {
    return known.take(one) && !(one.is_failure && shrunk.contains(one.object));
  });
  for (const Finding& finding : after.findings) shrunk.insert(finding.object);
  return shrunk;
}

void add_sifted(std::vector<rules::LiveFinding> found, const Options& options,
                Assessment& assessment) {
  const policy::RulePolicy no_policy;
  policy::Sieve sieve(options.policy != nullptr ? *options.policy : no_policy, options.today);
  for (rules::LiveFinding& one : found) {
    sieve.sift(as_manifest({one.object}), false, one.findings);
    append(assessment.findings, one.findings);
  }
  assessment.waived += sieve.waived();
}

}  // namespace

Assessment what_if(const Cluster& cluster, const Symbol& ns, const Release* release,
                   const Assumptions& assumptions, const NodeChange& change,
                   const Options& options) {
  const Displacement displacement(cluster, assumptions, change);
  const Cluster changed = displacement.outcome();
  Options plain = options;
  plain.explain = false;
  Assessment after = audit(changed, ns, displacement.assumptions(), plain);
  std::set<std::string> hurt = keep_worse(audit(cluster, ns, assumptions, plain), after);
  if (release != nullptr) {
    const Assessment running =
        std::exchange(after, assess(changed, *release, displacement.assumptions(), options));
    keep_worse(assess(cluster, *release, assumptions, plain), after);
    for (const WorkloadAssessment& workload : after.workloads) hurt.erase(workload.meta.id());
    std::ranges::copy_if(running.workloads, std::back_inserter(after.workloads),
                         [&](const auto& one) { return hurt.contains(one.meta.id()); });
    std::ranges::copy_if(running.findings, std::back_inserter(after.findings),
                         [&](const auto& one) { return hurt.contains(one.object); });
  }
  std::vector<rules::LiveFinding> disruptions = rules::check_blocked_drain(cluster, displacement);
  append(disruptions, rules::check_lost_pods(displacement));
  std::erase_if(disruptions,
                [&](const rules::LiveFinding& one) { return !ns.empty() && one.object.ns != ns; });
  add_sifted(std::move(disruptions), options, after);
  if (displacement.ran_out_of_steps())
    after.not_checked.emplace_back(
        "all displaced pods: pools would have to add more than 1,000 nodes");
  return after;
}

Assessment survive(const Cluster& cluster, const Symbol& ns, const Assumptions& assumptions,
                   const Symbol& key, const Options& options) {
  const NodeIndex& nodes = cluster.nodes();
  std::map<std::string, Survival::Row> rows;
  std::unordered_map<const Pod*, Survival::Row*> row_of;
  for (const NodeId node : nodes.all()) {
    for (const Pod* pod : cluster.loads()[node].pods) {
      const Meta& meta = pod->meta;
      if (meta.deleting || meta.owner.is(Kind::DaemonSet) || meta.owner.is(Kind::Node) ||
          (!ns.empty() && meta.ns != ns))
        continue;
      Meta workload = predict::workload_of(cluster, *pod);
      row_of[pod] = &rows.try_emplace(workload.id(), Survival::Row{workload}).first->second;
      ++row_of[pod]->running;
    }
  }
  Survival survival{.key = key.str()};
  for (const Symbol& value : nodes.topology(key).values_on(nodes.all())) {
    survival.domains.push_back(value.str());
    const Displacement displacement(cluster, assumptions,
                                    {.without = {Selector::from({{key, value}})}});
    for (const Displacement::Displaced& one : displacement.displaced()) {
      const auto row = row_of.find(one.was.pod);
      if (row == row_of.end()) continue;
      const int64_t running = row->second->running;
      Survival::Loss& loss =
          row->second->losses.try_emplace(value.str(), Survival::Loss{running, running})
              .first->second;
      --loss.untouched;
      loss.left -= one.node ? 0 : 1;
    }
  }
  for (auto& entry : rows) survival.rows.push_back(std::move(entry.second));
  Assessment assessment;
  add_sifted(rules::check_survival(survival), options, assessment);
  assessment.survivals = {std::move(survival)};
  return assessment;
}

}  // namespace schedlint::engine
