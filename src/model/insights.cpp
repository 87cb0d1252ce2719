#include "model/insights.h"

#include <algorithm>

#include "model/text.h"

namespace schedlint {

void Standing::include(const Standing& other) {
  replicas += other.replicas;
  ResourceList most = pod_requests.as_list();
  raise_to(most, other.pod_requests.as_list());
  pod_requests = Resources::from(most);
  requests.add(other.requests);
  pools.insert(other.pools.begin(), other.pools.end());
  if (!has_text(selection, other.selection))
    selection += (selection.empty() ? "" : " or ") + other.selection;
  nodes_added += other.nodes_added;
  priority = std::min(priority, other.priority);
  guarantees.insert(other.guarantees.begin(), other.guarantees.end());
}

std::vector<std::string> WorkloadChange::lost_guarantees() const {
  std::vector<std::string> lost;
  if (!before || !after) return lost;
  std::ranges::set_difference(before->guarantees, after->guarantees, std::back_inserter(lost));
  if (after->priority < before->priority)
    lost.push_back(fmt::format("priority {} (now {})", before->priority, after->priority));
  return lost;
}

}  // namespace schedlint
