#include "model/text.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_autoscaler_target_missing(const ObjectSubject& subject, Report& report) {
  const auto* autoscaler = subject.manifest.as<PodAutoscaler>();
  if (autoscaler == nullptr) return;
  const predict::AppliedState& state = subject.state();
  const Symbol& ns = autoscaler->meta.ns;
  const Owner& target = autoscaler->target;
  const std::optional<Kind> kind = kind_named(target.kind.view());
  if (!kind || !is_workload(*kind) || state.deploy().incomplete ||
      !state.cluster().knows(*kind, ns) || has_text(target.name.view(), "${") ||
      !state.suppliers().bringing(Addition::Pods).empty())
    return;
  if (state.cluster().objects().find_workload(ns, target) != nullptr ||
      state.manifest_of({.kind = *kind, .ns = ns, .name = target.name.str()}) != nullptr)
    return;
  std::vector<std::string> names = names_of(state.cluster().objects().list<Workload>(ns, *kind));
  for (const Manifest* one : state.manifests()) {
    if (one->meta().kind == kind && one->meta().ns == ns) names.push_back(one->meta().name);
  }
  report
      .warn(fmt::format("scales nothing: there is no {} {} in {}", target.kind, quote(target.name),
                        quote(ns)))
      .at({"spec", "scaleTargetRef", "name"})
      .help(suggest_name(target.name.view(), names));
}

}  // namespace

extern const Rule kAutoscalerTargetMissing{
    .id = "autoscaler-target-missing",
    .level = Level::Warning,
    .needs = Needs::Snapshot,
    .summary = "An autoscaler names a workload that does not exist.",
    .why =
        "The workload that you meant to scale keeps its own replica count, which is often 1, "
        "whatever the load.",
    .fix = "Correct the kind or the name in `scaleTargetRef`.",
    .limits =
        "It needs a snapshot that lists the target's kind. A target of a custom kind is not "
        "checked.",
    .check_object = check_autoscaler_target_missing,
};

}  // namespace schedlint::rules
