#include <fmt/format.h>

#include <algorithm>

#include "model/collections.h"
#include "model/field_digests.h"
#include "model/text.h"
#include "read/item_patches.h"
#include "read/limits.h"

namespace schedlint::read {
namespace {

SyntaxError edited_snapshot(const Value& where, std::string_view how) {
  return {where.offset,
          fmt::format("this item is stored as its difference from the one before, {}", how),
          "take the snapshot again; with `--format-version 1` it can be edited"};
}

/// Where several words start at one place, the longest is replaced.
std::string with_renames(std::string_view text, const PatchReader::Renames& renames) {
  std::string result;
  while (!text.empty() && result.size() <= limits::kUnfoldedBytes) {
    std::pair<std::string_view, std::string_view> step;
    for (const auto& rename : renames) {
      if (rename.first.size() > step.first.size() && text.starts_with(rename.first)) step = rename;
    }
    if (step.first.empty()) step = {text.substr(0, 1), text.substr(0, 1)};
    result += step.second;
    text.remove_prefix(step.first.size());
  }
  return result;
}

}  // namespace

std::string_view item_name(const Value& item) { return item["metadata"].text_at("name"); }

std::string mark_of(const Value& item) {
  uint32_t digest = (Digest() / item["metadata"].text_at("namespace") / item_name(item)).value();
  std::string mark(4, 'a');  // Letters, which no tool takes for a number.
  for (char& letter : mark) {
    letter = static_cast<char>('a' + digest % 26);
    digest /= 26;
  }
  return mark;
}

SortedEntries::SortedEntries(const Value& map) {
  sorted_.reserve(map.count);
  for (const Value& child : map.children()) sorted_.push_back(&child);
  if (!std::ranges::is_sorted(sorted_, {}, &Value::key))
    std::ranges::sort(sorted_, {}, &Value::key);
}

const Value* SortedEntries::find(std::string_view key) const {
  const auto at = std::ranges::lower_bound(sorted_, key, {}, &Value::key);
  return at != sorted_.end() && (*at)->key == key ? *at : nullptr;
}

const Value& PatchReader::whole(const Value& item) {
  if (item.text_at(kLike).empty()) {
    memory_.release();
    spent_ = 0;
    return previous_ = copy(item);
  }
  // A line that was removed or moved would give the next one another meaning.
  if (previous_.count == 0 || item.text_at(kLike) != mark_of(previous_))
    throw edited_snapshot(item, "and that one is not there");
  spend(previous_.expanded * sizeof(Value), item);  // Each is decoded again.
  if (const Value* words = item.find(kRename)) {
    if (words->count > kMostRenames) throw edited_snapshot(*words, "and renames too many words");
    Renames renames;
    for (const Value& word : words->children()) renames.emplace_back(word.key, word.text);
    previous_ = renamed(previous_, renames);
  }
  std::vector<Value> changes = filtered(
      item.children(), [](const Value& one) { return one.key != kLike && one.key != kRename; });
  Value patch = item;
  patch.first = changes.data();
  patch.count = static_cast<uint32_t>(changes.size());
  return previous_ = patched(previous_, patch);
}

void PatchReader::spend(size_t bytes, const Value& where) {
  spent_ += bytes;
  if (spent_ > limits::kUnfoldedBytes)
    throw edited_snapshot(where, fmt::format("and such items unfold past the limit of {} MiB",
                                             limits::kUnfoldedBytes >> 20U));
}

std::string_view PatchReader::keep(std::string_view text, const Value& where) {
  if (text.empty()) return "";
  spend(text.size(), where);
  char* bytes = std::pmr::polymorphic_allocator<char>(&memory_).allocate(text.size());
  return {bytes, text.copy(bytes, text.size())};
}

Value PatchReader::with_children(Value parent, std::span<const Value> children) {
  Value* stored = std::pmr::polymorphic_allocator<Value>(&memory_).allocate(children.size());
  std::ranges::uninitialized_copy(children, std::span(stored, children.size()));
  parent.first = stored;
  parent.count = static_cast<uint32_t>(children.size());
  parent.expanded = 1;
  for (const Value& child : children) parent.expanded += child.expanded;
  return parent;
}

/// A streamed item's memory is reused for the next.
Value PatchReader::copy(const Value& value) {
  Value kept = value;
  kept.key = keep(value.key, value);
  kept.text = keep(value.text, value);
  // A long string is as much work to decode again as many values are.
  kept.expanded = static_cast<uint32_t>(1 + (value.key.size() + value.text.size()) / sizeof(Value));
  if (value.is_scalar()) return kept;
  std::vector<Value> children =
      transformed(value.children(), [&](const Value& child) { return copy(child); });
  return with_children(kept, children);
}

Value PatchReader::renamed(const Value& value, const Renames& renames) {
  Value result = value;
  if (value.type == Value::Type::String && std::ranges::any_of(renames, [&](const auto& one) {
        return has_text(value.text, one.first);
      })) {
    result.text = keep(with_renames(value.text, renames), value);
    result.expanded = static_cast<uint32_t>(1 + result.text.size() / sizeof(Value));
  }
  std::vector<Value> children;
  for (size_t at = 0; at < value.count; ++at) {
    const Value& child = value.children()[at];
    const Value changed = renamed(child, renames);
    if (changed.first == child.first && changed.text.data() == child.text.data()) continue;
    if (children.empty()) children.assign(value.children().begin(), value.children().end());
    children[at] = changed;
  }
  return children.empty() ? result : with_children(value, children);
}

Value PatchReader::patched(const Value& base, const Value& patch) {
  if (patch.type != Value::Type::Map || base.is_scalar()) return copy(patch);
  const bool is_map = base.type == Value::Type::Map;
  std::vector<Value> children(base.children().begin(), base.children().end());
  const SortedEntries entries(base);
  for (const Value& change : patch.children()) {
    const Value* old =
        is_map ? entries.find(change.key)
               : step_into(base, static_cast<size_t>(parse_integer(change.key).value_or(-1)));
    if (old != nullptr) {
      Value& child = children[static_cast<size_t>(old - base.first)] = patched(*old, change);
      child.key = old->key;
    } else if (is_map) {
      children.push_back(copy(change));
    } else {
      throw edited_snapshot(change, "which has no such entry in its list");
    }
  }
  const bool has_grown = children.size() > base.count;
  std::erase_if(children, [](const Value& child) { return child.type == Value::Type::Null; });
  if (has_grown) std::ranges::sort(children, {}, &Value::key);
  Value result = with_children(base, children);
  result.offset = patch.offset;
  return result;
}

}  // namespace schedlint::read
