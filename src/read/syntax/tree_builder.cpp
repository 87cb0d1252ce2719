#include "read/syntax/tree_builder.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include <utility>
#include "model/text.h"
#include "read/limits.h"

namespace schedlint::read {
namespace {

bool may_repeat_a_key(std::span<const Value> entries) {
  constexpr size_t kWorthHashing = 32;
  if (entries.size() > kWorthHashing) return true;
  for (size_t later = 1; later < entries.size(); ++later) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      if (same_key(entries[earlier].key, entries[later].key)) return true;
    }
  }
  return false;
}

}  // namespace

TreeBuilder::TreeBuilder(ItemSink sink) : sink_(std::move(sink)) {
  if (!sink_) return;
  tree_->item_buffer = std::make_unique_for_overwrite<decltype(tree_->item_buffer)::element_type>();
  tree_->item_memory.emplace(tree_->item_buffer->data(), tree_->item_buffer->size());
}

bool TreeBuilder::wants_key() const {
  return !has_key_ && !frames_.empty() && children_[frames_.back()].type == Value::Type::Map;
}

std::pmr::memory_resource& TreeBuilder::memory() {
  return within_items() ? *tree_->item_memory : tree_->memory;
}

std::string_view TreeBuilder::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(memory().allocate(text.size(), 1));
  std::ranges::copy(text, copy);
  return {copy, text.size()};
}

void TreeBuilder::key(std::string_view text, size_t offset, bool merges) {
  next_.key = text;
  next_.key_offset = static_cast<uint32_t>(offset);
  next_.merges = merges;
  has_key_ = true;
}

Value& TreeBuilder::start_value() {
  Value& value = children_.emplace_back();
  if (!std::exchange(has_key_, false)) return value;
  value.key = {next_.key.data(), next_.key.size()};
  value.key_offset = next_.key_offset;
  value.merges = next_.merges;
  return value;
}

void TreeBuilder::end_value() {
  if (frames_.empty()) {
    tree_->root = children_.back();
    children_.pop_back();
  } else if (awaits_item()) {
    const bool is_taken = sink_(children_.back());
    pinned_ |= !is_taken;
    if (is_taken) children_.pop_back();
    if (!pinned_) tree_->item_memory->release();
  }
}

void TreeBuilder::add(const Value& value) {
  Value& added = start_value();
  const Value keyed = std::exchange(added, value);
  added.key = keyed.key;
  added.key_offset = keyed.key_offset;
  added.merges = keyed.merges;
  end_value();
}

void TreeBuilder::add_string(std::string_view text, size_t offset) {
  Value& value = start_value();
  value.type = Value::Type::String;
  value.text = text;
  value.offset = static_cast<uint32_t>(offset);
  end_value();
}

void TreeBuilder::open(Value::Type type, size_t offset, bool shared) {
  if (frames_.size() >= limits::kNesting) {
    throw SyntaxError(offset, fmt::format("nested more than {} levels deep", limits::kNesting));
  }
  frames_.push_back(children_.size());
  Value& value = start_value();
  value.type = type;
  value.shared = shared;
  value.offset = static_cast<uint32_t>(offset);
  if (frames_.size() == 2)
    within_items_ = sink_ && type == Value::Type::List && value.key == "items";
}

void TreeBuilder::close(Value* finished) {
  const size_t first = frames_.back() + 1;
  frames_.pop_back();
  within_items_ &= frames_.size() >= 2;
  if (children_[first - 1].type == Value::Type::Map)
    drop_duplicate_keys(first, expand_merges(first));
  Value& value = children_[first - 1];
  const auto children = std::span(children_).subspan(first);
  if (!children.empty()) {
    auto* stored = static_cast<Value*>(memory().allocate(children.size_bytes(), alignof(Value)));
    std::uninitialized_copy(children.begin(), children.end(), stored);
    value.first = stored;
    value.count = static_cast<uint32_t>(children.size());
    for (const Value& child : children) value.expanded += child.expanded;
  }
  children_.resize(first);
  if (finished != nullptr) *finished = value;
  has_key_ = false;
  end_value();
}

// kubectl applies `<<` where it stands, so it overwrites earlier keys. In a list the first wins.
bool TreeBuilder::expand_merges(size_t first) {
  if (std::ranges::none_of(std::span(children_).subspan(first), &Value::merges)) return false;
  const std::vector written(children_.begin() + static_cast<ptrdiff_t>(first), children_.end());
  children_.resize(first);
  for (const Value& entry : written) {
    if (!entry.merges) {
      children_.push_back(entry);
      continue;
    }
    const auto maps = entry.type == Value::Type::List ? entry.children() : std::span(&entry, 1);
    for (const Value& map : std::views::reverse(maps)) {
      if (map.type != Value::Type::Map) {
        throw SyntaxError(entry.key_offset, "`<<` takes a mapping or a list of mappings");
      }
      for (const Value& merged : map.children()) children_.emplace_back(merged).shared = true;
    }
  }
  return true;
}

// As in kubectl, the last one wins.
void TreeBuilder::drop_duplicate_keys(size_t first, bool merged) {
  if (!may_repeat_a_key(std::span(children_).subspan(first))) return;
  const bool repeats_metadata =
      std::ranges::count(std::span(children_).subspan(first), "metadata", &Value::key) > 1;
  std::unordered_set<std::string_view> seen;
  size_t kept = children_.size();
  for (size_t at = children_.size(); at-- > first;) {
    if (seen.insert(children_[at].key).second) {
      children_[--kept] = children_[at];
    } else if (frames_.empty() && children_[at].key == "kind" && !merged && repeats_metadata) {
      const auto second =
          std::ranges::find(std::span(children_).subspan(kept), "kind", &Value::key);
      throw SyntaxError(second->key_offset,
                        "this document has a second `kind`, so kubectl would drop its first object",
                        "put `---` between the objects");
    }
  }
  children_.erase(children_.begin() + static_cast<ptrdiff_t>(first),
                  children_.begin() + static_cast<ptrdiff_t>(kept));
}

}  // namespace schedlint::read
