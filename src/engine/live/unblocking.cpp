#include "engine/live/unblocking.h"

#include <set>

#include "model/collections.h"
#include "model/text.h"
#include "model/well_known.h"
#include "predict/disruption/node_edits.h"
#include "rules/wording.h"
#include "schedule/filters.h"
#include "schedule/node_predicates.h"

namespace schedlint::engine {
namespace {

/// From the smallest change to the largest.
enum class Effort : uint8_t {
  Uncordon,
  Respell,
  TrimRequest,
  Tolerate,
  MovePods,
  DropRule,
  AddNode,
  SlashRequest
};

/// One way for a pod to ask for less.
struct Concession {
  Effort effort;
  std::string words;  ///< Empty where they depend on the node.
  std::function<void(PodSpec&)> apply;
  Symbol resource;
};
using Concessions = std::vector<Concession>;
using Advice = std::pair<Effort, std::string>;

void add_tolerations(const NodeIndex& nodes, const PodSpec& spec, Concessions& all) {
  constexpr size_t kMostTaints = 20;
  const auto tolerating = [](const Taint& taint) {
    return [taint](PodSpec& one) {
      one.tolerations.push_back({taint.key, taint.value, taint.effect});
    };
  };
  if (!nodes.cordoned().empty())
    all.push_back({Effort::Uncordon, "", tolerating({known::kUnschedulable})});
  const NodeSet selected = schedule::selected_nodes(nodes, spec);
  for (const auto& [taint, tainted] : nodes.taints()) {
    // A pod that tolerates a node's trouble gets the node, and still does not run.
    if (all.size() < kMostTaints && taint.blocks_scheduling() &&
        !taint.key.view().starts_with("node.kubernetes.io/") &&
        (selected.empty() || tainted.meets(selected)) && !tolerates(spec.tolerations, taint))
      all.push_back({Effort::Tolerate, "tolerate " + quote(taint.str()), tolerating(taint)});
  }
}

void add_node_rules(const NodeIndex& nodes, const Pod& pod, Concessions& all) {
  for (const auto& entry : pod.spec->node_selector) {
    const Symbol key = entry.first;
    const auto meant =
        nodes.topology(key).nodes_with(entry.second).empty()
            ? nearest(entry.second.view(), rules::texts(nodes.topology(key).values_on(nodes.all())))
            : std::nullopt;
    if (meant)
      all.push_back(
          {Effort::Respell,
           fmt::format("set {} to {} in its nodeSelector", quote(key), quote(*meant)),
           [key, value = Symbol(*meant)](PodSpec& one) { one.node_selector[key] = value; }});
    all.push_back({Effort::DropRule, fmt::format("remove {} from its nodeSelector", quote(key)),
                   [key](PodSpec& one) { one.node_selector.erase(key); }});
  }
  // A DaemonSet's pod has only the one node.
  if (pod.spec->node_terms && !pod.meta.owner.is(Kind::DaemonSet))
    all.push_back({Effort::DropRule, "remove its required node affinity",
                   [](PodSpec& one) { one.node_terms.reset(); }});
}

void add_pod_rules(const PodSpec& spec, Concessions& all) {
  if (!spec.terms.affinity.empty())
    all.push_back({Effort::DropRule, "make its pod affinity preferred",
                   [](PodSpec& one) { one.terms.affinity.clear(); }});
  if (!spec.terms.anti_affinity.empty())
    all.push_back({Effort::DropRule, "make its pod anti-affinity preferred",
                   [](PodSpec& one) { one.terms.anti_affinity.clear(); }});
  for (size_t at = 0; at < spec.spreads.size(); ++at) {
    if (spec.spreads[at].hard)
      all.push_back({Effort::DropRule,
                     fmt::format("set `ScheduleAnyway` on its spread over {}",
                                 quote(spec.spreads[at].topology_key)),
                     [at](PodSpec& one) { one.spreads[at].hard = false; }});
  }
  if (!spec.footprint.host_ports.empty())
    all.push_back({Effort::DropRule, "remove its host ports",
                   [](PodSpec& one) { one.footprint.host_ports.clear(); }});
}

/// Each is lowered to the least there is. The node that then takes the pod says how far it must go.
void add_requests(const PodSpec& spec, Concessions& all) {
  for (const Symbol& name : spec.footprint.requests.names()) {
    if (spec.footprint.requests.get(name) <= 1) continue;
    const auto lower = [name](PodSpec& one) {
      Resources& requests = one.footprint.requests;
      ResourceList least = requests.as_list();
      least[name] = name == known::kCpu ? Quantity::from_millis(1) : Quantity::from_units(1);
      requests = Resources::from(least);
    };
    all.push_back({Effort::TrimRequest, "", lower, name});
  }
}

class Unblocker {
 public:
  Unblocker(ClusterOverlay& overlay, const Pod& pod) : overlay_(overlay), pod_(pod) {}

