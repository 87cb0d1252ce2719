#include "edit/diff.h"

#include <algorithm>
#include <set>

#include "model/text.h"
#include "read/syntax/redaction.h"

namespace schedlint::edit {
namespace {

using Lines = std::vector<std::string_view>;

/// Each with its line end.
Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// Lines `[old_begin, old_end)` became `[new_begin, new_end)`.
struct Difference {
  size_t old_begin;
  size_t old_end;
  size_t new_begin;
  size_t new_end;
};

/// From a line that differs, to the nearest place where the texts agree again. Edits are small and
/// far apart, so that is close to the shortest diff.
Difference difference_at(const Lines& before, const Lines& after, size_t old_at, size_t new_at) {
  const auto agree = [&](size_t left, size_t right) {
    for (size_t ahead = 0; ahead < 2; ++ahead, ++left, ++right) {
      if (left == before.size() || right == after.size())
        return left == before.size() && right == after.size();
      if (before[left] != after[right]) return false;
    }
    return true;
  };
  for (size_t skipped = 1;; ++skipped) {
    for (size_t left = old_at; left <= std::min(old_at + skipped, before.size()); ++left) {
      const size_t right = new_at + skipped - (left - old_at);
      if (right <= after.size() && agree(left, right)) return {old_at, left, new_at, right};
    }
  }
}

std::vector<Difference> differences(const Lines& before, const Lines& after) {
  std::vector<Difference> found;
  for (size_t left = 0, right = 0; left < before.size() || right < after.size();) {
    if (left < before.size() && right < after.size() && before[left] == after[right]) {
      ++left;
      ++right;
      continue;
    }
    found.push_back(difference_at(before, after, left, right));
    left = found.back().old_end;
    right = found.back().new_end;
  }
  return found;
}

std::string_view text_of(std::string_view whole, const Lines& lines, size_t begin, size_t end) {
  const auto start = [&](size_t line) {
    return line < lines.size() ? lines[line].data() : whole.data() + whole.size();
  };
  return {start(begin), start(end)};
}

/// One side of a diff.
struct DiffSide {
  std::string_view text;
  Lines lines = lines_of(text);

  size_t start_of(size_t line) const {
    return static_cast<size_t>(lines[line].data() - text.data());
  }
  size_t end_of(size_t line) const {
    return start_of(line) + lines[line].size() - (lines[line].ends_with('\n') ? 1 : 0);
  }
  std::vector<read::PrivateValue> private_values(size_t line) const {
    return read::private_values(text, start_of(line), end_of(line));
  }
  std::string_view entry(const read::PrivateValue& value) const {
    return text.substr(value.key, value.end - value.key);
  }
  std::set<std::string_view> private_entries(size_t begin, size_t end) const {
    std::set<std::string_view> entries;
    for (size_t line = begin; line < end; ++line) {
      for (const read::PrivateValue& value : private_values(line)) entries.insert(entry(value));
    }
    return entries;
  }
};

class DiffWriter {
 public:
  DiffWriter(std::string_view before, std::string_view after, bool is_patch)
      : old_{before}, new_{after}, is_patch_(is_patch), context_(is_patch ? 3 : 1) {}

  std::vector<std::string> write(size_t first_line) && {
    const std::vector<Difference> all = differences(old_.lines, new_.lines);
    for (auto first = all.begin(); first != all.end();) {
      auto last = first;
      while (last + 1 != all.end() && is_context(last->old_end, last[1].old_begin)) ++last;
      size_t tail = 0;
      while (tail < context_ && is_context(last->old_end + tail, last->old_end + tail + 1)) ++tail;
      // With less context after a hunk than before it, `patch` looks for it only at the file's end.
      const size_t most_lead =
          is_patch_ && last->old_end + tail < old_.lines.size() ? tail : context_;
      size_t lead = 0;
      while (lead < std::min(most_lead, first->old_begin) &&
             is_context(first->old_begin - lead - 1, first->old_begin - lead))
        ++lead;
      const auto range = [&](size_t begin, size_t end) {
        const size_t count = lead + end - begin + tail;
        // An empty range is named by the line before it.
        return fmt::format("{},{}", begin - lead + first_line - (count == 0 ? 1 : 0), count);
      };
      diff_.push_back(fmt::format("@@ -{} +{} @@", range(first->old_begin, last->old_end),
                                  range(first->new_begin, last->new_end)));
      size_t done = first->old_begin - lead;
      for (; first != last + 1; ++first) {
        add_lines(' ', old_, done, first->old_begin, {});
        add_lines('-', old_, first->old_begin, first->old_end,
                  new_.private_entries(first->new_begin, first->new_end));
        add_lines('+', new_, first->new_begin, first->new_end,
                  old_.private_entries(first->old_begin, first->old_end));
        done = first->old_end;
      }
      add_lines(' ', old_, done, done + tail, {});
    }
    return std::move(diff_);
  }

