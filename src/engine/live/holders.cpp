#include "engine/live/unblocking.h"

#include "model/collections.h"
#include "model/text.h"
#include "predict/apply/owners.h"
#include "schedule/filters.h"
#include "schedule/predicates.h"

namespace schedlint::engine {
namespace {

constexpr size_t kMostNodesTried = 100;

/// How much of what `pod` requests these amounts make up, summed over its resources.
double share_of_request(const Pod& pod, const Resources& amounts) {
  double share = 0;
  for (const Symbol& name : pod.requests().names())
    share += std::min(
        static_cast<double>(amounts.get(name)) / static_cast<double>(pod.requests().get(name)),
        1.0);
  return share;
}

/// Those that it selects and tolerates, the emptiest first.
std::vector<NodeId> likeliest_nodes(const ClusterOverlay& overlay, const Pod& pod) {
  const NodeIndex& index = overlay.nodes();
  NodeSet usable =
      schedule::selected_nodes(index, *pod.spec) - schedule::repelling_nodes(index, *pod.spec);
  usable.keep_if(
      [&](NodeId node) { return pods_that_fit(pod.requests(), index.allocatable(node)) > 0; });
  std::vector<std::pair<double, NodeId>> ranked;
  for (const NodeId node : index.by_name(usable)) {
    Resources free = index.allocatable(node);
    free.add(overlay.load(node).requested, -1);
    ranked.emplace_back(-share_of_request(pod, free), node);
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, NodeId>::first);
  std::vector<NodeId> nodes;
  for (size_t at = 0; at < std::min(ranked.size(), kMostNodesTried); ++at)
    nodes.push_back(ranked[at].second);
  return nodes;
}

/// The pods on the node that could move, and those elsewhere that bear on it. The smallest come
/// first.
std::vector<Placement> pods_in_question(const ClusterOverlay& overlay, const Pod& pod,
                                        NodeId node) {
  std::vector<Placement> pods;
  for (const Pod* other : overlay.load(node).pods) {
    const bool stays = other->meta.owner.is(Kind::DaemonSet) || other->meta.owner.is(Kind::Node);
    if (!stays || schedule::clashing_port(pod, *other) != nullptr) pods.push_back({other, node});
  }
  schedule::for_each_repulsion(overlay, pod, [&](const schedule::Repulsion& one) {
    const Topology& topology = overlay.nodes().topology(one.term->topology_key);
    if (topology.domain_of(one.by.node) == topology.domain_of(node)) append_unique(pods, one.by);
  });
  for (const PodVolume& volume : pod.volumes) {
    for (const Placement user : overlay.users_of_claim(pod.meta.ns, volume.claim))
      append_unique(pods, user);
  }
  std::ranges::stable_sort(pods, {}, [&](Placement one) {
    return std::pair(share_of_request(pod, one.pod->requests()),
                     std::string_view(one.pod->meta.name));
  });
  return pods;
}

std::string what_it_holds(const Pod& pod, const Pod& holder, const schedule::Rejection& rejection) {
  constexpr std::string_view kInsufficient = "Insufficient ";
  std::vector<std::string> things;
  for (const std::string& reason : rejection.reasons) {
    if (reason.starts_with(kInsufficient)) {
      const Symbol resource(reason.substr(kInsufficient.size()));
      things.push_back(fmt::format(
          "{} {}", describe_amount(resource, holder.requests().get(resource)), resource));
    } else if (const Port* port =
                   has_text(reason, "ports") ? schedule::clashing_port(pod, holder) : nullptr) {
      things.push_back(fmt::format("host port {}", port->host_port));
    } else {
      things.push_back(has_text(reason, "anti-affinity") ? "a place, by anti-affinity"
                                                         : fmt::format("a place ({})", reason));
    }
  }
  return join(things, " and ");
}

/// As preemption does, it takes all away and puts back those that can stay.
std::optional<Blockade> holders_on(const ClusterOverlay& overlay, schedule::Filters& filters,
                                   const Pod& pod, NodeId node) {
  const std::vector<Placement> pods = pods_in_question(overlay, pod, node);
  for (const Placement one : pods) filters.remove(one);
  std::optional<Blockade> blockade;
  if (filters.passes(node)) blockade = {node};
  std::vector<Placement> gone;
  for (const Placement one : pods) {
    filters.put_back(one);
    const std::optional<schedule::Rejection> rejection =
        blockade ? filters.rejection(node) : std::nullopt;
    if (!rejection) continue;
    filters.remove(gone.emplace_back(one));
    const Pod& holder = *one.pod;
    blockade->has_sibling |= !pod.meta.owner.empty() && holder.meta.ns == pod.meta.ns &&
                             holder.meta.owner == pod.meta.owner;
    blockade->holders.push_back({holder.meta.qualified_name(),
                                 predict::workload_of(overlay.base(), holder).id().str(),
                                 holder.node_name.str(),
                                 what_it_holds(pod, holder, *rejection) +
                                     (holder.meta.deleting ? "; it is Terminating" : "")});
  }
  for (const Placement one : gone) filters.put_back(one);
  return blockade;
}

}  // namespace

std::optional<Blockade> find_holders(ClusterOverlay& overlay, const Pod& pod) {
  schedule::Filters filters(overlay, pod);
  const auto cost = [](const Blockade& one) {
    return std::pair(one.has_sibling, one.holders.size());
  };
  std::optional<Blockade> fewest;
  for (const NodeId node : likeliest_nodes(overlay, pod)) {
    std::optional<Blockade> here = holders_on(overlay, filters, pod, node);
    if (here && !here->holders.empty() && (!fewest || cost(*here) < cost(*fewest)))
      fewest = std::move(here);
    if (fewest && !fewest->has_sibling && fewest->holders.size() == 1) break;
  }
  return fewest;
}

}  // namespace schedlint::engine
