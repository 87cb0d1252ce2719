// `replicas` and `budget`.

#include "model/text.h"
#include "rules/requirements/requirement_check.h"

namespace schedlint::rules {

void enforce(const require::Replicas& range, RequirementCheck& check) {
  const ReplicaRange& own = check.replicas();
  if (!own.is_choice) return;
  const bool is_short = own.min < range.min.value_or(0);
  if (!is_short && own.max <= range.max.value_or(kUnlimited)) return;
  const int64_t count = is_short ? own.min : own.max;
  const int64_t bound = is_short ? range.min.value_or(0) : range.max.value_or(0);
  Diagnostic finding =
      check.breach(fmt::format("{} {}, and {} {}",
                               own.min == own.max ? "runs"
                               : is_short         ? "can shrink to"
                                                  : "can grow to",
                               count_of(count, "replica"),
                               is_short ? "must run at least" : "may run at most", bound),
                   own.doubt, static_cast<double>(std::abs(count - bound)));
  finding.at(customary::kReplicas);
  if (own.autoscaler != nullptr) {
    finding.help(fmt::format("change the {} of {}", is_short ? "minimum" : "maximum",
                             own.autoscaler->meta.title()));
  } else {
    finding.remedy({fmt::format("run {}", count_of(bound, "replica")),
                    {Change::set(customary::kReplicas, std::to_string(bound))}});
  }
}

std::string why_budget_may_follow(const Subject& subject) {
  // Helm sends budgets before workloads. Other tools may keep to the order of the files.
  return subject.state().deploy().in_flight && !subject.workload().meta.is_from_helm
             ? "its PodDisruptionBudget may be applied a moment later"
             : "";
}

std::vector<const DisruptionBudget*> budgets_of(const Subject& subject) {
  const predict::AppliedState& state = subject.state();
  return filtered(state.objects().selecting<DisruptionBudget>(subject.workload().meta.ns,
                                                              subject.pod().meta.labels),
                  [&](const DisruptionBudget* one) { return !state.plan().prunes(one->meta); });
}

void enforce(const require::Budget& /*budget*/, RequirementCheck& check) {
  const Subject& subject = check.subject();
  if (!check.replicas().is_choice || !budgets_of(subject).empty()) return;
  const predict::AppliedState& state = subject.state();
  const Meta& meta = subject.workload().meta;
  if (subject.traits().has_operator && !subject.set().shape->adds_nothing)
    return check.skip(
        "its operator may make a budget, or give its pods the labels that one selects");
  std::string doubt = why_budget_may_follow(subject);
  if (state.deploy().incomplete)
    doubt = "a document that could not be read or rendered may hold its budget";
  // A budget is deployed with its workload, so where the cluster's are not seen the files decide.
  const bool is_seen = state.cluster().knows(Kind::PodDisruptionBudget, meta.ns);
  if (!is_seen && !subject.applied().manifest->is_merged())
    return check.skip("the snapshot does not show PodDisruptionBudget");
  const auto others =
      transformed(state.objects().list<DisruptionBudget>(meta.ns),
                  [](const DisruptionBudget* one) { return quote(one->meta.name); });
  check.breach("has no PodDisruptionBudget", doubt)
      .at({"metadata", "name"})
      .note(others.empty()
                ? ""
                : fmt::format("its namespace has {}, and no selector there matches its pods",
                              sample(others)))
      .note(is_seen
                ? ""
                : "only the files were looked at, since no snapshot shows the cluster's budgets")
      .help(fmt::format("add one with the selector {} and `maxUnavailable: 1`",
                        quote(subject.set().selector.str())));
}

}  // namespace schedlint::rules
