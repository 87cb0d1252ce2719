#include "model/workload.h"

namespace schedlint {

bool same_template(const Workload& left, const Workload& right) {
  // Leaves leave out an entry that repeats a merge key, and an empty mapping.
  return left.template_leaves == right.template_leaves && left.pod.spec == right.pod.spec;
}

Symbol release_in(const Labels& labels) {
  static const Symbol kArgo("argocd.argoproj.io/instance");
  static const Symbol kCommon("app.kubernetes.io/instance");
  return labels.get(labels.contains(kArgo) ? kArgo : kCommon);
}

FieldPath template_path(Kind kind) {
  if (kind == Kind::Pod) return {};
  if (kind == Kind::CronJob) return {"spec", "jobTemplate", "spec", "template"};
  return {"spec", "template"};
}

FieldPath replicas_path(Kind kind) {
  if (kind == Kind::Pod || kind == Kind::DaemonSet) return {"kind"};
  if (kind == Kind::CronJob) return {"spec", "jobTemplate", "spec", "parallelism"};
  return {"spec", kind == Kind::Job ? "parallelism" : "replicas"};
}

std::string_view strategy_key(Kind kind) {
  return kind == Kind::Deployment ? "strategy" : "updateStrategy";
}

}  // namespace schedlint
