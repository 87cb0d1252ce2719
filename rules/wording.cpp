#include "rules/wording.h"

#include "model/text.h"
#include "predict/controllers/controller.h"
#include "rules/devices.h"
#include "rules/fields.h"

namespace schedlint::rules {
namespace {

/// Completes "the nodes are …".
std::string_view shortcoming(const Cause& cause) {
  if (is_any_of<cause::NoMatchingNode>(cause)) return "outside its selectors";
  if (is_any_of<cause::UntoleratedTaint>(cause)) return "tainted";
  if (is_any_of<cause::TooLarge>(cause)) return "too small";
  if (is_any_of<cause::MissingTopologyKey>(cause)) return "without the topology key";
  if (is_any_of<cause::HostPortConflict>(cause)) return "without a free host port";
  if (is_any_of<cause::NoAffinityTarget>(cause)) return "away from its affinity targets";
  if (is_any_of<cause::RepelledByPods>(cause)) return "ruled out by anti-affinity";
  if (is_any_of<cause::DevicesUnavailable>(cause)) return "without the devices";
  if (is_any_of<cause::MissingNodeFeature>(cause)) return "without the kubelet's feature";
  if (is_any_of<cause::NodeCannotRun>(cause)) return "of another operating system";
  if (is_any_of<cause::ExcludedByProfile>(cause)) return "ruled out by the scheduler's profile";
  return "out of the volume's reach";
}

/// What a new pod and the old ones both need, for each cause that old pods can be.
struct ContentionOf {
  const Subject& subject;
  const Failure& failure;

  Contention operator()(const cause::HostPortConflict& /*why*/) const {
    const Port& port = failure.pod->host_ports().front();
    return {fmt::format("host port {}", port.host_port), port_path(subject, port)};
  }
  Contention operator()(const cause::ClaimUnavailable& why) const {
    return over_volume(why.volume);
  }
  Contention operator()(const cause::VolumeUnreachable& why) const {
    return over_volume(why.volume);
  }
  Contention operator()(const cause::SpreadExceeded& why) const {
    return {"every place that the spread allows", spread_path(why.constraint) / "maxSkew"};
  }
  Contention operator()(const cause::TooFewDomains& why) const {
    return {"every domain that anti-affinity allows",
            anti_affinity_path(why.anti_affinity_term) / "topologyKey"};
  }
  Contention operator()(const cause::RepelledByPods& /*why*/) const {
    return (*this)(cause::TooFewDomains());
  }
  Contention operator()(const cause::NoAffinityTarget& why) const {
    return {"the domain that its affinity ties it to", affinity_path(why.term) / "topologyKey"};
  }
  Contention operator()(const cause::QuotaExceeded& /*why*/) const {
    return {"all of the quota", customary::kReplicas};
  }
  Contention operator()(const cause::DevicesUnavailable& why) const {
    const bool is_shared = why.why == cause::DevicesUnavailable::Why::SharedClaim;
    return {is_shared ? "the room on the node of their shared claim"
                      : "the devices that a new pod needs",
            device_claims_path(subject, *failure.pod)};
  }
  Contention operator()(const cause::ExcludedByProfile& /*why*/) const {
    return {"every place that the scheduler's default spread allows", customary::kReplicas};
  }
  Contention operator()(const auto& /*room*/) const {
    const Obstacle& obstacle = failure.obstacle;
    const Symbol resource = scarcest_resource(*failure.cluster, *failure.pod, obstacle.nodes,
                                              is_any_of<cause::NoRoom>(obstacle.cause))
                                .resource;
    return {resource == "pods" ? "the last pod slots"
                               : fmt::format("the {} that a new pod needs", resource),
            request_path(subject, resource)};
  }

  Contention over_volume(size_t position) const {
    const PodVolume& volume = failure.pod->volumes.at(position);
    return {"the volume " + quote(volume.name), volume_path(subject, volume)};
  }
};

/// Why a pool does not cure a failure, as the rest of a sentence.
struct PoolExcuse {
  std::string_view of_one;
  std::string_view of_several;
  std::string detail;

