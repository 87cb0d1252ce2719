// Mirrors pkg/scheduler/framework/plugins/interpodaffinity/filtering.go and scoring.go.

#include <map>

#include "schedule/plugins.h"
#include "schedule/predicates.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

/// Counts by topology key and domain.
class KeyedCounts {
 public:
  explicit KeyedCounts(const NodeIndex& nodes) : nodes_(&nodes) {}

  DomainCounts& under(const Symbol& key) {
    const auto known = counts_.find(key);
    return known != counts_.end() ? known->second
                                  : counts_.try_emplace(key, nodes_->topology(key)).first->second;
  }
  bool empty() const { return counts_.empty(); }
  int64_t sum_at(NodeId node) const {
    int64_t sum = 0;
    for (const auto& entry : counts_) sum += entry.second.at(node);
    return sum;
  }
  const std::map<Symbol, DomainCounts>& by_key() const { return counts_; }
  bool all_positive_at(NodeId node) const {
    return std::ranges::all_of(counts_, [&](const auto& one) { return one.second.at(node) > 0; });
  }

 private:
  const NodeIndex* nodes_;
  std::map<Symbol, DomainCounts> counts_;
};

/// A dump with no header and pods of several namespaces is most likely of them all.
bool may_have_unseen_target(const ClusterOverlay& overlay, const Pod& pod) {
  return !shows_affinity_targets(overlay, pod) && overlay.base().pod_namespace_count() < 2;
}

class InterPodAffinity final : public Filter {
 public:
  InterPodAffinity(const ClusterOverlay& overlay, const Pod& pod)
      : objects_(overlay.objects()),
        pod_(pod),
        keyed_(overlay.nodes().all()),
        targets_(overlay.nodes()),
        avoided_(overlay.nodes()),
        avoiding_(overlay.nodes()),
        needs_no_first_target_(is_affinity_target(objects_, pod, pod.meta) ||
                               may_have_unseen_target(overlay, pod)) {
    for (const PodTerm& term : pod.spec->terms.affinity) {
      keyed_ &= targets_.under(term.topology_key).topology().labelled();
    }
    for (const Placement target : affinity_targets(overlay, pod)) count_target(target.node, 1);
    for_each_repelling_group(
        overlay, pod, [&](const PodGroup& group, const PodTerm& term, bool own) {
          DomainCounts& counts = (own ? avoided_ : avoiding_).under(term.topology_key);
          overlay.for_each_member(group, [&](Placement member) { counts.add(member.node, 1); });
        });
  }

  bool passes(NodeId node) const override {
    return meets_affinity(node) && avoided_.sum_at(node) == 0 && avoiding_.sum_at(node) == 0;
  }

  void narrow(NodeSet& nodes) const override {
    nodes &= keyed_;
    for (const auto& [key, counts] : targets_.by_key()) {
      if (!is_first_of_its_set()) nodes &= counts.nodes_above(0);
    }
    for (const KeyedCounts* repelled : {&avoided_, &avoiding_}) {
      for (const auto& [key, counts] : repelled->by_key()) nodes -= counts.nodes_above(0);
    }
  }

  Rejection rejection(NodeId node) const override {
    if (!meets_affinity(node)) return {{"node(s) didn't match pod affinity rules"}, false};
    if (avoided_.sum_at(node) > 0) return {{"node(s) didn't match pod anti-affinity rules"}, true};
    return {{"node(s) didn't satisfy existing pods anti-affinity rules"}, true};
  }

  void account(Placement placement, int64_t change) override {
    const Pod& other = *placement.pod;
    if (is_affinity_target(objects_, pod_, other.meta)) count_target(placement.node, change);
    for (const PodTerm& term : pod_.spec->terms.anti_affinity) {
      if (!own_term_matches(objects_, term, pod_.meta, other.meta)) continue;
      avoided_.under(term.topology_key).add(placement.node, change);
    }
    for (const PodTerm& term : other.spec->terms.anti_affinity) {
      if (!term_matches(objects_, term, other.meta, pod_.meta)) continue;
      avoiding_.under(term.topology_key).add(placement.node, change);
    }
  }

 private:
  void count_target(NodeId node, int64_t change) {
    for (const PodTerm& term : pod_.spec->terms.affinity) {
      if (targets_.under(term.topology_key).add(node, change)) counted_targets_ += change;
    }
  }

  // The first of a set of pods that want each other is let through. So is a pod whose targets the
  // snapshot would not show.
  bool is_first_of_its_set() const { return counted_targets_ == 0 && needs_no_first_target_; }

