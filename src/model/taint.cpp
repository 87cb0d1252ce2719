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

const Toleration* first_tolerating(const std::vector<Toleration>& tolerations, const Taint& taint) {
  const auto found = std::ranges::find_if(
      tolerations, [&](const Toleration& one) { return one.tolerates(taint); });
  return found != tolerations.end() ? &*found : nullptr;
}

bool tolerates(const std::vector<Toleration>& tolerations, const Taint& taint) {
  return first_tolerating(tolerations, taint) != nullptr;
}

bool Toleration::accepts_number(const Symbol& written) const {
  const std::optional<int64_t> theirs = parse_integer(written.view());
  const std::optional<int64_t> ours = parse_integer(value.view());
  // A sign or a leading zero makes it no number.
  if (!theirs || !ours || written != std::to_string(*theirs)) return false;
  return comparison == Comparison::Greater ? *theirs > *ours : *theirs < *ours;
}

}  // namespace schedlint
