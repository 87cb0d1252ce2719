#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "read/decode/digests.h"

namespace schedlint::read {
namespace {

/// How a version spells numbers. Its digits rise with their bytes, so sorted numbers are sorted
/// text.
struct Notation {
  std::string_view digits;
  size_t path_width;
  size_t leaf_width;
  uint32_t implied_bits;

  /// A width of 0 takes as many digits as are needed.
  std::string spell(uint64_t number, size_t width) const {
    std::string text;
    for (; number > 0 || text.size() < std::max<size_t>(width, 1); number /= digits.size())
      text.insert(text.begin(), digits[number % digits.size()]);
    return text;
  }
  std::string path(FoldedDigest digest) const { return spell(digest.value, path_width); }
  std::string leaf(const FieldDigest& one) const {
    return spell((uint64_t{one.value} << implied_bits) + (one.implied ? 1 : 0), leaf_width);
  }

  uint64_t number(std::string_view text, size_t width, Field field) const {
    uint64_t number = 0;
    bool is_sound = width == 0 ? !text.empty() : text.size() == width;
    for (const char digit : text) {
      const size_t value = digits.find(digit);
      is_sound &= value != std::string_view::npos;
      number = number * digits.size() + value;
    }
    if (!is_sound) field.refuse("the digests are damaged", "take the snapshot again");
    return number;
  }
  FoldedDigest read_path(std::string_view text, Field field) const {
    return FoldedDigest(static_cast<uint32_t>(number(text, path_width, field)));
  }
  FieldDigest read_leaf(std::string_view its_path, std::string_view text, Field field) const {
    const uint64_t record = number(text, leaf_width, field);
    return {read_path(its_path, field), static_cast<uint16_t>(record >> implied_bits),
            (record & 1U) != 0};
  }
};

constexpr Notation kLong{"0123456789abcdef", 8, 5, 4};
/// Only letters, which no tool takes for a number.
constexpr Notation kShort{"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", 6, 3, 1};

std::vector<std::string_view> records_in(std::string_view text, size_t width) {
  std::vector<std::string_view> records;
  for (size_t at = 0; at < text.size(); at += width) records.push_back(text.substr(at, width));
  return records;
}

std::string joined_digests(const FieldDigests& leaves, const FieldSet* last_applied) {
  std::string text = R"({"template":")";
  for (const FieldDigest& leaf : leaves.sorted_by_path())
    text += kLong.path(leaf.path) + kLong.leaf(leaf);
  if (last_applied != nullptr) {
    text += R"(","lastApplied":")";
    for (const FoldedDigest path : *last_applied->sorted_paths) text += kLong.path(path);
  }
  return text + "\"}";
}

std::string keyed_digests(const FieldDigests& leaves, const FieldSet* last_applied) {
  std::vector<std::string> entries =
      transformed(leaves.sorted_by_path(), [&](const FieldDigest& leaf) {
        return fmt::format(R"("{}":"{}")", kShort.path(leaf.path), kShort.leaf(leaf));
      });
  const std::string text = R"({"leaves":{)" + join(entries, ",");
  if (last_applied == nullptr) return text + "}}";
  entries.clear();
  for (const FoldedDigest path : *last_applied->sorted_paths)
    entries.push_back(fmt::format(R"("{}":1)", kShort.path(path)));
  return text + R"(},"applied":{)" + join(entries, ",") + "}}";
}

}  // namespace

std::string stored_digests(const FieldDigests& leaves, const FieldSet* last_applied,
                           int64_t version) {
  // Two paths of a template may have one digest, which a map cannot hold.
  const bool has_collision =
      std::ranges::adjacent_find(*leaves.paths, {}, &FieldDigests::Path::digest) !=
      leaves.paths->end();
  return version == 1 || has_collision ? joined_digests(leaves, last_applied)
                                       : keyed_digests(leaves, last_applied);
}

// Each word is a size, a colon, and the digests of the names that have this size.
std::string stored_digests(const std::vector<NodeImage>& images) {
  std::map<int64_t, std::string> by_size;
  for (const NodeImage& image : images) by_size[image.size] += kShort.path(image.name);
  std::vector<std::string> words;
  words.reserve(by_size.size());
  for (const auto& [size, names] : by_size)
    words.push_back(kShort.spell(static_cast<uint64_t>(size), 0) + ":" + names);
  return R"({"images":")" + join(words, " ") + "\"}";
}

FieldDigests restore_leaves(Field digests) {
  std::vector<FieldDigest> leaves;
  const Field joined = digests["template"];
  const std::vector<std::string_view> records =
      records_in(joined.text(), kLong.path_width + kLong.leaf_width);
  leaves.reserve(records.size() + digests["leaves"].entries().size());
  for (const std::string_view record : records) {
    const std::string_view path = record.substr(0, kLong.path_width);
    leaves.push_back(kLong.read_leaf(path, record.substr(path.size()), joined));
  }
  for (const Field entry : digests["leaves"].entries())
    leaves.push_back(kShort.read_leaf(entry.key(), entry.text(), entry));
  return FieldDigests(std::move(leaves));
}

std::optional<FieldSet> restore_last_applied(Field digests) {
  const Field joined = digests["lastApplied"];
  if (!joined && !digests["applied"]) return std::nullopt;
  std::vector<FoldedDigest> applied;
  for (const std::string_view record : records_in(joined.text(), kLong.path_width))
    applied.push_back(kLong.read_path(record, joined));
  for (const Field entry : digests["applied"].entries())
    applied.push_back(kShort.read_path(entry.key(), entry));
  return FieldSet(std::move(applied));
}

std::vector<NodeImage> restore_images(Field digests) {
  std::vector<NodeImage> images;
  const Field field = digests["images"];
  for (const std::string_view word : split(field.text(), " ")) {
    if (word.empty()) continue;
    const size_t names = word.find(':') + 1;  // 0 if it is damaged.
    const auto size =
        static_cast<int64_t>(kShort.number(word.substr(0, names > 0 ? names - 1 : 0), 0, field));
    for (const std::string_view name : records_in(word.substr(names), kShort.path_width))
      images.push_back({kShort.read_path(name, field), size});
  }
  return images;
}

}  // namespace schedlint::read