  bool meets_affinity(NodeId node) const {
    return keyed_.contains(node) && (targets_.all_positive_at(node) || is_first_of_its_set());
  }

  const Catalog& objects_;
  const Pod& pod_;
  NodeSet keyed_;
  KeyedCounts targets_;
  KeyedCounts avoided_;
  KeyedCounts avoiding_;
  bool needs_no_first_target_;
  int64_t counted_targets_ = 0;
};

KeyedCounts attraction(const ClusterOverlay& overlay, const Pod& pod) {
  KeyedCounts weights(overlay.nodes());
  const SchedulerProfile& profile = overlay.profile_for(pod);
  if (profile.ignores_preferences_of_others && pod.spec->terms.preferred_affinity.empty() &&
      pod.spec->terms.preferred_anti_affinity.empty())
    return weights;
  const auto add = [&](const PodGroup& group, const PodTerm& term, int64_t weight) {
    DomainCounts& counts = weights.under(term.topology_key);
    overlay.for_each_member(group, [&](Placement member) { counts.add(member.node, weight); });
  };
  const auto add_own = [&](const std::vector<PodTerm>& terms, int64_t sign) {
    for (const PodTerm& term : terms) {
      for (const PodGroup* group : groups_matching(overlay, term, pod.meta)) {
        add(*group, term, sign * term.weight);
      }
    }
  };
  add_own(pod.spec->terms.preferred_affinity, 1);
  add_own(pod.spec->terms.preferred_anti_affinity, -1);
  for (const PodGroup* group : overlay.groups_watching(pod.meta)) {
    const Pod& other = group->sample();
    const auto add_theirs = [&](const std::vector<PodTerm>& terms, int64_t sign) {
      for (const PodTerm& term : terms) {
        if (!term_matches(overlay.objects(), term, other.meta, pod.meta)) continue;
        add(*group, term, sign * std::max(term.weight, 1));  // A required term has none.
      }
    };
    if (profile.hard_affinity_weight > 0)
      add_theirs(other.spec->terms.affinity, profile.hard_affinity_weight);
    add_theirs(other.spec->terms.preferred_affinity, 1);
    add_theirs(other.spec->terms.preferred_anti_affinity, -1);
  }
  return weights;
}

Prepared prepare_inter_pod_affinity(const ClusterOverlay& overlay, const Pod& pod) {
  for (const std::vector<PodTerm>* terms : pod.spec->terms.lists()) {
    for (const PodTerm& term : *terms) {
      if (term.namespace_selector) overlay.shows(Kind::Namespace);
    }
  }
  return {std::make_unique<InterPodAffinity>(overlay, pod)};
}

Cause explain_inter_pod_affinity(const ClusterOverlay& overlay, const Pod& pod,
                                 const NodeSet& nodes) {
  cause::RepelledByPods repelled;
  NodeSet free = nodes;
  for_each_repulsion(overlay, pod, [&](const Repulsion& one) {
    const NodeSet domain =
        overlay.nodes().topology(one.term->topology_key).around(NodeSet::of(one.by.node));
    if (domain.meets(nodes)) repelled.pods.push_back(one.by);
    free -= domain;
  });
  if (free.empty()) return repelled;
  return cause::NoAffinityTarget{.targets = affinity_targets(overlay, pod)};
}

bool terms_conflict(const Catalog& objects, const Pod& incoming, const Pod& other) {
  return repels(objects, incoming, other) || repels(objects, other, incoming);
}

}  // namespace

Scores score_inter_pod_affinity(const ClusterOverlay& overlay, const Pod& pod,
                                const Feasible& feasible) {
  const std::vector<NodeId>& nodes = feasible.ids;
  const KeyedCounts weights = attraction(overlay, pod);
  if (weights.empty()) return {};
  Scores scores(nodes.size());
  for (const auto& [key, counts] : weights.by_key()) {
    for (size_t at = 0; at < nodes.size(); ++at) scores[at] += counts.at(nodes[at]);
  }
  const auto [least, most] = std::ranges::minmax(scores);
  if (least == most) return {};
  for (int64_t& score : scores) {
    const double share = static_cast<double>(score - least) / static_cast<double>(most - least);
    score = static_cast<int64_t>(kBestScore * share);
  }
  return scores;
}

const Plugin kInterPodAffinity{.prepare = prepare_inter_pod_affinity,
                               .explain = explain_inter_pod_affinity,
                               .blame_rank = 50,
                               .may_conflict = terms_conflict};

}  // namespace schedlint::schedule
