#include "tests/support/plain_scheduler.h"

#include <algorithm>
#include <map>

#include <set>
#include <tuple>
#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test::plain {
namespace {

const std::string& domain(const Node& node, bool by_zone) {
  return by_zone ? node.zone : node.name;
}

bool share_domain(const Node& left, const Node& right, bool by_zone) {
  return !domain(left, by_zone).empty() && domain(left, by_zone) == domain(right, by_zone);
}

bool selects(const Pod& pod, const Node& node) { return pod.pool.empty() || pod.pool == node.pool; }

bool meets_affinity(const Cluster& cluster, const Pod& pod, const Node& node) {
  if (!pod.near) return true;
  bool any_target = false;
  for (const Placed& other : cluster.pods) {
    const Node& host = cluster.nodes[other.node];
    if (other.pod.app != pod.near->app || domain(host, pod.near->by_zone).empty()) continue;
    if (share_domain(host, node, pod.near->by_zone)) return true;
    any_target = true;
  }
  return !any_target && pod.near->app == pod.app && !domain(node, pod.near->by_zone).empty();
}

bool meets_spread(const Cluster& cluster, const Pod& pod, const Node& node) {
  if (!pod.spread) return true;
  const bool by_zone = pod.spread->by_zone;
  const auto counts = [&](const Node& one) {
    return !domain(one, by_zone).empty() && selects(pod, one) &&
           (!pod.spread->honors_taints || !one.tainted || pod.tolerates);
  };
  std::map<std::string, int> pods;
  for (const Node& one : cluster.nodes) {
    if (counts(one)) pods[domain(one, by_zone)] = 0;
  }
  for (const Placed& other : cluster.pods) {
    if (other.pod.app == pod.app && counts(cluster.nodes[other.node]))
      ++pods[domain(cluster.nodes[other.node], by_zone)];
  }
  return counts(node) && std::ranges::all_of(pods, [&](const auto& other) {
           return pods.at(domain(node, by_zone)) + 1 - other.second <= pod.spread->max_skew;
         });
}

const char* key_of(bool by_zone) { return by_zone ? "zone" : "kubernetes.io/hostname"; }

std::string container_of(const Pod& pod, const char* image = "app") {
  return fmt::format("image: {}, resources: {{requests: {{cpu: {}}}}}{}", image, pod.cpu,
                     pod.takes_port ? ", ports: [{containerPort: 80, hostPort: 80}]" : "");
}

std::string spec_of(const Pod& pod) {
  const auto terms = [](const std::optional<Term>& term) {
    return term ? fmt::format(
                      "{{requiredDuringSchedulingIgnoredDuringExecution: [{{labelSelector: "
                      "{{matchLabels: {{app: {}}}}}, topologyKey: {}}}]}}",
                      term->app, key_of(term->by_zone))
                : "{}";
  };
  std::string spec = fmt::format("affinity: {{podAffinity: {}, podAntiAffinity: {}}}",
                                 terms(pod.near), terms(pod.apart));
  if (!pod.pool.empty()) spec += fmt::format(", nodeSelector: {{pool: {}}}", pod.pool);
  if (pod.tolerates) spec += ", tolerations: [{key: kept, operator: Exists}]";
  if (pod.priority > 0) spec += fmt::format(", priorityClassName: rank-{}", pod.priority);
  if (pod.storage == Storage::LocalDisk) {
    spec +=
        ", volumes: [{name: data, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: "
        "local, "
        "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]";
  } else if (pod.storage != Storage::None) {
    spec += fmt::format(", volumes: [{{name: data, persistentVolumeClaim: {{claimName: {}}}}}]",
                        pod.storage == Storage::OnePod ? "one-pod" : "zonal");
  }
  if (!pod.spread) return spec;
  return spec +
         fmt::format(
             ", topologySpreadConstraints: [{{maxSkew: {}, topologyKey: {}, whenUnsatisfiable: "
             "DoNotSchedule, nodeTaintsPolicy: {}, labelSelector: {{matchLabels: {{app: {}}}}}}}]",
             pod.spread->max_skew, key_of(pod.spread->by_zone),
             pod.spread->honors_taints ? "Honor" : "Ignore", pod.app);
}

std::string volume(const std::string& name, const char* mode, const std::string& rest,
                   const char* phase) {
  return object(
      "v1", "PersistentVolume", "name: " + name,
      fmt::format(
          "spec: {{capacity: {{storage: 1Gi}}, accessModes: [{}], {}}}, status: {{phase: {}}}",
          mode, rest, phase));
}

std::string only_on(bool by_zone, const std::string& value) {
  return fmt::format(
      "nodeAffinity: {{required: {{nodeSelectorTerms: [{{matchExpressions: [{{key: {}, "
      "operator: In, values: [{}]}}]}}]}}}}",
      key_of(by_zone), value);
}

std::string bound_claim(const std::string& name, const char* mode, const std::string& reach) {
  return volume(name, mode,
                fmt::format("claimRef: {{namespace: default, name: {}}}, {}", name, reach),
                "Bound") +
         object(
             "v1", "PersistentVolumeClaim",
             fmt::format("name: {}, annotations: {{pv.kubernetes.io/bind-completed: 'yes'}}", name),
             fmt::format(
                 "spec: {{volumeName: {}, storageClassName: '', accessModes: [{}], resources: "
                 "{{requests: {{storage: 1Gi}}}}}}, status: {{phase: Bound}}",
                 name, mode));
}

/// The cluster once the pod has evicted what it must from the node. As upstream does, it takes away
/// all pods of lower priority, and then puts back those that it can, the highest first.
std::optional<Cluster> after_preemption(Cluster cluster, const Pod& pod, size_t node) {
  const auto lower = std::ranges::stable_partition(cluster.pods, [&](const Placed& other) {
    return other.node != node || other.pod.priority >= pod.priority;
  });
  std::vector<Placed> victims(lower.begin(), lower.end());
  cluster.pods.erase(lower.begin(), lower.end());
  if (!cluster.admits(pod, node)) return std::nullopt;
  std::ranges::stable_sort(victims, {}, [](const Placed& one) { return -one.pod.priority; });
  for (const Placed& victim : victims) {
    cluster.pods.push_back(victim);
    if (!cluster.admits(pod, node)) cluster.pods.pop_back();
  }
  return cluster;
}

/// Each way in which the scheduler could give the pod a node.
void add_placements(const Cluster& cluster, const Pod& pod, std::vector<Cluster>& next) {
  const size_t before = next.size();
  for (const bool preempts : {false, true}) {
    if (preempts && (next.size() > before || pod.priority == 0)) return;
    for (size_t node = 0; node < cluster.nodes.size(); ++node) {
      if (!preempts && !cluster.admits(pod, node)) continue;
      std::optional<Cluster> after = preempts ? after_preemption(cluster, pod, node) : cluster;
      if (!after) continue;
      after->pods.push_back({pod, node});
      after->nodes[node].free_disks -= pod.storage == Storage::LocalDisk ? 1 : 0;
      next.push_back(std::move(*after));
    }
  }
}

int count_pods(const Cluster& cluster, const Deployment& deployment, bool is_outdated) {
  return static_cast<int>(std::ranges::count_if(cluster.pods, [&](const Placed& one) {
    return one.pod.app == deployment.pod.app && one.is_outdated == is_outdated;
  }));
}

/// Each step that the Deployment's controller and the scheduler could take next.
void add_steps(const Cluster& cluster, const Deployment& deployment, std::vector<Cluster>& next) {
  const int current = count_pods(cluster, deployment, false);
  const int all = current + count_pods(cluster, deployment, true);
  if (current < deployment.replicas && all < deployment.replicas + deployment.max_surge)
    add_placements(cluster, deployment.pod, next);
  for (size_t at = 0; at < cluster.pods.size(); ++at) {
    const Placed& one = cluster.pods[at];
    if (!one.is_outdated || one.pod.app != deployment.pod.app ||
        all <= deployment.replicas - deployment.max_unavailable)
      continue;
    std::vector<Placed>& left = next.emplace_back(cluster).pods;
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
  }
}

/// All in which two states of one search can differ.
auto state_of(const Cluster& cluster) {
  std::pair<std::multiset<std::tuple<Pod, size_t, bool>>, std::vector<int>> state;
  for (const Placed& one : cluster.pods) state.first.emplace(one.pod, one.node, one.is_outdated);
  for (const Node& node : cluster.nodes) state.second.push_back(node.free_disks);
  return state;
}

}  // namespace

