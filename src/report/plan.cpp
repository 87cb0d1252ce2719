#include <map>
#include "model/collections.h"
#include "model/text.h"
#include "report/report.h"
#include "report/tables.h"

namespace schedlint::report {
namespace {

std::string describe_stall(const Plan& plan, const Plan::Stall& stall) {
  const std::vector<std::string> budgets = quote_each(stall.budgets);
  return fmt::format("stalls on node {}{}: the {} {} keep{} {} from being evicted",
                     quote(stall.node),
                     stall.step > 0 ? fmt::format(" ({} of {})", stall.step, plan.nodes) : "",
                     budgets.size() > 1 ? "budgets" : "budget", sample(budgets),
                     budgets.size() > 1 ? "" : "s", quote(stall.pod));
}

std::vector<std::string> describe_stops(const Plan& plan) {
  std::map<Plan::Stop::Why, std::vector<std::string>> by_cause;
  for (const Plan::Stop& stop : plan.stops) by_cause[stop.why].push_back(quote(stop.pod));
  return transformed(by_cause, [](const auto& entry) {
    const auto& [why, pods] = entry;
    return fmt::format("`kubectl drain` stops at {} with {}, unless it has `{}`: {}",
                       count_of(pods.size(), "pod"),
                       why == Plan::Stop::Why::EmptyDir ? "an emptyDir" : "no controller",
                       Plan::Stop{why}.option(), sample(pods));
  });
}

std::string describe_need(const Plan::Need& need) {
  const std::string unhelped =
      fmt::format("no number of such nodes helps {}", count_of(need.pods_unhelped, "pod"));
  if (need.nodes == 0)
    return fmt::format("add no node like {}: {}", quote(need.like),
                       need.pods_unhelped > 0 ? unhelped : "none is needed");
  return fmt::format("it needs {} like {}{}", count_of(need.nodes, "more node"), quote(need.like),
                     need.pods_unhelped > 0 ? ", and " + unhelped : "");
}

}  // namespace

Table plan_table(const Plan& plan, Limits limits) {
  const size_t most_pods = limits.rows;
  const size_t most_stalls = limits.rows / 3;
  std::vector<Plan::Move> moves = plan.moves;
  const auto moved =
      std::ranges::stable_partition(moves, [](const Plan::Move& one) { return one.to.empty(); });
  const int64_t stranded = std::ssize(moves) - std::ssize(moved);
  Table shown{fmt::format("plan for the {} of {}{} ({} moved, {} left without a node)",
                          name_of(plan.action), count_of(plan.nodes, "node"),
                          in_target(plan.target), count_of(std::ssize(moved), "pod"), stranded)};
  if (!moves.empty()) shown.rows.push_back({"POD", "FROM", "TO"});
  for (size_t at = 0; at < std::min(moves.size(), most_pods); ++at) {
    const Plan::Move& one = moves[at];
    shown.rows.push_back({printable(one.pod), printable(either(one.from, "-")),
                          printable(one.to.empty() ? "- " + one.obstacle : one.to)});
  }
  if (moves.size() > most_pods)
    shown.notes.push_back(
        fmt::format("and {} more, which `--all` lists", moves.size() - most_pods));
  append(shown.notes, describe_stops(plan));
  for (size_t at = 0; at < std::min(plan.stalls.size(), most_stalls); ++at)
    shown.notes.push_back(describe_stall(plan, plan.stalls[at]));
  if (plan.stalls.size() > most_stalls)
    shown.notes.push_back(
        fmt::format("and {} more evictions stall", plan.stalls.size() - most_stalls));
  for (const auto& [pool, count] : plan.pool_growth)
    shown.notes.push_back(
        fmt::format("pool {} adds at least {}", quote(pool), count_of(count, "node")));
  if (plan.need) {
    shown.notes.push_back(describe_need(*plan.need));
  } else if (contains(moves, "Pending", &Plan::Move::obstacle)) {
    shown.notes.emplace_back("to learn how many more nodes it needs, add `--add-nodes SELECTOR`");
  }
  return shown;
}

std::string render_plan(const Plan& plan, const Style& style) {
  constexpr Limits kInTerminal{.rows = 30};
  return as_text(plan_table(plan, style.shows_all ? Limits() : kInTerminal)) +
         as_text(room_table("room afterwards", plan.room, plan.pool_growth));
}

}  // namespace schedlint::report
