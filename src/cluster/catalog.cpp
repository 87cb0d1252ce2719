#include "cluster/catalog.h"

#include <algorithm>

#include "model/well_known.h"

namespace schedlint {
namespace {

const Selector* pod_selector_of(const Object& object) {
  if (const auto* service = object_as<Service>(&object)) return &service->selector;
  const auto* budget = object_as<DisruptionBudget>(&object);
  return budget != nullptr && budget->selector ? &*budget->selector : nullptr;
}

const Owner* target_of(const Object& object) {
  if (const auto* horizontal = object_as<PodAutoscaler>(&object)) return &horizontal->target;
  const auto* vertical = object_as<VerticalAutoscaler>(&object);
  return vertical != nullptr ? &vertical->target : nullptr;
}

bool is_indexed_by_field(const Meta& meta) {
  return meta.kind == VolumeAttachment::kKind || meta.kind == Volume::kKind;
}

}  // namespace

Catalog::Key Catalog::field_key_of(const Object* object) {
  const Meta& meta = object->meta();
  if (const auto* attachment = object_as<VolumeAttachment>(object))
    return {meta.kind, attachment->node.view(), meta.name};
  const Volume& volume = *object_as<Volume>(object);
  return {meta.kind, volume.claim.empty() ? volume.storage_class : volume.claim, meta.name};
}

void Catalog::put(ObjectPtr object) {
  const Key key = key_of(*object);
  erase(std::get<0>(key), std::get<1>(key), std::get<2>(key));
  const Meta& meta = meta_of(*object);
  if (is_indexed_by_field(meta)) by_field_.insert(object.get());
  if (const Selector* selector = pod_selector_of(*object))
    by_selector_.add(namespace_hash(meta.ns), *selector, object.get());
  if (const Owner* target = target_of(*object))
    by_target_.add(label_hash(meta.ns, target->name), object.get());
  if (meta.kind == Kind::Namespace) namespaces_.add({}, meta.labels, object.get());
  objects_.insert(std::move(object));
}

void Catalog::erase(Kind kind, std::string_view ns, std::string_view name) {
  const ObjectPtr* found = objects_.find({kind, ns, name});
  if (found == nullptr) return;
  const Object* object = found->get();
  const Meta& meta = meta_of(*object);
  if (is_indexed_by_field(meta)) by_field_.erase(field_key_of(object));
  if (const Selector* selector = pod_selector_of(*object))
    by_selector_.remove(namespace_hash(meta.ns), *selector, object);
  if (const Owner* target = target_of(*object))
    by_target_.remove(label_hash(meta.ns, target->name), object);
  if (meta.kind == Kind::Namespace) namespaces_.remove({}, meta.labels, object);
  objects_.erase({kind, ns, name});
}

const Object* Catalog::find(Kind kind, std::string_view ns, std::string_view name) const {
  if (const ObjectPtr* found = objects_.find({kind, ns, name})) return found->get();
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
    const auto [its_kind, its_ns, name] = key_of(**at);
    if (its_kind != kind || (!ns.empty() && its_ns != ns) || !name.starts_with(prefix)) break;
    own.push_back((*at).get());
  }
  if (parent_ == nullptr) return own;
  std::vector<const Object*> inherited = parent_->list(kind, ns, prefix);
  if (own.empty()) return inherited;
  std::vector<const Object*> all;
  const auto key = [](const Object* object) { return key_of(*object); };
  std::ranges::set_union(own, inherited, std::back_inserter(all), {}, key, key);
  return all;
}

void Catalog::inherit(const std::vector<const Object*>& parents,
                      std::vector<const Object*>& own) const {
  std::ranges::copy_if(parents, std::back_inserter(own),
                       [&](const Object* one) { return objects_.find(key_of(*one)) == nullptr; });
  if (own.size() < 2) return;
  std::ranges::sort(own, {}, [](const Object* one) { return key_of(*one); });
  own.erase(std::unique(own.begin(), own.end()), own.end());
}

