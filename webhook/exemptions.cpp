#include "webhook/exemptions.h"

#include <array>

#include "model/collections.h"
#include "model/field_names.h"
#include "model/pod_fields.h"
#include "model/text.h"
#include "vendors/vendors.h"

namespace schedlint::webhook {

bool is_from_kubernetes(const Review& review) {
  constexpr std::string_view kAccounts = "system:serviceaccount:kube-system:";
  static constexpr auto kControllers = std::to_array<std::string_view>(
      {"cronjob-controller", "daemon-set-controller", "deployment-controller",
       "generic-garbage-collector", "horizontal-pod-autoscaler", "job-controller",
       "replicaset-controller", "replication-controller", "statefulset-controller"});
  const std::string_view user = review.user;
  return user == "system:kube-controller-manager" || user == "system:kube-scheduler" ||
         user == "system:apiserver" || user.starts_with("system:node:") ||
         (user.starts_with(kAccounts) && contains(kControllers, user.substr(kAccounts.size())));
}

namespace {

bool needs_new_pods(const PodSet& old, const PodSet& updated) {
  if (updated.traits().is_bare_pod) return false;
  const bool starts_rolling =
      old.strategy.type == Update::OnDelete && updated.strategy.type != Update::OnDelete;
  return !same_template(old, updated) || updated.replicas > old.replicas ||
         (old.paused && !updated.paused) || starts_rolling ||
         updated.strategy.partition < old.strategy.partition ||
         updated.first_ordinal != old.first_ordinal;
}

bool differs_at_marks(const PodSet& old, const PodSet& updated, const Finding& finding) {
  PodDiff changed = diff(old.pod, updated.pod);
  std::erase_if(changed,
                [](const PodFieldInfo& field) { return field.affinity_list == kPreferred; });
  const size_t depth = updated.shape->pod_template.steps().size() + 1;
  return std::ranges::any_of(finding.marks, [&](const Mark& mark) {
    const std::vector<FieldPath::Step>& steps = mark.field.steps();
    // An operator's resource has these keys at any depth.
    if (!updated.shape->adds_nothing) {
      return std::ranges::any_of(changed, [&](const PodFieldInfo& field) {
        return contains(steps, FieldPath::Step(std::string(field.key)));
      });
    }
    const auto* key = steps.size() > depth ? std::get_if<std::string>(&steps[depth]) : nullptr;
    // A field that is not decoded may have changed.
    return key != nullptr &&
           (reader_of_pod_field(*key).value_or(ReadBy::PodSecurity) == ReadBy::PodSecurity ||
            contains(changed, *key, &PodFieldInfo::key));
  });
}

template <typename Test>
bool any_pod_set(const Workload& old, const Workload& updated, Test has_changed) {
  return std::ranges::any_of(updated.pod_sets, [&](const PodSet& set) {
    const PodSet* before = old.pod_set_like(set);
    return before == nullptr || has_changed(*before, set);
  });
}

/// A custom resource's template gets no defaults, and its controller adds labels and affinity to
/// what it gives a ReplicaSet. So the ReplicaSet may say more, except of where its pods may go.
bool was_made_from(const PodSet& made, const PodSet& written) {
  const auto is_in_it = [&](const FieldDigest& digest) {
    const auto found = made.template_digests.find(digest.path);
    return found ? found->value == digest.value : digest.implied;
  };
  return std::ranges::all_of(written.template_digests.sorted_by_path(), is_in_it) &&
         made.pod.spec.containers == written.pod.spec.containers &&
         std::ranges::all_of(diff(made.pod, written.pod), [](const PodFieldInfo& field) {
           return field.affinity_type.starts_with("pod") || field.affinity_list == kPreferred;
         });
}

const FieldDigests& digests_of(const Workload& workload) {
  return workload.pod_set().template_digests;
}
const FieldDigests& digests_of(const Revision& revision) { return revision.template_digests; }

}  // namespace

bool is_from_scaler(const Review& review, const policy::WebhookSettings& settings) {
  return vendors::is_scaler(review.user) || matches_any(settings.scalers, review.user);
}

bool keeps_templates(const Workload& old, const Workload& updated) {
  return !any_pod_set(old, updated, [](const PodSet& before, const PodSet& after) {
    return !same_template(before, after);
  });
}

bool asks_for_new_pods(const Workload& old, const Workload& updated) {
  return any_pod_set(old, updated, needs_new_pods);
}

bool changes_marked_field(const Workload& old, const Workload& updated, const Finding& finding) {
  return any_pod_set(old, updated, [&](const PodSet& before, const PodSet& after) {
    return after.shape->name == finding.pod_set && differs_at_marks(before, after, finding);
  });
}

bool changes_guarded_field(const Workload& old, const Workload& updated, const Finding& breach) {
  return any_pod_set(old, updated, [&](const PodSet& before, const PodSet& after) {
    if (breach.traits.guards == RuleTraits::Guards::Priority)
      return before.pod.spec.priority_class != after.pod.spec.priority_class;
    return before.pod.spec.tolerations != after.pod.spec.tolerations ||
           before.pod.node_name != after.pod.node_name;
  });
}

bool is_rollback(const Catalog& objects, const Workload& old, const Workload& updated) {
  if (digests_of(updated) == digests_of(old)) return false;
  const Meta& meta = updated.meta;
  const auto had_it = [&](const auto* earlier) {
    return earlier->meta.owner.is(meta.kind) && earlier->meta.owner.name == meta.name &&
           digests_of(*earlier) == digests_of(updated);
  };
  // Long names are cut short before a hash is added.
  constexpr size_t kSurePrefix = 200;
  const std::string prefix = (meta.name + "-").substr(0, kSurePrefix);
  const std::vector<const Workload*> sets =
      objects.list<Workload>(meta.ns, Kind::ReplicaSet, prefix);
  if (meta.kind == Kind::Custom)
    return std::ranges::any_of(sets, [&](const Workload* set) {
      return set->meta.owner == Owner{meta.custom_kind, Symbol(meta.name)} &&
             was_made_from(set->pod_set(), updated.pod_set());
    });
  return std::ranges::any_of(sets, had_it) ||
         std::ranges::any_of(objects.list<Revision>(meta.ns, Kind::ReplicaSet, prefix), had_it) ||
         std::ranges::any_of(objects.list<Revision>(meta.ns, Revision::kKind, prefix), had_it);
}

}  // namespace schedlint::webhook
