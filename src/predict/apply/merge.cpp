#include "predict/apply/merge.h"

#include <type_traits>
#include "model/pod_fields.h"

namespace schedlint::predict {
namespace {

constexpr Digest kSpec = Digest() / "spec";

/// A field's path, which knows whether the apply deletes it together with a parent.
class Place {
 public:
  Place(const Workload& written, const LiveForm& live) : written_(&written), live_(&live) {}

  // kubectl deletes a field that it set, and that is now left out, with all that is below it. A
  // server-side apply takes away only its own.
  Place operator/(std::string_view key) const {
    Place below = *this;
    below.path_ = path_ / key;
    if (live_->is_server_side) return below;
    below.is_cleared_ |=
        written_->written.has_null_at(below.path_) || (below.was_applied() && !below.is_written());
    return below;
  }
  bool is_written() const { return written_->written.has(path_); }
  bool was_applied() const { return live_->was_applied(path_); }
  bool is_cleared() const { return is_cleared_; }

 private:
  const Workload* written_;
  const LiveForm* live_;
  Digest path_;
  bool is_cleared_ = false;
};

std::string merge_key(const Port& port) { return std::to_string(port.container_port); }
std::string_view merge_key(const Spread& spread) { return spread.topology_key.view(); }
std::string_view merge_key(const PodResourceClaim& claim) { return claim.name.view(); }
std::string_view merge_key(const PodVolume& volume) { return volume.name.view(); }

class Merger {
 public:
  Merger(const LiveForm& live, const MergeChoice& choice, Merged& merged)
      : live_(live), live_set_(live.object->pod_set()), choice_(choice), merged_(merged) {}

  void merge_controller(Place spec, PodSet& into) {
    field(spec, into.traits().runs_to_completion ? "parallelism" : "replicas", into.replicas,
          live_set_.replicas);
    field(spec, into.traits().runs_to_completion ? "suspend" : "paused", into.paused,
          live_set_.paused);
    field(spec, "selector", into.selector, live_set_.selector);
    if (!live_.is_server_side) selector_labels(spec / "selector", into.selector);
    field(spec, "serviceName", into.service_name, live_set_.service_name);
    field(spec, "volumeClaimTemplates", into.claim_templates, live_set_.claim_templates);
    if (const Place policy = spec / "podManagementPolicy";
        !policy.is_written() && !policy.was_applied())
      into.parallel = live_set_.parallel;
    const Place strategy = spec / into.traits().strategy_key;
    const Place rolling = strategy / "rollingUpdate";
    Strategy& ours = into.strategy;
    if (!rolling.is_written()) field(strategy, "type", ours.type, live_set_.strategy.type);
    field(rolling, "maxSurge", ours.max_surge, live_set_.strategy.max_surge);
    field(rolling, "maxUnavailable", ours.max_unavailable, live_set_.strategy.max_unavailable);
    field(rolling, "partition", ours.partition, live_set_.strategy.partition);
  }

  void merge_cron_job(Place spec, PodSet& into) {
    const Place job = spec / "jobTemplate" / "spec";
    if (!(job / "suspend").is_written()) field(spec, "suspend", into.paused, live_set_.paused);
    field(job, "parallelism", into.replicas, live_set_.replicas);
  }

  void merge_template(Place root, PodTemplate& into) {
    in_template_ = true;
    entries(root / "metadata", "labels", into.labels, live_set_.pod.labels);
    const Place spec = root / "spec";
    for_each_pod_field([&](const auto& row) {
      auto& ours = row.in(into);
      const auto& live = row.in(live_set_.pod);
      if (row.affinity_type.empty()) {
        if (row.is_merged) field(spec, row.key, ours, live);
      } else if (ours != live &&
                 keeps(spec / row.key / row.affinity_type, row.affinity_list, row.affinity_type)) {
        ours = live;
      }
    });
  }

 private:
  /// Asked only of a field whose live value differs from the manifest's.
  bool keeps(Place parent, std::string_view key, std::string_view name) {
    const Place place = parent / key;
    if (place.is_written()) return false;
    const bool is_dropped = place.is_cleared() || place.was_applied();
    const bool is_open = !is_dropped && live_.record == nullptr;
    if (is_open) append_unique(merged_.open_fields, OpenField{std::string(name), in_template_});
    const bool kept = !is_dropped && !(is_open && contains(choice_.dropped, name));
    merged_.surely_changed |= in_template_ && is_dropped;
    merged_.template_changed |= in_template_ && !kept;
    return kept;
  }

  /// A value is replaced whole, unless an overload below merges its type entry by entry.
  template <typename T>
  void field(Place parent, std::string_view key, T& ours, const T& live) {
    if (ours != live && keeps(parent, key, key)) ours = live;
  }

  template <typename T>
  void field(Place parent, std::string_view key, SymbolMap<T>& ours, const SymbolMap<T>& live) {
    // To a server-side apply the selector is one value, with one owner.
    if (!live_.is_server_side || key != "nodeSelector") {
      entries(parent, key, ours, live);
    } else if (ours != live && keeps(parent, key, key)) {
      ours = live;
    }
  }

  void field(Place parent, std::string_view key, ResourceNeeds& ours, const ResourceNeeds& live) {
    entries(parent / key, "requests", ours.requests, live.requests);
    entries(parent / key, "limits", ours.limits, live.limits);
  }

  template <typename T>
    requires requires(T entry) { merge_key(entry); }
  void field(Place parent, std::string_view key, std::vector<T>& ours, const std::vector<T>& live) {
    for (const T& old : live) {
      if (!keeps(parent / key, merge_key(old), key)) continue;
      ours.push_back(old);
      if constexpr (std::is_same_v<T, PodVolume>) ours.back().position = -1;
    }
  }

