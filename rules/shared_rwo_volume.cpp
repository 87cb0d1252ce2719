#include "model/collections.h"
#include "model/well_known.h"
#include "predict/controllers/controller.h"
#include "rules/fields.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"
#include "schedule/volumes.h"

namespace schedlint::rules {
namespace {

bool stays_on_one_node(const Subject& subject, const Claim& claim) {
  const Pod& pod = subject.pod();
  const Catalog& objects = subject.end.objects();
  const bool follows_itself =
      schedule::is_affinity_target(objects, pod, pod.meta) &&
      contains(pod.spec->terms.affinity, known::kHostname, &PodTerm::topology_key);
  const auto* storage_class = objects.find<StorageClass>(claim.class_name());
  const bool node_local =
      storage_class != nullptr && has_text(storage_class->provisioner.view(), "local");
  NodeSet reach = subject.admitting_nodes();
  if (const auto* volume = objects.find<Volume>(claim.spec.volume_name))
    reach &= schedule::nodes_reaching(subject.nodes(), *volume);
  return follows_itself || node_local || !pod.node_name.empty() || reach.count() <= 1;
}

/// ReadWriteOnce is enforced when a volume is attached, and some never are.
bool is_attached(const Catalog& objects, const Claim& claim) {
  const auto* volume = objects.find<Volume>(claim.spec.volume_name);
  if (volume == nullptr) return true;
  const auto* driver = objects.find<CsiDriver>(volume->driver.view());
  return volume->attaches &&
         (driver != nullptr ? driver->attaches : !has_text(volume->driver.view(), "nfs"));
}

void check_shared_rwo_volume(const Subject& subject, Report& report) {
  if (!subject.is_placeable() || subject.failure || subject.next_rollout) return;
  const PodSet& set = subject.set();
  const bool several = subject.outcome.wanted > 1;
  const bool surges = subject.traits().has_replica_sets && subject.outcome.wanted == 1 &&
                      set.strategy.type == Update::Rolling &&
                      predict::rollout_limits(set.strategy, 1).unavailable == 0;
  if (!several && !surges) return;
  for (const PodVolume& used : subject.pod().volumes) {
    const Claim* claim = used.claim_template
                             ? nullptr
                             : schedule::claim_of(subject.end.objects(), subject.pod(), used);
    if (claim == nullptr || claim->spec.modes != AccessModes{.once = true} ||
        !is_attached(subject.end.objects(), *claim) || stays_on_one_node(subject, *claim))
      continue;
    Diagnostic finding =
        report.warn(fmt::format("may put {} on different nodes with the ReadWriteOnce claim {}",
                                several ? "its pods" : "an old and a new pod", quote(used.claim)));
    finding.at(volume_path(subject, used), "attaches to one node at a time");
    if (several) {
      finding.help("use a StatefulSet's `volumeClaimTemplates`, or a ReadWriteMany claim");
    } else {
      finding.help("stop the old pod first:", strategy_snippet(subject, {Update::Recreate}));
    }
  }
}

}  // namespace

extern const Rule kSharedRwoVolume{
    .id = "shared-rwo-volume",
    .level = Level::Warning,
    .summary = "Pods that share a ReadWriteOnce claim may land on different nodes.",
    .why =
        "The scheduler does not check this mode. The second pod gets a node and then hangs, "
        "because the volume is attached elsewhere. In a rolling update that second pod is the "
        "surge pod.",
    .fix = "Use `Recreate` for one replica, and a StatefulSet or a ReadWriteMany claim for more.",
    .limits =
        "It reports nothing for a volume that needs no attaching, such as NFS. Nor does it if the "
        "pods can use only one node, or if their affinity keeps them on the same node.",
    .check = check_shared_rwo_volume,
};

}  // namespace schedlint::rules
