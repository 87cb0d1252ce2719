#include "report/tables.h"

#include <set>

#include <ranges>
#include "model/collections.h"
#include "model/text.h"
#include "model/well_known.h"
#include "report/terminal.h"

namespace schedlint::report {

std::string rounded_amount(const Symbol& resource, int64_t amount) {
  const auto in_units_of = [&](double unit) { return static_cast<double>(amount) / unit; };
  if (resource == known::kCpu) return fmt::format("{:.1f}", in_units_of(1000));
  return resource == known::kMemory ? fmt::format("{:.1f}Gi", in_units_of(1 << 30))
                                    : std::to_string(amount);
}

std::vector<Symbol> resources_in(const std::vector<PoolRoom>& room) {
  std::set<Symbol> devices;
  for (const PoolRoom& pool : room) {
    for (const auto& [name, amount] : pool.allocatable.others) {
      if (amount > 0 && (is_extended_resource(name) || pool.requested.get(name) > 0))
        devices.insert(name);
    }
  }
  std::vector<Symbol> resources{known::kCpu, known::kMemory, known::kPods};
  append(resources, devices);
  return resources;
}

Table room_table(std::string title, const std::vector<PoolRoom>& room,
                 const std::map<std::string, int64_t>& growth) {
  if (room.empty()) return {title + ": no node takes pods"};
  const std::vector<Symbol> resources = resources_in(room);
  Table shown{std::move(title), {{"POOL", "NODES", "CPU FREE", "MEMORY FREE", "PODS FREE"}}};
  for (const Symbol& device : resources | std::views::drop(3))
    shown.rows.front().push_back(printable(device.view()) + " FREE");
  for (const PoolRoom& pool : room) {
    const int64_t added = at_or_empty(growth, pool.pool);
    std::vector<std::string>& cells = shown.rows.emplace_back(std::vector{
        printable(either(pool.pool, "(none)")),
        fmt::format("{}{}", pool.nodes, added > 0 ? fmt::format(" + {} new", added) : "")});
    for (const Symbol& name : resources) {
      const int64_t all = pool.allocatable.get(name);
      cells.push_back(
          all == 0 ? "-"
                   : fmt::format(
                         "{} of {}",
                         rounded_amount(name, std::max<int64_t>(all - pool.requested.get(name), 0)),
                         rounded_amount(name, all)));
    }
  }
  return shown;
}

std::string as_text(const Table& shown) {
  std::string text = shown.title + (shown.rows.empty() && shown.notes.empty() ? "\n" : ":\n") +
                     table(shown.rows, "  ");
  for (const std::string& note : shown.notes) text += fmt::format("  {}\n", note);
  return text + '\n';
}

}  // namespace schedlint::report
