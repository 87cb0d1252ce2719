#include "model/taint.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace schedlint {

std::string_view name_of(Effect effect) {
  static constexpr std::array kNames{"", "NoSchedule", "PreferNoSchedule", "NoExecute"};
  return kNames.at(static_cast<size_t>(effect));
}

std::string Taint::str() const {
  return fmt::format("{}{}{}:{}", key, value.empty() ? "" : "=", value, name_of(effect));
}

bool tolerates(const std::vector<Toleration>& tolerations, const Taint& taint) {
  return std::ranges::any_of(tolerations,
                             [&](const Toleration& one) { return one.tolerates(taint); });
}

}  // namespace schedlint
