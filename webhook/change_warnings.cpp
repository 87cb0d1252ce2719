#include "engine/question.h"
#include "model/date.h"
#include "model/text.h"
#include "webhook/admission.h"
#include "webhook/exemptions.h"

namespace schedlint::webhook {
namespace {

Deploy as_deploy(const Review& review) {
  Deploy deploy;
  if (review.object == nullptr) {
    deploy.pruned = {review.decode(*review.old_object)};
    return deploy;
  }
  deploy.manifests = {review.decode(*review.object)};
  if (review.kind == Kind::Node && review.old_object != nullptr)
    deploy.earlier_nodes = {review.decode(*review.old_object).object};
  return deploy;
}

std::vector<Finding> strandings_of(const Review& review, const Basis& basis) {
  if (!basis.is_fresh) throw std::runtime_error("its view of the cluster is out of date");
  engine::Options options{.policy = &basis.config.rules, .today = today()};
  options.checkpoint = [&] {
    if (basis.out_of_time()) throw std::runtime_error("that would have passed the time budget");
  };
  options.checkpoint();
  return engine::answer(basis.generation.cluster, {engine::Question::Strandings{as_deploy(review)}},
                        basis.config.cluster_settings, options)
      .findings;
}

}  // namespace

Reply warn_of_change(const Review& review, const Basis& basis, Telemetry& telemetry) {
  Reply reply;
  std::string result = "exempt";
  if (review.kind && !is_workload(*review.kind) && review.subresource.empty() &&
      !is_from_kubernetes(review) && (review.object != nullptr || review.old_object != nullptr)) {
    try {
      for (const Finding& finding : strandings_of(review, basis)) {
        reply.warnings.push_back(
            fmt::format("schedlint: [{}] {}", finding.rule, finding.message()));
        if (!finding.notes.empty()) reply.warnings.push_back("schedlint: " + finding.notes.front());
      }
      result = reply.warnings.empty() ? "accepted" : "warned";
    } catch (const std::exception& error) {
      reply.warnings = {
          fmt::format("schedlint: not checked for stranded workloads: {}", error.what())};
      result = "unchecked";
    }
  }
  telemetry.count(Telemetry::Counter::Reviews, {{"result", result}, {"mode", "change"}});
  if (!reply.warnings.empty())
    telemetry.log("warning", "review",
                  {{"result", result},
                   {"object", review.object_id()},
                   {"operation", review.operation},
                   {"user", review.user}});
  return reply;
}

}  // namespace schedlint::webhook