  /// Nothing unless they give the pod a node.
  std::optional<Advice> try_out(const Concessions& concessions) const {
    Pod changed = pod_;
    PodSpec spec = *pod_.spec;
    for (const Concession& one : concessions) one.apply(spec);
    changed.spec = std::make_shared<const PodSpec>(std::move(spec));
    const std::vector<NodeId> open =
        overlay_.nodes().by_name(schedule::Filters(overlay_, changed).feasible());
    if (open.empty()) return std::nullopt;
    const NodeId node =
        std::ranges::max(open, {}, [&](NodeId one) { return least_share_free(one); });
    Advice advice{Effort::Uncordon, ""};
    for (const Concession& one : concessions) {
      const auto [effort, words] = describe(one, node);
      advice = {std::max(advice.first, effort),
                advice.second.empty() ? words : advice.second + ", and " + words};
    }
    return advice;
  }

  /// Where no single one will do: all of them, less each that is not needed.
  std::optional<Advice> combine(Concessions concessions) const {
    if (!try_out(concessions)) return std::nullopt;
    std::ranges::stable_sort(concessions, {}, &Concession::effort);
    for (size_t at = concessions.size(); at-- > 0;) {
      Concessions fewer = concessions;
      fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(at));
      if (try_out(fewer)) concessions = std::move(fewer);
    }
    return try_out(concessions);
  }

  /// It tries one node of each zone and size.
  std::optional<Advice> add_node() const {
    constexpr size_t kMostModels = 30;
    const NodeIndex& nodes = overlay_.nodes();
    std::set<std::tuple<Symbol, int64_t, int64_t>> tried;
    for (const NodeId model : nodes.by_name(schedule::selected_nodes(nodes, *pod_.spec))) {
      const Resources& size = nodes.allocatable(model);
      if (pods_that_fit(pod_.requests(), size) == 0 || tried.size() == kMostModels ||
          !tried.emplace(nodes[model].meta.labels.get(known::kZone), size.cpu, size.memory).second)
        continue;
      ClusterOverlay larger = overlay_;
      const NodeId added =
          predict::add_node_like(larger, nodes[model], overlay_.load(model).pods, "~added");
      if (schedule::Filters(larger, pod_).passes(added))
        return Advice{Effort::AddNode, "add a node like " + quote(nodes.name(model))};
    }
    return std::nullopt;
  }

 private:
  int64_t free_on(NodeId node, const Symbol& resource) const {
    return overlay_.nodes().allocatable(node).get(resource) -
           overlay_.load(node).requested.get(resource);
  }

  double least_share_free(NodeId node) const {
    double least = 1;
    for (const Symbol& name : pod_.requests().names())
      least = std::min(least, static_cast<double>(free_on(node, name)) /
                                  static_cast<double>(pod_.requests().get(name)));
    return least;
  }

  Advice describe(const Concession& one, NodeId node) const {
    if (one.effort == Effort::Uncordon)
      return {one.effort, "uncordon node " + quote(overlay_.nodes().name(node))};
    if (one.resource.empty()) return {one.effort, one.words};
    constexpr int64_t kMebibyte = 1 << 20;
    const int64_t wanted = pod_.requests().get(one.resource);
    int64_t free = free_on(node, one.resource);
    if (one.resource != known::kCpu && free > kMebibyte) free -= free % kMebibyte;
    const Quantity most =
        one.resource == known::kCpu ? Quantity::from_millis(free) : Quantity::from_units(free);
    return {free * 2 >= wanted ? Effort::TrimRequest : Effort::SlashRequest,
            fmt::format("lower its {} request from {} to {}", one.resource,
                        describe_amount(one.resource, wanted), most.str())};
  }

  ClusterOverlay& overlay_;
  const Pod& pod_;
};

}  // namespace

std::vector<std::string> changes_that_place(ClusterOverlay& overlay, const Pod& pod,
                                            const std::optional<Blockade>& blockade) {
  constexpr size_t kMostChanges = 4;
  Concessions concessions;
  add_tolerations(overlay.nodes(), *pod.spec, concessions);
  add_node_rules(overlay.nodes(), pod, concessions);
  add_pod_rules(*pod.spec, concessions);
  add_requests(*pod.spec, concessions);

  const Unblocker unblocker(overlay, pod);
  std::vector<Advice> found;
  const auto keep = [&](std::optional<Advice> advice) {
    if (advice) found.push_back(std::move(*advice));
  };
  for (const Concession& one : concessions) keep(unblocker.try_out({one}));
  if (found.empty()) keep(unblocker.combine(concessions));
  keep(unblocker.add_node());
  if (blockade && !blockade->has_sibling) {
    std::vector<std::string> names = transformed(
        blockade->holders, [&](const PodStatus::Holder& holder) { return quote(holder.pod); });
    found.emplace_back(Effort::MovePods,
                       fmt::format("move or remove {}, which opens node {}", sample(names),
                                   quote(overlay.nodes().name(blockade->node))));
  }
  std::ranges::stable_sort(found, {}, &Advice::first);
  std::vector<std::string> changes;
  for (size_t at = 0; at < std::min(found.size(), kMostChanges); ++at)
    changes.push_back(found[at].second);
  return changes;
}

}  // namespace schedlint::engine
