#include "read/operators/datum.h"

#include <algorithm>

#include "read/syntax/tree_builder.h"

namespace schedlint::read {
namespace {

bool holds_containers(const Datum& list) {
  return list.key == "containers" || list.key == "initContainers";
}

bool is_all_written(const Datum& datum) {
  if (datum.children.empty()) return datum.is_written || !datum;
  return std::ranges::all_of(datum.children, is_all_written);
}

void merge_by_name(Datum& base, const Datum& over) {
  for (const Datum& item : over.children) {
    const auto namesake = std::ranges::find_if(
        base.children, [&](const Datum& one) { return one["name"].text == item["name"].text; });
    if (namesake != base.children.end() && item["name"]) {
      merge_data(*namesake, item);
    } else {
      base.children.push_back(item);
    }
  }
}

void build(const Datum& datum, TreeBuilder& builder) {
  if (!datum.is_map() && !datum.is_list()) {
    builder.add({.type = datum.type, .text = builder.keep(datum.text)});
    return;
  }
  builder.open(datum.type, 0);
  for (const Datum& child : datum.children) {
    if (!child && datum.is_map()) continue;
    if (datum.is_map()) builder.key(builder.keep(child.key), 0);
    build(child, builder);
  }
  builder.close();
}

}  // namespace

Datum Datum::copy_of(const Value& value, const std::optional<FieldPath>& from) {
  Datum copy{value.type, std::string(value.key), std::string(value.text), {},
             from,       from.has_value(),       from.has_value()};
  for (const Value& child : value.children()) {
    std::optional<FieldPath> below;
    if (from) below = copy.is_map() ? *from / child.key : *from / copy.children.size();
    copy.children.push_back(copy_of(child, below));
  }
  return copy;
}

const Datum* Datum::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Datum::key);
  return found != children.end() && !is_list() ? &*found : nullptr;
}

const Datum& Datum::operator[](std::string_view name) const {
  static const Datum kAbsent;
  const Datum* found = find(name);
  return found != nullptr ? *found : kAbsent;
}

void Datum::set(std::string name, Datum value) {
  if (value) type = Value::Type::Map;
  std::erase_if(children, [&](const Datum& one) { return one.key == name; });
  value.key = std::move(name);
  children.push_back(std::move(value));
}

void merge_data(Datum& base, const Datum& over) {
  const auto may_have_entries = [](const Datum& one) { return one.is_map() || !one; };
  if (may_have_entries(base) && may_have_entries(over)) {
    if (over.is_map()) base.type = over.type;
    for (const Datum& entry : over.children) {
      const auto own = std::ranges::find(base.children, entry.key, &Datum::key);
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

Datum written_part_of(const Datum& datum) {
  if (is_all_written(datum)) return datum;
  Datum part{.key = datum.key};
  for (const Datum& child : datum.children) {
    Datum kept = datum.is_list() && !holds_containers(datum) && !is_all_written(child)
                     ? Datum()
                     : written_part_of(child);
    if (kept && holds_containers(datum)) kept.set("name", child["name"]);
    if (!kept) continue;
    part.type = datum.type;
    part.children.push_back(std::move(kept));
  }
  return part;
}

std::unique_ptr<Tree> to_tree(const Datum& datum) {
  TreeBuilder builder;
  build(datum, builder);
  return builder.finish();
}

}  // namespace schedlint::read
