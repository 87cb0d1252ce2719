#include "predict/admission/precedents.h"

#include <map>
#include <ranges>
#include "model/footprint.h"
#include "model/text.h"
#include "predict/admission/admission_diff.h"
#include "predict/admission/vertical_autoscaler.h"
#include "predict/apply/owners.h"
#include "vendors/webhooks.h"

namespace schedlint::predict {
namespace {

using admission::Match;
using admission::WebhookCall;

/// The newest pod of each of a few workloads, where the snapshot shows the template that made it.
std::vector<const Pod*> sample_pods(const AppliedState& state, const Symbol& ns) {
  constexpr size_t kMostOwners = 16;
  constexpr size_t kMostPods = 500;
  std::map<Symbol, const Pod*> by_owner;
  for (const PodPtr& pod : state.cluster().pods_in(ns) | std::views::take(kMostPods)) {
    if (by_owner.size() == kMostOwners) break;
    if (pod->meta.owner.empty() || pod->spec->host_network) continue;
    const Pod*& newest = by_owner[pod->meta.owner.name];
    if (newest == nullptr || pod->meta.created > newest->meta.created) newest = pod.get();
  }
  return filtered(transformed(by_owner, [](const auto& entry) { return entry.second; }),
                  [&](const Pod* pod) { return AdmissionDiff(state, *pod).source() != nullptr; });
}

/// Those of the namespace, or if it has none, those of the first that the webhook also serves.
std::vector<const Pod*> pods_seen_by(const AppliedState& state, const Symbol& ns,
                                     const WebhookCall& call) {
  const auto seen_in = [&](const Symbol& where) {
    return filtered(sample_pods(state, where), [&](const Pod* pod) {
      return call.webhook == nullptr ||
             call.webhook->match.object_selector.matches(pod->meta.labels);
    });
  };
  std::vector<const Pod*> pods = seen_in(ns);
  if (!pods.empty() || call.webhook == nullptr) return pods;
  constexpr int kMostNamespaces = 8;
  int tried = 0;
  for (const auto* other : state.cluster().objects().list<Namespace>()) {
    if (other->meta.name.starts_with("kube-") ||
        !call.webhook->match.namespace_selector.matches(other->meta.labels))
      continue;
    pods = seen_in(Symbol(other->meta.name));
    if (!pods.empty() || ++tried == kMostNamespaces) break;
  }
  return pods;
}

/// Whether something runs in the namespace, and the snapshot lacks a kind that ties pods to their
/// templates.
bool hides_precedents(const Cluster& cluster, const Symbol& ns) {
  constexpr std::array kLinks{Kind::Pod, Kind::ReplicaSet, Kind::Deployment};
  return !std::ranges::all_of(kLinks, [&](Kind kind) { return cluster.knows(kind, ns); }) &&
         (!cluster.pods_in(ns).empty() || std::ranges::any_of(kLinks, [&](Kind kind) {
           return !cluster.objects().list(kind, ns.view(), "").empty();
         }));
}

std::string changer_of(const Pod& pod) {
  return "whatever changed the pod " + quote(pod.meta.qualified_name());
}

const vendors::KnownWebhook* injector_of(const Symbol& container) {
  const auto found = std::ranges::find_if(vendors::known_webhooks(), [&](const auto& one) {
    return one.sidecar_named(container) != nullptr;
  });
  return found != vendors::known_webhooks().end() ? &*found : nullptr;
}

class PrecedentRepeater {
 public:
  PrecedentRepeater(const AppliedState& state, const AppliedPodSet& applied, PodTemplate& pod,
                    admission::Effects& effects)
      : state_(state),
        applied_(applied),
        spec_(pod.spec),
        effects_(effects),
        sees_webhooks_(state.cluster().knows(Kind::MutatingWebhookConfiguration)) {}

  void run() {
    const Pod* own = applied_.newest_pod();
    if (own != nullptr && AdmissionDiff(state_, *own).source() == nullptr) own = nullptr;
    if (own != nullptr) repeat_own(*own);
    if (applied_.admission.least_certainty != admission::Certainty::Likely) return;
    for (const WebhookCall& call : std::vector(effects_.calls)) {
      if (call.acts < Match::Likely) continue;
      if (call.known != nullptr) {
        repeat_injector(call);
      } else if (own == nullptr) {
        repeat_common(call);
      }
    }
  }

 private:
  void note(const std::string& by, std::string what,
            admission::Certainty certainty = admission::Certainty::Likely) {
    append_unique(effects_.made, admission::Edit{by, std::move(what), certainty});
  }

  /// What may add to this field, if the snapshot shows webhooks. Empty if nothing may.
  std::string editor_of(const admission::Path& path, bool needs_webhooks = false) const {
    for (const admission::OpenEdit& edit : effects_.open) {
      const bool is_known =
          contains(effects_.calls, edit.by, &WebhookCall::title) && !edit.path.empty();
      if (!edit.by.empty() && !is_known && edit.touches(path)) return edit.by;
    }
    return sees_webhooks_ || needs_webhooks ? "" : "admission";
  }

