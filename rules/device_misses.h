#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cluster/overlay.h"

/// Why no device matches a request.
namespace schedlint::rules {

struct DeviceMiss {
  std::string why;                 ///< Which clause fails.
  std::vector<std::string> notes;  ///< What the devices have instead.
  /// Set if the clause is in the choice's own selectors, and not in its class's.
  std::optional<size_t> selector;
  std::optional<std::string> corrected;  ///< That selector, with the value that was likely meant.
};

/// Narrows the devices that the nodes reach, clause by clause. Nothing if one of them is left, or
/// if a clause has no known answer.
std::optional<DeviceMiss> why_no_device(const ClusterOverlay& overlay, const DeviceChoice& choice,
                                        const NodeSet& nodes);

/// For a claim whose every request does match some device.
std::string why_no_node_has_enough(const ClusterOverlay& overlay, const DeviceClaimSpec& spec,
                                   const NodeSet& nodes);

}  // namespace schedlint::rules
