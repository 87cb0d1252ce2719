#include "predict/health.h"

#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"

namespace schedlint::predict {
namespace {

using Sort = Ailment::Sort;

/// A kubelet gives a pod any other reason of its own before it has started the pod.
constexpr auto kReasonsAfterStart =
    std::to_array<std::string_view>({"DeadlineExceeded", "Evicted", "NodeLost", "NodeShutdown",
                                     "Preempting", "Shutdown", "Terminated"});

/// `generateName` keeps so much of a workload's name.
constexpr size_t kKeptOfName = 57;

void add_ailment(Ailment ailment, std::vector<Ailment>& ailments) {
  const auto alike = std::ranges::find_if(ailments, [&](const Ailment& other) {
    return other.sort == ailment.sort && other.reason == ailment.reason;
  });
  if (alike == ailments.end()) {
    ailments.push_back(std::move(ailment));
  } else {
    append(alike->pods, ailment.pods);
  }
}

bool is_alive(const Pod* pod) { return !pod->finished && !pod->meta.deleting; }

int64_t wanted_now(const Workload& live, const std::vector<const Pod*>& pods) {
  const PodSet& set = live.pod_set();
  if (!set.traits().runs_to_completion) return set.replicas;
  // The status is a moment behind the pods.
  const int64_t succeeded = std::max<int64_t>(
      live.status.succeeded,
      std::ranges::count_if(pods, [](const Pod* pod) { return pod->finished && !pod->trouble; }));
  // A Job with no count of completions makes no more pods once one has succeeded.
  if (set.paused || set.managed_elsewhere || (!set.completions && succeeded > 0)) return 0;
  const int64_t left =
      set.completions.value_or(kUnlimited) - succeeded - live.status.failed_indexes;
  return std::max<int64_t>(std::min(set.replicas, left), 0);
}

/// Beside enough ready pods, these are new ones that hold up a rollout.
bool stops_rollout(const Ailment& ailment) {
  return ailment.sort == Sort::Failing ||
         (ailment.sort == Sort::Unscheduled && ailment.reason == "Unschedulable");
}

/// A pod stays on a node that has since been tainted, and must not make up for another node's.
int64_t daemons_left_behind(const Cluster& cluster, const Workload& live,
                            const std::vector<const Pod*>& pods) {
  const NodeSet wanted = daemon_nodes(cluster.nodes(), live.pod_set().pod);
  return std::ranges::count_if(pods, [&](const Pod* pod) {
    const std::optional<NodeId> node = cluster.nodes().find(pod->node_name);
    return node && !wanted.contains(*node) && is_alive(pod) && !is_on_dead_node(cluster, *pod);
  });
}

}  // namespace

bool is_on_dead_node(const Cluster& cluster, const Pod& pod) {
  const std::optional<NodeId> node = cluster.nodes().find(pod.node_name);
  if (!node) return false;
  const Node::Kubelet kubelet = cluster.nodes()[*node].kubelet;
  return kubelet == Node::Kubelet::Unreachable ||
         (kubelet == Node::Kubelet::NotReady && !pod.ready);
}

HealthSurvey::HealthSurvey(const Cluster& cluster, const Symbol& ns, std::string_view name_prefix)
    : cluster_(cluster) {
  const std::string_view prefix = name_prefix.substr(0, kKeptOfName);
  const Cluster::PodsByName& pods = cluster.pods_in(ns);
  const Pod* sibling = nullptr;
  std::vector<const Pod*>* group = nullptr;
  for (auto at = pods.lower_bound(prefix); at != pods.end() && (*at)->meta.name.starts_with(prefix);
       ++at) {
    const Pod& pod = **at;
    if (sibling == nullptr || sibling->meta.owner != pod.meta.owner)
      group = &pods_[controller_of(cluster, pod)];
    sibling = &pod;
    group->push_back(&pod);
  }
  for (const Event* event : cluster.objects().list<Event>(ns, Event::kKind, prefix)) {
    if (event->is_from_autoscaler) continue;
    const Event*& latest = events_[{event->about.kind.view(), event->about.name.view()}];
    if (latest == nullptr || latest->last_seen <= event->last_seen) latest = event;
  }
}

const Event* HealthSurvey::latest_event(std::string_view kind, std::string_view name) const {
  const auto found = events_.find({kind, name});
  return found != events_.end() ? found->second : nullptr;
}

std::optional<Ailment> HealthSurvey::ailment_of(const Pod& pod) const {
  const bool is_lost = !pod.finished && is_on_dead_node(cluster_, pod);
  if (!is_lost && pod.ready && is_alive(&pod) && !pod.node_name.empty()) return std::nullopt;
  if (pod.finished && !pod.trouble) return std::nullopt;
  static const PodTrouble kNothingSaid;
  const PodTrouble& trouble = pod.trouble ? *pod.trouble : kNothingSaid;
  const auto as = [&](Sort sort, std::string reason) {
    return Ailment{sort, std::move(reason), trouble.container, trouble.last_exit, {&pod}};
  };
  if (pod.finished) {
    const bool never_ran = trouble.container.empty() && !trouble.reason.empty() &&
                           !contains(kReasonsAfterStart, trouble.reason.view());
    return as(never_ran ? Sort::Rejected : Sort::Ended, trouble.reason.str());
  }
  // A node is not ready while its network's DaemonSet fails, so that failure is the cause.
  const bool may_be_cause =
      is_lost && pod.meta.owner.is(Kind::DaemonSet) && !trouble.container.empty() &&
      cluster_.nodes()[*cluster_.nodes().find(pod.node_name)].kubelet == Node::Kubelet::NotReady;
  if (is_lost && !may_be_cause) return as(Sort::OnDeadNode, pod.node_name.str());
  if (pod.meta.deleting) return as(Sort::Terminating, {});
  if (pod.node_name.empty())
    return as(pod.spec->gated ? Sort::Gated : Sort::Unscheduled, trouble.reason.str());
  if (!trouble.reason.empty()) return as(Sort::Failing, trouble.reason.str());
  if (const Event* event = latest_event("Pod", pod.meta.name);
      event != nullptr && !trouble.has_run &&
      (event->last_seen == 0 || event->last_seen >= pod.meta.created))
    return as(Sort::Failing, event->reason.str());
  // Nothing waits for a pod that runs to its end to be ready.
  if (trouble.has_run && !pod.spec->restarts_always) return std::nullopt;
  return as(trouble.has_run ? Sort::Unready : Sort::Starting, {});
}

Health HealthSurvey::of_pods(const Meta& object, int64_t wanted,
                             const std::vector<const Pod*>& pods) const {
  Health health{.object = &object,
                .wanted = wanted,
                .follows_nodes = object.kind == Kind::DaemonSet ||
                                 object.owner.is(Kind::DaemonSet) || object.owner.is(Kind::Node)};
  int64_t ready = 0;
  for (const Pod* pod : pods) {
    if (is_alive(pod) && pod->trouble && !pod->trouble->resize.empty())
      health.resizing.push_back(pod);
    if (std::optional<Ailment> ailment = ailment_of(*pod)) {
      add_ailment(std::move(*ailment), health.ailments);
    } else if (!pod->finished) {
      ++ready;
    }
  }
  health.ready = ready;
  return health;
}

Health HealthSurvey::of(const Pod& pod) const {
  Health health = of_pods(pod.meta, 1, {&pod});
  // Its owner has made another in the place of one that has ended. A bare pod may end as it likes.
  std::erase_if(health.ailments, [&](const Ailment& one) {
    return !is_alive(&pod) && (!pod.meta.owner.empty() || one.sort != Sort::Rejected);
  });
  return health;
}

Health HealthSurvey::of_cron_job(const Workload& live) const {
  Health health{.object = &live.meta, .wanted = 1};
  const Event* refusal = latest_event(live.meta.kind_name(), live.meta.name);
  if (refusal == nullptr || live.pod_set().paused) return health;
  const auto is_later = [&](const Workload* job) {
    return job->meta.owner.name == live.meta.name && job->meta.created >= refusal->last_seen;
  };
  if (std::ranges::none_of(
          cluster_.objects().list<Workload>(live.meta.ns, Kind::Job, live.meta.name), is_later))
    health.ailments.push_back({Sort::Refused, refusal->message});
  return health;
}

Health HealthSurvey::of(const Workload& live, int64_t daemon_count) const {
  if (live.pod_set().traits().starts_later) return of_cron_job(live);
  const std::vector<const Pod*>& pods = at_or_empty(pods_, &live);
  const int64_t wanted = live.pod_set().traits().one_per_node
                             ? daemon_count + daemons_left_behind(cluster_, live, pods)
                             : wanted_now(live, pods);
  const WorkloadStatus& status = live.status;
  Health health = of_pods(live.meta, wanted, pods);
  const int64_t alive = std::ranges::count_if(pods, is_alive);
  const bool shows_pods = cluster_.knows(Kind::Pod, live.meta.ns);
  // A dump may hold only some of a namespace's pods.
  if (status.ready && (!shows_pods || (alive > 0 && health.ailments.empty()))) {
    *health.ready += std::max<int64_t>(*status.ready - alive, 0);
  } else if (!shows_pods && pods.empty()) {
    health.ready.reset();
  }
  const bool is_short = health.ready ? *health.ready < wanted : status.is_unavailable;
  const bool lacks_pods = is_short && alive < wanted;
  if (wanted == 0 || (!is_short && !status.refused_by && !status.is_past_deadline)) {
    std::erase_if(health.ailments, [&](auto& one) { return wanted == 0 || !stops_rollout(one); });
    return health;
  }

  const Event* refusal = lacks_pods ? latest_event(live.meta.kind_name(), live.meta.name) : nullptr;
  if (status.refused_by || refusal != nullptr)
    health.ailments.push_back(
        {Sort::Refused, status.refused_by ? status.refused_by->str() : refusal->message});
  if (status.is_past_deadline) health.ailments.push_back({Sort::Stalled});
  // Failed pods linger for days, so they count only while nothing has taken their place for good.
  if (!lacks_pods && !contains(health.ailments, Sort::Starting, &Ailment::sort))
    std::erase_if(health.ailments, [](const Ailment& one) {
      return one.sort == Sort::Rejected || one.sort == Sort::Ended;
    });
  if (health.ailments.empty())
    health.ailments.push_back({shows_pods ? Sort::NotMade : Sort::Unseen});
  std::ranges::stable_sort(health.ailments, {}, &Ailment::sort);
  return health;
}

}  // namespace schedlint::predict
