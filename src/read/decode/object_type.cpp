#include "read/decode/object_type.h"

#include "model/text.h"

namespace schedlint::read {

std::string_view ObjectType::group() const {
  const size_t slash = api_version.find('/');
  return slash == std::string_view::npos ? "" : api_version.substr(0, slash);
}

bool ObjectType::is_custom() const {
  return group().find('.') != std::string_view::npos && !group().ends_with(".k8s.io");
}

std::optional<Kind> ObjectType::modelled() const {
  const std::optional<Kind> known = kind_named(kind);
  if (!known || group() == info(*known).group()) return known;
  // A workload under a retired or wrong built-in group is kept, to be refused.
  const bool built_in = group().find('.') == std::string_view::npos;
  return is_workload(*known) && built_in ? known : std::nullopt;
}

bool ObjectType::misspells(const KindInfo& row) const {
  return row.kind != Kind::Custom && group() == row.group() && kind != row.name &&
         (lowercase(kind) == row.resource || is_plain_slip(kind, row.name) ||
          edit_distance(kind, row.name) == 1);
}

void refuse_cut_list(const Tree& document, std::string_view source) {
  const Value& root = document.root;
  const Value* items = root.find("items");
  if (document.is_json || items == nullptr || root.find("apiVersion") == nullptr) return;
  const Value* metadata = root.find("metadata");
  const bool lacks_kind = !root.text_at("kind").ends_with("List") &&
                          (metadata == nullptr || root.find("kind") == nullptr);
  // Another List that was appended with `>>` would supply the kind.
  const std::string_view before = source.substr(document.begin, items->key_offset - document.begin);
  const size_t earlier = before.rfind("\nitems:", before.size() - 2);
  if (lacks_kind || (earlier != std::string_view::npos && !has_text(before, "\nkind: ")))
    throw SyntaxError(items->key_offset,
                      "this list has no `kind: List`, so it may have been cut short",
                      "kubectl prints that line after the last item; save its output again");
}

void for_each_object(const Value& document,
                     const std::function<void(const Value&, ObjectType)>& visit) {
  ObjectType type = ObjectType::of(document);
  const Value* items = document.find("items");
  if (items == nullptr || (items->type != Value::Type::List && !type.kind.ends_with("List"))) {
    visit(document, type);
    return;
  }
  if (type.kind.ends_with("List")) type.kind.remove_suffix(4);
  for (const Value& item : items->children()) {
    if (ObjectType::of(item).empty()) {
      visit(item, type.kind.empty() ? ObjectType() : type);
    } else {
      for_each_object(item, visit);
    }
  }
}

}  // namespace schedlint::read
