#include "edit/changes.h"

#include <ranges>

#include "edit/layout.h"
#include "model/text.h"

namespace schedlint::edit {
namespace {

/// As far as a path leads through what is written.
struct Reach {
  const Value* parent = nullptr;
  const Value* value = nullptr;
  size_t steps = 0;
};

std::string nested_in(const FieldPath& path, std::string json) {
  for (const FieldPath::Step& step : std::views::reverse(path.steps())) {
    const auto* key = std::get_if<std::string>(&step);
    json = key != nullptr ? fmt::format("{{{}: {}}}", json_string(*key), json)
                          : fmt::format("[{}]", json);
  }
  return json;
}

/// Each call makes one change to the text that it was given.
class Editor {
 public:
  explicit Editor(std::string_view text) : text_(text), layout_(text) {}

  std::string set(const FieldPath& path, const std::string& json) const {
    const Reach reach = follow(path);
    const std::string wrapped = nested_in({"value"}, nested_in(path.after(reach.steps), json));
    const Layout parsed(wrapped);
    const Value& fresh = parsed.root().children().front();
    const Value& old = *reach.value;
    if (reach.steps < path.steps().size() && !old.is_scalar()) {
      if (old.type != fresh.type) throw NotEditable();
      return append(old, fresh);
    }
    if (reach.parent == nullptr) throw NotEditable();
    if (old.type == Value::Type::Null && !layout_.is_flow(*reach.parent))
      return fill(*reach.parent, old, fresh);
    const std::string text = fresh.type == Value::Type::String
                                 ? layout_.write_string(fresh.text, text_[old.offset])
                                 : layout_.write_flow(fresh);
    return replaced(old.offset, layout_.end_of(old), text);
  }

  std::string rename(const FieldPath& path, const std::string& key) const {
    const Reach reach = find(path);
    if (reach.parent->type != Value::Type::Map || reach.parent->find(key) != nullptr)
      throw NotEditable();
    const size_t start = reach.value->key_offset;
    return replaced(start, layout_.end_of_token(start, reach.value->key.size()),
                    layout_.write_string(key, text_[start]));
  }

  std::string remove(const FieldPath& path) const {
    const auto [parent, value, steps] = find(path);
    if (parent->count == 1) return remove(path.parent());
    const bool is_last = value == &parent->children().back();
    const size_t start = layout_.start_of_entry(*parent, *value);
    if (!layout_.is_flow(*parent) && layout_.starts_line(start)) {
      // One line end goes with it: the one before, where there is one.
      const size_t line = layout_.line_start(start);
      const size_t width = layout_.line_end().size();
      return replaced(line > 0 ? line - width : 0,
                      layout_.end_of_block_entry(start) + (line > 0 ? 0 : width), "");
    }
    const size_t begin = is_last ? layout_.end_of(value[-1]) : start;
    const size_t end = is_last ? layout_.end_of(*value) : layout_.start_of_entry(*parent, value[1]);
    refuse_if_commented(begin, end);  // The comment may be a neighbour's.
    return replaced(begin, end, "");
  }

  std::string move(const FieldPath& path, const FieldPath& destination) const {
    const auto [parent, value, steps] = find(path);
    if (destination.parent() == path) return enlist(*value);
    const Reach home = follow(destination.parent());
    const FieldPath missing = destination.parent().after(home.steps);
    const bool is_same_field = path.last_key() == destination.last_key();
    const bool keeps_its_lines = is_same_field && home.value->type == Value::Type::Map &&
                                 !layout_.is_flow(*home.value) && !layout_.is_flow(*parent) &&
                                 read::value_at(layout_.root(), destination) == nullptr;
    if (!keeps_its_lines) refuse_if_respelt(*value);
    if (!keeps_its_lines && is_same_field && !layout_.is_flow(*parent))
      refuse_if_commented(value->key_offset, layout_.end_of_block_entry(value->key_offset));
    const std::string copied = keeps_its_lines ? copy_lines(*value, *home.value, missing)
                                               : set(destination, as_json(*value));
    return Editor(copied).remove(path);
  }

 private:
  Reach follow(const FieldPath& path) const {
    Reach reach{.value = &layout_.root()};
    for (const FieldPath::Step& step : path.steps()) {
      const Value* child = read::step_into(*reach.value, step);
      if (child == nullptr || reach.value->shared) break;
      reach = {reach.value, child, reach.steps + 1};
    }
    if (reach.value->shared) throw NotEditable();
    return reach;
  }

  Reach find(const FieldPath& path) const {
    const Reach reach = follow(path);
    if (reach.steps != path.steps().size() || reach.parent == nullptr) throw NotEditable();
    return reach;
  }

  std::string replaced(size_t begin, size_t end, std::string_view with) const {
    return fmt::format("{}{}{}", text_.substr(0, begin), with, text_.substr(end));
  }

  void refuse_if_commented(size_t begin, size_t end) const {
    if (text_.substr(begin, end - begin).find(" #") != std::string_view::npos) throw NotEditable();
  }

  /// Written anew, `1.10` would become `1.1`.
  void refuse_if_respelt(const Value& value) const {
    if (value.type > Value::Type::Null && value.type < Value::Type::String &&
        text_.substr(value.offset, value.width) != value.text)
      throw NotEditable();
    for (const Value& child : value.children()) refuse_if_respelt(child);
  }