bool Cluster::admits(const Pod& pod, size_t node) const {
  const Node& host = nodes[node];
  int used = 0;
  for (const Placed& other : pods) {
    const auto repels = [&](const Pod& from, const Pod& to) {
      return from.apart && from.apart->app == to.app &&
             share_domain(nodes[other.node], host, from.apart->by_zone);
    };
    if (repels(pod, other.pod) || repels(other.pod, pod) ||
        (other.node == node && pod.takes_port && other.pod.takes_port) ||
        (pod.storage == Storage::OnePod && other.pod.storage == Storage::OnePod))
      return false;
    used += other.node == node ? other.pod.cpu : 0;
  }
  if ((pod.storage == Storage::InZoneA && host.zone != "a") ||
      (pod.storage == Storage::LocalDisk && host.free_disks == 0))
    return false;
  return (pod.cpu == 0 || used + pod.cpu <= 4) && selects(pod, host) &&
         (pod.tolerates || !host.tainted) && meets_affinity(*this, pod, host) &&
         meets_spread(*this, pod, host);
}

bool can_complete(const Cluster& cluster, const std::vector<Deployment>& deployments,
                  size_t wanted) {
  std::set<decltype(state_of(cluster))> seen;
  for (std::vector<Cluster> open{cluster}; !open.empty();) {
    const Cluster now = std::move(open.back());
    open.pop_back();
    if (count_pods(now, deployments[wanted], false) == deployments[wanted].replicas) return true;
    if (!seen.insert(state_of(now)).second) continue;
    for (const Deployment& deployment : deployments) add_steps(now, deployment, open);
  }
  return false;
}

