#include "rules/rule.h"

namespace schedlint::rules {
namespace {

Finding about_inline_waiver(const IdleWaiver& waiver) {
  const Manifest& manifest = *waiver.manifest;
  const bool is_forbidden = waiver.why == IdleWaiver::Why::Forbidden;
  return {.predicate = fmt::format("waives {}, {}", quote(waiver.rule),
                                   is_forbidden ? "which the policy does not allow here"
                                                : "but has no such finding there"),
          .marks = {{.field = {"metadata", "annotations", kWaiverAnnotation}, .span = waiver.span}},
          .help = is_forbidden ? "remove the waiver" : "remove the waiver, or correct its rule id",
          .rendering = manifest.source ? manifest.source->rendering() : Rendering()};
}

Finding about_listed_waiver(const IdleWaiver& waiver) {
  // Only a note: such a waiver may be meant for the webhook or an audit.
  const bool is_stray = waiver.why == IdleWaiver::Why::NoObject;
  return {
      .ground = is_stray ? Ground(Suspicion{.is_minor = true}) : Advice(),
      .predicate =
          fmt::format("the waiver of {} for {} {}", quote(waiver.rule), quote(waiver.object.str()),
                      is_stray ? "names no object in any target" : "matches no finding"),
      .marks = {{.field = {"waivers"}, .span = waiver.span}},
      .help = is_stray ? "write `Kind/namespace/name`, or remove the waiver" : "remove the waiver"};
}

std::optional<Finding> check_unused_waiver(const IdleWaiver& waiver) {
  Finding finding =
      waiver.manifest != nullptr ? about_inline_waiver(waiver) : about_listed_waiver(waiver);
  finding.object = waiver.object;
  finding.file = waiver.file;
  finding.waiver = waiver.name;
  return finding;
}

}  // namespace

extern const Rule kUnusedWaiver{
    .id = "unused-waiver",
    .level = Level::Warning,
    .traits = {.needs_files = true},
    .summary = "A waiver matches no finding, or is of a sort that the policy does not allow.",
    .why = "A waiver that has outlived its finding hides the next one.",
    .fix = "Remove it, or correct its rule id.",
    .limits = "It checks only the waivers of objects that were judged against a cluster.",
    .check_waiver = check_unused_waiver,
};

}  // namespace schedlint::rules
