#include "edit/diff.h"

#include <algorithm>

#include "model/text.h"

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

void add_lines(char sign, const Lines& lines, size_t begin, size_t end,
               std::vector<std::string>& diff) {
  for (size_t at = begin; at < end; ++at) {
    diff.push_back(sign + std::string(lines[at].substr(0, lines[at].find('\n'))));
    if (!lines[at].ends_with('\n')) diff.emplace_back("\\ No newline at end of file");
  }
}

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

std::vector<std::string> diff_lines(std::string_view before, std::string_view after, size_t context,
                                    size_t first_line) {
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  const std::vector<Difference> all = differences(old_lines, new_lines);
  std::vector<std::string> diff;
  for (auto first = all.begin(); first != all.end();) {
    auto last = first;
    while (last + 1 != all.end() && last[1].old_begin - last->old_end <= 2 * context) ++last;
    const size_t lead = std::min(context, first->old_begin);
    const size_t tail = std::min(context, old_lines.size() - last->old_end);
    size_t done = first->old_begin - lead;
    diff.push_back(fmt::format("@@ -{},{} +{},{} @@", done + first_line,
                               last->old_end + tail - done, first->new_begin - lead + first_line,
                               last->new_end + tail + lead - first->new_begin));
    for (; first != last + 1; ++first) {
      add_lines(' ', old_lines, done, first->old_begin, diff);
      add_lines('-', old_lines, first->old_begin, first->old_end, diff);
      add_lines('+', new_lines, first->new_begin, first->new_end, diff);
      done = first->old_end;
    }
    add_lines(' ', old_lines, done, done + tail, diff);
  }
  return diff;
}

Position position_in(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<size_t>(std::ranges::count(before, '\n')) + 1,
          static_cast<size_t>(
              std::ranges::count_if(before.substr(before.rfind('\n') + 1), starts_character)) +
              1};
}

std::vector<Fix::Edit> edits_between(const Document& before, std::string_view after) {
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
