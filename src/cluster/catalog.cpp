#include "cluster/catalog.h"

#include <algorithm>

#include "model/well_known.h"

namespace schedlint {

Catalog::Key Catalog::key_of(const Object& object) {
  const Meta& meta = meta_of(object);
  return {meta.kind, meta.ns.view(), meta.name};
}

void Catalog::put(ObjectPtr object) {
  const Key key = key_of(*object);
  objects_.erase(key);
  objects_.emplace(key, std::move(object));
}

void Catalog::erase(Kind kind, std::string_view ns, std::string_view name) {
  objects_.erase({kind, ns, name});
}

const Object* Catalog::find(Kind kind, std::string_view ns, std::string_view name) const {
  if (const auto found = objects_.find({kind, ns, name}); found != objects_.end()) {
    return found->second.get();
  }
  return parent_ != nullptr ? parent_->find(kind, ns, name) : nullptr;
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

Labels Catalog::namespace_labels(const Symbol& ns) const {
  const auto* found = find<Namespace>(ns.view());
  return found != nullptr ? found->meta.labels : Labels{{known::kNamespaceName, ns}};
}

}  // namespace schedlint
