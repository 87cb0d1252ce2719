#pragma once

#include <optional>
#include <vector>

#include "model/taint.h"
#include "model/text.h"

namespace schedlint {

/// Which priorities some namespaces may use.
struct PriorityAllowance {
  std::vector<Symbol> namespaces;  ///< Empty for all.
  std::optional<std::vector<Symbol>> classes;
  std::optional<int32_t> highest;
};

struct ReservedTaint {
  Symbol key;
  std::optional<Symbol> value;  ///< Unset reserves every value.
  std::vector<Symbol> namespaces;
};

/// What a platform team forbids, whether or not it would be scheduled.
struct Guardrails {
  std::vector<PriorityAllowance> priorities;
  std::vector<ReservedTaint> reserved_taints;

  bool empty() const { return priorities.empty() && reserved_taints.empty(); }
  /// The first that covers the namespace, or null.
  const PriorityAllowance* allowance_for(const Symbol& ns) const {
    for (const PriorityAllowance& one : priorities) {
      if (one.namespaces.empty() || matches_any(one.namespaces, ns.view())) return &one;
    }
    return nullptr;
  }
};

}  // namespace schedlint
