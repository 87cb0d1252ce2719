#include "predict/apply/operated_pods.h"

#include <set>

#include "model/collections.h"
#include "model/pod_fields.h"
#include "model/text.h"

namespace schedlint::predict {
namespace {

/// Admission may pin a tag to its digest, or move an image to a mirror.
bool is_same_image(std::string_view written, std::string_view running) {
  const auto last_part = [](std::string_view image) { return image.substr(image.rfind('/') + 1); };
  return written.empty() || last_part(written) == last_part(running) ||
         (has_text(running, "@") && !has_text(written, "@"));
}

bool has_container_like(const PodSpec& running, const Container& written) {
  return std::ranges::any_of(running.all_containers(), [&](const Container* one) {
    return (written.name.empty() || one->name == written.name) &&
           is_same_image(written.image.view(), one->image.view()) &&
           one->resources.requests.includes(written.resources.requests) &&
           one->resources.limits.includes(written.resources.limits) &&
           std::ranges::all_of(written.ports, [&](const Port& port) {
             return port.host_port == 0 || contains(one->ports, port.host_port, &Port::host_port);
           });
  });
}

/// By their keys alone, since an operator adds to the selectors.
bool has_hard_rules_of(const PodSet& set, const PodSpec& running) {
  const PodSpec& wanted = set.pod.spec;
  const auto covers = [&](const std::vector<PodTerm>& has, const std::vector<PodTerm>& terms) {
    return std::ranges::all_of(terms, [&](const PodTerm& term) {
      // An operator adds a term against other revisions only when it updates.
      return contains(term.mismatch_label_keys, set.traits().revision_label) ||
             contains(has, term.topology_key, &PodTerm::topology_key);
    });
  };
  return covers(running.terms.affinity, wanted.terms.affinity) &&
         covers(running.terms.anti_affinity, wanted.terms.anti_affinity) &&
         std::ranges::all_of(wanted.spreads, [&](const Spread& spread) {
           return !spread.hard || std::ranges::any_of(running.spreads, [&](const Spread& one) {
             return one.hard && one.topology_key == spread.topology_key &&
                    one.max_skew == spread.max_skew;
           });
         });
}

bool has_node_terms_of(const PodSpec& written, const PodSpec& running) {
  const auto extends = [](const NodeTerm& one, const NodeTerm& term) {
    return std::ranges::all_of(
        term.expressions, [&](const Requirement& rule) { return contains(one.expressions, rule); });
  };
  return !written.node_terms ||
         (running.node_terms &&
          std::ranges::equal(*running.node_terms, *written.node_terms, extends));
}

bool is_made_from(const PodSet& set, const Pod& pod) {
  const PodSpec& written = set.operated->written->spec;
  const PodSpec& running = *pod.spec;
  return keeps_written_fields(running, written) && has_hard_rules_of(set, running) &&
         (set.traits().one_per_node || has_node_terms_of(written, running)) &&
         std::ranges::all_of(
             written.all_containers(),
             [&](const Container* one) { return has_container_like(running, *one); }) &&
         (!set.shape->adds_nothing || pod.meta.labels.includes(set.pod.labels));
}

std::vector<const Pod*> pods_selected_for(const Cluster& cluster, const Meta& meta,
                                          const PodSet& set) {
  std::vector<const Pod*> pods;
  if (set.selector.requirements.empty()) {
    for (const PodPtr& pod : cluster.pods_in(meta.ns)) {
      if (!pod->finished && pod->meta.owner.name.view().starts_with(meta.name))
        pods.push_back(pod.get());
    }
  } else {
    pods = cluster.pods_selected_by(set.selector, meta.ns);
  }
  std::erase_if(pods, [&](const Pod* pod) {
    const std::vector<std::string>& owners = set.operated->owner_names;
    return pod->meta.owner.empty() ||
           (!owners.empty() && !matches_any(owners, pod->meta.owner.name.view()));
  });
  // In the order of their numbers.
  std::ranges::sort(pods, {}, [](const Pod* pod) {
    return std::pair(pod->meta.name.size(), std::string_view(pod->meta.name));
  });
  return pods;
}

/// Two pod sets of one resource may share a selector.
bool belongs_to_sibling(const AppliedPodSet& applied, const Pod& pod) {
  return !is_made_from(applied.set, pod) &&
         std::ranges::any_of(applied.workload().pod_sets, [&](const PodSet& other) {
           return other.shape != applied.set.shape && other.selector == applied.set.selector &&
                  is_made_from(other, pod);
         });
}

/// An operator brings back the pods whose claims are left before it numbers new ones.
void add_names_of_left_claims(const Cluster& cluster, AppliedPodSet& applied) {
  const std::string& prefix = applied.set.operated->pod_prefix;
  if (prefix.empty() || applied.set.claim_templates.empty()) return;
  const std::string start = claim_name(applied.set.claim_templates.front().name, prefix);
  std::set<int64_t> numbers;
  for (const Claim* claim :
       cluster.objects().list<Claim>(applied.workload().meta.ns, Claim::kKind, start)) {
    const auto number = parse_integer(claim->meta.name.substr(start.size()));
    if (number && *number >= 0 && !claim->meta.deleting) numbers.insert(*number);
  }
  for (const int64_t number : numbers)
    append_unique(applied.pod_names, fmt::format("{}{}", prefix, number));
}

}  // namespace

void find_operated_pods(const AppliedState& state, AppliedPodSet& applied) {
  const Cluster& cluster = state.cluster();
  const Meta& meta = applied.workload().meta;
  const PodSet& set = applied.set;
  if (applied.traits().starts_later) return;
  bool is_doubled = false;
  for (const PodSet& other : applied.workload().pod_sets) {
    if (other.shape == set.shape) continue;
    const std::vector<const Pod*> pods = pods_selected_for(cluster, meta, other);
    applied.finished |= !pods.empty() && contains(other.operated->after, set.shape->name);
    // A second copy is one of the whole resource.
    is_doubled |= set.strategy.keeps_all_old_pods && std::ranges::any_of(pods, [&](const Pod* pod) {
                    return !is_made_from(other, *pod);
                  });
  }
  for (const Pod* pod : pods_selected_for(cluster, meta, set)) {
    if (belongs_to_sibling(applied, *pod)) continue;
    const OwnPod own{pod, cluster.nodes().reserved(pod->node_name),
                     !is_doubled && is_made_from(set, *pod)};
    applied.running += own.node && !pod->meta.deleting ? 1 : 0;
    applied.pod_names.push_back(pod->meta.name);
    // Unless its update surges, an old pod makes way.
    const bool ends = pod->meta.deleting || (!own.current && !applied.traits().has_replica_sets);
    (ends ? applied.ending : applied.pods).push_back(own);
    if (const Symbol* revision = pod->meta.labels.find(applied.traits().revision_label);
        revision != nullptr && own.current && !ends)
      applied.revision = *revision;
  }
  add_names_of_left_claims(cluster, applied);
}

}  // namespace schedlint::predict
