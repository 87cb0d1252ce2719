#include <unordered_map>

#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

void check_anti_affinity_conflict(const Subject& subject, const Failure& failure, Report& report) {
  const Pod& pod = *failure.pod;
  const std::vector<Placement>& blockers = failure.obstacle.as<cause::RepelledByPods>().pods;
  const std::vector<PodTerm>& terms = pod.spec->terms.anti_affinity;
  std::vector<Placement> refusing;
  std::vector<Placement> refused;
  const PodTerm* ours = nullptr;
  const PodTerm* theirs = nullptr;
  // Each blocker, and whether the pod's own term and the blocker's have been seen to match.
  std::unordered_map<const Pod*, std::pair<bool, bool>> matched;
  for (const Placement blocker : blockers) matched[blocker.pod];
  schedule::for_each_repulsion(*failure.cluster, pod, [&](const schedule::Repulsion& one) {
    const auto blocker = matched.find(one.by.pod);
    if (blocker == matched.end()) return;
    if (!std::exchange(one.own_term ? blocker->second.first : blocker->second.second, true))
      (one.own_term ? refused : refusing).push_back(one.by);
    (one.own_term ? ours : theirs) = one.term;
  });
  std::erase_if(refusing, [&](Placement one) { return matched.at(one.pod).first; });

  Diagnostic finding = report.fail(subject, "anti-affinity rules out every usable node");
  if (ours != nullptr) {
    const FieldPath path = anti_affinity_path(static_cast<size_t>(ours - terms.data()));
    finding.at(path / "labelSelector", "matches pods in every usable domain")
        .note("it refuses to run beside " + pod_names(refused))
        .help("narrow the selector, or make the term preferred")
        .remedy(make_preferred(subject, path));
  }
  if (ours == nullptr || !refusing.empty()) {
    finding.at_key(customary::kTemplate / "metadata" / "labels",
                   "other pods' anti-affinity matches these labels");
  }
  if (theirs != nullptr && !refusing.empty()) {
    finding.note(fmt::format("the anti-affinity of {2} keeps pods matching {0} out of its {1}",
                             quote(theirs->selector.value_or(Selector()).str()),
                             quote(theirs->topology_key), pod_names(refusing)));
    if (ours != nullptr) return;
    finding.help("narrow those pods' anti-affinity, or change the labels that it matches");
    const Selector refused_labels = theirs->selector.value_or(Selector());
    for (const Requirement& one : refused_labels.requirements) {
      finding.remedy(
          {"remove the label " + quote(one.key),
           {Change::remove(customary::kTemplate / "metadata" / "labels" / one.key.view())},
           Intent::Changed,
           &one != refused_labels.requirements.data()});
    }
  }
}

}  // namespace

extern const Rule kAntiAffinityConflict{
    .id = "anti-affinity-conflict",
    .level = Level::Proved,
    .summary = "Other pods exclude every usable node, by this pod's anti-affinity or by theirs.",
    .why =
        "The pod stays Pending. Anti-affinity works both ways, so a pod with no rules of its own "
        "can be locked out by one that runs.",
    .fix = "Narrow the selector of the term, or change the labels that it matches.",
    .limits =
        "It is only a warning if the other pods may finish, may be preempted, or are changed by "
        "these files.",
    .check = on_failure<cause::RepelledByPods, check_anti_affinity_conflict>,
};

}  // namespace schedlint::rules
