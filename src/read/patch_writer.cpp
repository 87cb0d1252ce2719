#include <fmt/format.h>

#include <algorithm>

#include "model/collections.h"
#include "model/field_digests.h"
#include "model/text.h"
#include "read/item_patches.h"
#include "read/limits.h"
#include "read/syntax/json_text.h"
#include "read/syntax/parsers.h"

namespace schedlint::read {
namespace {

/// A byte of JSON unfolds to far less than this.
constexpr size_t kMostBytesInARun = limits::kUnfoldedBytes / 128;

/// Now and then an item is whole, so that a reader can drop the earlier ones. Its name decides, so
/// that another object's coming or going does not move the place.
bool starts_afresh(const Value& item) { return (Digest() / item_name(item)).value() % 256 == 0; }

/// Empty if they are equal. `name` is always written out, for whoever reads a diff.
std::string patch_between(const Value& before, const Value& after, const Value* name) {
  if (before.type != after.type || &after == name || before.text != after.text ||
      (after.type == Value::Type::List && before.count != after.count))
    return json_of(after);
  if (after.is_scalar()) return {};
  std::vector<std::string> parts;
  const auto compare = [&](std::string_view key, const Value* old, const Value& now) {
    const std::string patch = old != nullptr ? patch_between(*old, now, name) : json_of(now);
    if (!patch.empty()) parts.push_back(json_string(key) + ":" + patch);
  };
  if (after.type == Value::Type::List) {
    for (size_t at = 0; at < after.count; ++at)
      compare(std::to_string(at), &before.children()[at], after.children()[at]);
  } else {
    const SortedEntries old(before);
    const SortedEntries now(after);
    for (const Value& child : after.children()) compare(child.key, old.find(child.key), child);
    for (const Value& child : before.children()) {
      if (now.find(child.key) == nullptr) parts.push_back(json_string(child.key) + ":null");
    }
  }
  return parts.empty() ? "" : "{" + join(parts, ",") + "}";
}

/// Such as `app:1.2`, of a template's first container. To rename it is shorter than its path.
std::string_view image_and_tag(const Value& item) {
  static const FieldPath kImage =
      FieldPath{"spec", "template", "spec", "containers"} / size_t{0} / "image";
  const Value* image = value_at(item, kImage);
  return image != nullptr ? image->text.substr(image->text.rfind('/') + 1) : "";
}

/// An application's name and a revision's hash come up all over an object. Its labels and its name
/// show what they were, and what they are now.
PatchReader::Renames likely_renames(const Value& before, std::string_view its_text,
                                    const Value& after) {
  PatchReader::Renames renames;
  const auto recurs = [&](std::string_view word) {
    return its_text.find(word) != its_text.rfind(word);
  };
  const auto consider = [&](std::string_view old, std::string_view now) {
    constexpr size_t kShortest = 5;

    if (old.size() >= kShortest && now.size() >= kShortest && now.size() <= 4 * old.size() &&
        old != now && renames.size() < kMostRenames &&
        !contains(renames, old, &PatchReader::Renames::value_type::first))
      renames.emplace_back(old, now);
  };
  const Value& old_labels = before["metadata"]["labels"];
  for (const Value& label : after["metadata"]["labels"].children()) {
    const std::string_view old = old_labels.text_at(label.key);
    if (old != label.text && recurs(old)) consider(old, label.text);
  }
  if (recurs(item_name(before))) consider(item_name(before), item_name(after));
  consider(image_and_tag(before), image_and_tag(after));
  return renames;
}

}  // namespace

std::string PatchWriter::patch_to(const Value& item) const {
  const auto line_with = [&](const PatchReader::Renames& renames) {
    std::vector<std::string> words;
    for (const auto& [old, now] : renames)
      words.push_back(json_string(old) + ":" + json_string(now));
    PatchReader scratch;
    // The same code as the reader's, so that the patch mends whatever a rename has spoilt.
    const std::string patch = patch_between(scratch.renamed(previous_->root, renames), item,
                                            item["metadata"].find("name"));
    return fmt::format(
        R"({{"{}":"{}"{}{}{})", kLike, mark_of(previous_->root),
        words.empty() ? "" : fmt::format(R"(,"{}":{{{}}})", kRename, join(words, ",")),
        patch.empty() ? "" : ",", patch.empty() ? "}" : patch.substr(1));
  };
  std::string line = line_with({});
  if (const PatchReader::Renames renames = likely_renames(previous_->root, *previous_text_, item);
      !renames.empty()) {
    if (std::string other = line_with(renames); other.size() < line.size()) return other;
  }
  return line;
}

std::string PatchWriter::line_for(std::string whole) {
  auto text = std::make_unique<const std::string>(std::move(whole));
  std::unique_ptr<Tree> tree = parse_json(*text);
  bytes_since_whole_ += text->size();
  std::string line;
  if (previous_ && bytes_since_whole_ < kMostBytesInARun && !starts_afresh(tree->root))
    line = patch_to(tree->root);
  if (line.empty() || line.size() > text->size()) {
    line = fmt::format(R"({{"{}":"",{})", kLike, std::string_view(*text).substr(1));
    bytes_since_whole_ = text->size();
  }
  previous_ = std::move(tree);
  previous_text_ = std::move(text);
  return line;
}

}  // namespace schedlint::read
