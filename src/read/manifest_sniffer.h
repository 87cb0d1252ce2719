#pragma once

#include <string_view>

namespace schedlint::read {

/// Whether a text is meant as Kubernetes objects, by the keys at the top of its documents, or by
/// a modelled `kind` anywhere in a small one. The text is not parsed, so a broken manifest counts,
/// and a large data file costs little.
bool may_be_manifest(std::string_view text);

}  // namespace schedlint::read
