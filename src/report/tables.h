#pragma once

#include <string>
#include <vector>

#include "model/assessment.h"

/// The tables that the terminal, Markdown and the HTML page show. For this layer's own use.
namespace schedlint::report {

/// A table's text is safe for a terminal.
struct Table {
  std::string title;
  std::vector<std::vector<std::string>>
      rows;  ///< The first is the head. Empty if there is nothing to list.
  std::vector<std::string> notes;
};

/// How much of a list a format has room for.
struct Limits {
  size_t rows = SIZE_MAX;
  size_t columns = SIZE_MAX;
};

/// Workloads that go down come first.
Table survival_table(const Survival& survival, Limits limits);
/// Whether the loss leaves the workload with no pod, for a while or for good.
inline bool goes_down(const Survival::Loss& loss) { return loss.untouched == 0; }

/// Pods that get no node come first.
Table plan_table(const Plan& plan, Limits limits);
/// With the nodes that each pool adds, if it is given a plan's `pool_growth`.
Table room_table(std::string title, const std::vector<PoolRoom>& room,
                 const std::map<std::string, int64_t>& growth = {});
/// CPU, memory, pods, and the devices that some pool has.
std::vector<Symbol> resources_in(const std::vector<PoolRoom>& room);
std::string rounded_amount(const Symbol& resource, int64_t amount);

/// What each workload gains, loses and moves to. The gravest changes come first.
Table change_table(const std::vector<WorkloadChange>& all, Limits limits);
/// A sentence for each request that grows tenfold, or is new and huge.
std::vector<std::string> describe_surges(const std::vector<WorkloadChange>& changes);

std::string as_text(const Table& shown);

}  // namespace schedlint::report
