#include "predict/admission/quotas.h"
#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

using Reason = predict::Refusal::Reason;

void report_quota(const Subject& subject, const Failure& failure, const predict::Refusal& refusal,
                  Report& report) {
  const auto* quota =
      subject.state().objects().find<ResourceQuota>(failure.pod->meta.ns, refusal.by);
  const ResourceList cost =
      refusal.is_of_claim
          ? predict::ephemeral_claims_cost(subject.state().start(), *quota, *failure.pod)
          : predict::quota_cost_with_claims(subject.state().objects(), *quota, *failure.pod);
  const Quantity each = cost.get(refusal.resource);
  Diagnostic finding =
      report.fail(subject, fmt::format("ResourceQuota {} limits {} to {}", quote(refusal.by),
                                       refusal.resource, quota->hard.get(refusal.resource).str()));
  finding.at(failure.rollout ? strategy_path(subject) : refusal.field,
             fmt::format("each pod counts {}", each.str()));
  if (failure.rollout) finding.note(describe_strategy(subject));
  const auto& stuck = subject.outcome.stuck;
  if (stuck && stuck->refusal && stuck->refusal->exceeds_quota)
    finding.note("the API server will say: " + stuck->refusal->message);
  if (failure.rollout && subject.cure) {
    finding.help("leave room in the quota for a surge pod, or let an old pod go first:",
                 strategy_snippet(subject, *subject.cure));
  } else {
    finding.help("raise the quota, or ask for less");
  }
}

void check_claim_limits(const ObjectSubject& subject, Report& report) {
  const auto* refusal = subject.manifest.as<Claim>() != nullptr
                            ? subject.state().refusal_of(subject.manifest.meta())
                            : nullptr;
  if (refusal == nullptr) return;
  report.warn(fmt::format("would be refused: {} limits {}", quote(refusal->by), refusal->resource))
      .at({"spec", "resources", "requests", "storage"})
      .note("the API server will say: " + refusal->message)
      .help("bring the claim within the limit, or raise the limit");
}

void check_namespace_limits(const Subject& subject, Report& report) {
  if (const auto* refusal = subject.refused(Reason::ClaimRefused))
    report.fail(subject, refusal->message)
        .at(refusal->field)
        .help("bring the claim within the limit, or raise the limit");
  if (const auto* refusal = subject.refused(Reason::ObjectQuota)) {
    report
        .fail(subject, fmt::format("ResourceQuota {} has no room in {}", quote(refusal->by),
                                   refusal->resource))
        .at(refusal->field)
        .note("the API server will say: " + refusal->message)
        .help("raise the quota, or delete an object of that kind");
  }
  if (const auto* refusal = subject.refused(Reason::LimitRange)) {
    report
        .fail(subject, fmt::format("LimitRange {} does not allow its {}", quote(refusal->by),
                                   refusal->resource))
        .at(refusal->field)
        .note(refusal->message)
        .help(fmt::format("state a {} request and limit within the LimitRange", refusal->resource));
    const FieldPath amounts = refusal->field.parent();
    const std::string_view name = refusal->resource.view();
    for (const WrittenNeeds& written : written_needs(subject)) {
      if (amounts != written.path / "requests" || written.needs->limits.contains(refusal->resource))
        continue;
      report.failure().remedy(
          {fmt::format("state a {} limit equal to the request", name),
           {Change::set_text(written.path / "limits" / name,
                             written.needs->requests.get(refusal->resource).str())}});
    }
  }
  if (const auto* refusal = subject.refused(Reason::NamespaceTolerations)) {
    report.fail(subject, "its namespace does not allow a toleration of " + quote(refusal->by))
        .at(refusal->field)
        .help("remove the toleration, or add it to the namespace's `tolerationsWhitelist`");
  }
  const auto* refusal = subject.refused(Reason::Quota);
  if (refusal == nullptr) return;
  if (const Failure* failure = subject.failing<cause::QuotaExceeded>()) {
    report_quota(subject, *failure, *refusal, report);
    return;
  }
  report
      .fail(subject, fmt::format("ResourceQuota {} needs every container to state {}",
                                 quote(refusal->by), refusal->resource))
      .at(refusal->field)
      .note("the API server will say: " + refusal->message)
      .help("state it, or give the namespace a LimitRange with a default");
}

}  // namespace

extern const Rule kNamespaceLimits{
    .id = "namespace-limits",
    .level = Level::Proved,
    .summary =
        "A LimitRange, a ResourceQuota or the namespace's list of tolerations refuses the pods, "
        "their claims or the workload.",
    .why =
        "The API server accepts the controller, which then fails to create pods and says so only "
        "in an event. A rolling update's surge pods count against a quota too.",
    .fix = "Bring the pod within the limit, or raise the limit.",
    .limits =
        "A quota causes an error only if the workload's own pods exceed it by themselves, or a "
        "single claim or object does. `count/` quotas are checked for workloads, ReplicaSets and "
        "claims.",
    .check = check_namespace_limits,
    .check_object = check_claim_limits,
};

}  // namespace schedlint::rules
