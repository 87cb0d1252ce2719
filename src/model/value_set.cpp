#include "model/value_set.h"

#include <limits>
#include "model/collections.h"
#include "model/text.h"

namespace schedlint {

ValueSet::ValueSet(const Symbol& key, const std::vector<Requirement>& requirements) {
  for (const Requirement& one : requirements) {
    if (one.key == key) requirements_.push_back(one);
  }
}

bool ValueSet::allows(const Symbol* value) const {
  return std::ranges::all_of(requirements_,
                             [&](const Requirement& one) { return one.accepts(value); });
}

std::optional<std::vector<Symbol>> ValueSet::listed() const {
  for (const Requirement& one : requirements_) {
    if (one.op != Operator::In && one.op != Operator::DoesNotExist) continue;
    std::vector<Symbol> values = one.values;
    std::erase_if(values, [&](const Symbol& value) { return !allows(&value); });
    return values;
  }
  return std::nullopt;
}

std::optional<Symbol> ValueSet::pick(const std::vector<Symbol>& taken) const {
  if (const auto values = listed()) {
    for (const Symbol& value : *values) {
      if (!contains(taken, value)) return value;
    }
    return std::nullopt;
  }
  // Only numeric bounds and exclusions are left. The least allowed number lies at a lower bound or
  // just above it, and leading zeros spell it in more ways than the exclusions can name.
  std::vector<int64_t> numbers{0};
  size_t excluded = taken.size();
  for (const Requirement& one : requirements_) {
    excluded += one.values.size();
    if (one.op == Operator::NotIn || one.values.size() != 1) continue;
    if (const auto bound = parse_integer(one.values[0].view()); bound && *bound >= 0) {
      numbers.push_back(*bound);
      if (*bound < std::numeric_limits<int64_t>::max()) numbers.push_back(*bound + 1);
    }
  }
  for (const int64_t number : numbers) {
    for (size_t zeros = 0; zeros <= excluded; ++zeros) {
      Symbol value(std::string(zeros, '0') + std::to_string(number));
      if (allows(&value) && !contains(taken, value)) return value;
    }
  }
  return std::nullopt;
}

bool implies(const std::vector<Requirement>& premises, const Requirement& conclusion) {
  const ValueSet possible(conclusion.key, premises);
  if (possible.allows(nullptr) && !conclusion.accepts(nullptr)) return false;
  if (const auto values = possible.listed()) {
    return std::ranges::all_of(*values,
                               [&](const Symbol& value) { return conclusion.accepts(&value); });
  }
  if (conclusion.op == Operator::NotIn) {
    return std::ranges::none_of(conclusion.values,
                                [&](const Symbol& value) { return possible.allows(&value); });
  }
  return conclusion.op == Operator::Exists;
}

}  // namespace schedlint
