#include "predict/admission/device_claims.h"
#include "rules/devices.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

/// The first request for which no choice matches any device, with why its first choice does not.
std::optional<std::pair<const DeviceChoice*, DeviceMiss>> first_miss(const ClusterOverlay& overlay,
                                                                     const DeviceClaimSpec& spec,
                                                                     const NodeSet& nodes) {
  for (const DeviceRequest& request : spec.requests) {
    const auto miss_of = [&](const DeviceChoice& choice) {
      return why_no_device(overlay, choice, nodes);
    };
    if (std::ranges::all_of(request.choices,
                            [&](auto& choice) { return miss_of(choice).has_value(); }))
      return std::pair(&request.choices.front(), miss_of(request.choices.front()).value());
  }
  return std::nullopt;
}

void report_no_match(const Subject& subject, const Failure& failure, Report& report) {
  const ClusterOverlay& overlay = *failure.cluster;
  const schedule::PodClaims claims(overlay, *failure.pod);
  for (const schedule::WantedClaim& claim : claims.all()) {
    const auto found = first_miss(overlay, *claim.spec, failure.obstacle.nodes);
    if (!found) continue;
    const auto& [choice, miss] = *found;
    Diagnostic finding =
        report.fail(subject, fmt::format("no device matches request {} of {}", quote(choice->name),
                                         claim.source->title()));
    finding.at(claim_path(subject, *failure.pod, claim)).note(miss.why);
    for (const std::string& note : miss.notes) finding.note(note);
    finding.help(miss.selector
                     ? "correct the selector, or select nodes that have such a device"
                     : "install the device's driver, or select and tolerate nodes that have it");
    return;
  }
  for (const schedule::WantedClaim& claim : claims.all()) {
    const std::string why = why_no_node_has_enough(overlay, *claim.spec, failure.obstacle.nodes);
    if (why.empty()) continue;
    report.fail(subject, why)
        .at(claim_path(subject, *failure.pod, claim))
        .help(
            fmt::format("ask for less in {}, or add nodes that have more", claim.source->title()));
    return;
  }
  report.fail(subject, "no usable node can meet all its requests for devices at once")
      .at(device_claims_path(subject, *failure.pod))
      .note("each request matches some device, but their number, capacity or partitions fall short")
      .help("ask for less, or add nodes that have more");
}

void check_no_matching_device(const Subject& subject, Report& report) {
  using Why = cause::DevicesUnavailable::Why;
  if (const Failure* failure = failing_for_devices(subject, Why::NoMatch))
    report_no_match(subject, *failure, report);
  if (const Failure* failure = failing_for_devices(subject, Why::Error)) {
    const bool lacks_key =
        has_text(failure->obstacle.as<cause::DevicesUnavailable>().error, "no such key");
    report.fail(subject, "allocating its devices ends in an error")
        .at(device_claims_path(subject, *failure->pod))
        .note("an error on one device stops the pod on every node, even where another would match")
        .help(lacks_key ? "test that the attribute exists first, as in "
                          "`has(device.attributes['DOMAIN'].NAME) && ...`"
                        : "correct the claim's request");
  }
}

void check_device_selectors(const ObjectSubject& subject, Report& report) {
  const DeviceClaimSpec* spec = predict::device_claim_spec(*subject.manifest.object);
  const ClusterOverlay& overlay = subject.state().start();
  const auto found =
      spec != nullptr ? first_miss(overlay, *spec, overlay.nodes().all()) : std::nullopt;
  // If its class has no devices, the driver may be yet to come.
  if (!found || !found->second.selector) return;
  const auto& [choice, miss] = *found;
  const FieldPath path = choice_path(subject.manifest.meta().kind, *spec, *choice) / "selectors" /
                         *miss.selector / "cel" / "expression";
  Diagnostic finding = report.warn("matches no device of the cluster: " + miss.why);
  finding.at(path).help("correct the selector");
  for (const std::string& note : miss.notes) finding.note(note);
  if (miss.corrected)
    finding.remedy({fmt::format("write `{}`", printable(*miss.corrected)),
                    {Change::set_text(path, *miss.corrected)}});
}

}  // namespace

extern const Rule kNoMatchingDevice{
    .id = "no-matching-device",
    .level = Level::Proved,
    .traits = {.foresees_failure = true},
    .summary = "No node has the devices that a resource claim asks for.",
    .why =
        "The pod stays Pending, and the scheduler says only `cannot allocate all claims`. A "
        "selector that reads an attribute which one device lacks is an error, and stops the pod on "
        "every node.",
    .fix =
        "Correct the selector or the count. The finding names the clause that fails, and what the "
        "devices have.",
    .limits =
        "It is an error only if the snapshot has the DeviceClasses and ResourceSlices, and no node "
        "pool or DaemonSet in the files may add devices. Device taints only give warnings.",
    .check = check_no_matching_device,
    .check_object = check_device_selectors,
};

}  // namespace schedlint::rules