std::vector<const Object*> Catalog::selecting(Kind kind, const Symbol& ns,
                                              const Labels& labels) const {
  if (objects_.empty() && parent_ != nullptr) return parent_->selecting(kind, ns, labels);
  std::vector<const Object*> found;
  if (!by_selector_.empty()) by_selector_.find(namespace_hash(ns), labels, found);
  std::erase_if(found, [&](const Object* one) {
    const Meta& meta = meta_of(*one);
    return meta.kind != kind || meta.ns != ns || !pod_selector_of(*one)->matches(labels);
  });
  inherit(parent_ != nullptr ? parent_->selecting(kind, ns, labels) : std::vector<const Object*>(),
          found);
  return found;
}

std::vector<const Object*> Catalog::targeting(Kind kind, const Symbol& ns,
                                              const Owner& workload) const {
  std::vector<const Object*> found =
      filtered(by_target_.at(label_hash(ns, workload.name)), [&](const Object* one) {
        return meta_of(*one).kind == kind && meta_of(*one).ns == ns && *target_of(*one) == workload;
      });
  inherit(
      parent_ != nullptr ? parent_->targeting(kind, ns, workload) : std::vector<const Object*>(),
      found);
  return found;
}

template <typename T>
std::vector<const T*> Catalog::list_by_field(std::string_view field, bool is_prefix) const {
  std::vector<const T*> found;
  if (parent_ != nullptr) found = parent_->list_by_field<T>(field, is_prefix);
  // Both are in order of name, so most names need no search.
  auto own = objects_.begin();
  std::erase_if(found, [&](const T* one) {
    const Key key{T::kKind, "", one->meta.name};
    if (own != objects_.end() && key_of(**own) < key) own = objects_.lower_bound(key);
    return own != objects_.end() && key_of(**own) == key;
  });
  for (auto at = by_field_.lower_bound({T::kKind, field, ""}); at != by_field_.end(); ++at) {
    const auto [kind, its_field, name] = field_key_of(*at);
    if (kind != T::kKind || (is_prefix ? !its_field.starts_with(field) : its_field != field)) break;
    found.push_back(object_as<T>(*at));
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

std::vector<const Volume*> Catalog::unreserved_volumes(std::string_view storage_class) const {
  return filtered(list_by_field<Volume>(storage_class, false),
                  [](const Volume* one) { return one->claim.empty(); });
}

std::vector<const Volume*> Catalog::volumes_reserved_by_prefix(std::string_view prefix) const {
  return list_by_field<Volume>(prefix, true);
}

Labels Catalog::namespace_labels(const Symbol& ns) const {
  const auto* found = find<Namespace>(ns.view());
  return found != nullptr ? found->meta.labels : Labels{{known::kNamespaceName, ns}};
}

bool Catalog::namespace_matches(const Selector& selector, const Symbol& ns) const {
  if (selector.requirements.empty()) return true;
  const auto* found = find<Namespace>(ns.view());
  return found != nullptr ? selector.matches(found->meta.labels)
                          : selector.matches({{known::kNamespaceName, ns}});
}

std::optional<std::vector<Symbol>> Catalog::namespaces_near(const Selector& selector,
                                                            size_t most) const {
  if (namespaces_.count(selector).value_or(most + 1) > most) return std::nullopt;
  std::optional<std::vector<Symbol>> names =
      parent_ != nullptr ? parent_->namespaces_near(selector, most) : std::vector<Symbol>();
  if (!names) return std::nullopt;
  namespaces_.for_each_candidate(
      selector, {}, [&](const Object* one) { names->emplace_back(meta_of(*one).name); });
  for (const Requirement& one : selector.requirements) {
    if (one.key == known::kNamespaceName) append(*names, one.values);  // They need not exist yet.
  }
  return names;
}

}  // namespace schedlint
