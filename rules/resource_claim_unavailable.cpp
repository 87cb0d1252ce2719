#include "cluster/claim_ledger.h"
#include "predict/admission/device_claims.h"
#include "rules/devices.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

template <typename Source>
void report_missing_source(const Subject& subject, const PodResourceClaim& entry,
                           const Symbol& name, Report& report) {
  const Catalog& objects = subject.state().objects();
  const Meta wanted{.kind = Source::kKind, .ns = subject.pod().meta.ns, .name = name.str()};
  const FieldPath path = claim_entry_path(subject, entry);
  if (objects.find<Source>(wanted.ns, wanted.name) != nullptr) {
    report.fail(subject, wanted.title() + " is being deleted")
        .at(path)
        .help("create it again once it is gone");
    return;
  }
  if (subject.state().manifest_of(wanted) != nullptr) {
    report.fail(subject, "the API server refuses " + wanted.title())
        .at(path)
        .help("correct that object first");
    return;
  }
  std::vector<std::string> elsewhere;
  std::vector<std::string> here;
  for (const Source* one : objects.list<Source>()) {
    if (one->meta.name == wanted.name) elsewhere.push_back(quote(one->meta.ns));
    if (one->meta.ns == wanted.ns && !one->meta.owner.is(Kind::Pod)) here.push_back(one->meta.name);
  }
  report.fail(subject, "there is no " + wanted.title())
      .at(path)
      .note(
          elsewhere.empty()
              ? ""
              : fmt::format("there is one in {}, but a pod can use only those of its own namespace",
                            sample(elsewhere)))
      .note("the scheduler never tries such a pod, so it gets no FailedScheduling event")
      .help(suggest_name(wanted.name, here))
      .remedies(name_nearest(path, wanted.name, here));
}

void report_missing_object(const Subject& subject, const Failure& failure, Report& report) {
  const schedule::PodClaims claims(*failure.cluster, *failure.pod);
  if (const std::optional<size_t> at = claims.missing_entry()) {
    const PodResourceClaim& entry = failure.pod->spec->resource_claims[*at];
    if (entry.claim.empty()) {
      report_missing_source<ResourceClaimTemplate>(subject, entry, entry.claim_template, report);
    } else {
      report_missing_source<ResourceClaim>(subject, entry, entry.claim, report);
    }
    return;
  }
  const Catalog& objects = subject.state().objects();
  for (const schedule::WantedClaim& claim : claims.all()) {
    const DeviceChoice* choice = schedule::choice_without_class(objects, *claim.spec);
    if (choice == nullptr) continue;
    report
        .fail(subject, fmt::format("there is no DeviceClass {}, which {} names",
                                   quote(choice->device_class), claim.source->title()))
        .at(claim_path(subject, *failure.pod, claim))
        .help(suggest_name(choice->device_class.view(), names_of(objects.list<DeviceClass>())));
    return;
  }
}

void check_resource_claim_unavailable(const Subject& subject, Report& report) {
  if (const Failure* failure =
          failing_for_devices(subject, cause::DevicesUnavailable::Why::Missing))
    report_missing_object(subject, *failure, report);
  const Pod& pod = subject.pod();
  if (pod.node_name.empty() || subject.applied().running > 0) return;
  const schedule::PodClaims claims(subject.end, pod);
  const std::optional<NodeId> node = subject.nodes().find(pod.node_name);
  for (const schedule::WantedClaim& claim : claims.all()) {
    const bool is_allocated =
        claim.shared != nullptr && subject.end.claims().find(*claim.shared) != nullptr;
    if (is_allocated || (node && !claim.is_needed_on(subject.nodes().allocatable(*node)))) continue;
    report.warn("names its node, so no scheduler allocates the devices of " + claim.source->title())
        .at(claim_path(subject, pod, claim))
        .help("select the node by `kubernetes.io/hostname`, in place of `nodeName`");
  }
}

void check_claim_object(const ObjectSubject& subject, Report& report) {
  const DeviceClaimSpec* spec = predict::device_claim_spec(*subject.manifest.object);
  if (spec == nullptr) return;
  const Catalog& objects = subject.state().objects();
  const Kind kind = subject.manifest.meta().kind;
  if (const DeviceChoice* choice = predict::refused_admin_access(objects, *subject.manifest.object))
    report.warn("would be refused: its namespace does not allow admin access to devices")
        .at(choice_path(kind, *spec, *choice) / "adminAccess")
        .help(
            fmt::format("give the namespace the label `{}: \"true\"`", predict::kAdminAccessLabel));
  // With no class that is close to it, a driver that is yet to come is as likely as a typo.
  const DeviceChoice* choice = schedule::choice_without_class(objects, *spec);
  const std::vector<std::string> classes = names_of(objects.list<DeviceClass>());
  if (choice == nullptr || !nearest(choice->device_class.view(), classes) ||
      !subject.state().shows(Kind::DeviceClass))
    return;
  const FieldPath path = choice_path(kind, *spec, *choice) / "deviceClassName";
  report
      .warn(fmt::format("names the DeviceClass {}, which does not exist",
                        quote(choice->device_class)))
      .at(path)
      .help(suggest_name(choice->device_class.view(), classes))
      .remedies(name_nearest(path, choice->device_class.view(), classes));
}

}  // namespace

extern const Rule kResourceClaimUnavailable{
    .id = "resource-claim-unavailable",
    .level = Level::Proved,
    .traits = {.foresees_failure = true},
    .summary = "A ResourceClaim, its template or its DeviceClass does not exist.",
    .why =
        "The pod stays Pending. Without its claim it is never tried, so it has no event that says "
        "why.",
    .fix =
        "Correct the name, or create the object. A claim or a template must be in the pod's "
        "namespace.",
    .limits =
        "It is an error only if the snapshot has those kinds, and no custom resource in the files "
        "may create the object.",
    .check = check_resource_claim_unavailable,
    .check_object = check_claim_object,
};

}  // namespace schedlint::rules