  void add_container(Container container, bool is_init, const WebhookCall* call) {
    const ResourceNeeds asked =
        call != nullptr ? call->overrides.get(container.name) : ResourceNeeds();
    for (const auto side : {&ResourceNeeds::requests, &ResourceNeeds::limits}) {
      for (const auto& [name, amount] : asked.*side) (container.resources.*side)[name] = amount;
    }
    (is_init ? spec_.init_containers : spec_.containers).push_back(std::move(container));
  }

  /// The injector surely sees the pod, and has the same instructions as for the running one.
  bool surely_repeats(const WebhookCall& call, const Pod& own) const {
    if (call.acts != Match::Yes || call.webhook == nullptr || !call.webhook->is_required ||
        applied_.live == nullptr)
      return false;
    std::vector<std::string> keys = call.known->settings;
    for (const vendors::Sidecar& sidecar : call.known->sidecars) {
      for (const auto* annotations : {&sidecar.request_annotations, &sidecar.limit_annotations}) {
        for (const auto& [resource, key] : *annotations) keys.push_back(key);
      }
    }
    const Workload* maker = state_.cluster().objects().find_workload(own.meta.ns, own.meta.owner);
    const FieldDigests& written = applied_.workload().pod_set().template_digests;
    return maker != nullptr && std::ranges::all_of(keys, [&](const std::string& key) {
             const Digest path = Digest() / "spec" / "template" / "metadata" / "annotations" / key;
             return maker->pod_set().template_digests.find(path) == written.find(path);
           });
  }

  void repeat_own(const Pod& own) {
    const AdmissionDiff diff(state_, own);
    const std::string like = ", as it did for " + quote(own.meta.name);
    for (const auto& [container, is_init] : diff.added_containers()) {
      const vendors::KnownWebhook* injector = injector_of(container->name);
      const auto call = std::ranges::find_if(effects_.calls, [&](const WebhookCall& one) {
        return injector != nullptr && one.known == injector;
      });
      const bool is_called = call != effects_.calls.end();
      const std::string by =
          is_called ? call->title
                    : editor_of({"spec", is_init ? "initContainers" : "containers", "-"});
      const auto certainty = is_called && surely_repeats(*call, own) ? admission::Certainty::Assumed
                                                                     : admission::Certainty::Likely;
      if (by.empty() || certainty < applied_.admission.least_certainty ||
          spec_.find_container(container->name) != nullptr)
        continue;
      add_container(*container, is_init, is_called ? &*call : nullptr);
      note(by, fmt::format("injects {}{}", quote(container->name), like), certainty);
    }
    if (applied_.admission.least_certainty != admission::Certainty::Likely) return;
    if (const std::string by = editor_of({"spec", "nodeSelector"}); !by.empty())
      add_selectors(diff.added_selectors(), by, like);
    if (const std::string by = editor_of({"spec", "containers", "*", "resources"}, true);
        !by.empty())
      fill_amounts(diff.filled_amounts(), by, like);
  }

  void add_selectors(const Labels& added, const std::string& by, const std::string& like) {
    for (const auto& [key, value] : added) {
      if (spec_.node_selector.contains(key)) continue;
      spec_.node_selector[key] = value;
      note(by, fmt::format("adds the node selector `{}={}`{}", key, value, like));
    }
  }

  void fill_amounts(const ResourceNeeds& filled, const std::string& by, const std::string& like) {
    for (Container& container : spec_.containers) {
      ResourceNeeds& own = container.resources;
      const ResourceNeeds before = own;
      for (const auto& [name, amount] : filled.requests) own.requests.set_if_absent(name, amount);
      for (const auto& [name, amount] : filled.limits)
        own.limits.set_if_absent(name, std::max(amount, own.requests.get(name)));
      if (own != before) note(by, "fills in its resources" + like);
    }
  }

  void repeat_injector(const WebhookCall& call) {
    const vendors::KnownWebhook& known = *call.known;
    fill_amounts({.requests = known.default_requests}, call.title, "");
    for (const vendors::Sidecar& sidecar : known.sidecars) {
      if (!sidecar.is_usual || spec_.find_container(sidecar.container.name) != nullptr) continue;
      Container container = sidecar.container;
      // Where each pod asks for its own injection, it tends to choose its own size too.
      for (const Pod* other : known.when.empty()
                                  ? pods_seen_by(state_, applied_.workload().meta.ns, call)
                                  : std::vector<const Pod*>()) {
        if (const Container* seen = other->spec->find_container(container.name)) container = *seen;
      }
      if (container.resources == ResourceNeeds() &&
          call.overrides.get(container.name) == ResourceNeeds())
        continue;
      note(call.title, "injects " + quote(container.name));
      add_container(container, container.sidecar, &call);
    }
  }

