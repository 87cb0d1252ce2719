#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/symbol.h"

namespace schedlint {

/// `Any` is a toleration's omitted effect.
enum class Effect : uint8_t { Any, NoSchedule, PreferNoSchedule, NoExecute };

std::string_view name_of(Effect effect);

struct Taint {
  Symbol key;
  Symbol value;
  Effect effect = Effect::NoSchedule;

  bool blocks_scheduling() const { return effect != Effect::PreferNoSchedule; }
  std::string str() const;
  auto operator<=>(const Taint&) const = default;
};

struct Toleration {
  /// Of the taint's value to the toleration's.
  enum class Comparison : uint8_t { Equal, Greater, Less };

  Symbol key;
  Symbol value;
  Effect effect = Effect::Any;
  bool any_value = false;  ///< `operator: Exists`
  std::optional<int64_t> seconds;
  Comparison comparison = Comparison::Equal;

  bool tolerates(const Taint& taint) const {
    return (effect == Effect::Any || effect == taint.effect) && (key.empty() || key == taint.key) &&
           (any_value ||
            (comparison == Comparison::Equal ? value == taint.value : accepts_number(taint.value)));
  }
  bool accepts_number(const Symbol& written) const;
  bool operator==(const Toleration&) const = default;
};

/// The one that the eviction controller goes by, or null.
const Toleration* first_tolerating(const std::vector<Toleration>& tolerations, const Taint& taint);
bool tolerates(const std::vector<Toleration>& tolerations, const Taint& taint);

}  // namespace schedlint
