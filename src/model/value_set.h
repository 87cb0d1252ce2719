#pragma once

#include <optional>
#include <vector>

#include "model/selector.h"

namespace schedlint {

/// The values that some requirements leave open for one label key, on any cluster.
class ValueSet {
 public:
  /// Ignores requirements on other keys.
  ValueSet(const Symbol& key, const std::vector<Requirement>& requirements);

  /// `value` is null for "the label is absent".
  bool allows(const Symbol* value) const;
  /// Every allowed value, or nothing if no `In` closes the set.
  std::optional<std::vector<Symbol>> listed() const;
  /// An allowed value that is not among `taken`.
  std::optional<Symbol> pick(const std::vector<Symbol>& taken = {}) const;
  bool is_impossible() const { return !allows(nullptr) && !pick(); }

 private:
  std::vector<Requirement> requirements_;
};

/// Whether every label set that meets all `premises` also meets `conclusion`. Never wrongly true.
bool implies(const std::vector<Requirement>& premises, const Requirement& conclusion);

}  // namespace schedlint
