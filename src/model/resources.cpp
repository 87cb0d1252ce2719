#include "model/resources.h"

#include <algorithm>

#include "model/text.h"
#include "model/well_known.h"

namespace schedlint {
namespace {

void add_scaled(int64_t& total, int64_t amount, int64_t times) {
  const __int128_t sum = total + __int128_t{amount} * times;
  total = static_cast<int64_t>(std::clamp<__int128_t>(sum, -kUnlimited, kUnlimited));
}

}  // namespace

void add_to(ResourceList& total, const ResourceList& more) {
  for (const auto& [name, amount] : more) total[name] += amount;
}

void raise_to(ResourceList& total, const ResourceList& floor) {
  for (const auto& [name, amount] : floor) total[name] = std::max(total.get(name), amount);
}

bool is_extended_resource(const Symbol& name) {
  return has_text(name.view(), "/") && !has_text(name.view(), "kubernetes.io/");
}

bool is_huge_pages(const Symbol& name) { return name.view().starts_with("hugepages-"); }

std::optional<Quantity> huge_page_size(std::string_view name) {
  return Quantity::parse(name.substr(name.find('-') + 1));
}

Resources Resources::from(const ResourceList& list) {
  Resources result;
  for (const auto& [name, quantity] : list) {
    const int64_t amount = std::clamp<int64_t>(
        name == known::kCpu ? quantity.millis() : quantity.units(), 0, kLargest);
    if (name == known::kCpu) {
      result.cpu = amount;
    } else if (name == known::kMemory) {
      result.memory = amount;
    } else if (name == known::kEphemeralStorage) {
      result.ephemeral_storage = amount;
    } else if (name == known::kPods) {
      result.pods = amount;
    } else if (amount > 0) {
      result.others[name] = amount;
    }
  }
  return result;
}

ResourceList Resources::as_list() const {
  ResourceList list;
  for (const Symbol& name : names())
    list[name] = name == known::kCpu ? Quantity::from_millis(cpu) : Quantity::from_units(get(name));
  return list;
}

int64_t Resources::get(const Symbol& name) const {
  if (name == known::kCpu) return cpu;
  if (name == known::kMemory) return memory;
  if (name == known::kEphemeralStorage) return ephemeral_storage;
  if (name == known::kPods) return pods;
  return others.get(name);
}

std::vector<Symbol> Resources::names() const {
  std::vector<Symbol> names{known::kPods, known::kCpu, known::kMemory, known::kEphemeralStorage};
  for (const auto& entry : others) names.push_back(entry.first);
  std::erase_if(names, [&](const Symbol& name) { return get(name) <= 0; });
  return names;
}

void Resources::add(const Resources& more, int64_t times) {
  add_scaled(cpu, more.cpu, times);
  add_scaled(memory, more.memory, times);
  add_scaled(ephemeral_storage, more.ephemeral_storage, times);
  add_scaled(pods, more.pods, times);
  for (const auto& [name, amount] : more.others) add_scaled(others[name], amount, times);
}

int64_t pods_that_fit(const Resources& request, const Resources& room, const Resources& used) {
  int64_t count = kUnlimited;
  const auto limit = [&](int64_t wanted, int64_t free) {
    if (wanted > 0) count = std::min(count, std::max<int64_t>(free, 0) / wanted);
  };
  limit(request.pods, room.pods - used.pods);
  limit(request.cpu, room.cpu - used.cpu);
  limit(request.memory, room.memory - used.memory);
  limit(request.ephemeral_storage, room.ephemeral_storage - used.ephemeral_storage);
  for (const auto& [name, amount] : request.others) {
    limit(amount, room.others.get(name) - used.others.get(name));
  }
  return count;
}

std::string describe_amount(const Symbol& name, int64_t amount) {
  if (name == known::kCpu) return Quantity::from_millis(amount).str();
  if (amount >= Resources::kLargest) return "64Pi or more";
  std::string exact = Quantity::from_units(amount).str();
  constexpr double kGibibyte = 1 << 30;
  if (exact.size() <= 7) return exact;
  if (amount < (1 << 30)) return fmt::format("about {}Mi", amount >> 20);
  return fmt::format("about {:.1f}Gi", static_cast<double>(amount) / kGibibyte);
}

}  // namespace schedlint
