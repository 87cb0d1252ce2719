#include "engine/question.h"

#include "engine/changes/what_if.h"
#include "engine/live/audit.h"
#include "engine/live/live_deploy.h"
#include "engine/live/present_state.h"
#include "predict/apply/owners.h"

namespace schedlint::engine {
namespace {

struct Answerer {
  const Cluster& cluster;
  const NodeChange& change;
  const ClusterSettings& settings;
  const Options& options;
  bool is_made_up = false;  ///< The cluster is what a what-if has left.

  Assessment operator()(const Question::Files& files) const {
    return change.empty() ? assess(cluster, files.deploy, settings, options)
                          : what_if(cluster, {}, &files.deploy, settings, change, options);
  }

  Assessment operator()(const Question::Strandings& changed) const {
    return check_changes(cluster, changed.deploy, settings, options);
  }

  Assessment operator()(const Question::Audit& scope) const {
    if (scope.survive.empty() && !change.empty())
      return what_if(cluster, scope.ns, nullptr, settings, change, options);
    Assessment assessment = audit(cluster, scope.ns, settings, options);
    add_health_of_audit(cluster, scope.ns, options, assessment);
    if (!scope.survive.empty())
      assessment.merge(survive(cluster, scope.ns, settings, scope.survive, change.states, options));
    return assessment;
  }

  Assessment operator()(const Question::LiveObjects& live) const {
    if (!change.empty()) {
      const auto [changed, its_settings] = after_change(cluster, settings, change);
      return Answerer{changed, {}, its_settings, options, true}(live);
    }
    Assessment all{.node_count = static_cast<size_t>(cluster.nodes().all().count())};
    for (const Meta* object : live.objects) {
      if (object->kind == Kind::Pod && cluster.find_pod(object->ns, object->name) == nullptr) {
        all.not_checked.emplace_back(object->title() +
                                     ": it is lost in this what-if, and nothing makes it again");
        continue;
      }
      if (object->kind == Kind::Node && !cluster.nodes().find(Symbol(object->name))) {
        all.not_checked.emplace_back(object->title() + ": it goes in this what-if");
        continue;
      }
      all.room.clear();  // Each object is judged on the same nodes.
      all.merge((object->kind == Kind::Node ? assess_node : assess_one)(cluster, *object, settings,
                                                                        options));
    }
    if (!is_made_up) add_health_of_workloads(cluster, options, all);
    return all;
  }
};

}  // namespace

std::vector<const Meta*> objects_selected_by(const Cluster& cluster, const Selector& selector,
                                             const Symbol& ns) {
  std::map<ObjectId, const Meta*> found;
  for (const Manifest& live : live_deploy(cluster, ns, false).manifests) {
    const Meta& meta = live.meta();
    if (meta.kind != Kind::Pod &&
        (selector.matches(meta.labels) || selector.matches(live.pod_sets().front().pod.labels)))
      found[meta.id()] = &meta;
  }
  for (const Symbol& one : ns.empty() ? cluster.pod_namespaces() : std::vector{ns}) {
    for (const Pod* pod : cluster.pods_selected_by(selector, one)) {
      const Workload* controller = predict::controller_of(cluster, *pod);
      const Meta& meta = controller != nullptr ? controller->meta : pod->meta;
      found[meta.id()] = &meta;
    }
  }
  return transformed(found, [](const auto& entry) { return entry.second; });
}

Assessment answer(const Cluster& cluster, const Question& question, const ClusterSettings& settings,
                  const Options& options) {
  Assessment assessment =
      std::visit(Answerer{cluster, question.what_if, settings, options}, question.about);
  name_custom_owners(cluster, assessment.findings);
  return assessment;
}

}  // namespace schedlint::engine