  bool operator==(const PoolExcuse&) const = default;
};

PoolExcuse excuse_of(const Subject& subject, const prove::PoolMiss& miss) {
  const NodePool& pool = *miss.pool;
  if (miss.cause)
    return {"does not help: its nodes would be ", "do not help: their nodes would be ",
            std::string(shortcoming(*miss.cause))};
  if (!pool.ready) return {"is not Ready", "are not Ready"};
  if (const auto* refusal = refusal_of(subject, miss);
      refusal != nullptr && !subject.failure.value().proved())
    return {"adds no node: ", "add no node: ", refusal->why};
  std::vector<std::string> limits;
  if (pool.max_nodes) limits.push_back(count_of(*pool.max_nodes, "node"));
  for (const auto& [resource, most] : pool.limits) {
    const Quantity used = pool.used.get(resource);
    limits.push_back(
        fmt::format("{} {}{}", most.str(), resource,
                    used.is_positive() ? fmt::format(" ({} in use)", used.str()) : ""));
  }
  if (limits.empty()) return {"does not help", "do not help", ": it fails even with more nodes"};
  return {"is counted, up to its limit of ", "are counted, each up to its limit of ",
          join(limits, " and ")};
}

}  // namespace

NodeSet real(const Subject& subject, const NodeSet& nodes) { return nodes & subject.nodes().all(); }

std::string node_names(const Subject& subject, const NodeSet& nodes) {
  const NodeIndex& index = subject.nodes();
  // Only the first few are shown, so the others are just counted.
  constexpr size_t kMostShown = 4;
  std::vector<NodeId> ids = real(subject, nodes).ids();
  std::vector<std::string> names(ids.size());
  const auto shown = std::min(std::ssize(ids), ptrdiff_t{kMostShown});
  std::ranges::partial_sort(ids, ids.begin() + shown, {},
                            [&](NodeId node) { return index.name(node).view(); });
  std::transform(ids.begin(), ids.begin() + shown, names.begin(),
                 [&](NodeId node) { return index.name(node).str(); });
  return sample(names);
}

std::string pod_names(const std::vector<Placement>& pods) {
  auto names = transformed(pods, [](Placement one) { return one.pod->meta.qualified_name(); });
  sort_unique(names);
  return sample(names);
}

std::vector<std::string> texts(const std::vector<Symbol>& symbols) {
  return transformed(symbols, &Symbol::str);
}

std::string describe_exclusions(const Subject& subject, const Failure& failure) {
  if (failure.exclusions.empty() || subject.traits().one_per_node ||
      !failure.pod->node_name.empty())
    return {};
  const auto parts = transformed(failure.exclusions, [](const prove::Exclusion& one) {
    return fmt::format("{} {}", one.nodes, shortcoming(one.cause));
  });
  return fmt::format("of {}, some are ruled out already: {}",
                     count_of(subject.nodes().all().count(), "node"), join(parts, ", "));
}

const predict::PoolRefusal* refusal_of(const Subject& subject, const prove::PoolMiss& miss) {
  const std::vector<predict::PoolRefusal>& refusals = subject.outcome.pool_refusals;
  const auto found = std::ranges::find(refusals, miss.pool, &predict::PoolRefusal::pool);
  return found != refusals.end() && !miss.cause ? &*found : nullptr;
}

std::vector<std::string> describe_pool_misses(const Subject& subject,
                                              std::vector<prove::PoolMiss> misses) {
  // A cloud's cluster may have dozens of groups. Those that the pod could use come first.
  constexpr size_t kMostLines = 8;
  if (misses.size() > kMostLines)
    std::ranges::stable_partition(misses, [](const prove::PoolMiss& one) { return !one.cause; });
  std::vector<std::pair<PoolExcuse, std::vector<std::string>>> groups;
  size_t left_out = 0;
  for (const prove::PoolMiss& miss : misses) {
    const PoolExcuse excuse = excuse_of(subject, miss);
    const std::string name = quote(miss.pool->meta.name);
    const auto same = std::ranges::find(groups, excuse, [](const auto& one) { return one.first; });
    if (same == groups.end() && groups.size() == kMostLines) {
      ++left_out;
    } else if (same == groups.end()) {
      groups.push_back({excuse, {name}});
    } else if (same->second.back() != name) {
      same->second.push_back(name);
    }
  }
  std::vector<std::string> lines = transformed(groups, [](const auto& group) {
    const auto& [excuse, pools] = group;
    return pools.size() == 1
               ? fmt::format("pool {} {}{}", pools.front(), excuse.of_one, excuse.detail)
               : fmt::format("pools {} {}{}", sample(pools, 5), excuse.of_several, excuse.detail);
  });
  if (left_out > 0) lines.push_back("nor does it fit with " + count_of(left_out, "other pool"));
  return lines;
}

Contention contention(const Subject& subject, const Failure& failure) {
  return std::visit(ContentionOf{subject, failure}, failure.obstacle.cause);
}

std::string describe_strategy(const Subject& subject) {
  if (subject.set().strategy.keeps_all_old_pods)
    return "the operator starts all the new pods before it stops any old one";
  const PodSet& set = subject.set();
  if (subject.traits().has_ordinals && subject.state().has(Feature::StatefulSetMaxUnavailable))
    return "a StatefulSet replaces `maxUnavailable` pods at a time, and keeps the others until "
           "those run";
  if (subject.traits().has_ordinals)
    return "a StatefulSet replaces one pod at a time, and keeps the others until that one runs";
  if (subject.traits().one_per_node)
    return "with `maxSurge`, each old pod stays until its replacement runs on the same node";
  const CountOrPercent& written = set.strategy.max_unavailable;
  const int64_t pods = predict::rollout_limits(set.strategy, set.replicas).unavailable;
  const std::string amount = written.percent ? fmt::format("{} of {}, which rounds down to {}",
                                                           written.str(), set.replicas, pods)
                                             : std::to_string(pods);
  return fmt::format(
      "`maxUnavailable` is {}, so {} before a new one runs", amount,
      pods == 0 ? "no old pod may go" : fmt::format("only {} may go", count_of(pods, "old pod")));
}

FieldPath strategy_path(const Subject& subject) {
  const std::string_view key = subject.traits().strategy_key;
  if (!subject.workload().written.has(Digest() / "spec" / key) ||
      subject.set().strategy.keeps_all_old_pods)
    return customary::kReplicas;
  return {"spec", key, "rollingUpdate",
          subject.traits().one_per_node ? "maxSurge" : "maxUnavailable"};
}

std::vector<std::string> strategy_snippet(const Subject& subject, const Strategy& strategy) {
  if (subject.traits().has_operator) {
    const auto line = [&](const FieldPath& below, const std::string& value) {
      return fmt::format(
          "{}: {}", subject.set().shape->written_at(FieldPath{"spec", "strategy"} / below).str(),
          value);
    };
    if (strategy.type == Update::Recreate) return {"delete the old pods before the update"};
    return {line({"rollingUpdate", "maxSurge"}, strategy.max_surge.str()),
            line({"rollingUpdate", "maxUnavailable"}, strategy.max_unavailable.str())};
  }
  const std::string head = fmt::format("{}:", subject.traits().strategy_key);
  if (strategy.type == Update::Recreate) return {head, "  type: Recreate"};
  return {head, "  rollingUpdate:", "    maxSurge: " + strategy.max_surge.str(),
          "    maxUnavailable: " + strategy.max_unavailable.str()};
}

std::string suggest_name(std::string_view missing, const std::vector<std::string>& existing) {
  if (const auto meant = nearest(missing, existing))
    return fmt::format("did you mean {}?", quote(*meant));
  if (existing.empty()) return "create it in the same apply";
  return fmt::format("create it in the same apply, or use one that exists: {}",
                     sample(existing, 5));
}

std::string describe_uncertainty(const facts::Uncertainty& why) {
  if (why.ruled_out_by)
    return fmt::format("`doNotAssume` withdraws {}", quote(info(*why.ruled_out_by).id));
  using enum facts::Doubt;
  switch (why.sort) {
    case NotInSnapshot:
      return fmt::format("the snapshot does not show {}, which may cure it", why.subject);
    case UnknownAutoscaler:
      return fmt::format(
          "{}, so a new node may cure it; add NodePools to the snapshot, or declare `nodePools` in "
          ".schedlint.yaml",
          why.subject);
    case UndescribedGroup:
      return fmt::format(
          "{}, so a new node may cure it; under `nodePools` in .schedlint.yaml, give its labels "
          "and "
          "taints, or name a file with the cloud's or Terraform's JSON for it",
          why.subject);
    case DepartedNodes:
      return "nodes that left lately may return";
    case LocalVolumes:
      return "a node that a pool adds may bring local volumes";
    case NewNodeDevices:
      return "a node that a pool adds may bring devices";
    case NewDaemonSet:
      return "a DaemonSet in these files may bring what is missing";
    case CustomResource:
      return fmt::format(
          "{} may bring what is missing; if it does not, say so under `customResources`",
          why.subject);
    case Admission:
      return fmt::format("{} may give its pods other fields than those predicted", why.subject);
    case AdmissionFile:
      return "the API server has an admission configuration file, which may exempt the namespace";
    case StartingNode:
      return fmt::format("node {} is still being set up, and may yet get the label or device",
                         quote(why.subject));
    case Hook:
      return fmt::format("{} runs first, and may delete or change the live workload", why.subject);
    case OtherNamespace:
      return fmt::format("it names no namespace, and {} exists; pass `-n` to say where it goes",
                         why.subject);
    case IgnoredResource:
      return fmt::format(
          "pods run with {} although no node lists it, so the scheduler may ignore it",
          quote(why.subject));
    case UnreadDocument:
      return "a document that could not be read or rendered may hold what is missing";
    case RestOfDeploy:
      return "the rest of the same deploy may be about to cure it";
    case LaggingTemplate:
      return "its pod template may have changed since the webhook last saw it";
    case SameApply:
      return fmt::format(
          "these files also change {}, and its pods may be created before or after that change",
          why.subject);
    case LimitRangeOrder:
      return "the namespace has several LimitRanges, and any of them may supply the defaults";
    case AdmissionPlugins:
      return fmt::format(
          "{}, and an admission plugin may cure it; set `platform` or `admissionPlugins` in "
          ".schedlint.yaml",
          why.subject.empty() ? "its namespace has a scheduling annotation"
                              : "the nodes look like those of " + why.subject);
    case Serverless:
      return "the cluster makes a node for each pod of some namespaces; if this is one, list it "
             "under `serverlessNamespaces`";
    case LiveFields:
      return fmt::format(
          "the live object sets {}, and the snapshot does not show whether this apply keeps that",
          why.subject);
    case DroppedKeys:
      return "the API server may drop the template's new fields as unknown, and then no rollout "
             "starts";
    case OwnPod:
      return fmt::format("its pod {} got past this, and new pods may do so in the same way",
                         quote(why.subject));
    case Autoscaled:
      return fmt::format("HorizontalPodAutoscaler {} may lower the count", quote(why.subject));
    case AutoscalerToCome:
      return "a HorizontalPodAutoscaler of the same deploy may lower the count";
    case Operator:
      return fmt::format("it depends on what the controller of a {} does, which is not modelled",
                         why.subject);
    case Described:
      return why.subject;
    case Replaced:
      return "people often delete the live object before they apply the new one";
    case ApplyMethod:
      return fmt::format("{}; set `applyMethod` in .schedlint.yaml", why.subject);
    case HelmCapabilities:
      return "`helm template` tells a chart that retired API versions are available, and `helm "
             "install` does not";
    case SkippedHook:
      return fmt::format("with {}, this deploy may not apply it", quote(why.subject));
    case DeployOrder:
      return "a tool that ignores hooks and waves applies both at once";
    case Pruned:
      return fmt::format(
          "{} is of the same release and not in these files, so the deploy may delete it",
          why.subject);
    case AutoscalerMinimum:
      return fmt::format(
          "the deploy may be done before HorizontalPodAutoscaler {} raises the count",
          quote(why.subject));
    case Order:
      break;
  }
  return "what blocks it in the simulated deploy may not block it if events come in another order";
}

std::string describe_passing_obstacle(const Subject& subject, const Failure& failure) {
  const Cause& cause = failure.obstacle.cause;
  if (subject.outcome.gang) return "pods of another workload may yet join its pod group";
  if (failure.rollout)
    return "it depends on which old pods go first and where the new ones land, which differs from "
           "run to run";
  if (is_any_of<cause::QuotaExceeded>(cause))
    return "other pods use a part of the quota, and may end or be scaled down";
  if (is_any_of<cause::NoRoom>(cause) && failure.obstacle.as<cause::NoRoom>().pools_at_limit)
    return "what keeps the pools from adding a node may be temporary, or may differ from the "
           "prediction";
  if (is_any_of<cause::NoRoom>(cause))
    return "other pods take the room, and they may end, be preempted or be packed another way";
  if (is_any_of<cause::UntoleratedTaint>(cause))
    return "some of these nodes have a temporary taint, as after a cordon or a restart";
  if (is_any_of<cause::HostPortConflict, cause::RepelledByPods, cause::SpreadExceeded,
                cause::TooFewDomains>(cause))
    return "the pods or the tainted nodes that are in its way may go, or the scheduler may place "
           "pods elsewhere";
  if (is_any_of<cause::NoAffinityTarget>(cause))
    return "a pod that its affinity needs may yet be created, or land on a node that suits it";
  if (is_any_of<cause::NodeCannotRun>(cause))
    return "a node may be added, or its container runtime may be changed";
  if (is_any_of<cause::ClaimUnavailable, cause::VolumeUnreachable>(cause) &&
      !failure.pod->node_name.empty())
    return "the claim may yet be created, or be bound for another pod";
  if (is_any_of<cause::ClaimUnavailable, cause::VolumeUnreachable>(cause))
    return "the claim may be bound to another volume than predicted, or its present user may go";
  if (is_any_of<cause::DevicesUnavailable>(cause))
    return "other pods hold the devices, and may end or be given others";
  return describe_uncertainty({});
}

}  // namespace schedlint::rules
