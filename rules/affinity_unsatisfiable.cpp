#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void explain_absence(const Subject& subject, const Pod& pod, const PodTerm& term,
                     const FieldPath& path, Diagnostic finding) {
  finding.help("deploy the target first or in the same apply, or make the affinity preferred");
  if (!term.selector) {
    finding.note("a term without `labelSelector` matches no pod");
    return;
  }
  std::vector<std::string> namespaces;
  for (const PodGroup* group : subject.end.groups_selected_by(*term.selector, {})) {
    namespaces.push_back(group->sample().meta.ns.str());
  }
  sort_unique(namespaces);
  if (namespaces.empty()) return;
  if (contains(namespaces, pod.meta.ns.view()) && pod.spec->terms.affinity.size() > 1) {
    finding.note("one pod must match all the required terms, and none does");
  } else if (!contains(namespaces, pod.meta.ns.view())) {
    finding.note(fmt::format("such pods run in another namespace: {}", sample(namespaces)))
        .help("name their namespace in the term:",
              {fmt::format("namespaces: [\"{}\"]", namespaces.front())});
    for (const std::string& ns : namespaces) {
      finding.remedy({fmt::format("look for the target in namespace {}", quote(ns)),
                      {term.namespaces.empty()
                           ? Change::set(path / "namespaces", fmt::format("[{}]", json_string(ns)))
                           : Change::set_text(path / "namespaces" / term.namespaces.size(), ns)},
                      Intent::Changed,
                      ns != namespaces.front()});
    }
  }
}

void check_affinity_unsatisfiable(const Subject& subject, const Failure& failure, Report& report) {
  const auto& why = failure.obstacle.as<cause::NoAffinityTarget>();
  const Pod& pod = *failure.pod;
  const PodTerm& term = pod.spec->terms.affinity.at(why.term);
  const FieldPath path = affinity_path(why.term);
  const std::string wanted = quote(term.selector.value_or(Selector()).str());
  const bool follows_itself =
      term.selector && term.selector->matches(pod.meta.labels) && !subject.outcome.placed.empty();

  if (follows_itself) {
    report.fail(subject, fmt::format("its pods must all share one {}", quote(term.topology_key)))
        .at(path / "topologyKey", "every pod follows the first")
        .help("use a wider `topologyKey`, or make the affinity preferred");
  } else if (why.too_few) {
    report.fail(subject, fmt::format("each replica needs a different pod matching {}", wanted))
        .at(path / "labelSelector",
            fmt::format("matches at most {}", count_of(failure.obstacle.ceiling, "pod")))
        .help("run as many targets as replicas, or make the affinity preferred");
  } else if (why.targets.empty()) {
    explain_absence(
        subject, pod, term, path,
        report
            .fail(subject,
                  fmt::format("its affinity needs a pod matching {}, and no usable node has one",
                              wanted))
            .at(path / "labelSelector", "has no target"));
  } else {
    NodeSet hosts;
    for (const Placement target : why.targets) hosts.insert(target.node);
    report
        .fail(subject,
              fmt::format("no usable node shares a {} with its target", quote(term.topology_key)))
        .at(path / "topologyKey")
        .note(fmt::format("its targets are {}, on {}", pod_names(why.targets),
                          node_names(subject, hosts)))
        .help(
            "let it use the targets' nodes, use a wider `topologyKey`, or make the affinity "
            "preferred");
  }
  report.failure().remedy(make_preferred(subject, path));
}

}  // namespace

extern const Rule kAffinityUnsatisfiable{
    .id = "affinity-unsatisfiable",
    .level = Level::Proved,
    .summary =
        "No pod matches a required pod affinity, or no usable node is close enough to one that "
        "does.",
    .why =
        "The pod stays Pending. A term looks only in the pod's own namespace unless it says "
        "otherwise, and with several terms one pod must match them all.",
    .fix =
        "Deploy the pods that it needs first or in the same apply, name their namespace, or make "
        "the affinity preferred.",
    .limits =
        "Pods from the same files can satisfy the affinity. It is only a warning if the files hold "
        "a custom resource that may create pods.",
    .check = on_failure<cause::NoAffinityTarget, check_affinity_unsatisfiable>,
};

}  // namespace schedlint::rules
