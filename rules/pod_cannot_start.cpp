#include "model/text.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/kubelet.h"

namespace schedlint::rules {
namespace {

using Unfitness = cause::NodeCannotRun::Why;

struct Need {
  std::string lacks;  ///< Completes "the nodes …".
  FieldPath field;
  std::string help;
};

Need need_of(const Subject& subject, Unfitness why) {
  const PodSpec& spec = *subject.pod().spec;
  if (why == Unfitness::OperatingSystem)
    return {"do not run " + quote(spec.os), customary::kPodSpec / "os" / "name",
            fmt::format("select nodes with `kubernetes.io/os: {}`, or correct `os`",
                        printable(spec.os.view()))};
  if (why == Unfitness::UserNamespaces)
    return {"have no user namespaces", customary::kPodSpec / "hostUsers",
            "select nodes whose runtime has them, or remove `hostUsers`"};
  return {
      "lack the handler of RuntimeClass " + quote(spec.runtime_class),
      customary::kPodSpec / "runtimeClassName",
      "install the runtime, and give the RuntimeClass a `scheduling.nodeSelector` for its nodes"};
}

std::string help_for(std::string_view kubelet_reason) {
  if (kubelet_reason == "SysctlForbidden")
    return "set it on the nodes, or from a privileged init container";
  if (kubelet_reason == "FailedMount") return "request huge pages of the volume's size";
  if (kubelet_reason == "CreateContainerConfigError")
    return "give the container another user, or `runAsNonRoot: false`";
  return "raise the limit; `Gi` may have been meant";
}

void report_start_fault(const Subject& subject, const predict::Refusal& refusal, Report& report) {
  report.fail(subject, refusal.message)
      .at(refusal.field)
      .note(fmt::format("the kubelet will say {}", refusal.by))
      .help(help_for(refusal.by));
}

/// `may-land-on-windows` speaks of a Linux pod.
void warn_of_some_nodes(const Subject& subject, Report& report) {
  const PodSpec& spec = *subject.pod().spec;
  if ((spec.os != "windows" && spec.runtime_class.empty() && !spec.has_own_users) ||
      !subject.is_placeable() || !subject.pod().node_name.empty())
    return;
  std::optional<Unfitness> first;
  const NodeSet unfit = subject.admitting_nodes().where([&](NodeId node) {
    const auto why = schedule::why_node_cannot_run(subject.state().start(), spec, node);
    if (why && !first && (why->why != Unfitness::OperatingSystem || spec.os == "windows"))
      first = why->why;
    return why && why->why == first;
  });
  if (!first) return;
  const Need need = need_of(subject, *first);
  report.warn("can land on nodes that " + need.lacks)
      .at(need.field)
      .note("the scheduler does not look at that, so it may choose " + node_names(subject, unfit))
      .help(need.help);
}

void check_pod_cannot_start(const Subject& subject, Report& report) {
  if (const auto* refusal = subject.refused(predict::Refusal::Reason::CannotStart)) {
    report_start_fault(subject, *refusal, report);
  } else if (const Failure* failure = subject.failing<cause::NodeCannotRun>()) {
    const Unfitness why = failure->obstacle.as<cause::NodeCannotRun>().why;
    const Need need = need_of(subject, why);
    report
        .fail(subject, (subject.traits().one_per_node ? "it selects nodes that "
                                                      : "the nodes that it can get ") +
                           need.lacks)
        .at(need.field)
        .note(fmt::format(
            "the scheduler binds it all the same, and the kubelet will say {}",
            why == Unfitness::OperatingSystem ? "PodOSNotSupported" : "FailedCreatePodSandBox"))
        .help(need.help);
  } else if (!subject.failure) {
    warn_of_some_nodes(subject, report);
  }
}

}  // namespace

extern const Rule kPodCannotStart{
    .id = "pod-cannot-start",
    .level = Level::Proved,
    .needs = Needs::Nothing,
    .summary = "The pod gets a node, and its kubelet cannot start it.",
    .why =
        "The scheduler does not look at `os`, sysctls, runtime handlers, user namespaces, volumes "
        "of huge pages, `runAsNonRoot` or the size of a limit. The kubelet then fails the pod, or "
        "leaves it "
        "Pending.",
    .fix = "Select nodes that can run it, or change the field that the finding marks.",
    .limits =
        "Handlers and user namespaces give a warning, and only where nodes list "
        "`status.runtimeHandlers`. Whether an unsafe sysctl is allowed depends on the kubelet's "
        "own settings, so it is listed as not checked.",
    .check = check_pod_cannot_start,
};

}  // namespace schedlint::rules
