#include "checker/questions.h"

#include "checker/live.h"
#include "engine/changes/survive.h"
#include "engine/changes/what_if.h"
#include "engine/live/audit.h"
#include "engine/live/explain_live.h"
#include "model/collections.h"
#include "model/text.h"

namespace schedlint::checker {

/// A what-if on no node would pass in silence.
bool ClusterQuestions::selects_nodes(const std::string& option, const Selector& selector) const {
  if (!cluster.nodes().matching(selector.requirements).empty()) return true;
  if (!is_set_aside)
    results.errors.push_back(
        {.file = option,
         .message = fmt::format("selects no node of the cluster with {}", quote(selector.str())),
         .help = option == "--survive"
                     ? "give a label's whole key, such as `topology.kubernetes.io/zone`"
                     : "to name one node, use `kubernetes.io/hostname=NAME`"});
  return false;
}

bool ClusterQuestions::is_what_if_sound() const {
  const NodeChange& change = request.node_change;
  bool is_sound =
      !change.empty() && (!change.edits_nodes() || selects_nodes("--on-nodes", change.edited));
  for (const Selector& selector : change.without)
    is_sound &= selects_nodes("--without-nodes", selector);
  for (const NodeChange::Addition& addition : change.additions)
    is_sound &= selects_nodes("--add-nodes", addition.like);
  return is_sound && (!change.replaced || selects_nodes("--replace-nodes", *change.replaced));
}

bool ClusterQuestions::ask_what_if(const Symbol& ns, const Deploy* deploy) const {
  if (!is_what_if_sound()) return false;
  results.assessment = engine::what_if(cluster, ns, deploy, settings, request.node_change, options);
  if (!cluster.knows(Kind::Pod) && cluster.pod_namespaces().empty())
    results.assessment.not_checked.emplace_back("the pods on those nodes: the snapshot shows none");
  return true;
}

void ClusterQuestions::audit(const Symbol& ns) const {
  Assessment& assessment = results.assessment;
  const Symbol key(request.survive);
  if (key.empty()) {
    if (!ask_what_if(ns, nullptr)) assessment = engine::audit(cluster, ns, settings, options);
  } else if (selects_nodes("--survive", {{{key, Operator::Exists}}})) {
    assessment = engine::audit(cluster, ns, settings, options);
    assessment.merge(engine::survive(cluster, ns, settings, key, request.node_change.states, options));
  }
  if (!is_set_aside && cluster.nodes().all().empty())
    assessment.not_checked.push_back(NotChecked("where pods can run: no Node was read, and an "
                                                "object that states no `kind` is passed over")
                                         .as_gap());
  if (!ns.empty() && cluster.knows(Kind::Namespace) &&
      cluster.objects().find<Namespace>(ns.view()) == nullptr)
    assessment.not_checked.push_back(
        NotChecked(fmt::format("the namespace {}: the cluster has none of that name", quote(ns)))
            .as_gap());
}

/// With no namespace given, a name that only one object has is enough. Null after an error.
const Meta* ClusterQuestions::find_object(const ObjectRef& wanted, const Symbol& ns) const {
  std::vector<const Meta*> namesakes;
  std::vector<std::string> names;
  for (const Meta* one : engine::live_objects(cluster, wanted.kind, ns)) {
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
    error.message = fmt::format("is no file, and no {} {}", name_of(wanted.kind),
                                ns.empty() ? "of the cluster" : "in the namespace " + quote(ns));
    error.help = meant ? fmt::format("did you mean {}?", quote(*meant)) : "";
    for (const Meta* one : engine::live_objects(cluster, wanted.kind, {})) {
      if (one->name == wanted.name) error.help = "there is one in the namespace " + quote(one->ns);
    }
  } else {
    error.message = "is in several namespaces: " + sample(homes, 5);
    error.help = "choose one with `-n`";
  }
  if (!is_set_aside) results.errors.push_back(std::move(error));
  return nullptr;
}

void ClusterQuestions::assess_objects(const Symbol& ns) const {
  std::optional<std::pair<Cluster, ClusterSettings>> changed;
  if (is_what_if_sound()) changed = engine::after_change(cluster, settings, request.node_change);
  const Cluster& asked = changed ? changed->first : cluster;
  Assessment& all = results.assessment;
  all.node_count = static_cast<size_t>(asked.nodes().all().count());
  for (const ObjectRef& wanted : request.live_objects) {
    const Meta* object = find_object(wanted, wanted.ns.empty() ? ns : wanted.ns);
    if (object == nullptr) continue;
    if (object->kind == Kind::Pod && asked.find_pod(object->ns, object->name) == nullptr) {
      all.not_checked.push_back(object->title() +
                                ": it is lost in this what-if, and nothing makes it again");
      continue;
    }
    all.room.clear();  // Each object is judged on the same nodes.
    all.merge(engine::assess_one(asked, *object, changed ? changed->second : settings, options));
  }
}

}  // namespace schedlint::checker
