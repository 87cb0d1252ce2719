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

void add_grouped(std::vector<NotChecked>& lines, const NotChecked& line) {
  const auto same = std::ranges::find_if(lines, [&](const NotChecked& one) {
    return one.before == line.before && one.after == line.after &&
           one.targets.empty() == line.targets.empty();
  });
  if (same == lines.end()) {
    lines.push_back(line);
    return;
  }
  for (const std::string& subject : line.subjects) append_unique(same->subjects, subject);
  for (const std::string& target : line.targets) append_unique(same->targets, target);
}

}  // namespace schedlint
