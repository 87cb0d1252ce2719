#include <map>

#include "model/kinds.h"
#include "model/text.h"
#include "tests/support/pinned.h"

namespace schedlint::test {
namespace {

TEST(Kinds, TheChartMayWatchEachOfThem) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> grants;
  for (const KindInfo& row : all_kinds()) {
    if (row.captured != Captured::Never)
      grants[{row.group(), row.only_name}].emplace_back(row.resource);
  }
  std::string rules;
  for (auto& [target, resources] : grants) {
    std::ranges::sort(resources);
    rules += fmt::format("  - apiGroups: [\"{}\"]\n    resources: [{}]\n", target.first,
                         join(resources, ", "));
    if (!target.second.empty()) rules += fmt::format("    resourceNames: [{}]\n", target.second);
    rules += "    verbs: [list, watch]\n";
  }
  expect_generated_part("charts/schedlint/templates/rbac.yaml", rules);
  expect_generated_part("examples/ci/snapshot-rbac.yaml",
                        replace_all(rules, "list, watch", "list"));
}

TEST(Kinds, TheManualListsEachOfThem) {
  std::map<std::string_view, std::vector<std::string>> by_topic;
  for (const KindInfo& row : all_kinds()) {
    if (row.captured > Captured::InSnapshot) continue;
    by_topic[row.decides].push_back(row.only_name.empty()
                                        ? std::string(row.name)
                                        : fmt::format("{} `{}`", row.name, row.only_name));
  }
  std::string table = "\n| Kinds | What they decide |\n|---|---|\n";
  for (const auto& [topic, kinds] : by_topic)
    table += fmt::format("| {} | {} |\n", join(kinds, ", "), topic);
  expect_generated_part("docs/input.md", table + "\n");
}

}  // namespace
}  // namespace schedlint::test
