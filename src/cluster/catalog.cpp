#include "cluster/catalog.h"

#include <algorithm>

#include "model/well_known.h"

namespace schedlint {

Catalog::Key Catalog::key_of(const Object& object) {
  const Meta& meta = meta_of(object);
  return {meta.kind, meta.ns.view(), meta.name};
}

std::optional<Catalog::Key> Catalog::field_key_of(const Object& object) {
  if (const auto* attachment = std::get_if<VolumeAttachment>(&object))
    return Key(VolumeAttachment::kKind, attachment->node.view(), attachment->meta.name);
  if (const auto* volume = std::get_if<Volume>(&object))
    return Key(Volume::kKind, volume->claim, volume->meta.name);
  return std::nullopt;
}

void Catalog::put(ObjectPtr object) {
  const Key key = key_of(*object);
  erase(std::get<0>(key), std::get<1>(key), std::get<2>(key));
  if (const std::optional<Key> field = field_key_of(*object))
    by_field_.emplace(*field, object.get());
  objects_.emplace(key, std::move(object));
}

void Catalog::erase(Kind kind, std::string_view ns, std::string_view name) {
  const auto found = objects_.find({kind, ns, name});
  if (found == objects_.end()) return;
  if (const std::optional<Key> field = field_key_of(*found->second)) by_field_.erase(*field);
  objects_.erase(found);
}

const Object* Catalog::find(Kind kind, std::string_view ns, std::string_view name) const {
  if (const auto found = objects_.find({kind, ns, name}); found != objects_.end()) {
    return found->second.get();
  }
  return parent_ != nullptr ? parent_->find(kind, ns, name) : nullptr;
}

const Workload* Catalog::find_workload(const Symbol& ns, const Owner& reference) const {
  const std::optional<Kind> kind = kind_named(reference.kind.view());
  return kind ? find<Workload>(ns, reference.name.view(), *kind) : nullptr;
}

std::vector<const Object*> Catalog::list(Kind kind, std::string_view ns,
                                         std::string_view prefix) const {
  std::vector<const Object*> own;
  for (auto at = objects_.lower_bound({kind, ns, prefix}); at != objects_.end(); ++at) {
    const auto& [its_kind, its_ns, name] = at->first;
    if (its_kind != kind || (!ns.empty() && its_ns != ns) || !name.starts_with(prefix)) break;
    own.push_back(at->second.get());
  }
  if (parent_ == nullptr) return own;
  std::vector<const Object*> inherited = parent_->list(kind, ns, prefix);
  if (own.empty()) return inherited;
  std::vector<const Object*> all;
  const auto key = [](const Object* object) { return key_of(*object); };
  std::ranges::set_union(own, inherited, std::back_inserter(all), {}, key, key);
  return all;
}

template <typename T>
std::vector<const T*> Catalog::list_by_field(std::string_view field, bool is_prefix) const {
  std::vector<const T*> found;
  if (parent_ != nullptr) found = parent_->list_by_field<T>(field, is_prefix);
  std::erase_if(found,
                [&](const T* one) { return objects_.contains({T::kKind, "", one->meta.name}); });
  for (auto at = by_field_.lower_bound({T::kKind, field, ""}); at != by_field_.end(); ++at) {
    const auto& [kind, its_field, name] = at->first;
    if (kind != T::kKind || (is_prefix ? !its_field.starts_with(field) : its_field != field)) break;
    found.push_back(&std::get<T>(*at->second));
  }
  const auto name_of = [](const T* one) { return std::string_view(one->meta.name); };
  if (!std::ranges::is_sorted(found, {}, name_of)) std::ranges::sort(found, {}, name_of);
  return found;
}

std::vector<const VolumeAttachment*> Catalog::attachments_on(const Symbol& node) const {
  return list_by_field<VolumeAttachment>(node.view(), false);
}

std::vector<const Volume*> Catalog::volumes_reserved_for(std::string_view claim) const {
  return list_by_field<Volume>(claim, false);
}

std::vector<const Volume*> Catalog::volumes_reserved_by_prefix(std::string_view prefix) const {
  return list_by_field<Volume>(prefix, true);
}

Labels Catalog::namespace_labels(const Symbol& ns) const {
  const auto* found = find<Namespace>(ns.view());
  return found != nullptr ? found->meta.labels : Labels{{known::kNamespaceName, ns}};
}

}  // namespace schedlint
