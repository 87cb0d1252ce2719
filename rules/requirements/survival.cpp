// `survives`.

#include "predict/disruption/survival.h"

#include "facts/best_case.h"
#include "model/text.h"
#include "model/well_known.h"
#include "rules/requirements/requirement_check.h"
#include "schedule/node_predicates.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

/// Nodes that are lost together.
struct LostNodes {
  std::string name;  ///< As a selector.
  NodeSet nodes;
};

class SurvivalCheck {
 public:
  SurvivalCheck(const require::Survival& survival, RequirementCheck& check,
                const predict::Eligibility& eligibility)
      : survival_(survival),
        check_(check),
        subject_(check.subject()),
        eligibility_(eligibility),
        nodes_(eligibility.nodes()),
        count_(std::max<int64_t>(check.replicas().min, 1)),
        keep_(survival.keep.rounded_up(count_)) {}

  /// More nodes can only make a good placement possible, or a bad one. A rule that holds for each
  /// domain holds for new ones too.
  bool may_turn_on_pools() const {
    if (eligibility_.eligible().empty() || most_kept_by_any_placement() < keep_) return true;
    // Unless the likely placement uses a pool, they decide only between a note and silence.
    if (!subject_.wants_notes && subject_.outcome.pools.empty() && check_.audited_nodes().empty())
      return false;
    return (survival_.key.empty() || !eligibility_.by_replica().empty() ||
            !has_rule_for_each_domain()) &&
           count_ - most_lost_under_hard_rules() >= keep_;
  }

  void run() {
    if (const int64_t best = most_kept_by_any_placement(); best < keep_)
      return report_hopeless(best);
    // Rules bind only when a pod is placed, so an audit looks at where the pods are all the same.
    const bool is_forced = count_ - most_lost_under_hard_rules() >= keep_;
    if (is_forced && check_.audited_nodes().empty()) return;
    const std::vector<Placement>& placed = subject_.outcome.placed;
    const std::string wish = fmt::format("{} of its {}", keep_, count_of(count_, "replica"));
    const ClusterOverlay& end = subject_.end;
    for (const LostNodes& loss : losses_around(end.nodes(), placed)) {
      const int64_t left = predict::untouched_by(loss.nodes, placed);
      if (left >= survival_.keep.rounded_up(std::ssize(placed)) || subject_.outcome.falls_short())
        continue;
      advise(check_.breach(
          fmt::format("would keep {} of {} through the loss of {}, and must keep {}", left,
                      count_of(placed.size(), "replica"), quote(loss.name), survival_.keep.str()),
          is_forced ? "its rules will place the next pods better"
                    : "the scheduler may place its pods better, but no hard rule forces that",
          0.5));
      return;
    }
    if (is_forced || !subject_.wants_notes) return;
    advise(check_.remark(fmt::format(
        "is likely to keep {} through {}, but no hard rule makes sure of that", wish, the_loss())));
  }

 private:
  bool has_rule_for_each_domain() const {
    const PodSpec& spec = *subject_.pod().spec;
    return survival_.key == known::kHostname ||
           contains(spec.terms.anti_affinity, survival_.key, &PodTerm::topology_key) ||
           contains(schedule::spreads_of(spec, true), survival_.key, &Spread::topology_key);
  }

  std::string the_loss() const {
    return survival_.key.empty() ? "the loss of the nodes with " + quote(survival_.nodes.str())
                                 : "the loss of any one " + quote(survival_.key);
  }

  void advise(Diagnostic finding) const {
    finding.at_key(customary::kPodSpec)
        .help(survival_.key.empty()
                  ? "spread it over that label with `DoNotSchedule`, or keep it off those nodes"
                  : fmt::format("add a spread over {} with `whenUnsatisfiable: DoNotSchedule`",
                                quote(survival_.key)));
  }

  std::vector<LostNodes> losses_around(const NodeIndex& nodes,
                                       const std::vector<Placement>& pods) const {
    if (survival_.key.empty())
      return {{survival_.nodes.str(), nodes.matching(survival_.nodes.requirements)}};
    NodeSet used;
    for (const Placement one : pods) used.insert(one.node);
    const Topology& topology = nodes.topology(survival_.key);
    return transformed(topology.values_on(used), [&](const Symbol& value) {
      return LostNodes{fmt::format("{}={}", survival_.key, value), topology.nodes_with(value)};
    });
  }

  /// `kUnlimited` if a pool can add domains. It stops counting at `enough`.
  int64_t domains_in(const NodeSet& nodes, const Symbol& key, int64_t enough = kUnlimited) const {
    const Topology& topology = nodes_.topology(key);
    // With fewer domains than are enough, the loop below would visit every node.
    if (std::cmp_less(topology.domains().size(), enough) &&
        (nodes - subject_.nodes().all()).empty())
      return std::ssize(topology.values_on(nodes));
    std::vector<bool> is_counted(topology.domains().size());
    int64_t count = 0;
    for (const NodeId node : nodes) {
      if (eligibility_.has_open_label(node, key)) return kUnlimited;
      const Topology::DomainId domain = topology.domain_of(node);
      if (domain == Topology::kNone || is_counted[domain]) continue;
      is_counted[domain] = true;
      if (++count == enough) break;
    }
    return count;
  }

