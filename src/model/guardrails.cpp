#include "model/guardrails.h"

#include "model/text.h"

namespace schedlint {

const PriorityAllowance* Guardrails::allowance_for(const Symbol& ns) const {
  const auto found = std::ranges::find_if(priorities, [&](const PriorityAllowance& one) {
    return one.namespaces.empty() || matches_any(one.namespaces, ns.view());
  });
  return found != priorities.end() ? &*found : nullptr;
}

}  // namespace schedlint
