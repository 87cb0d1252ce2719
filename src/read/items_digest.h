#pragma once

#include <cstdint>
#include <string>

#include "read/syntax/value.h"

/// A snapshot's header holds a digest of its items, which shows a lost line, an edit or a merge. It
/// is a sum over values, so a formatter may reorder keys, change the layout or turn JSON into YAML.
/// Snapshots store it, so it must never change.
namespace schedlint::read {

inline constexpr std::string_view kItemsDigest = "itemsDigest";

/// One item's share of the sum.
uint64_t item_digest(const Value& item);

/// As the header has it.
std::string digest_text(uint64_t sum);

}  // namespace schedlint::read
