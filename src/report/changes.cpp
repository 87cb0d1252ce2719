#include "model/collections.h"
#include "model/text.h"
#include "model/well_known.h"
#include "report/report.h"
#include "report/tables.h"

namespace schedlint::report {
namespace {

std::string amount_of(const Symbol& resource, int64_t amount) {
  return fmt::format("{} {}", describe_amount(resource, amount),
                     resource == known::kCpu ? "CPU" : printable(resource.view()));
}

std::vector<Symbol> names_in_either(Resources one, const Resources& other) {
  one.add(other);
  return filtered(one.names(), [](const Symbol& name) { return name != known::kPods; });
}

std::string from_and_to(const std::string& before, const std::string& after) {
  return before == after ? after
                         : fmt::format("{} → {}", either(before, "none"), either(after, "none"));
}

/// `describe` gives a cell's text for one standing.
template <typename Describe>
std::string cell_of(const WorkloadChange& change, const Describe& describe) {
  return from_and_to(describe(change.before ? *change.before : *change.after),
                     describe(change.after ? *change.after : *change.before));
}

std::string requests_cell(const WorkloadChange& change) {
  const Standing& now = change.after ? *change.after : *change.before;
  const Standing& then = change.before ? *change.before : now;
  return join(transformed(names_in_either(then.pod_requests, now.pod_requests),
                          [&](const Symbol& name) {
                            const int64_t before = then.pod_requests.get(name);
                            const int64_t after = now.pod_requests.get(name);
                            return (before == after ? "" : describe_amount(name, before) + " → ") +
                                   amount_of(name, after);
                          }),
              ", ");
}

/// Where the pools are the same or unknown, what it selects may still tell.
std::string pools_cell(const WorkloadChange& change) {
  std::string pools = cell_of(change, [](const Standing& one) {
    return sample(quote_each({one.pools.begin(), one.pools.end()}), 4);
  });
  const bool is_in_both = change.before && change.after;
  if (is_in_both ? change.before->pools != change.after->pools ||
                       (!pools.empty() && change.before->selection == change.after->selection)
                 : !pools.empty())
    return pools;
  return cell_of(change, [](const Standing& one) {
    return one.selection.empty() ? "any node" : quote(one.selection);
  });
}

int64_t nodes_added_by(const WorkloadChange& change) {
  return (change.after ? change.after->nodes_added : 0) -
         (change.before ? change.before->nodes_added : 0);
}

/// To gain a guarantee or priority alone is not.
bool is_worth_a_row(const WorkloadChange& change) {
  if (!change.before || !change.after || !change.lost_guarantees().empty()) return true;
  Standing but_for_gains = *change.after;
  but_for_gains.guarantees = change.before->guarantees;
  but_for_gains.priority = change.before->priority;
  return but_for_gains != *change.before;
}

std::string surge_of(const WorkloadChange& change) {
  constexpr int64_t kSurge = 10;
  const Resources kHuge{.cpu = 64'000, .memory = int64_t{512} << 30};
  if (!change.after) return {};
  for (const Symbol& name : {known::kCpu, known::kMemory}) {
    const int64_t before = change.before ? change.before->pod_requests.get(name) : 0;
    const int64_t after = change.after->pod_requests.get(name);
    if (after / kSurge < before || (before == 0 && after < kHuge.get(name))) continue;
    return printable(fmt::format("{}{} now requests {} for each pod{}", change.workload.title(),
                                 in_target(change.target), amount_of(name, after),
                                 before == 0
                                     ? ""
                                     : fmt::format(", which is {} times the {} of before",
                                                   after / before, describe_amount(name, before))));
  }
  return {};
}

std::string describe_totals(const std::vector<WorkloadChange>& changes) {
  Resources before;
  Resources after;
  int64_t nodes = 0;
  for (const WorkloadChange& change : changes) {
    if (change.before) before.add(change.before->requests);
    if (change.after) after.add(change.after->requests);
    nodes += nodes_added_by(change);
  }
  std::vector<std::string> parts;
  for (const Symbol& name : names_in_either(before, after)) {
    if (const int64_t more = after.get(name) - before.get(name); more != 0)
      parts.push_back(amount_of(name, std::abs(more)) + (more > 0 ? " more" : " less"));
  }
  return fmt::format("in all, the pods request {}; autoscalers would add {}",
                     parts.empty() ? "as much as before" : join(parts, ", "),
                     nodes == 0
                         ? "no node for this"
                         : count_of(std::abs(nodes), nodes > 0 ? "more node" : "fewer node"));
}

}  // namespace

std::vector<std::string> describe_surges(const std::vector<WorkloadChange>& changes) {
  std::vector<std::string> surges = transformed(changes, surge_of);
  std::erase(surges, "");
  return surges;
}

Table change_table(const std::vector<WorkloadChange>& all, Limits limits) {
  const std::vector<WorkloadChange> changes = filtered(all, is_worth_a_row);
  if (changes.empty()) return {"no workload changes its size or its pools, or loses a guarantee"};
  auto ordered = transformed(changes, [](const WorkloadChange& one) {
    const bool moves = one.before && one.after && one.before->pools != one.after->pools;
    return std::pair(std::tuple(!surge_of(one).empty(), !one.lost_guarantees().empty(), moves,
                                nodes_added_by(one)),
                     &one);
  });
  std::ranges::stable_sort(ordered, std::greater(), [](const auto& one) { return one.first; });
  ordered.resize(std::min(ordered.size(), limits.rows));
  Table shown{"what the change does",
              {{"WORKLOAD", "REPLICAS", "EACH POD REQUESTS", "RUNS ON", "NEW NODES", "LOSES"}}};
  for (const auto& [gravity, change] : ordered) {
    const int64_t nodes = nodes_added_by(*change);
    shown.rows.push_back(
        {printable(change->workload.title() + in_target(change->target)) +
             (!change->before  ? " (new)"
              : !change->after ? " (removed)"
                               : ""),
         cell_of(*change, [](const Standing& one) { return std::to_string(one.replicas); }),
         (std::get<0>(gravity) ? "⚠️ " : "") + either(requests_cell(*change), "nothing"),
         printable(pools_cell(*change)), nodes == 0 ? "" : fmt::format("{:+}", nodes),
         printable(join(change->lost_guarantees(), ", "))});
  }
  if (changes.size() > ordered.size())
    shown.notes.push_back(
        fmt::format("and {} more, which `--output json` lists", changes.size() - ordered.size()));
  shown.notes.push_back(describe_totals(changes));
  return shown;
}

}  // namespace schedlint::report
