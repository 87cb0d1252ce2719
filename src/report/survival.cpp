#include <algorithm>

#include "model/text.h"
#include "report/report.h"
#include "report/tables.h"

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

/// The domains whose loss costs the most pods, by name.
std::vector<std::string> worst_domains(const Survival& survival, size_t most) {
  std::map<std::string, int64_t> lost;
  for (const Survival::Row& row : survival.rows) {
    for (const auto& [domain, loss] : row.losses) lost[domain] += row.running - loss.left;
  }
  std::vector<std::string> domains = survival.domains;
  std::ranges::stable_sort(domains, std::greater(),
                           [&](const std::string& one) { return lost[one]; });
  domains.resize(std::min(domains.size(), most));
  std::ranges::sort(domains);
  return domains;
}

}  // namespace

Table survival_table(const Survival& survival, size_t most_domains) {
  if (survival.rows.empty()) return {"no running pod would have to move"};
  const std::vector<std::string> domains = worst_domains(survival, most_domains);
  Table shown{fmt::format("replicas left after the loss of each {}{}", quote(survival.key),
                          in_target(survival.target)),
              {{"WORKLOAD", "NOW"}}};
  for (const std::string& domain : domains) shown.rows.front().push_back(printable(domain));
  std::string marks;
  for (const Survival::Row& row : survival.rows) {
    if (survival.rows.size() > kMostWorkloadRows && !is_hurt(row)) continue;
    std::vector<std::string>& cells = shown.rows.emplace_back(
        std::vector{printable(row.workload.id().str()), std::to_string(row.running)});
    for (const std::string& domain : domains) {
      const Survival::Loss loss = loss_of(row, domain);
      const std::string mark = fmt::format(
          "{}{}",
          loss.left < row.running ? std::array{"", "+", "!"}.at(static_cast<size_t>(loss.state))
                                  : "",
          loss.untouched == 0 && loss.left > 0 ? "*" : "");
      cells.push_back(std::to_string(loss.left) + mark);
      marks += mark;
    }
  }
  for (const std::string_view legend :
       {"* down until its pods have been placed again",
        "+ while the nodes are drained; more run once they are deleted",
        "! while the nodes are unreachable; more run once they are deleted"}) {
    if (has_text(marks, legend.substr(0, 1))) shown.notes.emplace_back(legend);
  }
  if (const size_t unhurt = survival.rows.size() + 1 - shown.rows.size(); unhurt > 0)
    shown.notes.push_back(fmt::format("{} more keep all their replicas", unhurt));
  if (domains.size() < survival.domains.size())
    shown.notes.push_back(fmt::format("these are the worst of {} domains; `--output json` has all",
                                      survival.domains.size()));
  return shown;
}

std::string render_survival(const Survival& survival) {
  return as_text(survival_table(survival, kMostColumns));
}

}  // namespace schedlint::report
