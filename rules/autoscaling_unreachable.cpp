#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::string_view limited_by(const Cause& cause) {
  if (is_any_of<cause::QuotaExceeded>(cause)) return "a ResourceQuota";
  if (is_any_of<cause::HostPortConflict>(cause)) return "its host port";
  if (is_any_of<cause::TooFewDomains>(cause)) return "its anti-affinity";
  if (is_any_of<cause::SpreadExceeded>(cause)) return "its topology spread";
  if (is_any_of<cause::NoAffinityTarget>(cause)) return "its pod affinity";
  if (is_any_of<cause::ClaimUnavailable, cause::VolumeUnreachable>(cause)) return "its volumes";
  if (is_any_of<cause::DevicesUnavailable>(cause)) return "its devices";
  return "the size of its usable nodes";
}

void check_autoscaling_unreachable(const ObjectSubject& subject, Report& report) {
  if (subject.scale_limit == nullptr) return;
  const ScaleLimit& limit = *subject.scale_limit;
  const PodAutoscaler* autoscaler = limit.autoscaler;
  const std::string where =
      autoscaler != nullptr
          ? fmt::format(" in {} {}", autoscaler->meta.kind_name(), quote(autoscaler->meta.name))
          : "";
  report
      .warn(fmt::format("may scale to {} replicas, but at most {} can run", limit.most,
                        limit.ceiling))
      .at(limit.field)
      .note(fmt::format("{} is limited by {}", limit.target, limited_by(limit.cause)))
      .help(fmt::format("set `{}: {}`{}, or make room for more",
                        (autoscaler != nullptr ? autoscaler->max_field : limit.field).last_key(),
                        limit.ceiling, where));
}

}  // namespace

extern const Rule kAutoscalingUnreachable{
    .id = "autoscaling-unreachable",
    .level = Level::Warning,
    .summary = "An autoscaler's maximum is above what can ever run.",
    .why = "Under load the extra pods stay Pending, just when they are needed.",
    .fix = "Lower `maxReplicas`, or lift the limit that the finding names.",
    .limits = "It ignores the room that other workloads use, so the real ceiling may be lower.",
    .check_object = check_autoscaling_unreachable,
};

}  // namespace schedlint::rules
