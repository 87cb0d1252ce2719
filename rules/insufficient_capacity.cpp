#include "model/well_known.h"
#include "rules/fields.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

void report_pools(const Subject& subject, const Failure& failure, Report& report) {
  for (const prove::PoolMiss& miss : failure.pools) {
    const predict::PoolRefusal* refusal = refusal_of(subject, miss);
    if (refusal == nullptr || (refusal->field.empty() && refusal->resource.empty())) continue;
    report.fail(subject, "no pool would add a node for it")
        .at(refusal->field.empty() ? request_path(subject, refusal->resource)
                                   : customary::kPodSpec / refusal->field)
        .help("change this field, or let a pool add the node that it asks for");
    return;
  }
  const bool is_halted = std::ranges::any_of(failure.pools, [](const prove::PoolMiss& miss) {
    return !miss.cause && !miss.pool->expected.why_no_more.empty();
  });
  report.fail(subject, "no pool that could take it can add a node right now")
      .at(customary::kReplicas)
      .help(is_halted
                ? "read the autoscaler's status and log, and fix what keeps the pool from growing"
                : "raise a pool's limit, or scale down what runs in the pool");
}

/// The taints that close `nodes` to the pod for now.
std::string describe_taints(const NodeIndex& index, const NodeSet& nodes, const PodSpec& spec) {
  std::vector<std::string> names;
  for (const auto& [taint, tainted] : index.taints()) {
    if (taint.blocks_scheduling() && tainted.meets(nodes) && !tolerates(spec.tolerations, taint))
      names.push_back(quote(taint.str()));
  }
  return names.empty() ? "" : "their taints may be temporary: " + sample(names);
}

void check_insufficient_capacity(const Subject& subject, const Failure& failure, Report& report) {
  if (failure.obstacle.as<cause::NoRoom>().pools_at_limit) {
    report_pools(subject, failure, report);
    return;
  }
  const Pod& pod = *failure.pod;
  const NodeIndex& index = failure.cluster->nodes();
  const NodeSet& nodes = failure.obstacle.nodes;
  NodeSet closed = nodes & schedule::repelling_nodes(index, *pod.spec);
  if (!tolerates(pod.spec->tolerations, {known::kUnschedulable}))
    closed |= nodes & index.cordoned();
  if (!pod.node_name.empty())
    closed = failure.refusal && failure.refusal->message == "TaintToleration" ? nodes : NodeSet();

  if (!nodes.empty() && (nodes - closed).empty()) {
    report.fail(subject, "the nodes that it could use are cordoned or not ready")
        .at(customary::kReplicas)
        .note("these nodes take no pods for now: " + node_names(subject, closed))
        .note(describe_taints(index, closed, *pod.spec))
        .help("uncordon or repair them");
    return;
  }
  const Shortfall lack = scarcest_resource(*failure.cluster, pod, nodes - closed, true);
  const bool slots = lack.resource == known::kPods;
  Diagnostic finding =
      report.fail(subject, slots ? "the nodes that it could use are at their pod limit"
                                 : fmt::format("too little {} is free right now", lack.resource));
  finding.at(slots ? customary::kReplicas : request_path(subject, lack.resource));
  if (!slots && lack.best < lack.wanted) {
    finding.note(fmt::format("a pod requests {} {}, and no node has more than {} free: {} short",
                             describe_amount(lack.resource, lack.wanted), lack.resource,
                             describe_amount(lack.resource, lack.best),
                             describe_amount(lack.resource, lack.wanted - lack.best)));
  }
  if (!real(subject, nodes).empty())
    finding.note("these nodes are full: " + node_names(subject, nodes - closed));
  if (failure.refusal)
    finding.note("the kubelet will fail the pod with " + failure.refusal->message);
  if (subject.impact != Impact::Turns)
    finding.help("free some room, lower the request, or add a node");
}

}  // namespace

extern const Rule kInsufficientCapacity{
    .id = "insufficient-capacity",
    .level = Level::Warning,
    .summary =
        "There is no room right now, the usable nodes are cordoned or not ready, or no pool would "
        "add a node.",
    .why =
        "The pods stay Pending until other pods leave or a node comes back. It is a note for a Job "
        "whose pods can run one after another.",
    .fix = "Free some room, lower the request, or add a node.",
    .limits = "It is never an error, since room may come free by itself.",
    .check = on_failure<cause::NoRoom, check_insufficient_capacity>,
};

}  // namespace schedlint::rules
