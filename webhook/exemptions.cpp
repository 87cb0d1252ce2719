#include "webhook/exemptions.h"

#include <array>

#include "model/collections.h"
#include "model/footprint.h"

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

bool asks_for_new_pods(const Workload& old, const Workload& updated) {
  if (updated.meta.kind == Kind::Pod || updated.meta.deleting) return false;
  const bool starts_rolling =
      old.strategy.type == Update::OnDelete && updated.strategy.type != Update::OnDelete;
  return !same_template(old, updated) || updated.replicas > old.replicas ||
         (old.paused && !updated.paused) || starts_rolling ||
         updated.strategy.partition < old.strategy.partition ||
         updated.first_ordinal != old.first_ordinal;
}

bool changes_marked_field(const Workload& old, const Workload& updated, const Finding& finding) {
  const PodSpec& before = old.pod.spec;
  const PodSpec& after = updated.pod.spec;
  const auto footprint = [](PodSpec spec) {
    apply_pod_defaults(spec);
    return seal(std::move(spec))->footprint;
  };
  const bool demands_differ = footprint(before) != footprint(after);
  const std::map<std::string, bool> changed{
      {"nodeName", old.pod.node_name != updated.pod.node_name},
      {"nodeSelector", before.node_selector != after.node_selector},
      {"affinity", before.node_terms != after.node_terms || before.terms != after.terms},
      {"tolerations", before.tolerations != after.tolerations},
      {"topologySpreadConstraints", before.spreads != after.spreads},
      {"containers", demands_differ},
      {"initContainers", demands_differ},
      {"resources", demands_differ},
      {"volumes", !std::ranges::equal(old.pod.volumes, updated.pod.volumes, {}, &PodVolume::claim,
                                      &PodVolume::claim)}};
  const size_t depth = updated.actual(template_path(updated.meta.kind)).steps().size() + 1;
  return std::ranges::any_of(finding.marks, [&](const Mark& mark) {
    const auto* key = mark.field.steps().size() > depth
                          ? std::get_if<std::string>(&mark.field.steps()[depth])
                          : nullptr;
    return key != nullptr && (!changed.contains(*key) || changed.at(*key));
  });
}

bool is_rollback(const Catalog& objects, const Workload& old, const Workload& updated) {
  if (updated.template_leaves == old.template_leaves) return false;
  const Meta& meta = updated.meta;
  const auto had_it = [&](const auto* earlier) {
    return earlier->meta.owner.is(meta.kind) && earlier->meta.owner.name == meta.name &&
           earlier->template_leaves == updated.template_leaves;
  };
  // Long names are cut short before a hash is added.
  constexpr size_t kSurePrefix = 200;
  const std::string prefix = (meta.name + "-").substr(0, kSurePrefix);
  return std::ranges::any_of(objects.list<Workload>(meta.ns, Kind::ReplicaSet, prefix), had_it) ||
         std::ranges::any_of(objects.list<Revision>(meta.ns, Revision::kKind, prefix), had_it);
}

}  // namespace schedlint::webhook
