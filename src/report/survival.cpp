#include <algorithm>

#include "model/text.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

constexpr size_t kMostColumns = 8;
constexpr size_t kMostWorkloadRows = 40;

Survival::Loss loss_of(const Survival::Row& row, const std::string& domain) {
  const auto found = row.losses.find(domain);
  return found != row.losses.end() ? found->second : Survival::Loss{row.running, row.running};
}

bool is_hurt(const Survival::Row& row) {
  return std::ranges::any_of(row.losses, [&](const auto& one) {
    return one.second.left < row.running || one.second.untouched == 0;
  });
}

/// Those whose loss costs the most pods, by name.
std::vector<std::string> worst_domains(const Survival& survival) {
  std::map<std::string, int64_t> lost;
  for (const Survival::Row& row : survival.rows) {
    for (const auto& [domain, loss] : row.losses) lost[domain] += row.running - loss.left;
  }
  std::vector<std::string> domains = survival.domains;
  std::ranges::stable_sort(domains, std::greater(),
                           [&](const std::string& one) { return lost[one]; });
  domains.resize(std::min(domains.size(), kMostColumns));
  std::ranges::sort(domains);
  return domains;
}

}  // namespace

std::string render_survival(const Survival& survival) {
  if (survival.rows.empty()) return "no running pod would have to move\n\n";
  const std::vector<std::string> domains = worst_domains(survival);
  std::vector<std::vector<std::string>> rows{{"WORKLOAD", "NOW"}};
  for (const std::string& domain : domains) rows.front().push_back(printable(domain));
  bool has_gap = false;
  bool has_lingering = false;
  for (const Survival::Row& row : survival.rows) {
    if (survival.rows.size() > kMostWorkloadRows && !is_hurt(row)) continue;
    std::vector<std::string>& cells =
        rows.emplace_back(std::vector{printable(row.workload.id()), std::to_string(row.running)});
    for (const std::string& domain : domains) {
      const Survival::Loss loss = loss_of(row, domain);
      cells.push_back(fmt::format("{}{}{}", loss.left, loss.is_worse_until_deleted ? "+" : "",
                                  loss.untouched == 0 && loss.left > 0 ? "*" : ""));
      has_lingering |= loss.is_worse_until_deleted;
      has_gap |= cells.back().ends_with('*');
    }
  }
  std::string text =
      fmt::format("replicas left after the loss of each {}{}:\n{}", quote(survival.key),
                  in_target(survival.target), table(rows, "  "));
  if (has_gap) text += "  * down until its pods have been placed again\n";
  if (has_lingering)
    text += "  + more once the lost nodes are deleted: until then they count in its spread\n";
  if (const size_t unhurt = survival.rows.size() + 1 - rows.size(); unhurt > 0)
    text += fmt::format("  {} more keep all their replicas\n", unhurt);
  if (domains.size() < survival.domains.size())
    text += fmt::format("  these are the worst of {} domains; `--output json` has all\n",
                        survival.domains.size());
  return text + '\n';
}

}  // namespace schedlint::report
