#include "facts/facts.h"

#include "facts/owners.h"
#include "facts/pod_range.h"
#include "facts/same_apply.h"
#include "facts/starting_nodes.h"
#include "model/text.h"
#include "predict/apply/applied_pod_set.h"

namespace schedlint::facts {

Facts::Aspect Facts::aspect_of(const Manifest& manifest, const FieldPath& field) {
  if (contains(field.steps(), FieldPath::Step("securityContext"))) return Aspect::Security;
  for (const PodSet& set : manifest.pod_sets()) {
    const FieldPath& pod = set.shape->pod_template;
    if (!field.empty() && set.shape->replicas == field) return Aspect::Count;
    if (set.traits().has_operator) continue;
    if (field.parent() == pod / "metadata" / "labels") return Aspect::Labels;
    if (field.starts_with(pod / "spec" / "containers") &&
        (field.last_key() == "cpu" || field.last_key() == "memory"))
      return Aspect::Requests;
  }
  return Aspect::Placement;
}

bool Facts::template_may_differ(const Manifest& manifest, Premises& premises) {
  return may_differ(manifest, premises) || may_differ(manifest, premises, Aspect::Labels) ||
         may_differ(manifest, premises, Aspect::Requests);
}

Facts::Facts(const predict::AppliedState& state)
    : state_(state),
      owners_(std::make_unique<Owners>(*this)),
      same_apply_(std::make_unique<SameApply>(*this)),
      starting_nodes_(std::make_unique<StartingNodes>(state)) {
  for (const Pod* pod : state.cluster().waiting())
    highest_waiting_priority_ = std::max(highest_waiting_priority_, priority_to_preempt(*pod));
}

Facts::~Facts() = default;

const std::vector<Assumption>& Facts::withdrawn() const { return state_.settings().withdrawn; }

Premises Facts::premises() const { return Premises(withdrawn()); }

const Object* Facts::find_object(Kind kind, const Symbol& ns, std::string_view name,
                                 bool is_live) const {
  return (is_live ? state_.cluster().objects() : state_.objects()).find(kind, ns.view(), name);
}

std::optional<Uncertainty> Facts::unseen(Kind kind, const Symbol& ns) const {
  if (state_.shows(kind, ns)) return std::nullopt;
  return Uncertainty{Doubt::NotInSnapshot, std::string(name_of(kind))};
}

std::optional<Uncertainty> Facts::unseen(Kind kind, const Symbol& ns, Assumption assumption) const {
  const Cluster& cluster = state_.cluster();
  if (cluster.knows(kind, ns) || cluster.withholds(kind)) return unseen(kind, ns);
  return Uncertainty{.ruled_out_by = assumption};
}

bool Facts::has_supplier(Addition addition, Premises& premises, const Meta* workload) const {
  const std::vector<std::string> suppliers = state_.suppliers().bringing(addition, workload);
  if (!suppliers.empty()) return premises.allows(Doubt::CustomResource, sample(suppliers));
  return addition != Addition::PodEdits && state_.suppliers().has_unknown_kind() &&
         !premises.assumes(Assumption::InertCustomResources);
}

bool Facts::may_be_elsewhere(const Meta& workload, Premises& premises) const {
  const Manifest* manifest = state_.manifest_of(workload);
  const Workload* namesake = manifest != nullptr ? state_.namesake_elsewhere(*manifest) : nullptr;
  return namesake != nullptr && premises.allows(Doubt::OtherNamespace, namesake->meta.title());
}

bool Facts::may_add(Addition addition, Premises& premises, const Meta* workload) const {
  if (has_supplier(addition, premises, workload)) return true;
  const bool is_of_namespace = addition == Addition::Pods || addition == Addition::Claims ||
                               addition == Addition::Limits ||
                               addition == Addition::ServiceAccounts;
  if (is_of_namespace && workload != nullptr && may_be_elsewhere(*workload, premises)) return true;
  if ((addition == Addition::Nodes &&
       has_unsure({Kind::Node, Kind::NodePool, Kind::EC2NodeClass, Kind::MachineDeployment,
                   Kind::MachinePool, Kind::MachineSet, Kind::MachineAutoscaler, Kind::ComputeClass,
                   Kind::NodeGroup},
                  {}, premises)) ||
      (addition == Addition::Limits &&
       has_unsure({Kind::ResourceQuota}, workload != nullptr ? workload->ns : Symbol(), premises)))
    return true;
  // Any unseen object could be one that does these, and then no error would be left. The
  // assumptions `no-hidden-pools` and `no-mutating-webhooks` cover them.
  if (addition == Addition::Nodes || addition == Addition::PodEdits) return false;
  const Deploy& deploy = state_.deploy();
  return (deploy.incomplete && premises.allows(Doubt::UnreadDocument)) ||
         (deploy.in_flight && premises.allows(Doubt::RestOfDeploy));
}

bool Facts::has_unsure(std::initializer_list<Kind> kinds, const Symbol& ns,
                       Premises& premises) const {
  return std::ranges::any_of(state_.deploy().unsure_objects, [&](const auto& one) {
    const auto& [meta, why] = one;
    return contains(kinds, meta.kind) && (ns.empty() || meta.ns.empty() || meta.ns == ns) &&
           premises.allows(Doubt::Described, fmt::format("in {}, {}", meta.title(), why));
  });
}

bool Facts::may_rescale(const Meta& workload, Premises& premises) const {
  if (has_unsure({Kind::HorizontalPodAutoscaler}, workload.ns, premises)) return true;
  return has_supplier(Addition::Replicas, premises, &workload) ||
         may_be_elsewhere(workload, premises);
}

bool Facts::is_refused(const Manifest& manifest, const FieldProblem& problem) const {
  return state_.refuses(manifest, problem) &&
         !predict::is_left_to_live_object(state_, manifest, problem);
}

bool Facts::may_get_past(const Manifest& manifest, const FieldProblem& problem,
                         Premises& premises) const {
  if (may_skip(manifest, premises) || template_may_differ(manifest, premises) ||
      may_differ(manifest, premises, aspect_of(manifest, problem.path)))
    return true;
  if (manifest.deploy.is_helm_output && problem.path == FieldPath{"apiVersion"})
    return premises.allows(Doubt::HelmCapabilities);
  // An apply may leave a required field to the live object.
  const Meta& meta = manifest.meta();
  if (problem.sort != FieldProblem::Sort::Missing || meta.name.empty() || meta.kind == Kind::Pod)
    return false;
  const predict::ApplyMethods methods = state_.methods_for(manifest);
  return premises.allows(unseen(meta.kind, meta.ns, Assumption::NewWorkload)) ||
         (methods.looks_partial() && !methods.is_declared() &&
          premises.allows(
              Doubt::ApplyMethod,
              "a server-side apply by another field manager may leave it to the live object"));
}

bool Facts::may_differ(const Manifest& manifest, Premises& premises, Aspect aspect) {
  return std::ranges::any_of(manifest.unknown_fields, [&](const UnknownField& field) {
    return (field.shown == UnknownField::Shown::Unread
                ? Aspect::Revision
                : aspect_of(manifest, field.path)) == aspect &&
           premises.allows(Doubt::Described, field.why);
  });
}

bool Facts::may_skip(const Manifest& manifest, Premises& premises) {
  return manifest.deploy.may_be_skipped() &&
         premises.allows(Doubt::SkippedHook, manifest.deploy.hook);
}

}  // namespace schedlint::facts
