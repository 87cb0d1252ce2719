#include "engine/question.h"

#include "engine/changes/what_if.h"
#include "engine/live/audit.h"

namespace schedlint::engine {
namespace {

struct Answerer {
  const Cluster& cluster;
  const NodeChange& change;
  const ClusterSettings& settings;
  const Options& options;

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
    if (!scope.survive.empty())
      assessment.merge(survive(cluster, scope.ns, settings, scope.survive, change.states, options));
    return assessment;
  }

  Assessment operator()(const Question::LiveObjects& live) const {
    if (!change.empty()) {
      const auto [changed, its_settings] = after_change(cluster, settings, change);
      return Answerer{changed, {}, its_settings, options}(live);
    }
    Assessment all{.node_count = static_cast<size_t>(cluster.nodes().all().count())};
    for (const Meta* object : live.objects) {
      if (object->kind == Kind::Pod && cluster.find_pod(object->ns, object->name) == nullptr) {
        all.not_checked.emplace_back(object->title() +
                                     ": it is lost in this what-if, and nothing makes it again");
        continue;
      }
      all.room.clear();  // Each object is judged on the same nodes.
      all.merge(assess_one(cluster, *object, settings, options));
    }
    return all;
  }
};

}  // namespace

Assessment answer(const Cluster& cluster, const Question& question, const ClusterSettings& settings,
                  const Options& options) {
  Assessment assessment =
      std::visit(Answerer{cluster, question.what_if, settings, options}, question.about);
  name_custom_owners(cluster, assessment.findings);
  return assessment;
}

}  // namespace schedlint::engine
