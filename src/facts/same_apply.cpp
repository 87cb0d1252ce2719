#include "facts/same_apply.h"

#include "model/text.h"
#include "model/well_known.h"

namespace schedlint::facts {

SameApply::SameApply(const Facts& facts) : facts_(facts), state_(facts.state()) {
  for (const Manifest* manifest : state_.manifests()) {
    if (manifest->as<Node>() != nullptr) add_node(*manifest);
    if (manifest->as<Namespace>() != nullptr) namespaces_.push_back(manifest);
  }
}

void SameApply::add_node(const Manifest& manifest) {
  const Symbol name(manifest.meta().name);
  const std::optional<NodeId> id = state_.start().nodes().find(name);
  if (!id) return;  // The API server refuses it.
  const Node& applied = state_.start().nodes()[*id];
  const auto add = [&](const Node* form, bool only_before) {
    if (form != nullptr && form->meta.labels == applied.meta.labels &&
        form->taints == applied.taints)
      return;
    node_forms_.push_back({*id, form, &manifest, only_before});
    changed_nodes_.insert(*id);
  };
  const NodeIndex& live = state_.cluster().nodes();
  if (!live.find(name)) {
    add(nullptr, true);
    return;
  }
  add(&live[*id], true);
  Node& stripped = stripped_nodes_.emplace_back(*manifest.as<Node>());
  // The kubelet sets this one, so no apply owns it.
  if (const Symbol* hostname = applied.meta.labels.find(known::kHostname))
    stripped.meta.labels[known::kHostname] = *hostname;
  add(&stripped, false);
}

std::vector<SameApply::NodeForm> SameApply::other_node_forms(const Manifest& workload) const {
  std::vector<NodeForm> forms = node_forms_;
  std::erase_if(forms, [&](const NodeForm& form) {
    return form.only_before && !state_.plan().comes_after(form.manifest, workload);
  });
  return forms;
}

std::optional<Uncertainty> SameApply::namespace_label(const Manifest& workload,
                                                      const Symbol& key) const {
  for (const Manifest* manifest : namespaces_) {
    const Meta& written = manifest->meta();
    for (const UnknownField& field : manifest->unknown_fields) {
      if (field.path == FieldPath{"metadata", "labels", key.view()})
        return Uncertainty{Doubt::Described, fmt::format("in {}, {}", written.title(), field.why)};
    }
    const auto* live = facts_.find_live<Namespace>({}, written.name).object;
    if (live == nullptr) continue;
    const Symbol* before = live->meta.labels.find(key);
    const Symbol* after = written.labels.find(key);
    const bool is_omitted = before != nullptr && after == nullptr;
    const bool is_changed = after != nullptr && (before == nullptr || *before != *after);
    if (is_omitted || (is_changed && state_.plan().comes_after(manifest, workload)))
      return about(written);
  }
  return std::nullopt;
}

std::optional<Uncertainty> SameApply::binding_of(const Claim& claim, bool names_its_class) const {
  for (const Meta* open : state_.open_objects()) {
    const auto* live = facts_.find_live<Volume>({}, open->name).object;
    const bool is_taken = live != nullptr && !live->available && !live->released;
    const bool is_its_volume =
        open->kind == Kind::PersistentVolume &&
        (claim.spec.volume_name.empty() ? !is_taken : claim.spec.volume_name == open->name);
    const bool is_its_default = open->kind == Kind::StorageClass && !names_its_class;
    if (is_its_volume || is_its_default) return about(*open);
  }
  return std::nullopt;
}

}  // namespace schedlint::facts
