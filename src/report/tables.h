#pragma once

#include <string>
#include <vector>

#include "model/assessment.h"

/// The tables that both the terminal and the HTML page show. For this layer's own use.
namespace schedlint::report {

/// A table's text is safe for a terminal.
struct Table {
  std::string title;
  std::vector<std::vector<std::string>>
      rows;  ///< The first is the head. Empty if there is nothing to list.
  std::vector<std::string> notes;
};

Table survival_table(const Survival& survival, size_t most_domains);
/// Pods that get no node come first.
Table plan_table(const Plan& plan, size_t most_pods);
Table room_table(std::string title, const std::vector<PoolRoom>& room);

std::string as_text(const Table& shown);

}  // namespace schedlint::report
