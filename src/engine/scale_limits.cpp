#include "engine/scale_limits.h"

#include "predict/prediction.h"
#include "prove/proof.h"

namespace schedlint::engine {
namespace {

using predict::Reading;
using predict::Run;

std::optional<prove::Failure> limit_of(const prove::Outlook& outlook, const Run& run,
                                       int64_t maximum) {
  if (run.plan.refusal || !run.plan.unjudged.empty() || run.sample.refusal ||
      maximum <= run.plan.wanted())
    return std::nullopt;
  // A set's pods differ by their claims, so one that has none yet speaks for the next.
  const PodPtr pod = predict::PodFactory(outlook.stage(), run.plan)
                         .make(run.plan.workload.first_ordinal + maximum - 1)
                         .pod;
  predict::Demand demand{.pods = {pod}, .count = maximum};
  if (!run.plan.workload.claim_templates.empty()) {
    for (const predict::OwnPod& own : run.plan.pods) {
      if (own.node) demand.kept.push_back({own.pod, *own.node});
    }
    demand.count -= std::ssize(demand.kept);
  }
  std::optional<prove::Failure> failure = prove::bound(outlook, run, demand);
  if (!failure || !failure->proved()) return std::nullopt;
  failure->obstacle.ceiling += failure->kept;
  // A workload that fails already has its finding.
  return failure->obstacle.ceiling >= std::max<int64_t>(run.plan.wanted(), 1) ? failure
                                                                              : std::nullopt;
}

}  // namespace

std::map<const Manifest*, rules::ScaleLimit> scale_limits(const predict::Stage& stage) {
  struct Pair {
    const PodAutoscaler* autoscaler;
    const Manifest* filed_under;
    const Manifest* target;
  };
  if (!stage.knows_nodes()) return {};
  std::deque<Manifest> live_targets;
  std::vector<Pair> pairs;
  for (const PodAutoscaler* autoscaler : stage.objects().list<PodAutoscaler>()) {
    const std::optional<Kind> kind = kind_named(autoscaler->target.kind.view());
    if (!kind || !is_workload(*kind) || kind == Kind::Pod || kind == Kind::DaemonSet ||
        is_batch(*kind))
      continue;
    const Meta target{
        .kind = *kind, .ns = autoscaler->meta.ns, .name = autoscaler->target.name.str()};
    const Manifest* own = stage.manifest_of(autoscaler->meta);
    const Manifest* written = stage.manifest_of(target);
    const auto* live =
        stage.cluster().objects().find<Workload>(target.ns, target.name, target.kind);
    if (written == nullptr && own != nullptr && live != nullptr)
      written = &live_targets.emplace_back(Manifest{share(*live)});
    if (written != nullptr) pairs.push_back({autoscaler, own != nullptr ? own : written, written});
  }
  if (pairs.empty()) return {};

  std::deque<Run> runs;
  for (const Manifest* manifest : stage.manifests()) {
    if (manifest->as<Workload>() != nullptr)
      runs.push_back(unplayed_run(stage, *manifest, Reading::Likely));
  }
  for (const Manifest& live : live_targets)
    runs.push_back(unplayed_run(stage, live, Reading::Likely));
  std::map<const Manifest*, const Run*> run_of;
  for (const Run& run : runs) run_of[run.plan.manifest] = &run;
  const prove::Outlook outlook(stage, runs);
  std::map<const Manifest*, rules::ScaleLimit> limits;
  for (const Pair& pair : pairs) {
    if (auto failure = limit_of(outlook, *run_of.at(pair.target), pair.autoscaler->max_replicas)) {
      limits[pair.filed_under] = {pair.autoscaler, failure->obstacle.cause,
                                  failure->obstacle.ceiling};
    }
  }
  return limits;
}

}  // namespace schedlint::engine