  void field(Place parent, std::string_view key, std::vector<Container>& ours,
             const std::vector<Container>& live) {
    for (const Container& old : live) {
      if (const auto same = std::ranges::find(ours, old.name, &Container::name);
          same != ours.end()) {
        field(parent / key / old.name.view(), "resources", same->resources, old.resources);
        field(parent / key / old.name.view(), "ports", same->ports, old.ports);
      } else if (keeps(parent / key, old.name.view(), "containers")) {
        ours.push_back(old);
      }
    }
  }

  template <typename T>
  void entries(Place parent, std::string_view name, SymbolMap<T>& ours, const SymbolMap<T>& live) {
    for (const auto& [key, value] : live) {
      if (!ours.contains(key) && keeps(parent / name, key.view(), name)) ours[key] = value;
    }
  }

  void selector_labels(Place at, Selector& ours) {
    if (!(at / "matchLabels").is_written() || (at / "matchExpressions").was_applied()) return;
    for (const Requirement& old : live_set_.selector.requirements) {
      if (old.op == Operator::In && old.values.size() == 1 && !contains(ours.requirements, old) &&
          keeps(at / "matchLabels", old.key.view(), "matchLabels"))
        ours.requirements.push_back(old);
    }
  }

  const LiveForm& live_;
  const PodSet& live_set_;
  const MergeChoice& choice_;
  Merged& merged_;
  bool in_template_ = false;
};

/// The server puts `serviceAccountName` in the place of its old name.
bool is_overruled(const Workload& written, const FieldDigest& digest) {
  constexpr Digest kPodSpec = kSpec / "template" / "spec";
  return digest.path == kPodSpec / "serviceAccount" &&
         written.pod_set().template_digests.find(kPodSpec / "serviceAccountName");
}

/// Whether `other` already says everything that the manifest's template says. The server drops keys
/// that it does not know: `additions_vanish` takes all that `other` lacks for such.
bool says_it_all(const Workload& written, const LiveForm& live, const FieldDigests& other,
                 bool additions_vanish = false) {
  return std::ranges::all_of(
      written.pod_set().template_digests.sorted_by_path(), [&](const FieldDigest& digest) {
        if (const auto theirs = other.find(digest.path)) {
          return theirs->value == digest.value || (digest.value == 0 && theirs->implied) ||
                 is_overruled(written, digest);
        }
        // What was applied before and is not live, the server drops.
        return digest.implied || additions_vanish ||
               (live.was_applied(digest.path) &&
                !live.object->pod_set().template_digests.find(digest.path));
      });
}

/// Whether every other thing that `other` says would survive the apply.
bool says_no_more(const Workload& written, const LiveForm& live, const FieldDigests& other) {
  return std::ranges::all_of(other.sorted_by_path(), [&](const FieldDigest& digest) {
    if (digest.implied || written.pod_set().template_digests.find(digest.path)) return true;
    const auto kept = live.object->pod_set().template_digests.find(digest.path);
    return kept && *kept == digest && !written.written.has(digest.path) &&
           !live.was_applied(digest.path);
  });
}

bool adds_nothing_known(const PodTemplate& ours, const PodTemplate& live) {
  return ours.labels == live.labels && ours.spec == live.spec && ours.node_name == live.node_name &&
         ours.volumes.size() == live.volumes.size();
}

}  // namespace

bool yields_template(const Workload& written, const LiveForm& live, const FieldDigests& revision) {
  return says_it_all(written, live, revision) && says_no_more(written, live, revision);
}

std::vector<std::string> Merged::open_field_names(bool in_template) const {
  std::vector<std::string> names;
  for (const OpenField& field : open_fields) {
    if (field.in_template == in_template) names.push_back(field.name);
  }
  return names;
}

Merged merge(const Workload& written, const LiveForm& live, const MergeChoice& choice) {
  Merged merged{.set = written.pod_set()};
  Merger merger(live, choice, merged);
  const Place spec = Place(written, live) / "spec";
  const bool is_cron = merged.set.traits().starts_later;
  if (is_cron) {
    merger.merge_cron_job(spec, merged.set);
  } else {
    merger.merge_controller(spec, merged.set);
  }
  PodTemplate& pod = merged.set.pod;
  merger.merge_template((is_cron ? spec / "jobTemplate" / "spec" : spec) / "template", pod);
  if (!merged.surely_changed &&
      !yields_template(written, live, live.object->pod_set().template_digests)) {
    merged.may_be_unchanged =
        live.record == nullptr && adds_nothing_known(pod, live.object->pod_set().pod) &&
        says_it_all(written, live, live.object->pod_set().template_digests, true) &&
        says_no_more(written, live, live.object->pod_set().template_digests);
    merged.surely_changed = !merged.may_be_unchanged;
    merged.template_changed = true;
  }
  // The digests show neither a null that is stored nor a key that goes with the whole selector.
  if (!merged.template_changed &&
      pod.spec.node_selector != live.object->pod_set().pod.spec.node_selector)
    merged.template_changed = merged.may_be_unchanged = true;
  merged.keeps_other_fields = std::ranges::any_of(
      live.object->pod_set().template_digests.sorted_by_path(), [&](const FieldDigest& digest) {
        return !digest.implied && !written.pod_set().template_digests.find(digest.path) &&
               !live.was_applied(digest.path);
      });
  merged.template_changed = choice.template_changed.value_or(merged.template_changed);
  merged.replicas_reset = live.was_applied(kSpec / "replicas") &&
                          !written.written.has(kSpec / "replicas") &&
                          live.object->pod_set().replicas != 1;
  return merged;
}

}  // namespace schedlint::predict
