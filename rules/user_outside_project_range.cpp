#include "model/text.h"
#include "read/decode/field.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

/// The fields of a security context, from the pod's spec, that the range limits.
std::vector<std::pair<FieldPath, int64_t>> fixed_ids(read::Field spec) {
  std::vector<std::pair<FieldPath, int64_t>> ids;
  const auto add = [&](const FieldPath& path, read::Field owner, const char* key) {
    if (const std::optional<int64_t> id = owner["securityContext"][key].int64())
      ids.emplace_back(path / "securityContext" / key, *id);
  };
  add({}, spec, "runAsUser");
  for (const char* list : {"containers", "initContainers"}) {
    size_t at = 0;
    for (const read::Field container : spec[list].items())
      add(FieldPath{list} / at++, container, "runAsUser");
  }
  add({}, spec, "fsGroup");
  return ids;
}

void check_user_outside_project_range(const Subject& subject, Report& report) {
  const predict::AppliedState& state = subject.state();
  const predict::AppliedPodSet& applied = subject.applied();
  const auto* ns = state.objects().find<Namespace>(subject.workload().meta.ns.view());
  const auto* live =
      ns != nullptr ? state.cluster().objects().find<Namespace>(ns->meta.name) : nullptr;
  if (live == nullptr || !live->user_ids || !state.platform().constrains_security_in(*ns) ||
      (applied.running > 0 && !applied.template_changed))
    return;
  const auto [first, size] = *live->user_ids;
  for (const auto& [path, id] : fixed_ids(read::Field(applied.written_template())["spec"])) {
    if (id >= first && id - first < size) continue;
    // Whoever made an account beforehand, or has pods that run, has likely seen to its rights.
    const Symbol& account = subject.set().service_account;
    const bool may_have_rights =
        applied.running > 0 ||
        (!account.empty() && state.cluster().objects().find<ServiceAccount>(
                                 subject.workload().meta.ns, account.view()) != nullptr);
    report
        .warn_or_note(!may_have_rights,
                      fmt::format("sets `{}: {}`, which OpenShift's default security context "
                                  "constraint refuses in this project",
                                  path.last_key(), id))
        .at(customary::kPodSpec / path)
        .note(fmt::format("the project's range has {} from {} on", count_of(size, "id"), first))
        .note("not proved: its service account may use a wider constraint, such as `nonroot-v2`")
        .help("remove the field, and OpenShift fills in an id of the range");
    return;
  }
}

}  // namespace

extern const Rule kUserOutsideProjectRange{
    .id = "user-outside-project-range",
    .level = Level::Warning,
    .summary = "On OpenShift: a pod asks for a user or a group outside its project's range.",
    .why =
        "The default security context constraint admits only ids of the project's own range. The "
        "API server accepts the controller, which then fails to create any pod.",
    .fix = "Remove `runAsUser` and `fsGroup`, or let the service account use a wider constraint.",
    .limits =
        "schedlint does not read RBAC, so this is never an error. It is a note if the service "
        "account exists already or the workload has pods.",
    .check = check_user_outside_project_range,
};

}  // namespace schedlint::rules
