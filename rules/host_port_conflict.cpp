#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

void check_host_port_conflict(const Subject& subject, const Failure& failure, Report& report) {
  const std::vector<Placement>& holders = failure.obstacle.as<cause::HostPortConflict>().holders;
  const Pod& pod = *failure.pod;
  if (holders.empty()) {
    const Port& port = pod.host_ports().front();
    report
        .fail(subject, fmt::format("each needs host port {} on a node of its own", port.host_port))
        .at(customary::kReplicas, fmt::format("needs {}", count_of(subject.outcome.wanted, "node")))
        .at(port_path(subject, port), "one pod per node")
        .help("lower `replicas`, or use a Service in place of the host port");
    return;
  }
  const Port& port = *schedule::clashing_port(pod, *holders.front().pod);
  report
      .fail(subject, fmt::format("host port {}/{} is taken on every usable node", port.host_port,
                                 port.protocol))
      .at(port_path(subject, port))
      .note("it is held by " + pod_names(holders))
      .help("choose another port, or use a Service in place of the host port");
  if (const FieldPath field = port_path(subject, port); field.last_key() == "hostPort")
    report.failure().remedy(remove_field(field));
}

}  // namespace

extern const Rule kHostPortConflict{
    .id = "host-port-conflict",
    .level = Level::Proved,
    .summary = "A host port is taken on every usable node, or replicas outnumber those nodes.",
    .why =
        "Only one pod on a node can use a given host port. With `hostNetwork`, every "
        "`containerPort` is a host port.",
    .fix = "Use a Service in place of the host port, choose another port, or run fewer replicas.",
    .limits = "Ports that no pod declares are unknown, as they are to the scheduler.",
    .check = on_failure<cause::HostPortConflict, check_host_port_conflict>,
};

}  // namespace schedlint::rules
