#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::optional<Finding> check_unpassed_value(const UnpassedValues& unpassed) {
  const std::vector<std::string> names = quote_each(unpassed.values);
  if (!unpassed.failure.empty())
    return Finding{.ground = Advice{Severity::Warning},
                   .predicate = fmt::format("{} is not valid YAML once a user sets {}",
                                            quote(unpassed.file), join(names, " and ")),
                   .object = {{}, {}, unpassed.file},
                   .file = unpassed.file,
                   .marks = {{{}, Part::Key, "look at the indentation here", unpassed.span}},
                   .notes = {unpassed.failure}};
  return Finding{
      .ground = Advice{Severity::Warning},
      .predicate = "does not get the chart's " + join(names, " or "),
      .object = unpassed.workload,
      .file = unpassed.file,
      .marks = {{{"spec"}, Part::Key, "these pods stay as they are", unpassed.span}},
      .notes = {"the chart's values.yaml offers that, so its users will expect it to place these "
                "pods"},
      .help = "add it to this pod's spec, as in:",
      .snippet = {fmt::format("{{{{- with .Values.{} }}}}", unpassed.values.front()),
                  fmt::format("{}: {{{{ toJson . }}}}", split(unpassed.values.front(), ".").back()),
                  "{{- end }}"}};
}

}  // namespace

extern const Rule kUnpassedValue{
    .id = "unpassed-value",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "A chart offers a value that places pods, and does not pass it to one of them.",
    .why =
        "On a cluster whose nodes are all tainted, a migration Job that lacks the chart's "
        "`tolerations` stays Pending, and the install hangs. The chart's users cannot mend that.",
    .fix = "Pass the value on in the workload's template.",
    .limits =
        "It is only for a chart of the repository that is judged by itself, with no `--values`. "
        "Each pod must get `nodeSelector` and `tolerations`. Some pod must get `affinity`, "
        "`priorityClassName` and `topologySpreadConstraints`. It leaves out subcharts, DaemonSets, "
        "and a template that has the field. It also reports a template that such a value breaks.",
    .check_chart = check_unpassed_value,
};

}  // namespace schedlint::rules
