#include "model/devices.h"

#include "model/collections.h"

namespace schedlint {
namespace {

template <typename Entry>
const Entry* find_by_key(const std::vector<Entry>& entries, std::string_view domain,
                         std::string_view name) {
  const auto found = std::ranges::find_if(
      entries, [&](const Entry& one) { return one.key.name == name && one.key.domain == domain; });
  return found != entries.end() ? &*found : nullptr;
}

}  // namespace

DeviceKey DeviceKey::of(std::string_view written, const Symbol& driver) {
  const size_t slash = written.find('/');
  if (slash == std::string_view::npos) return {driver, Symbol(written)};
  return {Symbol(written.substr(0, slash)), Symbol(written.substr(slash + 1))};
}

std::optional<Quantity> DeviceCapacity::taken_by(const Quantity* requested) const {
  if (requested == nullptr) return policy ? policy->fallback.value_or(value) : value;
  if (!policy) return *requested;
  if (!policy->valid_values.empty()) {
    const auto enough = std::ranges::find_if(policy->valid_values,
                                             [&](Quantity valid) { return valid >= *requested; });
    return enough != policy->valid_values.end() ? std::optional(*enough) : std::nullopt;
  }
  const Quantity least = policy->min.value_or(Quantity());
  Quantity amount = std::max(*requested, least);
  if (policy->step && policy->step->is_positive()) {
    const Quantity below = least + *policy->step * (amount - least).holds(*policy->step);
    amount = below == amount ? amount : below + *policy->step;
  }
  return policy->max && amount > *policy->max ? std::nullopt : std::optional(amount);
}

const DeviceAttribute* Device::attribute(std::string_view domain, std::string_view key) const {
  return find_by_key(attributes, domain, key);
}

const DeviceCapacity* Device::capacity(std::string_view domain, std::string_view key) const {
  return find_by_key(capacities, domain, key);
}

bool DeviceConstraint::applies_to(const DeviceRequest& request, const DeviceChoice& choice) const {
  return requests.empty() || contains(requests, request.name) || contains(requests, choice.name);
}

std::vector<const DeviceChoice*> DeviceClaimSpec::all_choices() const {
  std::vector<const DeviceChoice*> all;
  for (const DeviceRequest& request : requests) {
    for (const DeviceChoice& choice : request.choices) all.push_back(&choice);
  }
  return all;
}

}  // namespace schedlint
