#include "engine/changes/regression.h"

#include <map>

#include "policy/known_findings.h"

namespace schedlint::engine {

namespace {

using Breach = std::pair<ObjectId, std::string>;

/// A requirement's finding may move to another field, so it is old while it is no further from
/// being met.
struct Shortfall {
  Severity severity = Severity::Note;
  double sum = 0;
  std::set<std::string> offenders;

  bool is_within(const Shortfall& earlier) const {
    return severity <= earlier.severity && sum <= earlier.sum &&
           std::ranges::includes(earlier.offenders, offenders);
  }
};

std::map<Breach, Shortfall> shortfalls(const Assessment& assessment) {
  std::map<Breach, Shortfall> all;
  for (const Finding& one : assessment.findings) {
    if (!one.traits.is_requirement) continue;
    Shortfall& own = all[{one.object, one.rule}];
    own.severity = std::max(own.severity, one.severity());
    own.sum += one.shortfall;
    own.offenders.insert(one.offenders.begin(), one.offenders.end());
  }
  return all;
}

}  // namespace

Regression compare(const Assessment& before, const Assessment& after) {
  std::map<ObjectId, const WorkloadAssessment*> earlier;
  for (const WorkloadAssessment& workload : before.workloads)
    earlier[workload.meta.id()] = &workload;
  Regression regression;
  for (const WorkloadAssessment& now : after.workloads) {
    const WorkloadAssessment* then = earlier[now.meta.id()];
    if (then == nullptr) continue;
    if (now.unplaced() > then->unplaced()) regression.more_unplaced.insert(now.meta.id());
    if (now.running < then->running && now.replicas - now.running > then->replicas - then->running)
      regression.fewer_running.insert(now.meta.id());
  }
  policy::KnownFindings known(before.findings);
  const auto then = shortfalls(before);
  const auto now = shortfalls(after);
  for (const Finding& finding : after.findings) {
    const Breach breach{finding.object, finding.rule};
    regression.is_old.push_back(finding.traits.is_requirement
                                    ? then.contains(breach) &&
                                          now.at(breach).is_within(then.at(breach))
                                    : known.take(finding));
  }
  return regression;
}

std::vector<WorkloadChange> changes_between(const Assessment& before, const Assessment& after) {
  std::map<ObjectId, std::pair<const Standing*, const Standing*>> standings;
  for (const WorkloadAssessment& one : before.workloads)
    standings[one.meta.id()].first = one.standing.get();
  for (const WorkloadAssessment& one : after.workloads)
    standings[one.meta.id()].second = one.standing.get();
  const auto copy_of = [](const Standing* one) {
    return one != nullptr ? std::optional(*one) : std::nullopt;
  };
  std::vector<WorkloadChange> changes;
  for (const auto& [id, both] : standings) {
    WorkloadChange change{id, {}, copy_of(both.first), copy_of(both.second)};
    if (change.before != change.after) changes.push_back(std::move(change));
  }
  return changes;
}

std::set<ObjectId> keep_regressions(const Assessment& before, Assessment& after) {
  auto [worse_off, fewer_running, is_old] = compare(before, after);
  worse_off.merge(fewer_running);
  size_t index = 0;
  for (Finding& one : std::exchange(after.findings, {})) {
    one.has_worsened = is_old[index] && one.is_failure && worse_off.contains(one.object);
    if (!is_old[index++] || one.has_worsened) after.findings.push_back(std::move(one));
  }
  after.no_worse += is_old.size() - after.findings.size();
  for (const Finding& finding : after.findings) worse_off.insert(finding.object);
  return std::move(worse_off);
}

}  // namespace schedlint::engine
