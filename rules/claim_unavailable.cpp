#include "predict/controllers/claims.h"
#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void report_unbound(const Subject& subject, const Claim& claim, const FieldPath& path,
                    Report& report) {
  const Catalog& objects = subject.state().objects();
  const std::string name = claim.class_name();
  const auto* storage_class = objects.find<StorageClass>(name);
  Diagnostic finding =
      report.fail(subject, fmt::format("claim {} {}", quote(claim.meta.name),
                                       claim.meta.deleting ? "is being deleted" : "cannot bind"));
  finding.at(path);
  if (claim.meta.deleting) {
    finding.help("create it again once it is gone");
  } else if (const auto* volume = objects.find<Volume>(claim.spec.volume_name);
             volume != nullptr && volume->released) {
    finding
        .note(fmt::format("its volume {} is Released, and still reserved for the deleted claim",
                          quote(volume->meta.name)))
        .help("remove `spec.claimRef` from the volume");
  } else if (!claim.spec.volume_name.empty()) {
    finding
        .note(fmt::format("its volume {} is missing, taken, or of another class, size or mode",
                          quote(claim.spec.volume_name)))
        .help("restore the volume, or recreate the claim to match it");
  } else if (name.empty()) {
    finding.note("it has no storage class, no default applies, and no free volume suits it")
        .help("set `storageClassName`, or create a volume for it")
        .cause("no storage class")
        .cured_by_setting("storageClassName");
  } else if (storage_class == nullptr) {
    finding
        .note(fmt::format("there is no StorageClass {}, and no free volume suits it", quote(name)))
        .help(suggest_name(name, names_of(objects.list<StorageClass>())))
        .cause("StorageClass " + name);
    if (path.last_key() == "storageClassName") {
      finding.remedies(name_nearest(path, name, names_of(objects.list<StorageClass>())));
    } else {
      finding.cured_by_setting("storageClassName");
    }
  } else if (storage_class->waits_for_consumer && !subject.pod().node_name.empty()) {
    finding
        .note(
            "its class binds a claim when the scheduler chooses a node, and `nodeName` skips the "
            "scheduler")
        .help("choose the node with a `nodeSelector` on `kubernetes.io/hostname`");
  } else if (storage_class->provisions()) {
    finding.note(fmt::format("{} has not provisioned it so far", quote(storage_class->provisioner)))
        .help("see the claim's events for the reason");
  } else {
    finding
        .note(
            fmt::format("StorageClass {} makes no volumes, and no free one suits it", quote(name)))
        .help("create a volume of its class, size and access modes");
  }
}

void report_access_mode(const Subject& subject, Report& report) {
  const auto* refusal = subject.refused(predict::Refusal::Reason::AccessMode);
  if (refusal == nullptr) return;
  const std::vector<PodVolume>& volumes = subject.pod().volumes;
  report.fail(subject, refusal->message)
      .at(volume_path(subject, *std::ranges::find(volumes, refusal->resource, &PodVolume::name)))
      .note(quote(refusal->by) + " refuses that for a file system, so the claim is never bound")
      .help("use a class of shared storage, such as NFS, or give each pod a ReadWriteOnce claim");
}

void check_claim_unavailable(const Subject& subject, Report& report) {
  report_access_mode(subject, report);
  report_late_object(subject, Kind::PersistentVolumeClaim, report);
  const Failure* failure = subject.failing<cause::ClaimUnavailable>();
  if (failure == nullptr) return;
  const auto& why = failure->obstacle.as<cause::ClaimUnavailable>();
  const Pod& pod = *failure->pod;
  const PodVolume& used = pod.volumes.at(why.volume);
  const FieldPath path = volume_path(subject, used);
  const std::optional<Claim> claim = predict::claim_for(failure->cluster->objects(), pod, used);
  if (!claim && !used.claim.empty()) {
    const std::vector<std::string> claims =
        names_of(subject.state().objects().list<Claim>(pod.meta.ns));
    report.fail(subject, "there is no claim " + quote(used.claim))
        .at(path)
        .help(suggest_name(used.claim, claims))
        .remedies(name_nearest(path, used.claim, claims));
  } else if (claim && (why.takes_one_pod || !why.users.empty()) && claim->spec.modes.once_pod) {
    report
        .fail(subject,
              fmt::format("claim {} is ReadWriteOncePod, so one pod can use it", quote(used.claim)))
        .at(path)
        .note(why.users.empty() ? "" : "it is in use by " + pod_names(why.users))
        .help("give each pod a claim of its own, or use an access mode that can be shared");
  } else if (claim &&
             (!claim->bound || claim->lost || claim->meta.deleting ||
              failure->cluster->objects().find<Volume>(claim->spec.volume_name) == nullptr)) {
    report_unbound(subject, *claim, path, report);
  } else {
    report.fail(subject, "its disk is in use on every usable node")
        .at(path)
        .help("give each pod a disk of its own");
  }
}

}  // namespace

extern const Rule kClaimUnavailable{
    .id = "claim-unavailable",
    .level = Level::Proved,
    .summary = "A claim is missing, cannot bind, or is ReadWriteOncePod and in use.",
    .why = "The pod stays Pending on every node.",
    .fix = "Create the claim, give it a class that can provision, or stop sharing it.",
    .limits =
        "It is an error only if the snapshot has the claims, volumes and storage classes. It is a "
        "warning for a pod with `nodeName`, and for ReadWriteMany on a block storage driver.",
    .check = check_claim_unavailable,
};

}  // namespace schedlint::rules
