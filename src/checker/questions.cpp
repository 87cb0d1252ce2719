#include "checker/questions.h"

#include "checker/live.h"
#include "model/collections.h"
#include "model/text.h"

namespace schedlint::checker {
namespace {

/// A what-if on no node would pass in silence.
bool selects_nodes(const Cluster& cluster, const std::string& option, const Selector& selector,
                   std::vector<InputError>& errors) {
  if (!cluster.nodes().matching(selector.requirements).empty()) return true;
  errors.push_back(
      {.file = option,
       .message = fmt::format("selects no node of the cluster with {}", quote(selector.str())),
       .help = option == "--survive"
                   ? "give a label's whole key, such as `topology.kubernetes.io/zone`"
                   : "to name one node, use `kubernetes.io/hostname=NAME`"});
  return false;
}

bool selects_nodes(const Cluster& cluster, const NodeChange& change,
                   std::vector<InputError>& errors) {
  const size_t earlier = errors.size();
  if (change.edits_nodes()) selects_nodes(cluster, "--on-nodes", change.edited, errors);
  for (const Selector& selector : change.without)
    selects_nodes(cluster, "--without-nodes", selector, errors);
  for (const NodeChange::Addition& addition : change.additions)
    selects_nodes(cluster, "--add-nodes", addition.like, errors);
  if (change.replaced) selects_nodes(cluster, "--replace-nodes", *change.replaced, errors);
  return errors.size() == earlier;
}

/// The pods, nodes or workloads of one kind, in `ns` or anywhere if that is empty.
std::vector<const Meta*> live_objects(const Cluster& cluster, Kind kind, const Symbol& ns) {
  const NodeIndex& nodes = cluster.nodes();
  if (kind == Kind::Node)
    return transformed(nodes.all().ids(), [&](NodeId node) { return &nodes[node].meta; });
  std::vector<const Meta*> found =
      transformed(cluster.objects().list<Workload>(ns, kind),
                  [&](const Workload* workload) { return &workload->meta; });
  if (kind != Kind::Pod) return found;
  for (const Symbol& one : ns.empty() ? cluster.pod_namespaces() : std::vector{ns}) {
    for (const PodPtr& pod : cluster.pods_in(one)) found.push_back(&pod->meta);
  }
  return found;
}

/// With no namespace given, a name that only one object has is enough. Null after an error.
const Meta* find_object(const Request& request, const Cluster& cluster, const ObjectRef& wanted,
                        const Symbol& ns, std::vector<InputError>& errors) {
  std::vector<const Meta*> namesakes;
  std::vector<std::string> names;
  for (const Meta* one : live_objects(cluster, wanted.kind, ns)) {
    if (one->name == wanted.name) namesakes.push_back(one);
    names.push_back(one->name);
  }
  if (namesakes.size() == 1) return namesakes.front();
  const std::string usual =
      either(request.live ? context_namespace(request.cluster) : "", "default");
  std::vector<std::string> homes;
  for (const Meta* one : namesakes) {
    if (one->ns == usual) return one;
    homes.push_back(one->ns.str());
  }
  InputError error{.file = fmt::format("{}/{}", lowercase(name_of(wanted.kind)), wanted.name)};
  if (homes.empty()) {
    const std::optional<std::string> meant = nearest(wanted.name, names);
    error.message =
        fmt::format("is no file, and no {} {}", name_of(wanted.kind),
                    ns.empty() || wanted.kind == Kind::Node ? "of the cluster"
                                                            : "in the namespace " + quote(ns));
    error.help = meant ? fmt::format("did you mean {}?", quote(*meant)) : "";
    for (const Meta* one : live_objects(cluster, wanted.kind, {})) {
      if (one->name == wanted.name) error.help = "there is one in the namespace " + quote(one->ns);
    }
  } else {
    error.message = "is in several namespaces: " + sample(homes, 5);
    error.help = "choose one with `-n`";
  }
  errors.push_back(std::move(error));
  return nullptr;
}

}  // namespace

engine::Question question_of(const Request& request, const Cluster& cluster, const Symbol& ns,
                             const Deploy& deploy, std::vector<InputError>& errors) {
  const NodeChange change =
      selects_nodes(cluster, request.node_change, errors) ? request.node_change : NodeChange();
  if (request.names_live_objects()) {
    engine::Question::LiveObjects live;
    if (request.selector)
      live.objects = engine::objects_selected_by(cluster, *request.selector, ns);
    if (request.selector && live.objects.empty())
      errors.push_back({.file = "--selector",
                        .message = fmt::format("selects no workload and no pod {} with {}",
                                               ns.empty() ? "of the cluster" : "in " + quote(ns),
                                               quote(request.selector->str()))});
    for (const ObjectRef& wanted : request.live_objects) {
      if (const Meta* object =
              find_object(request, cluster, wanted, wanted.ns.empty() ? ns : wanted.ns, errors))
        live.objects.push_back(object);
    }
    return {live, change};
  }
  if (!request.audit) return {engine::Question::Files{deploy}, change};
  const Symbol key(request.survive);
  const bool has_domains =
      !key.empty() && selects_nodes(cluster, "--survive", {{{key, Operator::Exists}}}, errors);
  return {engine::Question::Audit{ns, has_domains ? key : Symbol()}, change};
}

void note_blind_spots(const engine::Question& question, const Cluster& cluster,
                      std::vector<NotChecked>& lines) {
  if (!question.what_if.empty() && !cluster.knows(Kind::Pod) && cluster.pod_namespaces().empty())
    lines.emplace_back("the pods on those nodes: the snapshot shows none");
  const auto* audit = std::get_if<engine::Question::Audit>(&question.about);
  if (audit == nullptr) return;
  if (cluster.nodes().all().empty())
    lines.push_back(NotChecked("where pods can run: no Node was read, and an object that states "
                               "no `kind` is passed over")
                        .as_gap());
  if (!audit->ns.empty() && cluster.knows(Kind::Namespace) &&
      cluster.objects().find<Namespace>(audit->ns.view()) == nullptr)
    lines.push_back(NotChecked(fmt::format("the namespace {}: the cluster has none of that name",
                                           quote(audit->ns)))
                        .as_gap());
}

}  // namespace schedlint::checker
