#include "model/collections.h"
#include "predict/controllers/claims.h"
#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/volumes.h"

namespace schedlint::rules {
namespace {

std::string describe(const std::vector<NodeTerm>& terms) {
  return sample(
      transformed(terms, [](auto& term) { return quote(Selector{term.expressions}.str()); }));
}

std::string whereabouts(const Subject& subject, const Catalog& objects, const Claim& claim) {
  if (const auto* volume = objects.find<Volume>(claim.spec.volume_name)) {
    const NodeSet reach = schedule::nodes_reaching(subject.nodes(), *volume) &
                          schedule::nodes_in_zone_of(subject.nodes(), *volume);
    return fmt::format(
        "its volume needs {}, which {}",
        volume->node_terms ? describe(*volume->node_terms) : "the zone in its labels",
        reach.empty() ? "no node has" : "means " + node_names(subject, reach));
  }
  const auto* storage_class = objects.find<StorageClass>(claim.class_name());
  if (storage_class != nullptr && storage_class->provisions() &&
      !storage_class->allowed_topologies.empty()) {
    return fmt::format("StorageClass {} provisions only in {}", quote(claim.class_name()),
                       describe(storage_class->allowed_topologies));
  }
  const int64_t free = std::ssize(schedule::volumes_for(objects, claim));
  return fmt::format("class {} has {} that would suit it", quote(claim.class_name()),
                     count_of(free, "free volume"));
}

void check_volume_unreachable(const Subject& subject, const Failure& failure, Report& report) {
  const Obstacle& obstacle = failure.obstacle;
  using Why = cause::VolumeUnreachable::Why;
  const auto& [volume, why] = obstacle.as<cause::VolumeUnreachable>();
  const PodVolume& used = failure.pod->volumes.at(volume);
  if (why == Why::AttachLimit) {
    report.fail(subject, "the usable nodes can attach no more volumes")
        .at(volume_path(subject, used))
        .help("use fewer volumes for each pod, or add nodes");
    return;
  }
  const Catalog& objects = failure.cluster->objects();
  const std::optional<Claim> claim = predict::claim_for(objects, *failure.pod, used);
  Diagnostic finding = report.fail(
      subject,
      why == Why::TooFewVolumes
          ? "there are too few volumes on its usable nodes"
          : fmt::format("no usable node can have the volume of claim {}", quote(used.claim)));
  finding.at(volume_path(subject, used))
      .help("let it use nodes where the volume is, or provide volumes where it can run");
  if (why == Why::Topology)
    finding.remedies(drop_conditions(node_conditions(subject, *failure.pod->spec)));
  if (claim) finding.note(whereabouts(subject, objects, *claim));
  if (!real(subject, obstacle.nodes).empty())
    finding.note("it could otherwise use " + node_names(subject, obstacle.nodes));
}

}  // namespace

extern const Rule kVolumeUnreachable{
    .id = "volume-unreachable",
    .level = Level::Proved,
    .summary = "No usable node can have the pod's volume.",
    .why =
        "A bound volume ties its pod to a zone or a node, a StorageClass may provision only in "
        "some zones, static volumes can run out, and a node can attach only a limited number of "
        "volumes.",
    .fix = "Let the pod use nodes where its volume is, or provide volumes where the pod can run.",
    .limits = "It needs a snapshot with the claims, volumes and storage classes.",
    .check = on_failure<cause::VolumeUnreachable, check_volume_unreachable>,
};

}  // namespace schedlint::rules
