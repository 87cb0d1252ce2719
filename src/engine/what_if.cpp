#include "engine/what_if.h"

#include "engine/audit.h"
#include "engine/disturbance.h"
#include "engine/worsening.h"
#include "model/text.h"
#include "predict/apply/owners.h"
#include "predict/disruption/displacement.h"
#include "rules/disruption.h"
#include "rules/registry.h"

namespace schedlint::engine {
namespace {

using predict::Displacement;

/// Gives the ids of the workloads that are worse off.
std::set<std::string> keep_worse(const Assessment& before, Assessment& after) {
  Worsening change = drop_what_is_no_worse(before, after);
  after.no_worse += change.dropped;
  for (const Finding& finding : after.findings) change.worse_off.insert(finding.object);
  return std::move(change.worse_off);
}

/// The ids of the only workloads that can be worse off than they were.
std::set<std::string> troubled_in(const Cluster& cluster, const Assessment& assessment) {
  std::set<std::string> ids;
  for (const Finding& finding : assessment.findings) ids.insert(finding.object);
  for (const WorkloadAssessment& one : assessment.workloads) {
    if (std::min(one.placed, one.running) < one.replicas) ids.insert(one.meta.id());
  }
  // An audit comes to a Pending pod by way of its controller.
  for (const Pod* pod : cluster.waiting()) {
    if (ids.contains(pod->meta.id())) ids.insert(predict::workload_of(cluster, *pod).id());
  }
  return ids;
}

void add_filtered(std::vector<rules::LiveReports::Entry> found, const Options& options,
                  Assessment& assessment) {
  policy::FindingFilter finding_filter = options.finding_filter();
  for (rules::LiveReports::Entry& one : found) {
    finding_filter.apply(as_manifest({one.object}), one.findings);
    append(assessment.findings, one.findings);
  }
  assessment.waived += finding_filter.waived();
}

/// A misspelt key would otherwise look like a harmless change.
void note_idle_removals(const NodeIndex& nodes, const NodeChange& change,
                        std::vector<NotChecked>& lines) {
  const NodeSet edited = nodes.matching(change.edited.requirements);
  const auto note = [&](std::string_view what, const Symbol& key) {
    lines.push_back(
        fmt::format("the loss of the {} {}: none of those nodes has it", what, quote(key)));
  };
  for (const Symbol& key : change.removed_labels) {
    if (!nodes.topology(key).labelled().meets(edited)) note("label", key);
  }
  for (const Toleration& removed : change.removed_taints) {
    if (std::ranges::none_of(nodes.taints(), [&](const auto& entry) {
          return removed.tolerates(entry.first) && entry.second.meets(edited);
        }))
      note("taint", removed.key);
  }
}

/// A node that is drained but not deleted takes no pod, and yet its domain counts in a spread. So
/// only a hard spread can make that state worse than the node's absence.
bool has_hard_spread(const PodSpec& spec, const ClusterSettings& settings) {
  const auto& defaults = settings.control_plane.profile_for(spec.scheduler).default_spreads;
  return std::ranges::any_of(spec.spreads.empty() && defaults ? *defaults : spec.spreads,
                             &Spread::hard);
}

NodeChange drained_only(NodeChange change) {
  change.leaves_node_objects = true;
  return change;
}

using RowsByPod = std::unordered_map<const Pod*, Survival::Row*>;
using Losses = std::unordered_map<Survival::Row*, Survival::Loss>;

Losses losses_in(const Displacement& displacement, const RowsByPod& row_of) {
  Losses losses;
  for (const Displacement::Displaced& one : displacement.displaced()) {
    const auto row = row_of.find(one.was.pod);
    if (row == row_of.end()) continue;
    const int64_t running = row->second->running;
    Survival::Loss& loss =
        losses.try_emplace(row->second, Survival::Loss{running, running}).first->second;
    --loss.untouched;
    loss.left -= one.node ? 0 : 1;
  }
  return losses;
}

/// What is asked, whichever state the nodes end in.
struct Question {
  const Cluster& cluster;
  const Symbol& ns;
  const Release* release;
  const ClusterSettings& settings;
  const Options& options;

