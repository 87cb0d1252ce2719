#include "model/text.h"
#include "rules/ailments.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

using Sort = predict::Ailment::Sort;

std::string first_step(const predict::Health& health) {
  const predict::Ailment& chief = health.ailments.front();
  const Meta& meta = *health.object;
  if (chief.pods.empty())
    return fmt::format("read its events with `kubectl describe {} {} -n {}`",
                       lowercase(meta.kind_name()), printable(meta.name),
                       printable(meta.ns.view()));
  const std::string pod = printable(chief.pods.front()->meta.name);
  if (chief.sort == Sort::OnDeadNode) return "repair the node, or delete it if it is dead for sure";
  if (chief.sort == Sort::Unscheduled)
    return fmt::format("`schedlint explain pod/{}` says what is in its way", pod);
  return fmt::format("read the pod's events with `kubectl describe pod {} -n {}`", pod,
                     printable(meta.ns.view()));
}

std::string shortage(const predict::Health& health) {
  if (health.object->kind == Kind::Pod) return "is down";
  if (health.object->kind == Kind::CronJob) return "does not run";
  if (!health.ready) return "lacks pods";
  if (*health.ready == 0) return "has no pod ready";
  if (*health.ready >= health.wanted) return "has enough ready pods, but cannot start new ones";
  return fmt::format("has {} of its {} ready", *health.ready, count_of(health.wanted, "pod"));
}

void report_ailments(const predict::Health& health, bool warns, std::string_view ending,
                     Report& report) {
  constexpr size_t kMostNotes = 5;
  const predict::Ailment& chief = health.ailments.front();
  Diagnostic finding = report.warn_or_note(
      warns,
      fmt::format("{}: {}{}", shortage(health), describe_ailment(*health.object, chief), ending));
  finding.at(health.object->kind == Kind::Pod ? FieldPath{"spec"} : customary::kTemplate)
      .cause(fmt::format("{} {}", static_cast<int>(chief.sort), chief.reason))
      .help(first_step(health));
  for (size_t at = 1; at < std::min(health.ailments.size(), kMostNotes); ++at)
    finding.note("also, " + describe_ailment(*health.object, health.ailments[at]));
  if (health.is_beyond_scheduling()) finding.note("scheduling is not the cause");
}

void check_workload_down(const predict::Health& health, Report& report) {
  const auto is_expected = [&](const predict::Ailment& one) {
    return one.sort == Sort::Gated || health.is_just_starting ||
           (one.sort == Sort::OnDeadNode && health.follows_nodes);
  };
  if (!health.ailments.empty())
    report_ailments(health, !std::ranges::all_of(health.ailments, is_expected), "", report);
}

/// The rest of the files may cure anything but what a kubelet has against the template.
void check_unchanged_workload(const Subject& subject, Report& report) {
  if (subject.outage)
    report_ailments(*subject.outage, subject.outage->is_chiefly(Sort::Rejected),
                    ", and this apply does not change its pods", report);
}

}  // namespace

extern const Rule kWorkloadDown{
    .id = "workload-down",
    .level = Level::Warning,
    .traits = {.is_observed = true},
    .summary = "A live workload has fewer ready pods than it wants, or cannot make new ones.",
    .why =
        "The cluster says so itself, whether or not schedlint models the cause. The finding gives "
        "the cluster's reason, such as `FailedCreate`, `CrashLoopBackOff` or "
        "`TopologyAffinityError`.",
    .fix =
        "Follow the reason. If the pods have nodes, scheduling is not the cause, and their events "
        "and logs say more.",
    .limits =
        "It is a note for pods that are under two minutes old, unless they leave a service with no "
        "pod. With `lint` it reports only a workload that has no ready pod and whose template does "
        "not change.",
    .check = check_unchanged_workload,
    .check_health = check_workload_down,
};

}  // namespace schedlint::rules
