#pragma once

#include <string>
#include <vector>

#include "model/meta.h"
#include "read/syntax/value.h"

namespace schedlint::read {

/// The part of an object that the decoders read. It reaches through lists.
struct KeptFields {
  std::string key;
  std::vector<KeptFields> keys;  ///< Empty keeps everything.
  bool moves = false;            ///< It changes as pods come and go.

  const KeptFields* find(std::string_view name) const {
    for (const KeptFields& child : keys) {
      if (same_key(child.key, name)) return &child;
    }
    return nullptr;
  }
};

/// What a snapshot stores of a kind.
const KeptFields& stored_fields(Kind kind);
/// The stored fields of a Pod, and what identifies it in a list.
const KeptFields& listed_pod_fields();

}  // namespace schedlint::read
