#include <algorithm>

#include "model/collections.h"
#include "model/text.h"
#include "report/report.h"
#include "report/tables.h"

namespace schedlint::report {
namespace {

Survival::Loss loss_of(const Survival::Row& row, const std::string& domain) {
  const auto found = row.losses.find(domain);
  return found != row.losses.end() ? found->second : Survival::Loss{row.running, row.running};
}

/// 3 if some loss leaves it no pod, 2 if only for a while, 1 if it shrinks, and otherwise 0.
int harm_to(const Survival::Row& row) {
  int harm = 0;
  for (const auto& [domain, loss] : row.losses)
    harm = std::max(harm, loss.left == 0            ? 3
                          : goes_down(loss)         ? 2
                          : loss.left < row.running ? 1
                                                    : 0);
  return harm;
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

Table survival_table(const Survival& survival, Limits limits) {
  if (survival.rows.empty()) return {"no running pod would have to move"};
  const std::vector<std::string> domains = worst_domains(survival, limits.columns);
  Table shown{fmt::format("replicas left after the loss of each {}{}", quote(survival.key),
                          in_target(survival.target)),
              {{"WORKLOAD", "NOW"}}};
  for (const std::string& domain : domains) shown.rows.front().push_back(printable(domain));
  std::string marks;
  auto rows = transformed(survival.rows, [](auto& one) { return std::pair(harm_to(one), &one); });
  std::ranges::stable_sort(rows, std::greater(), [](const auto& one) { return one.first; });
  const auto hurt =
      static_cast<size_t>(std::ranges::count_if(rows, [](auto& one) { return one.first > 0; }));
  if (rows.size() > limits.rows) rows.resize(std::min(hurt, limits.rows));
  for (const auto& [harm, one] : rows) {
    const Survival::Row& row = *one;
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
  if (hurt > rows.size())
    shown.notes.push_back(fmt::format("{} more lose pods; `--all` lists them", hurt - rows.size()));
  if (const size_t unhurt = survival.rows.size() - std::max(hurt, rows.size()); unhurt > 0)
    shown.notes.push_back(fmt::format("{} more keep all their replicas", unhurt));
  if (domains.size() < survival.domains.size())
    shown.notes.push_back(fmt::format("these are the worst of {} domains; `--output json` has all",
                                      survival.domains.size()));
  return shown;
}

std::string render_survival(const Survival& survival, const Style& style) {
  constexpr Limits kInTerminal{.rows = 25, .columns = 8};
  return as_text(survival_table(
      survival, style.shows_all ? Limits{.columns = kInTerminal.columns} : kInTerminal));
}

}  // namespace schedlint::report
