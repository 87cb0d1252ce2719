#include "project/origins/nested_edit.h"

#include "edit/changes.h"
#include "model/collections.h"
#include "model/text.h"
#include "read/syntax/documents.h"

namespace schedlint::project {
namespace {

constexpr size_t kMostGuesses = 3;

/// The last key or scalar that starts at or before `offset`.
const read::Value* value_around(const read::Value& root, size_t offset, FieldPath& path) {
  const read::Value* found = nullptr;
  size_t index = 0;
  FieldPath below;
  for (const read::Value& child : root.children()) {
    const bool is_entry = root.type == read::Value::Type::Map;
    if ((is_entry ? child.key_offset : child.offset) <= offset && !child.shared) {
      found = &child;
      below = is_entry ? path / child.key : path / index;
    }
    ++index;
  }
  if (found == nullptr) return &root;
  path = below;
  return value_around(*found, offset, path);
}

std::vector<std::string> edits_in_document(const std::string& document, const FieldPath& written,
                                           const FieldPath& field,
                                           const std::vector<Change>& changes) {
  FieldPath shared = field.parent();
  for (const Change& change : changes) {
    while (!change.field.parent().starts_with(shared) ||
           (change.sort == Change::Sort::Move && !change.destination.parent().starts_with(shared)))
      shared = shared.parent();
  }
  std::vector<Change> relative = changes;
  for (Change& change : relative) {
    change.field = change.field.after(shared.steps().size());
    if (change.sort == Change::Sort::Move)
      change.destination = change.destination.after(shared.steps().size());
  }
  // Values mostly mirror the fields that they give. Where they do not, any map above may serve.
  FieldPath mirrored = written;
  for (size_t step = shared.steps().size(); step < field.steps().size(); ++step)
    mirrored = mirrored.parent();
  std::vector<FieldPath> homes{mirrored};
  for (FieldPath home = written; !home.empty() && homes.size() < kMostGuesses;)
    append_unique(homes, home = home.parent());
  std::vector<std::string> guesses;
  for (const FieldPath& home : homes) {
    if (auto edited = edit::with_changes(document, home, relative))
      guesses.push_back(std::move(*edited));
  }
  return guesses;
}

/// The lines of the block scalar whose `|` is at `header`. They are YAML still, indented or not.
std::pair<size_t, size_t> block_after(std::string_view text, size_t header) {
  const size_t begin = text.find('\n', header) + 1;
  size_t end = begin;
  size_t indent = 0;
  for (const std::string_view line : split(text.substr(begin), "\n")) {
    const size_t own = line.find_first_not_of(" \r");
    if (own == std::string_view::npos) continue;
    if (own < indent) break;
    if (indent == 0) indent = own;
    end = std::min(static_cast<size_t>(line.data() - text.data()) + line.size() + 1, text.size());
  }
  return {begin, end};
}

}  // namespace

std::vector<std::string> edits_near(std::string_view text, size_t offset, const FieldPath& field,
                                    const std::vector<Change>& changes) {
  std::shared_ptr<const read::Tree> tree;
  const auto keep = [&](const auto& one) {
    if (one->begin <= offset && offset < one->end) tree = one;
  };
  read::read_documents(text, {.document = keep});
  if (!tree) return {};
  FieldPath written;
  const read::Value& value = *value_around(tree->root, offset, written);
  const bool is_block =
      value.type == read::Value::Type::String && text[value.offset] == '|' && offset > value.offset;
  const auto [begin, end] =
      is_block ? block_after(text, value.offset) : std::pair(tree->begin, tree->end);
  const std::string part(text.substr(begin, end - begin));
  std::vector<std::string> guesses = is_block ? edits_near(part, offset - begin, field, changes)
                                              : edits_in_document(part, written, field, changes);
  for (std::string& guess : guesses)
    guess = fmt::format("{}{}{}", text.substr(0, begin), guess, text.substr(end));
  return guesses;
}

}  // namespace schedlint::project
