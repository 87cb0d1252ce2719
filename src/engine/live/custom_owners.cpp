#include "engine/live/audit.h"

#include "model/text.h"
#include "read/operators/custom_kind.h"

namespace schedlint::engine {
namespace {

/// An object's metadata, and the labels of its pods.
struct Live {
  const Meta* meta = nullptr;
  const Labels* labels = nullptr;
};

Live find_live(const Cluster& cluster, std::string_view kind_name, const Symbol& ns,
               std::string_view name) {
  const std::optional<Kind> kind = kind_named(kind_name);
  if (kind == Kind::Pod) {
    const Pod* pod = cluster.find_pod(ns, name);
    return pod != nullptr ? Live{&pod->meta, &pod->meta.labels} : Live();
  }
  if (kind && kind != Kind::Custom && !is_workload(*kind)) return {};
  if (!kind || kind == Kind::Custom) {
    // A what-if groups pods under an owner that the snapshot does not hold.
    for (const PodPtr& pod : cluster.pods_in(ns)) {
      if (pod->meta.owner.kind == kind_name && pod->meta.owner.name == name)
        return {&pod->meta, &pod->meta.labels};
    }
    return {};
  }
  const auto* workload = cluster.objects().find<Workload>(ns, name, *kind);
  return workload != nullptr ? Live{&workload->meta, &workload->pod_set().pod.labels} : Live();
}

/// A StrimziPodSet, say, is itself made from a KafkaNodePool.
Owner resource_behind(const Owner& owner, const Labels& labels) {
  for (const OperatorProject* project : built_in_projects()) {
    for (const CustomKindPtr& kind : project->kinds) {
      if (owner.kind != kind->child_kind) continue;
      // Where kinds share a name label, another label tells which one it is.
      const auto is_named_instead = [&](const CustomKindPtr& other) {
        return other != kind && other->name_label == kind->name_label &&
               std::ranges::any_of(labels,
                                   [&](const auto& label) { return label.second == other->kind; });
      };
      if (std::ranges::any_of(project->kinds, is_named_instead)) continue;
      const Symbol name =
          kind->name_label.empty() ? owner.name : labels.get(Symbol(kind->name_label));
      if (!name.empty()) return {Symbol(kind->kind), name};
    }
  }
  return owner;
}

std::optional<Meta> custom_owner_of(const Cluster& cluster, const ObjectId& id) {
  constexpr int kLongestChain = 4;
  if (id.ns().empty()) return std::nullopt;
  const Symbol ns(id.ns());
  Live live = find_live(cluster, id.kind(), ns, id.name());
  for (int depth = 0; depth < kLongestChain && live.meta != nullptr && !live.meta->owner.empty();
       ++depth) {
    const Owner& owner = live.meta->owner;
    if (kind_named(owner.kind.view())) {
      live = find_live(cluster, owner.kind.view(), ns, owner.name.view());
      continue;
    }
    const Owner top = resource_behind(owner, *live.labels);
    return Meta{.kind = Kind::Custom, .custom_kind = top.kind, .ns = ns, .name = top.name.str()};
  }
  return std::nullopt;
}

}  // namespace

void name_custom_owners(const Cluster& cluster, std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    if (finding.manifest || !finding.owner.empty()) continue;
    const std::optional<Meta> owner = custom_owner_of(cluster, finding.object);
    if (!owner || owner->id() == finding.object) continue;
    finding.owner = owner->id();
    finding.notes.push_back(
        fmt::format("its operator would undo a change to it, so change {}", owner->title()));
  }
}

}  // namespace schedlint::engine
