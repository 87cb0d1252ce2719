#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "read/syntax/value.h"

namespace schedlint::read {

/// Takes one entry of a document's top-level `items`. True if the entry need not be kept.
using ItemSink = std::function<bool(const Value&)>;

/// Turns a parser's events into a tree. With a sink, a List of any size holds one item at a time.
class TreeBuilder {
 public:
  explicit TreeBuilder(ItemSink sink = {});

  void key(std::string_view text, size_t offset, bool merges = false);
  void add(const Value& value);
  void add_string(std::string_view text, size_t offset);
  void open(Value::Type type, size_t offset, bool shared = false);
  /// `finished` gets a copy of the list or map.
  void close(Value* finished = nullptr);

  /// Copies text that does not point into the source.
  std::string_view keep(std::string_view text);
  /// From now on no item is freed, for something still points into one.
  void pin() { pinned_ = true; }

  bool wants_key() const;
  bool has_key() const { return has_key_; }
  bool within_items() const { return within_items_; }
  bool awaits_item() const { return within_items_ && frames_.size() == 2; }
  uint32_t pending_key_offset() const { return next_.key_offset; }
  std::unique_ptr<Tree> finish() { return std::move(tree_); }

 private:
  /// A value is written where it stays until its parent closes, since a copy of one that was just
  /// written stalls the processor.
  Value& start_value();
  void end_value();
  std::pmr::memory_resource& memory();
  /// True if there were any.
  bool expand_merges(size_t first);
  void drop_duplicate_keys(size_t first, bool merged);

  ItemSink sink_;
  std::unique_ptr<Tree> tree_ = std::make_unique<Tree>();
  std::vector<size_t> frames_;  ///< The places of the open lists and maps in `children_`.
  std::vector<Value> children_;
  Value next_;
  bool has_key_ = false;
  bool pinned_ = false;
  bool within_items_ = false;
};

}  // namespace schedlint::read
