#include "predict/pools/machines.h"

#include "model/collections.h"
#include "model/text.h"
#include "model/value_set.h"
#include "model/well_known.h"
#include "vendors/instance_types.h"
#include "vendors/vendors.h"

namespace schedlint::predict {
namespace {

// Karpenter's own figures for a cloud's memory overhead, and about the least that a kubelet keeps
// back. Erring on the large side can only miss a warning.
constexpr double kUsableMemoryShare = 0.925;
constexpr int64_t kReservedMillicores = 60;
constexpr int64_t kReservedMemory = int64_t{355} << 20;

int64_t whole_cores(int64_t millicores) { return (millicores + 999) / 1000 * 1000; }

std::string_view name_part(const Symbol& key) { return split(key.view(), "/").back(); }

/// The values that the requirements leave for a provider's label, such as `instance-family`.
std::optional<std::vector<Symbol>> listed_for(const std::vector<Requirement>& requirements,
                                              std::string_view part) {
  for (const Requirement& one : requirements) {
    // GCP has labels of the same names, and another scheme for its types.
    if (name_part(one.key) != part || one.key.view().starts_with("karpenter.k8s.gcp/") ||
        !vendors::is_well_known_to_karpenter({}, one.key))
      continue;
    if (auto values = ValueSet(one.key, requirements).listed()) return values;
  }
  return std::nullopt;
}

/// Where no types are listed, the families and sizes that are give names with a half left out.
std::vector<std::string> partial_names(const std::vector<Requirement>& requirements) {
  const std::vector<Symbol> any(1);
  auto families = listed_for(requirements, "instance-family");
  if (!families) families = listed_for(requirements, "instance-category");
  std::vector<std::string> names;
  for (const Symbol& family : families.value_or(any)) {
    for (const Symbol& size : listed_for(requirements, "instance-size").value_or(any))
      names.push_back(family.empty() && size.empty() ? "" : fmt::format("{}.{}", family, size));
  }
  return names;
}

void size_by_name(const vendors::InstanceType& type, Machine& machine) {
  constexpr double kGibibyte = 1 << 30;
  machine.capacity.cpu = type.cpus * 1000;
  machine.capacity.memory = static_cast<int64_t>(static_cast<double>(type.cpus) * type.gib_per_cpu *
                                                 kGibibyte * kUsableMemoryShare);
  Resources& room = machine.allocatable;
  if (machine.capacity.cpu > 0) room.cpu = machine.capacity.cpu - kReservedMillicores;
  if (machine.capacity.memory > 0) room.memory = machine.capacity.memory - kReservedMemory;
  machine.has_known_size = machine.capacity.cpu > 0 && machine.capacity.memory > 0;
  for (const auto& [device, amount] : SymbolMap<int64_t>(room.others)) {
    if (type.accelerators && vendors::is_accelerator(device) &&
        !contains(*type.accelerators, device))
      room.others.erase(device);
  }
}

void size_by_node(const Node& node, Machine& machine) {
  const Resources& has = node.allocatable;
  machine.allocatable.cpu = has.cpu;
  machine.allocatable.memory = has.memory;
  machine.capacity.cpu = std::max(machine.capacity.cpu, whole_cores(has.cpu));
  machine.capacity.memory = std::max(machine.capacity.memory, has.memory);
  machine.has_known_size = true;
  for (const auto& [device, amount] : has.others) {
    if (amount == 0 || !vendors::is_accelerator(device)) continue;
    machine.allocatable.others[device] = amount;
    machine.capacity.others[device] = amount;
  }
}

/// Nothing if its name or its nodes show that it misses a requirement.
std::optional<Machine> machine_named(const std::string& name, const NodeIndex& nodes,
                                     const NodePool& pool,
                                     const std::vector<Requirement>& requirements,
                                     const Resources& ample) {
  vendors::InstanceType type = vendors::instance_type_named(name);
  Machine machine{.name = name, .allocatable = ample};
  size_by_name(type, machine);
  if (type.cpus > 0) type.labels.try_emplace("instance-cpu", std::to_string(type.cpus));
  for (const NodeId id : nodes.topology(known::kInstanceType).nodes_with(Symbol(name))) {
    const Node& node = nodes[id];
    if (node.allocatable.cpu == 0) continue;  // Its kubelet has not reported yet.
    size_by_node(node, machine);
    if (const Symbol* arch = node.meta.labels.find(known::kArch)) type.labels["arch"] = *arch;
    break;
  }
  for (const Requirement& one : requirements) {
    const auto implied = type.labels.find(name_part(one.key));
    if (implied == type.labels.end() ||
        !vendors::is_well_known_to_karpenter(pool.node_class_group, one.key))
      continue;
    if (!one.accepts(&implied->second)) return std::nullopt;
    machine.labels[one.key] = implied->second;
  }
  return machine;
}

}  // namespace

Resources Machine::charge(const Resources& load) const {
  Resources charged = load;
  charged.cpu = capacity.cpu > 0 ? capacity.cpu : whole_cores(load.cpu + kReservedMillicores);
  if (capacity.memory > 0) charged.memory = capacity.memory;
  for (const auto& [device, amount] : capacity.others) charged.others[device] = amount;
  return charged;
}

std::vector<Machine> machines_for(const NodeIndex& nodes, const NodePool& pool,
                                  const std::vector<Requirement>& requirements,
                                  const Resources& ample) {
  if (pool.allocatable) return {{.allocatable = ample, .has_known_size = true}};
  auto types = ValueSet(known::kInstanceType, requirements).listed();
  if (!types) types = listed_for(requirements, "sku-name");
  std::vector<std::string> names = types ? std::vector<std::string>() : partial_names(requirements);
  for (const Symbol& type : types.value_or(std::vector<Symbol>())) names.push_back(type.str());

  std::vector<Machine> machines;
  for (const std::string& name : names) {
    std::optional<Machine> machine = machine_named(name, nodes, pool, requirements, ample);
    if (!machine) continue;
    if (types) machine->labels[known::kInstanceType] = Symbol(name);
    machines.push_back(std::move(*machine));
  }
  std::ranges::stable_sort(machines, {}, [](const Machine& one) {
    return std::pair(one.allocatable.cpu, one.allocatable.memory);
  });
  return machines;
}

}  // namespace schedlint::predict