  /// For a webhook that is not known: only what it did to every pod that it saw.
  void repeat_common(const WebhookCall& call) {
    const Symbol& ns = applied_.workload().meta.ns;
    const std::vector<const Pod*> pods = pods_seen_by(state_, ns, call);
    if (pods.empty() || pods.front()->meta.ns != ns) return;
    const AdmissionDiff first(state_, *pods.front());
    const std::string like = ", as it did for " + quote(pods.front()->meta.name);
    const auto all_have = [&](const auto& test) {
      return std::ranges::all_of(pods, [&](const Pod* one) { return test(*one->spec); });
    };
    for (const auto& [container, is_init] : first.added_containers()) {
      const Symbol& name = container->name;
      if (injector_of(name) != nullptr || spec_.find_container(name) != nullptr ||
          !all_have([&](const PodSpec& spec) { return spec.find_container(name) != nullptr; }))
        continue;
      add_container(*container, is_init, nullptr);
      note(call.title, fmt::format("injects {}{}", quote(name), like));
    }
    for (const Toleration& one : first.added_tolerations(spec_)) {
      if (contains(spec_.tolerations, one) ||
          !all_have([&](const PodSpec& spec) { return contains(spec.tolerations, one); }))
        continue;
      spec_.tolerations.push_back(one);
      note(call.title, "adds to `tolerations`" + like);
    }
    const Labels selectors = first.added_selectors();
    if (all_have([&](const PodSpec& spec) { return spec.node_selector.includes(selectors); }))
      add_selectors(selectors, call.title, like);
    fill_amounts(first.filled_amounts(), call.title, like);
  }

  const AppliedState& state_;
  const AppliedPodSet& applied_;
  PodSpec& spec_;
  admission::Effects& effects_;
  bool sees_webhooks_;
};

}  // namespace

void repeat_precedents(const AppliedState& state, const AppliedPodSet& applied, PodTemplate& pod,
                       admission::Effects& effects) {
  PrecedentRepeater(state, applied, pod, effects).run();
}

std::vector<admission::OpenEdit> rewrites_shown_by_pods(const AppliedState& state, const Symbol& ns,
                                                        const admission::Effects& effects) {
  std::vector<admission::OpenEdit> edits;
  for (const WebhookCall& call : effects.calls) {
    if (call.known != nullptr) continue;
    if (hides_precedents(state.cluster(), ns)) {
      edits.push_back({{"spec", "nodeSelector"}, false, call.title});
      edits.push_back({{"spec", "containers", "*", "resources"}, false, call.title});
    }
    for (const Pod* other : pods_seen_by(state, ns, call)) {
      const bool is_resized =
          vertical_autoscaler_of(state, workload_of(state.cluster(), *other)) != nullptr;
      for (admission::Path& path : AdmissionDiff(state, *other).rewritten_fields()) {
        if (!is_resized || path.back() != "resources")
          edits.push_back({std::move(path), false, changer_of(*other)});
      }
    }
  }
  return edits;
}

std::vector<admission::OpenEdit> edits_shown_by_neighbours(const AppliedState& state,
                                                           const Pod& pod,
                                                           const admission::Effects* effects) {
  std::vector<admission::OpenEdit> edits;
  if (effects != nullptr) edits = rewrites_shown_by_pods(state, pod.meta.ns, *effects);
  if (state.cluster().knows(Kind::MutatingWebhookConfiguration)) return edits;
  for (const Pod* other : sample_pods(state, pod.meta.ns)) {
    if (!other->spec->runtime_class.empty()) continue;
    for (const Toleration& one : AdmissionDiff(state, *other).added_tolerations(*pod.spec))
      edits.push_back(
          {{"spec", "tolerations", either(one.key.str(), "-")}, true, changer_of(*other)});
  }
  return edits;
}

bool shows_device_tolerations(const AppliedState& state, const PodSpec& spec) {
  const Cluster& cluster = state.cluster();
  const ResourceList requested = container_total(spec, &ResourceNeeds::requests);
  if (std::ranges::none_of(requested, [](auto& one) { return is_extended_resource(one.first); }))
    return false;
  for (const auto& [taint, nodes] : cluster.nodes().taints()) {
    const Symbol& device = taint.key;
    const Toleration added{device, {}, Effect::NoSchedule, true};
    if (!requested.contains(device) || !is_extended_resource(device) ||
        tolerates(spec.tolerations, taint))
      continue;
    for (const NodeId node : nodes) {
      for (const Pod* pod : cluster.loads()[node].pods) {
        if (pod->requests().get(device) == 0) continue;
        const AdmissionDiff diff(state, *pod);
        if (diff.source() != nullptr && contains(diff.added_tolerations(spec), added)) return true;
      }
    }
  }
  return false;
}

}  // namespace schedlint::predict
