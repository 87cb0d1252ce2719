#include "predict/merge.h"

#include "model/field_names.h"

namespace schedlint::predict {
namespace {

constexpr Digest kSpec = Digest() / "spec";

class Merger {
 public:
  Merger(const Workload& written, const Workload& live, Reading reading, Merged& merged)
      : written_(written), live_(live), reading_(reading), merged_(merged) {}

  void merge_controller(Workload& into) {
    field(kSpec, is_batch(into.meta.kind) ? "parallelism" : "replicas", into.replicas,
          live_.replicas);
    field(kSpec, is_batch(into.meta.kind) ? "suspend" : "paused", into.paused, live_.paused);
    field(kSpec, "selector", into.selector, live_.selector);
    if (!written_.written.has(kSpec / "podManagementPolicy") &&
        !was_applied(kSpec / "podManagementPolicy")) {
      into.parallel = live_.parallel;
    }
    const Digest strategy = kSpec / strategy_key(into.meta.kind);
    const Digest rolling = strategy / "rollingUpdate";
    Strategy& ours = into.strategy;
    if (!written_.written.has(rolling)) field(strategy, "type", ours.type, live_.strategy.type);
    field(rolling, "maxSurge", ours.max_surge, live_.strategy.max_surge);
    field(rolling, "maxUnavailable", ours.max_unavailable, live_.strategy.max_unavailable);
    field(rolling, "partition", ours.partition, live_.strategy.partition);
  }

  void merge_template(Digest root, PodTemplate& into) {
    in_template_ = true;
    const Digest at = root / "spec";
    PodSpec& spec = into.spec;
    const PodSpec& live = live_.pod.spec;
    entries(root / "metadata", "labels", into.labels, live_.pod.labels);
    entries(at, "nodeSelector", spec.node_selector, live.node_selector);
    field(at, "nodeName", into.node_name, live_.pod.node_name);
    field(at, "tolerations", spec.tolerations, live.tolerations);
    field(at, "priorityClassName", spec.priority_class, live.priority_class);
    field(at, "runtimeClassName", spec.runtime_class, live.runtime_class);
    field(at, "schedulerName", spec.scheduler, live.scheduler);
    field(at, "hostNetwork", spec.host_network, live.host_network);
    needs(at / "resources", spec.resources, live.resources);
    affinity(at / "affinity", spec, live);
    containers(at / "containers", spec.containers, live.containers);
    containers(at / "initContainers", spec.init_containers, live.init_containers);
    for (const Spread& spread : live.spreads) {
      if (keeps(at / "topologySpreadConstraints", spread.topology_key.view(),
                "topologySpreadConstraints")) {
        spec.spreads.push_back(spread);
      }
    }
    for (PodVolume volume : live_.pod.volumes) {
      volume.position = -1;
      if (keeps(at / "volumes", volume.name.view(), "volumes")) into.volumes.push_back(volume);
    }
  }

 private:
  bool was_applied(Digest path) const {
    return live_.last_applied && live_.last_applied->has(path);
  }

  /// Asked only of a field whose live value differs from the manifest's.
  bool keeps(Digest parent, std::string_view key, std::string_view name) {
    if (written_.written.has(parent / key)) return false;
    if (!live_.last_applied) append_unique(merged_.unowned, std::string(name));
    const bool kept = live_.last_applied ? !was_applied(parent / key) : reading_ == Reading::Likely;
    merged_.template_changed |= in_template_ && !kept;
    return kept;
  }

  template <typename T>
  void field(Digest parent, std::string_view key, T& ours, const T& live) {
    if (ours != live && keeps(parent, key, key)) ours = live;
  }

  template <typename T>
  void entries(Digest parent, std::string_view name, SymbolMap<T>& ours, const SymbolMap<T>& live) {
    for (const auto& [key, value] : live) {
      if (!ours.contains(key) && keeps(parent / name, key.view(), name)) ours[key] = value;
    }
  }

  void needs(Digest at, ResourceNeeds& ours, const ResourceNeeds& live) {
    entries(at, "requests", ours.requests, live.requests);
    entries(at, "limits", ours.limits, live.limits);
  }

  void affinity(Digest at, PodSpec& ours, const PodSpec& live) {
    const auto part = [&](std::string_view sort, std::string_view key, auto& value,
                          const auto& old) {
      if (value != old && keeps(at / sort, key, sort)) value = old;
    };
    part("nodeAffinity", kRequired, ours.node_terms, live.node_terms);
    part("nodeAffinity", kPreferred, ours.node_preferences, live.node_preferences);
    for (size_t list = 0; list < ours.terms.lists().size(); ++list) {
      part(list % 2 == 0 ? "podAffinity" : "podAntiAffinity", list < 2 ? kRequired : kPreferred,
           *ours.terms.lists().at(list), *live.terms.lists().at(list));
    }
  }

  void containers(Digest at, std::vector<Container>& ours, const std::vector<Container>& live) {
    for (const Container& old : live) {
      const auto same = std::ranges::find(ours, old.name, &Container::name);
      if (same == ours.end()) {
        if (keeps(at, old.name.view(), "containers")) ours.push_back(old);
        continue;
      }
      needs(at / old.name.view() / "resources", same->resources, old.resources);
      for (const Port& port : old.ports) {
        const Digest ports = at / old.name.view() / "ports";
        if (keeps(ports, std::to_string(port.container_port), "ports")) same->ports.push_back(port);
      }
    }
  }

  const Workload& written_;
  const Workload& live_;
  Reading reading_;
  Merged& merged_;
  bool in_template_ = false;
};

/// Whether `other` already says everything that the manifest's template says.
bool says_it_all(const Workload& written, const Workload& live, const Leaves& other) {
  return std::ranges::all_of(written.template_leaves.sorted_by_path, [&](const Leaf& leaf) {
    if (const Leaf* theirs = other.find(leaf.path)) {
      return theirs->value == leaf.value || (leaf.value == 0 && theirs->implied);
    }
    // What was applied before and is not live, the server drops.
    return leaf.implied || (live.last_applied && live.last_applied->has(leaf.path) &&
                            live.template_leaves.find(leaf.path) == nullptr);
  });
}

/// Whether every other thing that `other` says would survive the apply.
bool says_no_more(const Workload& written, const Workload& live, const Leaves& other) {
  return std::ranges::all_of(other.sorted_by_path, [&](const Leaf& leaf) {
    if (leaf.implied || written.template_leaves.find(leaf.path) != nullptr) return true;
    const Leaf* kept = live.template_leaves.find(leaf.path);
    return kept != nullptr && *kept == leaf && !written.written.has(leaf.path) &&
           !(live.last_applied && live.last_applied->has(leaf.path));
  });
}

}  // namespace

bool yields_template(const Workload& written, const Workload& live, const Workload& revision) {
  return says_it_all(written, live, revision.template_leaves) &&
         says_no_more(written, live, revision.template_leaves);
}

Merged merge(const Workload& written, const Workload& live, Reading reading) {
  Merged merged{.workload = written, .template_changed = !yields_template(written, live, live)};
  Merger merger(written, live, reading, merged);
  Digest root = kSpec / "template";
  if (written.meta.kind == Kind::CronJob) {
    root = kSpec / "jobTemplate" / "spec" / "template";
  } else {
    merger.merge_controller(merged.workload);
  }
  merger.merge_template(root, merged.workload.pod);
  merged.replicas_reset = live.last_applied && live.last_applied->has(kSpec / "replicas") &&
                          !written.written.has(kSpec / "replicas") && live.replicas != 1;
  return merged;
}

}  // namespace schedlint::predict
