#include "model/not_checked.h"

#include "model/collections.h"
#include "model/text.h"

namespace schedlint {

NotChecked NotChecked::as_gap() && {
  is_gap = true;
  return std::move(*this);
}

std::string NotChecked::text(size_t most) const {
  const std::vector<std::string> names = quote_each(targets);
  const std::string where =
      names.empty()
          ? ""
          : fmt::format("in target{} {}, ", names.size() > 1 ? "s" : "", sample(names, most));
  return where + before + sample(subjects, most) + after;
}

std::vector<std::string> NotChecked::keys() const {
  if (!subjects.empty())
    return transformed(
        subjects, [](const std::string& one) { return valid_utf8(one.substr(0, one.find(" ("))); });
  const std::string topic = before.substr(0, before.find(':'));
  if (targets.empty()) return {topic};
  return transformed(targets, [&](const std::string& one) { return topic + " in " + quote(one); });
}

void mark_known_gaps(std::vector<NotChecked>& lines,
                     const std::function<bool(const std::string&)>& is_known) {
  for (NotChecked& line : std::exchange(lines, {})) {
    const std::vector<std::string> keys =
        line.is_new_gap() ? line.keys() : std::vector<std::string>();
    const auto known_keys = std::ranges::count_if(keys, is_known);
    line.is_known |= known_keys > 0 && known_keys == std::ssize(keys);
    if (known_keys == 0 || line.is_known) {
      lines.push_back(std::move(line));
      continue;
    }
    const auto list = line.subjects.empty() ? &NotChecked::targets : &NotChecked::subjects;
    const std::vector<std::string> names = std::exchange(line.*list, {});
    NotChecked known = line;
    known.is_known = true;
    for (size_t at = 0; at < keys.size(); ++at)
      ((is_known(keys[at]) ? known : line).*list).push_back(names[at]);
    lines.insert(lines.end(), {line, known});
  }
}

std::set<std::string> gap_keys(const std::vector<NotChecked>& lines) {
  std::set<std::string> keys;
  for (const NotChecked& line : lines) {
    if (line.is_gap) std::ranges::move(line.keys(), std::inserter(keys, keys.end()));
  }
  return keys;
}

void add_grouped(std::vector<NotChecked>& lines, const NotChecked& line) {
  const auto same = std::ranges::find_if(lines, [&](const NotChecked& one) {
    return one.before == line.before && one.after == line.after &&
           one.targets.empty() == line.targets.empty() && one.is_known == line.is_known;
  });
  if (same == lines.end()) {
    lines.push_back(line);
    return;
  }
  for (const std::string& subject : line.subjects) append_unique(same->subjects, subject);
  for (const std::string& target : line.targets) append_unique(same->targets, target);
}

}  // namespace schedlint
