#include "model/custom_kind.h"

namespace schedlint {

FieldPath CustomKind::actual(const FieldPath& customary) const {
  if (customary == FieldPath{"spec", "replicas"})
    return replicas.empty() ? FieldPath{"kind"} : replicas;
  // A problem that the reader found has its actual path already.
  return customary.starts_with({"spec", "template"}) && !customary.starts_with(pod_template)
             ? pod_template / customary.after(2)
             : customary;
}

CustomKindPtr CustomKinds::find(std::string_view group, std::string_view kind) const {
  static const CustomKindPtr kRollout = std::make_shared<const CustomKind>(CustomKind{
      "argoproj.io", "Rollout", {"spec", "template"}, {"spec", "replicas"}, {"spec", "selector"}});
  for (const CustomKindPtr& one : declared) {
    if (one->group == group && one->kind == kind) return one;
  }
  return group == kRollout->group && kind == kRollout->kind ? kRollout : nullptr;
}

}  // namespace schedlint