  bool counts_its_pods(const PodTerm& term) const {
    return schedule::own_term_matches(subject_.state().objects(), term, subject_.pod().meta,
                                      subject_.pod().meta);
  }

  /// Sound because the pods can have only eligible nodes, and the fullest of `n` domains holds at
  /// least an `n`th of them.
  int64_t most_kept_by_any_placement() const {
    const NodeSet& eligible = eligibility_.eligible();
    const std::vector<NodeSet>& by_replica = eligibility_.by_replica();
    const auto tied =
        std::span(by_replica).first(std::min(by_replica.size(), static_cast<size_t>(count_)));
    if (survival_.key.empty()) {
      const NodeSet lost = nodes_.matching(survival_.nodes.requirements);
      if ((eligible - lost).empty()) return 0;
      return count_ - std::ranges::count_if(tied, [&](const NodeSet& own) {
               return !own.empty() && (own - lost).empty();
             });
    }
    const Topology& topology = nodes_.topology(survival_.key);
    if (!(eligible - topology.labelled()).empty()) return count_;
    const bool gathers =
        std::ranges::any_of(subject_.pod().spec->terms.affinity, [&](const PodTerm& term) {
          return term.topology_key == survival_.key && counts_its_pods(term) &&
                 is_its_own(term.selector);
        });
    const int64_t domains =
        gathers ? 1 : std::min(domains_in(eligible, survival_.key, count_), count_);
    int64_t fullest = (count_ + domains - 1) / domains;
    std::map<Topology::DomainId, int64_t> held_by_volumes;
    for (const NodeSet& own : tied) {
      if (domains_in(own, survival_.key, 2) == 1)
        fullest = std::max(fullest, ++held_by_volumes[topology.domain_of(*own.begin())]);
    }
    return count_ - fullest;
  }

  /// Whether the selector matches no pod of another workload.
  bool is_its_own(const std::optional<Selector>& selector) const {
    const Symbol& ns = subject_.workload().meta.ns;
    const predict::AppliedState& state = subject_.state();
    return selector &&
           std::ranges::all_of(
               state.cluster().pods_selected_by(*selector, ns),
               [&](const Pod* one) { return subject_.set().selector.matches(one->meta.labels); }) &&
           std::ranges::none_of(state.manifests(), [&](const Manifest* other) {
             return other != subject_.applied().manifest && other->meta().ns == ns &&
                    std::ranges::any_of(other->pod_sets(), [&](const PodSet& set) {
                      return selector->matches(set.pod.labels);
                    });
           });
  }

  /// A domain gets another pod only while it is within `maxSkew` of the emptiest.
  int64_t most_under_spread(const Spread& spread, int64_t lost_domains) const {
    const PodSpec& spec = *subject_.pod().spec;
    const NodeSet counted =
        schedule::spread_nodes(subject_.nodes(), spec, spread, schedule::spreads_of(spec, true));
    const int64_t domains = domains_in(counted, spread.topology_key);
    if (domains < spread.min_domains) return lost_domains * spread.max_skew;
    const int64_t others = std::max<int64_t>(domains - lost_domains, 0);
    // The most is where the lost domains' limit crosses what the others leave.
    const int64_t crossing =
        std::max<int64_t>(count_ - lost_domains * spread.max_skew, 0) / (lost_domains + others);
    int64_t most = 0;
    for (const int64_t emptiest : {crossing, crossing + 1})
      most = std::max(
          most, std::min(lost_domains * (emptiest + spread.max_skew), count_ - others * emptiest));
    return most;
  }

  /// How many domains of `key` one loss can take eligible nodes from. More than the replicas is as
  /// good as any number.
  int64_t domains_lost(const Symbol& key, const NodeSet& exposed) const {
    if (!(exposed - nodes_.topology(key).labelled()).empty()) return count_;
    if (key == survival_.key) return 1;
    if (survival_.key.empty()) return std::min(domains_in(exposed, key, count_), count_);
    // A rule for each zone also limits each host, and one for each host limits a zone by its size.
    if (survival_.key == known::kHostname) return 1;
    int64_t most = 1;
    for (const Topology::Domain& domain : nodes_.topology(survival_.key).domains())
      most = std::max(most, domains_in(domain.nodes & exposed, key, count_));
    return std::min(most, count_);
  }

  /// A replica whose volume is elsewhere cannot be among the lost.
  int64_t most_let_in_by_volumes(const NodeSet& exposed) const {
    const std::vector<NodeSet>& by_replica = eligibility_.by_replica();
    if (std::ssize(by_replica) < count_) return count_;
    const auto tied = std::span(by_replica).first(static_cast<size_t>(count_));
    if (survival_.key.empty())
      return std::ranges::count_if(tied, [&](const NodeSet& own) { return own.meets(exposed); });
    std::map<Topology::DomainId, int64_t> held;
    int64_t free = 0;
    int64_t fullest = 0;
    for (const NodeSet& own : tied) {
      const NodeSet at_risk = own & exposed;
      const int64_t domains = domains_in(at_risk, survival_.key, 2);
      free += domains > 1 ? 1 : 0;
      if (domains == 1)
        fullest =
            std::max(fullest, ++held[nodes_.topology(survival_.key).domain_of(*at_risk.begin())]);
    }
    return free + fullest;
  }

