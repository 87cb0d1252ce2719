#include "model/well_known.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_may_land_on_windows(const Subject& subject, Report& report) {
  static const Symbol kWindows("windows");
  const NodeSet& windows = subject.nodes().topology(known::kOs).nodes_with(kWindows);
  const PodSpec& spec = *subject.pod().spec;
  if (windows.empty() || !subject.is_placeable() || subject.failure || spec.os == kWindows ||
      !subject.pod().node_name.empty())
    return;
  const NodeSet usable = subject.admitting_nodes();
  const auto names_windows = [](const NodeTerm& term) {
    return Selector{term.expressions}.mentions(known::kOs);
  };
  const auto runs_there = [&](const predict::OwnPod& own) {
    return own.node && own.pod->ready && windows.contains(*own.node);
  };
  // One that can use nothing else, names the label, or is ready there is meant for Windows.
  if (!usable.meets(windows) || (usable - windows).empty() ||
      (spec.node_terms && std::ranges::any_of(*spec.node_terms, names_windows)) ||
      std::ranges::any_of(subject.applied().pods, runs_there))
    return;
  report.warn("can land on both Linux and Windows nodes")
      .at_key(customary::kPodSpec / "nodeSelector", "no `kubernetes.io/os` here")
      .note("these run Windows: " + node_names(subject, usable & windows))
      .help("select the system that its images are for:",
            {"nodeSelector:", "  kubernetes.io/os: linux"});
}

}  // namespace

extern const Rule kMayLandOnWindows{
    .id = "may-land-on-windows",
    .level = Level::Warning,
    .summary = "A pod with no selector for its operating system can get a Windows node.",
    .why =
        "The scheduler does not look at images or at `spec.os`. A Linux pod that it binds to a "
        "Windows node never starts.",
    .fix = "Select `kubernetes.io/os`, or taint the Windows nodes.",
    .limits = "It reports nothing for a workload that has a ready pod on a Windows node.",
    .check = check_may_land_on_windows,
};

}  // namespace schedlint::rules