std::string to_yaml(const Node& node) {
  return test::node(
      node.name,
      fmt::format("pool: {}{}", node.pool, node.zone.empty() ? "" : ", zone: " + node.zone),
      node.tainted ? "taints: [{key: kept, effect: NoSchedule}]" : "");
}

std::string to_yaml(const Placed& placed, const Cluster& cluster, size_t number) {
  const char* const revision =
      ", pod-template-hash: abc}, ownerReferences: [{kind: ReplicaSet, name: web-abc, controller: "
      "true}]";
  return object(
      "v1", "Pod",
      fmt::format("name: pod-{}, labels: {{app: {}{}", number, placed.pod.app,
                  placed.is_outdated ? revision : "}"),
      fmt::format("spec: {{nodeName: {}, priority: {}, containers: [{{name: app, {}}}], {}}}",
                  cluster.nodes[placed.node].name, placed.pod.priority, container_of(placed.pod),
                  spec_of(placed.pod)));
}

std::string to_yaml(const Cluster& cluster) {
  std::string text = header();
  for (const Node& node : cluster.nodes) text += to_yaml(node);
  for (size_t at = 0; at < cluster.pods.size(); ++at)
    text += to_yaml(cluster.pods[at], cluster, at);
  return text;
}

std::string to_yaml(const Deployment& deployment) {
  const Pod& pod = deployment.pod;
  return workload(
      "Deployment",
      fmt::format("replicas: {}, strategy: {{rollingUpdate: {{maxSurge: {}, maxUnavailable: {}}}}}",
                  deployment.replicas, deployment.max_surge, deployment.max_unavailable),
      spec_of(pod), container_of(pod, "next"), pod.app);
}

std::string surroundings_of(const Cluster& cluster) {
  std::string text =
      full_header() + bound_claim("zonal", "ReadWriteMany", only_on(true, "a")) +
      bound_claim("one-pod", "ReadWriteOncePod", "csi: {driver: disk, volumeHandle: a}") +
      object("storage.k8s.io/v1", "StorageClass", "name: local",
             "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");
  for (const int priority : {1, 2})
    text += object("scheduling.k8s.io/v1", "PriorityClass", fmt::format("name: rank-{}", priority),
                   fmt::format("value: {}", priority));
  for (const Node& node : cluster.nodes) {
    for (int disk = 0; disk < node.free_disks; ++disk)
      text += volume(fmt::format("{}-{}", node.name, disk), "ReadWriteOnce",
                     "storageClassName: local, " + only_on(false, node.name), "Available");
  }
  const auto old = std::ranges::find(cluster.pods, true, &Placed::is_outdated);
  if (old == cluster.pods.end()) return text;
  return text +
         live_deployment(fmt::format("replicas: {}",
                                     std::ranges::count(cluster.pods, true, &Placed::is_outdated)),
                         spec_of(old->pod), container_of(old->pod));
}

}  // namespace schedlint::test::plain