 private:
  /// Whether these old lines may all be shown within one hunk.
  bool is_context(size_t begin, size_t end) const {
    return end <= old_.lines.size() && end - begin <= 2 * context_ &&
           old_.private_entries(begin, end).empty();
  }

  /// `unchanged` are the private entries that the other side has too.
  void add_lines(char sign, const DiffSide& side, size_t begin, size_t end,
                 const std::set<std::string_view>& unchanged) {
    for (size_t line = begin; line < end; ++line) {
      std::vector<read::PrivateValue> hidden = side.private_values(line);
      std::erase_if(hidden, [&](const read::PrivateValue& one) {
        return is_patch_ || (!unchanged.contains(side.entry(one)) &&
                             !read::is_compound(side.text.substr(one.begin, one.end - one.begin)));
      });
      diff_.push_back(sign +
                      read::redacted(side.text, side.start_of(line), side.end_of(line), hidden));
      if (!side.lines[line].ends_with('\n')) diff_.emplace_back("\\ No newline at end of file");
    }
  }

  DiffSide old_;
  DiffSide new_;
  bool is_patch_;
  size_t context_;
  std::vector<std::string> diff_;
};

}  // namespace

std::vector<Replacement> replacements_between(std::string_view before, std::string_view after) {
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  std::vector<Replacement> replacements;
  for (const Difference& one : differences(old_lines, new_lines)) {
    std::string_view gone = text_of(before, old_lines, one.old_begin, one.old_end);
    std::string_view come = text_of(after, new_lines, one.new_begin, one.new_end);
    const auto splits_character = [](std::string_view text, size_t at) {
      return at < text.size() && !starts_character(text[at]);
    };
    auto head = static_cast<size_t>(std::ranges::mismatch(gone, come).in1 - gone.begin());
    while (head > 0 && splits_character(gone, head)) --head;
    gone.remove_prefix(head);
    come.remove_prefix(head);
    auto tail = static_cast<size_t>(
        std::mismatch(gone.rbegin(), gone.rend(), come.rbegin(), come.rend()).first -
        gone.rbegin());
    while (tail > 0 && splits_character(gone, gone.size() - tail)) --tail;
    gone.remove_suffix(tail);
    come.remove_suffix(tail);
    replacements.push_back(
        {static_cast<size_t>(gone.data() - before.data()), gone.size(), std::string(come)});
  }
  return replacements;
}

std::string with_replacements(std::string_view text, const std::vector<Replacement>& replacements) {
  std::string result;
  size_t done = 0;
  for (const Replacement& one : replacements) {
    result.append(text.substr(done, one.offset - done)).append(one.text);
    done = one.offset + one.length;
  }
  return result.append(text.substr(done));
}

std::vector<std::string> patch_lines(std::string_view before, std::string_view after) {
  return DiffWriter(before, after, true).write(1);
}

std::vector<std::string> diff_lines(std::string_view before, std::string_view after,
                                    size_t first_line) {
  return DiffWriter(before, after, false).write(first_line);
}

Position position_in(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<size_t>(std::ranges::count(before, '\n')) + 1,
          static_cast<size_t>(
              std::ranges::count_if(before.substr(before.rfind('\n') + 1), starts_character)) +
              1};
}

std::vector<Fix::Edit> edits_between(const DocumentText& before, std::string_view after) {
  // Counting from the file's start would make many fixes in one file slow.
  const size_t start = before.file_text.substr(0, before.begin).rfind('\n') + 1;
  const auto position_of = [&](size_t offset) {
    Position position = position_in(before.file_text.substr(start), offset - start);
    position.line += before.first_line - 1;
    return position;
  };
  std::vector<Fix::Edit> edits;
  for (Replacement& one : replacements_between(before.text(), after)) {
    one.offset += before.begin;
    edits.push_back({one, position_of(one.offset), position_of(one.offset + one.length)});
  }
  return edits;
}

}  // namespace schedlint::edit
