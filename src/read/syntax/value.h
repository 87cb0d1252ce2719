#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "model/source.h"

namespace schedlint::read {

/// Keys are short, and a call to memcmp would cost more than the comparison.
inline bool same_key(std::string_view left, std::string_view right) {
  const size_t size = left.size();
  if (size != right.size()) return false;
  if (size < 4 || size > 8) return left == right;
  return std::memcmp(left.data(), right.data(), 4) == 0 &&
         std::memcmp(left.data() + size - 4, right.data() + size - 4, 4) == 0;
}

/// One node of a document, as kubectl would send it, with its place in the source.
struct Value {
  enum class Type : uint8_t { Null, Bool, Integer, Float, String, List, Map };

  Type type = Type::Null;
  bool merges = false;  ///< Its key is a plain `<<`.
  bool shared = false;  ///< It has an anchor, or came by an alias or a merge.
  uint32_t count = 0;
  const Value* first = nullptr;
  std::string_view key;
  std::string_view text;  ///< A scalar; numbers and booleans as JSON spells them.
  uint32_t key_offset = 0;
  uint32_t offset = 0;
  uint32_t width = 0;     ///< Of an unquoted scalar, as written.
  uint32_t expanded = 1;  ///< Nodes below and including it, with aliases written out.

  std::span<const Value> children() const { return {first, count}; }
  bool is_scalar() const { return type < Type::List; }
  const Value* find(std::string_view name) const {
    if (type != Type::Map) return nullptr;
    for (const Value& child : children()) {
      if (same_key(child.key, name)) return &child;
    }
    return nullptr;
  }
  /// A null value if the entry is absent.
  const Value& operator[](std::string_view name) const {
    static constexpr Value kAbsent;
    const Value* child = find(name);
    return child != nullptr ? *child : kAbsent;
  }
  std::string_view text_at(std::string_view name) const { return (*this)[name].text; }
};

/// One step down; null if there is no such child.
inline const Value* step_into(const Value& value, const FieldPath::Step& step) {
  if (const auto* key = std::get_if<std::string>(&step)) return value.find(*key);
  const size_t index = std::get<size_t>(step);
  return value.type == Value::Type::List && index < value.count ? &value.children()[index]
                                                                : nullptr;
}

/// Null if it was not written.
inline const Value* value_at(const Value& root, const FieldPath& path) {
  const Value* value = &root;
  for (const FieldPath::Step& step : path.steps())
    value = value != nullptr ? step_into(*value, step) : nullptr;
  return value;
}

/// Owns a document's values. Their text may also point into the source.
struct Tree {
  Value root;
  size_t begin = 0;  ///< Of the document in its source, comments included.
  size_t end = 0;
  bool is_json = false;
  std::pmr::monotonic_buffer_resource memory;
  /// An item of the usual size reuses this, and never calls the allocator.
  std::unique_ptr<std::array<std::byte, size_t{1} << 15U>> item_buffer;
  std::optional<std::pmr::monotonic_buffer_resource> item_memory;
};

/// Text that cannot be read, and where.
struct SyntaxError : std::runtime_error {
  SyntaxError(size_t at, const std::string& message, std::string advice = {})
      : std::runtime_error(message), offset(at), help(std::move(advice)) {}

  size_t offset;
  std::string help;
  bool is_template = false;
};

}  // namespace schedlint::read
