#pragma once

#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "cluster/label_index.h"
#include "cluster/shared_containers.h"
#include "model/objects.h"
#include "model/sorted_set.h"

namespace schedlint {

/// Objects by kind and name, over an optional parent that it never changes.
class Catalog {
 public:
  explicit Catalog(const Catalog* parent = nullptr) : parent_(parent) {}

  void put(ObjectPtr object);
  void erase(Kind kind, std::string_view ns, std::string_view name);

  const Object* find(Kind kind, std::string_view ns, std::string_view name) const;
  /// Sorted by name. An empty `ns` means any; `prefix` narrows the names of one namespace.
  std::vector<const Object*> list(Kind kind, std::string_view ns, std::string_view prefix) const;

  template <typename T>
  const T* find(const Symbol& ns, std::string_view name, Kind kind = T::kKind) const {
    return object_as<T>(find(kind, ns.view(), name));
  }
  template <typename T>
  const T* find(std::string_view name) const {
    return find<T>(Symbol(), name);
  }
  template <typename T>
  std::vector<const T*> list(const Symbol& ns = {}, Kind kind = T::kKind,
                             std::string_view prefix = {}) const {
    std::vector<const T*> found;
    for (const Object* object : list(kind, ns.view(), prefix)) {
      if (const T* one = object_as<T>(object)) found.push_back(one);
    }
    return found;
  }

  /// Null unless the reference is to a built-in workload that is here.
  const Workload* find_workload(const Symbol& ns, const Owner& reference) const;

  /// The Services or PodDisruptionBudgets that select such a pod, sorted by name.
  template <typename T>
  std::vector<const T*> selecting(const Symbol& ns, const Labels& labels) const {
    return transformed(selecting(T::kKind, ns, labels), object_as<T>);
  }
  /// The horizontal or vertical autoscalers of a workload, sorted by name.
  template <typename T>
  std::vector<const T*> targeting(const Symbol& ns, const Owner& workload) const {
    return transformed(targeting(T::kKind, ns, workload), object_as<T>);
  }

  /// These four are sorted by name.
  std::vector<const VolumeAttachment*> attachments_on(const Symbol& node) const;
  std::vector<const Volume*> unreserved_volumes(std::string_view storage_class) const;
  /// A claim is named as `namespace/name`.
  std::vector<const Volume*> volumes_reserved_for(std::string_view claim) const;
  std::vector<const Volume*> volumes_reserved_by_prefix(std::string_view prefix) const;

  /// A namespace that does not exist yet has the one label that all get.
  Labels namespace_labels(const Symbol& ns) const;
  bool namespace_matches(const Selector& selector, const Symbol& ns) const;
  /// Includes all that the selector matches. Nothing if that takes more than `most`.
  std::optional<std::vector<Symbol>> namespaces_near(const Selector& selector, size_t most) const;

 private:
  /// The views point into the object.
  using Key = std::tuple<Kind, std::string_view, std::string_view>;

  static Key key_of(const Object& object) {
    return {object.meta().kind, object.meta().ns.view(), object.meta().name};
  }
  static Key stored_key_of(const ObjectPtr& object) { return key_of(*object); }
  /// With an attachment's node, or a volume's claim or else its class, in the namespace's place.
  static Key field_key_of(const Object* object);
  template <typename T>
  std::vector<const T*> list_by_field(std::string_view field, bool is_prefix) const;

  std::vector<const Object*> selecting(Kind kind, const Symbol& ns, const Labels& labels) const;
  std::vector<const Object*> targeting(Kind kind, const Symbol& ns, const Owner& workload) const;
  /// Adds those of the parent's that no namesake here replaces, and sorts all by name.
  void inherit(const std::vector<const Object*>& parents, std::vector<const Object*>& own) const;

  const Catalog* parent_;
  SortedSet<ObjectPtr, stored_key_of> objects_;
  SortedSet<const Object*, field_key_of> by_field_;
  SelectorIndex<const Object*> by_selector_;
  Postings<const Object*> by_target_;
  LabelIndex<const Object*> namespaces_;
};

}  // namespace schedlint
