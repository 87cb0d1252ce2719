#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace schedlint::read {

/// One node of a document, as kubectl would send it, with its place in the source.
struct Value {
  enum class Type : uint8_t { Null, Bool, Integer, Float, String, List, Map };

  Type type = Type::Null;
  bool merges = false;  ///< Its key is a plain `<<`.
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

/// Owns a document's values. Their text may also point into the source.
struct Tree {
  Value root;
  size_t begin = 0;  ///< Of a YAML document in its source, comments included.
  size_t end = 0;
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
