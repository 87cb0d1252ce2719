#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/quantity.h"
#include "model/symbol_map.h"

namespace schedlint {

/// Amounts as a manifest gives them.
using ResourceList = SymbolMap<Quantity>;

void add_to(ResourceList& total, const ResourceList& more);
void raise_to(ResourceList& total, const ResourceList& floor);

/// A device or the like: any name with a domain other than `kubernetes.io`.
bool is_extended_resource(const Symbol& name);
bool is_huge_pages(const Symbol& name);
/// From a resource such as `hugepages-2Mi`, or a medium such as `HugePages-2Mi`.
std::optional<Quantity> huge_page_size(std::string_view name);

/// Amounts as the scheduler counts them: CPU in thousandths, the rest in whole units.
struct Resources {
  int64_t cpu = 0;
  int64_t memory = 0;
  int64_t ephemeral_storage = 0;
  int64_t pods = 0;
  SymbolMap<int64_t> others;

  /// Amounts stop here, at 64 PiB, so that sums and percentages stay within 64 bits.
  static constexpr int64_t kLargest = int64_t{1} << 56;

  static Resources from(const ResourceList& list);
  /// The positive amounts.
  ResourceList as_list() const;
  int64_t get(const Symbol& name) const;
  /// The names that have a positive amount, in the order in which the scheduler reports them.
  std::vector<Symbol> names() const;
  void add(const Resources& more, int64_t times = 1);
  bool operator==(const Resources&) const = default;
};

/// How many pods of size `request` fit in `room` once `used` is taken.
int64_t pods_that_fit(const Resources& request, const Resources& room, const Resources& used = {});

/// An amount in the scheduler's unit, for people: `1500m`, `2Gi`, `about 1.3Gi`.
std::string describe_amount(const Symbol& name, int64_t amount);

}  // namespace schedlint
