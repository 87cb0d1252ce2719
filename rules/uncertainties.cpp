#include "rules/uncertainties.h"

#include "model/text.h"

namespace schedlint::rules {

std::string describe_uncertainty(const facts::Uncertainty& why) {
  if (why.ruled_out_by)
    return fmt::format("`doNotAssume` withdraws {}", quote(info(*why.ruled_out_by).id));
  using enum facts::Uncertainty::Sort;
  switch (why.sort) {
    case NotInSnapshot:
      return fmt::format("the snapshot does not show {}, which may cure it", why.subject);
    case UnknownAutoscaler:
      return fmt::format(
          "{}, so a new node may cure it; add NodePools to the snapshot, or declare `nodePools` in "
          ".schedlint.yaml",
          why.subject);
    case DepartedNodes:
      return "nodes that left lately may return";
    case LocalVolumes:
      return "a node that a pool adds may bring local volumes";
    case NewNodeDevices:
      return "a node that a pool adds may bring devices";
    case NewDaemonSet:
      return "a DaemonSet in these files may bring what is missing";
    case CustomResource:
      return fmt::format("a custom resource in these files ({}) may bring what is missing",
                         why.subject);
    case UnreadDocument:
      return "a document that could not be read or rendered may hold what is missing";
    case RestOfDeploy:
      return "the rest of the same deploy may be about to cure it";
    case LaggingTemplate:
      return "its template may have just changed";
    case SameApply:
      return fmt::format("these files also change {}, and its pods may meet either form",
                         why.subject);
    case LimitRangeOrder:
      return "any of the namespace's LimitRanges may be the one to give its defaults";
    case AdmissionPlugins:
      return fmt::format(
          "{}, and an admission plugin may cure it; set `platform` or `admissionPlugins` in "
          ".schedlint.yaml",
          why.subject.empty() ? "its namespace has a scheduling annotation"
                              : "the nodes look like those of " + why.subject);
    case Serverless:
      return "the cluster makes a node for each pod of some namespaces; if this is one, list it "
             "under `serverlessNamespaces`";
    case LiveFields:
      return fmt::format(
          "the live object sets {}, and the snapshot does not show whether this apply keeps that",
          why.subject);
    case DroppedKeys:
      return "if the API server drops the keys that the template gains, nothing rolls";
    case OwnPod:
      return fmt::format("its pod {} got past this, and new pods may do so in the same way",
                         quote(why.subject));
    case Autoscaled:
      return fmt::format("HorizontalPodAutoscaler {} may lower the count", quote(why.subject));
    case AutoscalerToCome:
      return "a HorizontalPodAutoscaler of the same deploy may lower the count";
    case Operator:
      return fmt::format("it turns on what the controller of a {} does, which is not modelled",
                         why.subject);
    case Described:
      return why.subject;
    case Replaced:
      return "the live object is often deleted before the next is applied";
    case ApplyMethod:
      return fmt::format("{}; set `applyMethod` in .schedlint.yaml", why.subject);
    case HelmCapabilities:
      return "`helm template` tells a chart of retired API versions, and an install does not";
    case SkippedHook:
      return fmt::format("with {}, this deploy may not apply it", quote(why.subject));
    case DeployOrder:
      return "a tool that ignores hooks and waves applies both at once";
    case Pruned:
      return fmt::format(
          "{} is of the same release and not in these files, so the deploy may delete it",
          why.subject);
    case AutoscalerMinimum:
      return fmt::format(
          "the deploy may be done before HorizontalPodAutoscaler {} raises the count",
          quote(why.subject));
    case Order:
      break;
  }
  return "it may run if things happen in another order, or once an obstacle goes";
}

}  // namespace schedlint::rules