  /// `only` picks the live workloads to judge, if it is set.
  Assessment worse_in(const Cluster& changed, const ClusterSettings& its_settings,
                      std::function<bool(const Manifest&)> only) const {
    Options plain = options;
    plain.explain = false;
    Options some = plain;
    some.only = std::move(only);
    Assessment after = audit(changed, ns, its_settings, some);
    const std::set<std::string> troubled = troubled_in(changed, after);
    some.only = [&](const Manifest& live) { return troubled.contains(live.meta().id()); };
    std::set<std::string> hurt = keep_worse(audit(cluster, ns, settings, some), after);
    if (release == nullptr) return after;

    const Assessment running =
        std::exchange(after, assess(changed, *release, its_settings, options));
    keep_worse(assess(cluster, *release, settings, plain), after);
    for (const WorkloadAssessment& workload : after.workloads) hurt.erase(workload.meta.id());
    std::ranges::copy_if(running.workloads, std::back_inserter(after.workloads),
                         [&](const auto& one) { return hurt.contains(one.meta.id()); });
    std::ranges::copy_if(running.findings, std::back_inserter(after.findings),
                         [&](const auto& one) { return hurt.contains(one.object); });
    return after;
  }
};

/// Adds the workloads that fail only while the drained nodes remain.
void add_failures_until_deleted(const Assessment& drained, Assessment& deleted) {
  std::set<std::string> failing;
  for (const Finding& finding : deleted.findings) {
    if (finding.is_failure) failing.insert(finding.object);
  }
  std::set<std::string> added;
  for (const Finding& finding : drained.findings) {
    if (!finding.is_failure || failing.contains(finding.object)) continue;
    deleted.findings.push_back(finding);
    deleted.findings.back().notes.emplace_back(
        "this lasts while the drained nodes remain as Node objects, and ends once they are "
        "deleted");
    added.insert(finding.object);
  }
  std::erase_if(deleted.workloads, [&](const auto& one) { return added.contains(one.meta.id()); });
  std::ranges::copy_if(drained.workloads, std::back_inserter(deleted.workloads),
                       [&](const auto& one) { return added.contains(one.meta.id()); });
}

}  // namespace

Assessment what_if(const Cluster& cluster, const Symbol& ns, const Release* release,
                   const ClusterSettings& settings, const NodeChange& change,
                   const Options& options) {
  const Question question{cluster, ns, release, settings, options};
  const Displacement displacement(cluster, settings, change);
  const Cluster changed = displacement.outcome();
  Disturbance disturbance(cluster, changed, change, displacement);
  // An audit lists every workload. Beside files, only those that are hurt are reported.
  Assessment after = question.worse_in(changed, displacement.settings(), [&](const Manifest& live) {
    return release == nullptr || disturbance.may_affect(live);
  });
  if (!change.without.empty()) {
    const Displacement drained(cluster, settings, drained_only(change));
    const auto may_fail = [&](const Manifest& live) {
      return has_hard_spread(live.as<Workload>()->pod_set().pod.spec, settings) &&
             disturbance.may_affect(live);
    };
    add_failures_until_deleted(question.worse_in(drained.outcome(), drained.settings(), may_fail),
                               after);
  }

  const Release nothing;
  std::vector<rules::LiveReports::Entry> disruptions = rules::check(rules::DisruptionSubject{
      predict::AppliedState(cluster, release != nullptr ? *release : nothing, settings),
      displacement});
  std::erase_if(disruptions, [&](const rules::LiveReports::Entry& one) {
    return !ns.empty() && one.object.ns != ns;
  });
  add_filtered(std::move(disruptions), options, after);
  note_idle_removals(cluster.nodes(), change, after.not_checked);
  if (displacement.ran_out_of_steps())
    after.not_checked.emplace_back(
        "all displaced pods: pools would have to add more than 1,000 nodes");
  return after;
}

Assessment survive(const Cluster& cluster, const Symbol& ns, const ClusterSettings& settings,
                   const Symbol& key, const Options& options) {
  const NodeIndex& nodes = cluster.nodes();
  std::map<std::string, Survival::Row> rows;
  RowsByPod row_of;
  std::set<const Survival::Row*> spreading;
  for (const NodeId node : nodes.all()) {
    for (const Pod* pod : cluster.loads()[node].pods) {
      const Meta& meta = pod->meta;
      if (meta.deleting || meta.owner.is(Kind::DaemonSet) || meta.owner.is(Kind::Node) ||
          (!ns.empty() && meta.ns != ns))
        continue;
      Meta workload = predict::workload_of(cluster, *pod);
      row_of[pod] = &rows.try_emplace(workload.id(), Survival::Row{workload}).first->second;
      ++row_of[pod]->running;
      if (has_hard_spread(*pod->spec, settings)) spreading.insert(row_of[pod]);
    }
  }
  Survival survival{.key = key.str()};
  for (const Symbol& value : nodes.topology(key).values_on(nodes.all())) {
    survival.domains.push_back(value.str());
    const NodeChange change{.without = {Selector::from({{key, value}})}};
    const Displacement deleted(cluster, settings, change);
    Losses losses = losses_in(deleted, row_of);
    if (std::ranges::any_of(deleted.displaced(), [&](const auto& one) {
          return has_hard_spread(*one.was.pod->spec, settings);
        })) {
      for (const auto& [row, loss] :
           losses_in(Displacement(cluster, settings, drained_only(change)), row_of)) {
        const auto known = losses.find(row);
        if (known != losses.end() && loss.left < known->second.left && spreading.contains(row))
          known->second = {known->second.untouched, loss.left, true};
      }
    }
    for (const auto& [row, loss] : losses) row->losses[value.str()] = loss;
  }
  for (auto& entry : rows) survival.rows.push_back(std::move(entry.second));
  Assessment assessment;
  add_filtered(rules::check(survival), options, assessment);
  assessment.survivals = {std::move(survival)};
  return assessment;
}

}  // namespace schedlint::engine
