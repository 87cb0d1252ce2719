#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/field_digests.h"
#include "model/node.h"
#include "read/decode/field.h"

/// An item's `digests` in a snapshot. Version 1 runs hexadecimal records together in one string.
/// Version 2 has shorter digits, and gives each path a key, so that an item can say which of them
/// differ from those of the one before.
namespace schedlint::read {

/// The value of `digests`, as JSON.
std::string stored_digests(const FieldDigests& leaves, const FieldSet* last_applied,
                           int64_t version);
std::string stored_digests(const std::vector<NodeImage>& images);

FieldDigests restore_leaves(Field digests);
std::optional<FieldSet> restore_last_applied(Field digests);
std::vector<NodeImage> restore_images(Field digests);

}  // namespace schedlint::read