  int64_t most_lost_under_hard_rules() const {
    const NodeSet exposed = eligibility_.eligible() &
                            (survival_.key.empty() ? nodes_.matching(survival_.nodes.requirements)
                                                   : nodes_.topology(survival_.key).labelled());
    if (exposed.empty()) return 0;
    const Pod& pod = subject_.pod();
    int64_t most = most_let_in_by_volumes(exposed);
    const auto takes_host_port = [](const Container& one) {
      return std::ranges::any_of(one.ports, &Port::host_port);
    };
    if (std::ranges::any_of(pod.spec->containers, takes_host_port))
      most = std::min(most, domains_lost(known::kHostname, exposed));
    for (const PodTerm& term : pod.spec->terms.anti_affinity) {
      if (counts_its_pods(term) && !facts::tells_replicas_apart(term.selector))
        most = std::min(most, domains_lost(term.topology_key, exposed));
    }
    for (const Spread* spread : schedule::spreads_of(*pod.spec, true)) {
      if (!schedule::spread_counts(*spread, pod.meta, pod.meta) ||
          facts::tells_replicas_apart(spread->selector) || !is_its_own(spread->selector))
        continue;
      // A hard spread keeps pods off the nodes that lack its key.
      const NodeSet labelled = exposed & nodes_.topology(spread->topology_key).labelled();
      most = std::min(
          most, labelled.empty()
                    ? 0
                    : most_under_spread(*spread, domains_lost(spread->topology_key, labelled)));
    }
    return most;
  }

  void report_hopeless(int64_t best) {
    const NodeSet& eligible = eligibility_.eligible();
    const int64_t domains = survival_.key.empty() ? 0 : domains_in(eligible, survival_.key);
    const bool lacks_replicas =
        survival_.key.empty() ? count_ < keep_ : count_ <= keep_ && domains > 1;
    std::string doubt =
        lacks_replicas ? check_.replicas().doubt : check_.admission_doubt({"spec tolerations -"});
    if (const std::string& sign = subject_.state().unknown_autoscaler();
        !lacks_replicas && !sign.empty())
      doubt = sign + ", so it may get nodes elsewhere";
    if (subject_.workload().pod_sets.size() > 1) doubt = kOtherPodSets;
    Diagnostic finding =
        check_.breach(fmt::format("can keep at most {} of {} through {}, and must keep {}", best,
                                  count_of(count_, "replica"), the_loss(), keep_),
                      doubt, static_cast<double>(keep_ - best) / static_cast<double>(keep_) + 1);
    const bool chooses_nodes = !subject_.written().node_selector.empty();
    finding.at_key(lacks_replicas || !chooses_nodes ? customary::kReplicas
                                                    : customary::kPodSpec / "nodeSelector");
    if (!survival_.key.empty() && domains < kUnlimited)
      finding.note(fmt::format(
          "the nodes that it can have are in {}: {}", count_of(domains, "domain"),
          sample(transformed(nodes_.topology(survival_.key).values_on(eligible), &Symbol::str))));
    if (survival_.key.empty() && (eligible - nodes_.matching(survival_.nodes.requirements)).empty())
      finding.note("every node that it can have is among those");
    finding.help(lacks_replicas ? "run more replicas"
                                : "let its pods, and their volumes, use other nodes too");
  }

  const require::Survival& survival_;
  RequirementCheck& check_;
  const Subject& subject_;
  const predict::Eligibility& eligibility_;
  const NodeIndex& nodes_;
  int64_t count_;
  int64_t keep_;
};

}  // namespace

void enforce(const require::Survival& survival, RequirementCheck& check) {
  if (!check.replicas().is_choice || check.replicas().max <= 0) return;
  const predict::Eligibility* eligibility = check.eligibility();
  if (eligibility == nullptr) return check.skip(check.why_no_placement());
  const std::vector<const NodePool*>& pools = check.subject().state().pools();
  const bool is_labelled =
      survival.key.empty() || !eligibility->nodes().topology(survival.key).labelled().empty();
  if (!pools.empty() &&
      (!is_labelled || SurvivalCheck(survival, check, *eligibility).may_turn_on_pools())) {
    std::vector<std::vector<Requirement>> probes = breaching_labels({survival.nodes, false});
    append(probes, breaching_labels({survival.nodes, true}));
    eligibility = check.eligibility(pools, probes);
  }
  if (eligibility->eligible().empty()) return check.skip("no node that is known can take its pods");
  if (!survival.key.empty() && eligibility->nodes().topology(survival.key).labelled().empty())
    return check.skip("no node has the label " + quote(survival.key));
  check.skip_if_misspelt(survival.nodes);
  SurvivalCheck(survival, check, *eligibility).run();
}

}  // namespace schedlint::rules
