#include <fmt/format.h>

#include <cstdlib>

#include "model/field_digests.h"
#include "read/stored_form.h"

namespace schedlint::read {
namespace {

/// SplitMix64's finalizer. Without it, two changes could cancel out in a sum.
uint64_t scrambled(uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

uint64_t digest_below(const Value& value, Digest path) {
  constexpr size_t kExactDigits = 15;
  switch (value.type) {
    case Value::Type::Null:
      return scrambled(path.wide_value());
    case Value::Type::Integer:
    case Value::Type::Float:
      // jq and JavaScript hold every number as a double.
      if (value.type == Value::Type::Float || value.text.size() > kExactDigits)
        return scrambled(
            (path / fmt::format("{}", std::strtod(std::string(value.text).c_str(), nullptr)))
                .wide_value());
      [[fallthrough]];
    case Value::Type::Bool:
    case Value::Type::String:
      return scrambled((path / value.text).wide_value());
    case Value::Type::List:
    case Value::Type::Map:
      break;
  }
  uint64_t sum = path.wide_value();
  for (const Value& child : value.children()) {
    sum += digest_below(child, path / child.key);
    if (value.type == Value::Type::List) sum = scrambled(sum);  // Its order counts.
  }
  return scrambled(sum);
}

}  // namespace

uint64_t item_digest(const Value& item) { return digest_below(item, {}); }

// The letter keeps YAML from taking it for a number.
std::string digest_text(uint64_t sum) { return fmt::format("d{:016x}", sum); }

}  // namespace schedlint::read
