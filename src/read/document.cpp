#include "read/document.h"

#include <algorithm>

#include "read/syntax/tree_builder.h"

namespace schedlint::read {
namespace {

bool holds_containers(const Document& list) {
  return list.key == "containers" || list.key == "initContainers";
}

bool is_all_written(const Document& node) {
  if (node.children.empty()) return node.is_written || !node;
  return std::ranges::all_of(node.children, is_all_written);
}

void merge_by_name(Document& base, const Document& over) {
  for (const Document& item : over.children) {
    const auto namesake = std::ranges::find_if(
        base.children, [&](const Document& one) { return one["name"].text == item["name"].text; });
    if (namesake != base.children.end() && item["name"]) {
      merge_data(*namesake, item);
    } else {
      base.children.push_back(item);
    }
  }
}

void build(const Document& node, TreeBuilder& builder) {
  if (!node.is_map() && !node.is_list()) {
    builder.add({.type = node.type, .text = builder.keep(node.text)});
    return;
  }
  builder.open(node.type, 0);
  for (const Document& child : node.children) {
    if (!child && node.is_map()) continue;
    if (node.is_map()) builder.key(builder.keep(child.key), 0);
    build(child, builder);
  }
  builder.close();
}

}  // namespace

Document Document::copy_of(const Value& value, const std::optional<FieldPath>& from) {
  Document copy{value.type, std::string(value.key), std::string(value.text), {},
                from,       from.has_value(),       from.has_value()};
  for (const Value& child : value.children()) {
    std::optional<FieldPath> below;
    if (from) below = copy.is_map() ? *from / child.key : *from / copy.children.size();
    copy.children.push_back(copy_of(child, below));
  }
  return copy;
}

const Document* Document::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Document::key);
  return found != children.end() && !is_list() ? &*found : nullptr;
}

const Document& Document::operator[](std::string_view name) const {
  static const Document kAbsent;
  const Document* found = find(name);
  return found != nullptr ? *found : kAbsent;
}

void Document::set(std::string name, Document value) {
  if (value) type = Value::Type::Map;
  std::erase_if(children, [&](const Document& one) { return one.key == name; });
  value.key = std::move(name);
  children.push_back(std::move(value));
}

void merge_data(Document& base, const Document& over) {
  const auto may_have_entries = [](const Document& one) { return one.is_map() || !one; };
  if (may_have_entries(base) && may_have_entries(over)) {
    if (over.is_map()) base.type = over.type;
    for (const Document& entry : over.children) {
      const auto own = std::ranges::find(base.children, entry.key, &Document::key);
      if (own != base.children.end()) {
        merge_data(*own, entry);
      } else {
        base.children.push_back(entry);
      }
    }
  } else if (base.is_list() && over.is_list() &&
             (holds_containers(base) || base.key == "volumes")) {
    merge_by_name(base, over);
  } else {
    if (!over) return;
    std::string key = std::move(base.key);
    base = over;
    base.key = std::move(key);
    return;
  }
  // Of two places where a field could be written, the one in use is the better.
  if (over.from && (over.is_written || !base.is_written) &&
      (over || !base.from || (!base && !base.is_exact))) {
    base.from = over.from;
    base.is_exact = over.is_exact;
  }
  base.is_written |= over.is_written;
}

Document written_part_of(const Document& node) {
  if (is_all_written(node)) return node;
  Document part{.key = node.key};
  for (const Document& child : node.children) {
    Document kept = node.is_list() && !holds_containers(node) && !is_all_written(child)
                        ? Document()
                        : written_part_of(child);
    if (kept && holds_containers(node)) kept.set("name", child["name"]);
    if (!kept) continue;
    part.type = node.type;
    part.children.push_back(std::move(kept));
  }
  return part;
}

std::unique_ptr<Tree> to_tree(const Document& node) {
  TreeBuilder builder;
  build(node, builder);
  return builder.finish();
}

}  // namespace schedlint::read
