#include "facts/possible_changes.h"

#include "facts/node_range.h"
#include "facts/owners.h"
#include "facts/pod_variants.h"
#include "facts/same_apply.h"
#include "facts/starting_nodes.h"
#include "model/footprint.h"
#include "model/text.h"
#include "predict/admission/priority_classes.h"
#include "predict/apply/owners.h"
#include "schedule/plugins.h"
#include "schedule/predicates.h"

namespace schedlint::facts {
namespace {

using predict::OwnPod;
using predict::PodSetOutcome;

PodPtr unowned(const Pod& pod) { return {PodPtr(), &pod}; }

bool lacks_its_priority_class(const PodSetOutcome& outcome) {
  const std::optional<predict::Refusal>& refusal = outcome.sample.refusal;
  return refusal && refusal->reason == predict::Refusal::Reason::PriorityClassMissing &&
         !contains(outcome.applied.open_field_names(true), "priorityClassName");
}

bool may_conflict(const Catalog& objects, const Arrival& arrival, const Pod& other) {
  return !arrival.is_exact ||
         std::ranges::any_of(schedule::kPlugins, [&](const schedule::Plugin* plugin) {
           return plugin->may_conflict != nullptr &&
                  plugin->may_conflict(objects, *arrival.pod, other);
         });
}

bool drives_off(const Taint& taint, const Pod& pod) {
  if (taint.effect != Effect::NoExecute)
    return vendors::transient_taint(taint.key).value_or(vendors::TransientTaint()).evicts;
  return std::ranges::none_of(pod.spec->tolerations, [&](const Toleration& one) {
    return one.tolerates(taint) && !one.seconds;
  });
}

}  // namespace

const PossibleChanges::Listed& PossibleChanges::listed() const {
  if (listed_) return *listed_;
  Listed& listed = listed_.emplace(Listed{});
  for (const PodSetOutcome& outcome : outcomes_) {
    add(outcome, listed);
    for (const UnknownField& field : outcome.applied.manifest->unknown_fields) {
      if (field.is_identity()) listed.unknown_name = &field;
    }
  }
  listed.highest_arrival = facts_.highest_waiting_priority();
  for (const Arrival& arrival : listed.arrivals)
    listed.highest_arrival = std::max(listed.highest_arrival, priority_to_preempt(*arrival.pod));
  return listed;
}

const std::vector<Arrival>& PossibleChanges::arrivals() const {
  if (arrivals_) return *arrivals_;
  std::vector<Arrival>& all = arrivals_.emplace(listed().arrivals);
  std::unordered_set<const Pod*> managed;
  for (const PodSetOutcome& outcome : outcomes_) {
    for (const OwnPod& own : outcome.applied.pods) managed.insert(own.pod);
  }
  for (const Pod* pod : state().cluster().waiting()) {
    if (!managed.contains(pod))
      all.push_back(
          {.pod = unowned(*pod), .count = 1, .unconstrained = !pod->spec->scheduler.empty()});
  }
  const auto never_preempts = seal({.preempts = false});
  for (const auto* cron : state().cluster().objects().list<Workload>({}, Kind::CronJob)) {
    const Pod next{.meta = {.ns = cron->meta.ns, .labels = cron->pod_set().pod.labels},
                   .spec = never_preempts};
    all.push_back({.pod = std::make_shared<const Pod>(next), .unconstrained = true});
  }
  return all;
}

void PossibleChanges::add(const PodSetOutcome& outcome, Listed& listed) const {
  const predict::AppliedPodSet& applied = outcome.applied;
  const Meta& meta = applied.workload().meta;
  const PodAutoscaler* autoscaler = state().autoscaler_of(meta);
  const bool is_open = !applied.open_fields.empty() ||
                       applied.manifest->unknown_field(UnknownField::Shown::Likely) != nullptr ||
                       !state().suppliers().bringing(Addition::Replicas, &meta).empty();
  const bool may_differ = is_open || autoscaler != nullptr;
  const bool may_shrink =
      is_open || (autoscaler != nullptr && autoscaler->min_replicas < std::ssize(applied.pods));
  for (const OwnPod& own : applied.ending) listed.leaving.insert(own.pod);
  if (may_shrink || applied.may_remove_pods()) {
    for (const OwnPod& own : applied.pods) listed.leaving.insert(own.pod);
  }
  if (applied.refusal && applied.refusal->reason == predict::Refusal::Reason::InvalidObject) return;
  if (applied.relabelled) listed.arrivals.push_back({applied.relabelled, &outcome, 1});
  const bool daemon = applied.traits().one_per_node;
  if (daemon && (applied.live == nullptr || applied.template_changed || may_differ))
    listed.new_daemon_sets.push_back(&outcome);

  const bool unjudged = !applied.unjudged.empty();
  const bool is_uncounted = daemon || unjudged || may_differ;
  const int64_t count =
      is_uncounted || applied.traits().runs_to_completion ? kUnlimited : applied.wanted();
  const auto has_node = [](const OwnPod& own) { return own.node.has_value(); };
  if (is_uncounted ||
      applied.wanted() > std::ranges::count_if(applied.pods, [&](const OwnPod& own) {
        return own.current && has_node(own);
      })) {
    Premises lenient = facts_.premises();
    const PodRange range = range_of(*outcome.sample.pod, pod_variants(facts_, outcome), lenient);
    PodPtr pod = range.most_favourable(outcome.sample.pod);
    if (lacks_its_priority_class(outcome) &&
        !facts_.may_add(Addition::PriorityClasses, lenient, &meta))
      pod = predict::without_preemption(*pod);
    // A default constraint may make it preempt pods that its own rules allow.
    const bool is_exact =
        range.is_exact() && schedule::default_spreads(state().start(), *pod, true).empty();
    listed.arrivals.push_back({std::move(pod), &outcome, count, false,
                               unjudged || range.is_unbounded(), is_exact, range.open_labels()});
  }
  if (daemon || applied.wanted() <= std::ranges::count_if(applied.pods, has_node)) return;
  // Scaling up can make more pods of an earlier template.
  const PodSpec* seen = nullptr;
  for (const OwnPod& own : applied.pods) {
    if (!own.current && std::exchange(seen, own.pod->spec.get()) != own.pod->spec.get())
      listed.arrivals.push_back({unowned(*own.pod), &outcome, count, true});
  }
  if (applied.live != nullptr && applied.template_changed &&
      (applied.set.paused || applied.set.strategy.partition > 0)) {
    const predict::PodFactory earlier(state(), applied, applied.live_set->pod, {});
    listed.arrivals.push_back({earlier.make(applied.set.first_ordinal).pod, &outcome, count, true});
  }
}

bool PossibleChanges::may_add(Addition addition, const PodSetOutcome& judged,
                              Premises& premises) const {
  const bool by_daemon =
      (addition == Addition::Devices || addition == Addition::Volumes) &&
      std::ranges::any_of(listed().new_daemon_sets,
                          [&](const PodSetOutcome* one) { return one != &judged; });
  return (by_daemon && premises.allows(Doubt::NewDaemonSet)) ||
         facts_.may_add(addition, premises, &judged.applied.workload().meta);
}

bool PossibleChanges::stays(Placement placement, const PodSetOutcome& judged, const Pod& incoming,
                            Premises& premises) const {
  const Pod& pod = *placement.pod;
  const auto* ns = facts_.find<Namespace>({}, pod.meta.ns.view()).object;
  if (pod.meta.deleting || (ns != nullptr && ns->meta.deleting) || !pod.spec->restarts_always ||
      pod.spec->has_deadline || listed().leaving.contains(&pod) ||
      !facts_.owners().keep(placement, premises) || may_be_evicted(placement, incoming, premises))
    return false;
  if (state().deploy().in_flight &&
      facts_.owners().share_a_deploy(pod, judged.applied.workload()) &&
      premises.allows(Doubt::RestOfDeploy))
    return false;
  if (const UnknownField* name = listed().unknown_name;
      name != nullptr && premises.allows(Doubt::Described, "another workload's " + name->why))
    return false;
  const Workload* top = predict::controller_of(state().cluster(), pod);
  if (top != nullptr && state().plan().may_prune(top->meta) &&
      premises.allows(Doubt::Pruned, top->meta.title()))
    return false;
  return premises.assumes(Assumption::PodsStay);
}

bool PossibleChanges::may_be_evicted(Placement placement, const Pod& incoming,
                                     Premises& premises) const {
  const NodeIndex& nodes = state().start().nodes();
  const Pod& pod = *placement.pod;
  if (!nodes.all().contains(placement.node) || nodes[placement.node].meta.deleting ||
      std::ranges::any_of(nodes[placement.node].taints,
                          [&](const Taint& taint) { return drives_off(taint, pod); }))
    return true;
  if (facts_.same_apply().changed_nodes().contains(placement.node) &&
      premises.allows(SameApply::about(nodes[placement.node].meta)))
    return true;
  if (const auto hooks = state().suppliers().bringing(Addition::Deletions);
      !hooks.empty() && pod.meta.ns == incoming.meta.ns &&
      premises.allows(Doubt::Hook, sample(hooks)))
    return true;
  if (priority_to_preempt(incoming) > pod.priority() || may_be_preempted(placement) ||
      pod.priority() < highest_displaced())
    return true;
  // A pod that names no class gets the default one, which no user can raise above the system's.
  if (pod.priority() >= predict::kHighestUserPriority ||
      state().cluster().knows(Kind::PriorityClass))
    return false;
  // Under a default class, every pod has one.
  const bool shows_no_default =
      std::ranges::any_of(state().cluster().loads(), [](const NodeLoad& load) {
        return std::ranges::any_of(
            load.pods, [](const Pod* one) { return one->spec->priority_class.empty(); });
      });
  return premises.allows(shows_no_default
                             ? facts_.unseen(Kind::PriorityClass, {}, Assumption::NoDefaultPriority)
                             : facts_.unseen(Kind::PriorityClass));
}

bool PossibleChanges::may_be_preempted(Placement placement) const {
  if (listed().highest_arrival <= placement.pod->priority()) return false;
  return std::ranges::any_of(arrivals(), [&](const Arrival& arrival) {
    return priority_to_preempt(*arrival.pod) > placement.pod->priority() &&
           reach(state().start().nodes(), arrival).contains(placement.node) &&
           (may_conflict(state().objects(), arrival, *placement.pod) ||
            may_overfill(placement.node));
  });
}

/// The highest priority of a pod that may be preempted and made again. Its successor can go
/// anywhere, and preempt in its turn.
int32_t PossibleChanges::highest_displaced() const {
  if (highest_displaced_) return *highest_displaced_;
  const ClusterOverlay& start = state().start();
  int32_t highest = std::numeric_limits<int32_t>::min();
  const int32_t highest_arrival = listed().highest_arrival;
  for (const NodeId node : start.has_pod_below(highest_arrival) ? start.nodes().all() : NodeSet()) {
    for (const Pod* pod : start.load(node).pods) {
      const Owner& owner = pod->meta.owner;
      if (pod->priority() > highest && pod->priority() < highest_arrival && pod->may_preempt() &&
          !owner.empty() && !owner.is(Kind::DaemonSet) && !owner.is(Kind::Node) &&
          start.has_pod_below(pod->priority()) && may_be_preempted({pod, node}))
        highest = pod->priority();
    }
  }
  return highest_displaced_.emplace(highest);
}

/// If everything that may arrive fits on the node at once, nothing there is preempted for room.
bool PossibleChanges::may_overfill(NodeId node) const {
  Resources all;
  for (const Arrival& arrival : arrivals()) {
    if (!arrival.is_exact) return true;
    int64_t count = arrival.count;
    if (count == kUnlimited && arrival.outcome == nullptr) continue;
    if (count == kUnlimited)
      count = arrival.outcome->applied.traits().one_per_node
                  ? 1
                  : arrival.outcome->applied.most_wanted(state());
    all.add(arrival.pod->requests(), count);
  }
  const ClusterOverlay& start = state().start();
  return pods_that_fit(all, start.nodes().allocatable(node), start.load(node).requested) == 0;
}

NodeSet PossibleChanges::reach(const NodeIndex& nodes, const Arrival& arrival) const {
  const Pod& pod = *arrival.pod;
  const SchedulerProfile& profile = state().start().profile_for(pod);
  if (arrival.unconstrained || !profile.runs(PluginId::NodeAffinity) ||
      !profile.runs(PluginId::TaintToleration))
    return nodes.all();
  if (arrival.outcome != nullptr && !arrival.outdated && !pod.node_name.empty())
    return nodes.all().where([&](NodeId node) { return nodes.name(node) == pod.node_name; });
  Premises lenient = facts_.premises();
  const bool labels_may_come =
      !listed().new_daemon_sets.empty() ||
      facts_.may_add(
          Addition::Devices, lenient,
          arrival.outcome != nullptr ? &arrival.outcome->applied.workload().meta : nullptr);
  const NodeSet selected =
      selected_range(nodes, *pod.spec, [&](const Requirement& one) {
        return NodeRange{
            {},
            labels_may_come && vendors::is_set_by(vendors::LabelSetter::Agent, one.key)
                ? nodes.all()
                : nodes.matching(one) | facts_.starting_nodes().awaiting_label(one.key)};
      }).may;
  const NodeSet tainted = schedule::repelling_nodes(
      nodes, *pod.spec, [&](const Taint& taint) { return !state().is_transient(taint); });
  // A pool's stand-in node has only the labels that the judged pod asks about. The real one may
  // have others, so any arrival may reach it.
  return (selected - tainted) | facts_.same_apply().changed_nodes() |
         (nodes.all() - state().start().nodes().all());
}

NodeSet PossibleChanges::reach(const NodeIndex& nodes, const Pod& leaving) const {
  return reach(nodes, Arrival{unowned(leaving)});
}

}  // namespace schedlint::facts