  /// What follows a block scalar can change how it ends.
  void refuse_if_open_ended(const Value& value, size_t end) const {
    const Value* last = &value;
    while (last->count > 0) last = &last->children().back();
    const std::string_view header = text_.substr(last->offset, 3);
    if (last->type == Value::Type::String && header.find_first_of("|>") == 0 &&
        (end == text_.size() || header.find('+') != std::string_view::npos))
      throw NotEditable();
  }

  static std::string as_json(const Value& value) { return Layout("{}").write_flow(value); }

  size_t end_of_block(const Value& container) const {
    // The last child may have come by a merge, so the lines are followed instead.
    const size_t own = layout_.column(container.offset);
    const bool is_list = container.type == Value::Type::List;
    size_t end = layout_.end_of_block_entry(container.offset);
    for (size_t at = end;
         (at = text_.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
      if (text_[at] == '#') {
        at = text_.find('\n', at);
      } else if (layout_.column(at) == own && (!is_list || text_[at] == '-') &&
                 !text_.substr(at).starts_with("...")) {
        at = end = layout_.end_of_block_entry(at);
      } else {
        break;
      }
    }
    refuse_if_open_ended(container, end);
    return end;
  }

  /// `more` is a container of the same type, with the one entry to add.
  std::string append(const Value& container, const Value& more) const {
    if (!layout_.is_flow(container)) {
      const size_t end = end_of_block(container);
      return replaced(end, end, layout_.write_block(more, layout_.column(container.offset)));
    }
    const std::string whole = layout_.write_flow(more);
    const std::string entry = whole.substr(1, whole.size() - 2);
    if (container.count == 0) return replaced(container.offset + 1, container.offset + 1, entry);
    const Value& last = container.children().back();
    const size_t start = layout_.start_of_entry(container, last);
    const std::string gap =
        layout_.starts_line(start)
            ? fmt::format("{}{}", layout_.line_end(),
                          text_.substr(layout_.line_start(start), layout_.column(start)))
            : " ";
    return replaced(layout_.end_of(last), layout_.end_of(last), fmt::format(",{}{}", gap, entry));
  }

  /// Gives a value to a key that has none. A comment on its line stays there.
  std::string fill(const Value& parent, const Value& empty, Value fresh) const {
    if (parent.type != Value::Type::Map) throw NotEditable();
    fresh.key = empty.key;
    const std::string entry = layout_.write_block(
        {.type = Value::Type::Map, .count = 1, .first = &fresh}, layout_.column(empty.key_offset));
    const size_t begin = entry.find_first_not_of(" \r\n");
    const size_t second_line = std::min(entry.find_first_of("\r\n", begin), entry.size());
    const size_t line_end = std::min(text_.find_first_of("\r\n", empty.key_offset), text_.size());
    const std::string_view line = text_.substr(empty.key_offset, line_end - empty.key_offset);
    const std::string_view comment = line.substr(std::min(line.find(" #"), line.size()));
    return replaced(empty.key_offset, line_end,
                    fmt::format("{}{}{}", entry.substr(begin, second_line - begin), comment,
                                entry.substr(second_line)));
  }

  std::string shifted(size_t begin, size_t end, size_t to_column) const {
    const size_t from_column = layout_.column(begin);
    std::string text;
    for (std::string_view line : split(text_.substr(begin, end - begin), "\n")) {
      if (!text.empty()) {
        const size_t indent = std::min(line.find_first_not_of(' '), line.size());
        line.remove_prefix(std::min(indent, from_column));
        text += '\n' + std::string(line.empty() || line == "\r" ? 0 : to_column, ' ');
      }
      text += line;
    }
    return text;
  }

  /// `missing` are the keys to make between `home` and the entry.
  std::string copy_lines(const Value& entry, const Value& home, const FieldPath& missing) const {
    const size_t entry_end = layout_.end_of_block_entry(entry.key_offset);
    refuse_if_open_ended(entry, entry_end);
    size_t column = layout_.column(home.offset);
    const auto margin = [&] { return std::string(layout_.line_end()) + std::string(column, ' '); };
    std::string lines;
    for (const FieldPath::Step& key : missing.steps()) {
      lines += fmt::format("{}{}:", margin(), std::get<std::string>(key));
      column += layout_.map_indent();
    }
    const size_t end = end_of_block(home);
    return replaced(end, end, lines + margin() + shifted(entry.key_offset, entry_end, column));
  }

  std::string enlist(const Value& map) const {
    if (layout_.is_flow(map)) {
      const size_t end = layout_.end_of(map);
      return replaced(map.offset, end,
                      fmt::format("[{}]", text_.substr(map.offset, end - map.offset)));
    }
    const size_t end = end_of_block(map);
    return replaced(map.offset, end,
                    "- " + shifted(map.offset, end, layout_.column(map.offset) + 2));
  }

  std::string_view text_;
  Layout layout_;
};

std::string with_change(std::string_view document, const FieldPath& object, const Change& change) {
  const Editor editor(document);
  const FieldPath field = object / change.field;
  switch (change.sort) {
    case Change::Sort::Set:
      return editor.set(field, change.text);
    case Change::Sort::Rename:
      return editor.rename(field, change.text);
    case Change::Sort::Move:
      return editor.move(field, object / change.destination);
    case Change::Sort::Remove:
      break;
  }
  return editor.remove(field);
}

}  // namespace

std::optional<std::string> with_changes(std::string document, const FieldPath& object,
                                        const std::vector<Change>& changes) try {
  for (const Change& change : changes) document = with_change(document, object, change);
  return document;
} catch (const NotEditable&) {
  return std::nullopt;
}

}  // namespace schedlint::edit
