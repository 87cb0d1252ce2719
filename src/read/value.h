#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "model/source.h"

namespace schedlint::read {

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
      if (child.key == name) return &child;
    }
    return nullptr;
  }
  std::string_view text_at(std::string_view name) const {
    const Value* child = find(name);
    return child != nullptr ? child->text : std::string_view();
  }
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
  std::pmr::monotonic_buffer_resource item_memory{size_t{1} << 15U};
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
