#include "model/well_known.h"
#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

/// To the most that a usable node has free, and to the share of that which each replica could have.
std::vector<Remedy> lower_request(const Subject& subject, const FieldPath& field,
                                  const Symbol& resource) {
  std::vector<Remedy> remedies;
  if (field.last_key() != resource.view() || is_extended_resource(resource)) return remedies;
  const Failure& failure = subject.failure.value();
  const int64_t free = scarcest_resource(subject.state().start(), *failure.pod,
                                         real(subject, failure.obstacle.nodes), true)
                           .best;
  const bool is_cpu = resource == known::kCpu;
  const int64_t step = is_cpu ? 100 : int64_t{64} << 20;
  for (const int64_t sharers : {int64_t{1}, std::max<int64_t>(subject.outcome.wanted, 2)}) {
    const int64_t amount = free / sharers / step * step;
    const std::string text =
        (is_cpu ? Quantity::from_millis(amount) : Quantity::from_units(amount)).str();
    if (amount > 0)
      remedies.push_back(
          {fmt::format("set `{}: {}`", resource, text), {Change::set_text(field, text)}});
  }
  return remedies;
}

/// A round number of cores that no node has was most likely meant in thousandths.
std::vector<Remedy> add_forgotten_m(const Subject& subject) {
  Remedy remedy;
  for (const WrittenNeeds& written : written_needs(subject)) {
    for (const auto& [side, amounts] : {std::pair("requests", &written.needs->requests),
                                        std::pair("limits", &written.needs->limits)}) {
      const Quantity cores = amounts->get(known::kCpu);
      if (!cores.is_whole() || cores.units() < 50 || cores.units() % 50 != 0) continue;
      const std::string meant = fmt::format("{}m", cores.units());
      if (remedy.title.empty()) remedy.title = "write " + quote(meant);
      remedy.changes.push_back(Change::set_text(written.path / side / "cpu", meant));
    }
  }
  return remedy.changes.empty() ? std::vector<Remedy>() : std::vector{remedy};
}

void report_pool_limits(const Subject& subject, const Failure& failure, Report& report) {
  // Fewer replicas are no cure if one pod alone passes a limit.
  for (const prove::PoolMiss& miss : failure.pools) {
    const Resources limits = Resources::from(miss.pool->limits);
    for (const auto& [resource, most] : miss.pool->limits) {
      const int64_t wanted = failure.pod->requests().get(resource);
      if (miss.cause || failure.obstacle.ceiling > 0 || wanted <= limits.get(resource)) continue;
      report
          .fail(subject, fmt::format("a pod requests {} {}, and pool {} may have only {} in all",
                                     describe_amount(resource, wanted), resource,
                                     quote(miss.pool->meta.name), most.str()))
          .at(request_path(subject, resource))
          .help("lower the request, or raise the pool's limit")
          .remedies(resource == known::kCpu ? add_forgotten_m(subject) : std::vector<Remedy>());
      return;
    }
  }
  report.fail(subject, "the pools that could take it may not grow that far")
      .at(customary::kReplicas)
      .help("raise a pool's limit, or ask for less");
}

void check_larger_than_any_node(const Subject& subject, const Failure& failure, Report& report) {
  const Obstacle& obstacle = failure.obstacle;
  using For = cause::TooLarge::For;
  const For what = obstacle.as<cause::TooLarge>().what;
  if (what == For::PoolLimits) {
    report_pool_limits(subject, failure, report);
    return;
  }
  const Pod& pod = *failure.pod;
  const Shortfall lack = scarcest_resource(*failure.cluster, pod, obstacle.nodes, false);
  const std::string wanted =
      fmt::format("{} {}", describe_amount(lack.resource, lack.wanted), lack.resource);
  const std::string best = describe_amount(lack.resource, lack.best);
  const FieldPath request = request_path(subject, lack.resource);
  const Quantity overhead = pod.spec->overhead.get(lack.resource);
  const std::string overhead_note =
      overhead.is_positive()
          ? fmt::format("the request includes {} of RuntimeClass overhead", overhead.str())
          : "";

  if (what == For::AllNodes) {
    Diagnostic finding = report.fail(
        subject,
        lack.resource == known::kPods
            ? "the usable nodes take no more pods, even when empty"
            : fmt::format("at {} each, the usable nodes hold no more even when empty", wanted));
    finding.at(customary::kReplicas,
               fmt::format("room for {}", failure.current_pods + obstacle.ceiling));
    if (lack.resource != known::kPods)
      finding.at(request, fmt::format("the largest usable node has {}", best));
    finding.note(overhead_note).help("lower the replicas or the request, or add nodes");
  } else if (lack.best == 0 && is_extended_resource(lack.resource)) {
    report.fail(subject, "no usable node offers " + quote(lack.resource))
        .at(request)
        .help(subject.state().platform().plugins().extended_resource_toleration
                  ? "install the device's plugin, or select and tolerate nodes that have it"
                  : "install the device's plugin, or select and tolerate nodes that have it; if "
                    "the cluster adds that toleration, set `platform` or `admissionPlugins`");
  } else if (lack.best < lack.wanted) {
    report
        .fail(subject,
              fmt::format("a pod requests {}, and the largest usable node has {}", wanted, best))
        .at(request)
        .note(overhead_note)
        .note(subject.traits().one_per_node ? "the node is " + node_names(subject, obstacle.nodes)
                                            : "")
        .help("lower the request, or add a larger node")
        .remedies(lack.resource == known::kCpu ? add_forgotten_m(subject) : std::vector<Remedy>())
        .remedies(lower_request(subject, request, lack.resource));
  } else {
    report.fail(subject, "no usable node is large enough for all its requests at once")
        .at(request)
        .help("lower a request, or add a larger node");
  }
}

}  // namespace

extern const Rule kLargerThanAnyNode{
    .id = "larger-than-any-node",
    .level = Level::Proved,
    .summary =
        "One pod, or all replicas together, exceed the usable nodes even when those are empty.",
    .why =
        "The pods stay Pending even if every other pod is removed. A request includes sidecars, "
        "the largest init container and the RuntimeClass's overhead; a container with a limit and "
        "no request requests its limit.",
    .fix = "Lower the request or the replicas, or add larger nodes.",
    .limits =
        "A missing device is only a warning if the files hold a new DaemonSet, since that may be a "
        "device plugin.",
    .check = on_failure<cause::TooLarge, check_larger_than_any_node>,
};

}  // namespace schedlint::rules
