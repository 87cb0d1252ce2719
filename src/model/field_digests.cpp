#include "model/field_digests.h"

#include "model/collections.h"

namespace schedlint {

FieldSet::FieldSet(std::vector<FoldedDigest> paths) {
  sort_unique(paths);
  paths.shrink_to_fit();
  sorted_paths.edit() = std::move(paths);
}

FieldDigests::FieldDigests(std::vector<FieldDigest> leaves) {
  if (!std::ranges::is_sorted(leaves, {}, &FieldDigest::path))
    std::ranges::sort(leaves, {}, &FieldDigest::path);
  paths.edit() =
      transformed(leaves, [](const FieldDigest& leaf) { return Path{leaf.path, leaf.implied}; });
  values.edit() = transformed(leaves, &FieldDigest::value);
}

std::vector<FieldDigest> FieldDigests::sorted_by_path() const {
  auto value = values->begin();
  return transformed(*paths,
                     [&](Path path) { return FieldDigest{path.digest, *value++, path.implied}; });
}

std::optional<FieldDigest> FieldDigests::find(FoldedDigest path) const {
  const auto at = std::ranges::lower_bound(*paths, path, {}, &Path::digest);
  if (at == paths->end() || at->digest != path) return std::nullopt;
  return FieldDigest{path, values->begin()[at - paths->begin()], at->implied};
}

Digest FieldDigests::mark(bool with_implied) const {
  Digest whole = Digest() / "(template)";
  for (const FieldDigest& leaf : sorted_by_path()) {
    if (with_implied || !leaf.implied)
      whole = whole / std::to_string(leaf.path.value) / std::to_string(leaf.value);
  }
  return whole;
}

}  // namespace schedlint
