#include "engine/changes/worsening.h"

#include <map>

#include "policy/known_findings.h"

namespace schedlint::engine {
namespace {

std::set<std::string> worse_off(const Assessment& before, const Assessment& after) {
  std::map<std::string, const WorkloadAssessment*> earlier;
  for (const WorkloadAssessment& workload : before.workloads)
    earlier[workload.meta.id()] = &workload;
  std::set<std::string> shrunk;
  for (const WorkloadAssessment& now : after.workloads) {
    const WorkloadAssessment* then = earlier[now.meta.id()];
    if (then != nullptr && (now.replicas - now.placed > then->replicas - then->placed ||
                            (now.running < then->running &&
                             now.replicas - now.running > then->replicas - then->running)))
      shrunk.insert(now.meta.id());
  }
  return shrunk;
}

}  // namespace

Worsening drop_what_is_no_worse(const Assessment& before, Assessment& after) {
  std::set<std::string> shrunk = worse_off(before, after);
  policy::KnownFindings known(before.findings);
  std::vector<Finding> all = std::exchange(after.findings, {});
  for (Finding& one : all) {
    const bool is_old = known.take(one);
    one.has_worsened = is_old && one.is_failure && shrunk.contains(one.object);
    if (!is_old || one.has_worsened) after.findings.push_back(std::move(one));
  }
  return {std::move(shrunk), all.size() - after.findings.size()};
}

}  // namespace schedlint::engine
