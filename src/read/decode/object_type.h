#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "model/meta.h"
#include "read/syntax/value.h"

namespace schedlint::read {

/// An object's `apiVersion` and `kind`.
struct ObjectType {
  std::string_view api_version;
  std::string_view kind;

  static ObjectType of(const Value& object) {
    return {object.text_at("apiVersion"), object.text_at("kind")};
  }
  bool empty() const { return api_version.empty() && kind.empty(); }
  std::string_view group() const;
  /// Of an API group that Kubernetes itself does not serve.
  bool is_custom() const;
  /// The kind, if it bears on scheduling. Another group's kind of the same name does not.
  std::optional<Kind> modelled() const;
  /// Whether `kind` is a typo for that kind of the same group.
  bool misspells(const KindInfo& row) const;
};

/// kubectl prints a List's `kind` after its items, so YAML that is cut short is still valid. Throws
/// SyntaxError for such a List.
void refuse_cut_list(const Tree& document, std::string_view source);

/// Visits a document, or each item if it is a list. As in kubectl, anything with `items` is one,
/// and an item with no type of its own takes the list's.
void for_each_object(const Value& document,
                     const std::function<void(const Value&, ObjectType)>& visit);

}  // namespace schedlint::read
