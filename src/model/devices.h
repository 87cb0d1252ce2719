#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/meta.h"
#include "model/resources.h"
#include "model/taint.h"

/// The objects of Dynamic Resource Allocation.
namespace schedlint {

/// The most devices that one claim can be given.
inline constexpr int64_t kMostDevicesPerClaim = 32;
inline constexpr int64_t kMostPodsPerClaim = 256;

/// The name of an attribute or a capacity. A key without a domain is in its driver's.
struct DeviceKey {
  Symbol domain;
  Symbol name;

  static DeviceKey of(std::string_view written, const Symbol& driver);
  bool operator==(const DeviceKey&) const = default;
};

struct DeviceAttribute {
  /// `Other` is a type that a later release has added.
  enum class Type : uint8_t { String, Int, Bool, Version, Other };

  DeviceKey key;
  Type type = Type::Other;
  Symbol text;
  int64_t number = 0;  ///< Also holds a boolean.

  bool has_value_of(const DeviceAttribute& other) const {
    return type == other.type && text == other.text && number == other.number;
  }
};

/// How a shared device rounds the amounts that are asked of it.
struct RequestPolicy {
  std::optional<Quantity> fallback;  ///< For a request that names no amount.
  std::vector<Quantity> valid_values;
  std::optional<Quantity> min;
  std::optional<Quantity> max;
  std::optional<Quantity> step;
};

struct DeviceCapacity {
  DeviceKey key;
  Quantity value;
  std::shared_ptr<const RequestPolicy> policy;

  /// What a request takes of it. Nothing if the policy has no amount that is large enough.
  std::optional<Quantity> taken_by(const Quantity* requested) const;
};

/// The nodes from which a device can be used. With neither field set, that is all of them.
struct DeviceReach {
  Symbol node;
  std::optional<NodeTerm> term;

  bool operator==(const DeviceReach&) const = default;
};

/// What the partitions of one piece of hardware share, or what one partition takes of that.
struct CounterSet {
  Symbol name;
  ResourceList counters;
};

struct Device {
  Symbol name;
  std::vector<DeviceAttribute> attributes;
  std::vector<DeviceCapacity> capacities;
  std::vector<CounterSet> consumes;
  std::vector<Taint> taints;
  std::shared_ptr<const DeviceReach> reach;
  bool is_shareable = false;  ///< `allowMultipleAllocations`
  bool binds_to_node = false;

  const DeviceAttribute* attribute(std::string_view domain, std::string_view key) const;
  const DeviceCapacity* capacity(std::string_view domain, std::string_view key) const;
};

struct ResourceSlice {
  static constexpr Kind kKind = Kind::ResourceSlice;
  Meta meta;
  Symbol driver;
  Symbol pool;
  int64_t generation = 0;
  int64_t slices_in_pool = 1;
  Symbol node;  ///< Empty unless all its devices are on one node.
  std::vector<Device> devices;
  std::vector<CounterSet> counter_sets;
};

struct DeviceClass {
  static constexpr Kind kKind = Kind::DeviceClass;
  Meta meta;
  std::vector<std::string> selectors;  ///< In CEL. All must hold.
  Symbol extended_resource;
};

struct DeviceTaintRule {
  static constexpr Kind kKind = Kind::DeviceTaintRule;
  Meta meta;
  std::optional<Taint> taint;  ///< Unset if its effect keeps no pod away.
  // An empty one matches any.
  Symbol driver;
  Symbol pool;
  Symbol device;
};

/// One way to meet a request: its `exactly`, or an entry of its `firstAvailable`.
struct DeviceChoice {
  std::string name;  ///< `REQUEST`, or `REQUEST/SUBREQUEST`.
  Symbol device_class;
  std::vector<std::string> selectors;
  int64_t count = 1;
  bool wants_all = false;
  bool has_admin_access = false;
  ResourceList capacity;
  std::vector<Toleration> tolerations;

  bool operator==(const DeviceChoice&) const = default;
};

struct DeviceRequest {
  std::string name;
  std::vector<DeviceChoice> choices;  ///< Best first. Never empty.
  bool is_prioritized = false;        ///< It has `firstAvailable`.

  bool operator==(const DeviceRequest&) const = default;
};

struct DeviceConstraint {
  std::vector<std::string> requests;  ///< Empty for all.
  DeviceKey attribute;
  bool wants_distinct = false;

  bool applies_to(const DeviceRequest& request, const DeviceChoice& choice) const;
  bool operator==(const DeviceConstraint&) const = default;
};

struct DeviceClaimSpec {
  std::vector<DeviceRequest> requests;
  std::vector<DeviceConstraint> constraints;

  std::vector<const DeviceChoice*> all_choices() const;
  bool operator==(const DeviceClaimSpec&) const = default;
};

struct AllocatedDevice {
  Symbol driver;
  Symbol pool;
  Symbol device;
  bool has_admin_access = false;
  std::optional<ResourceList> share;  ///< What it takes of a shareable device.
};

struct DeviceAllocation {
  std::vector<AllocatedDevice> devices;
  std::optional<std::vector<NodeTerm>> node_terms;  ///< Unset if any node can use them.
};

struct ResourceClaim {
  static constexpr Kind kKind = Kind::ResourceClaim;
  Meta meta;
  DeviceClaimSpec spec;
  std::optional<DeviceAllocation> allocation;
  std::vector<std::string> reserved_for;  ///< Names of pods. Any other user has an empty one.
};

struct ResourceClaimTemplate {
  static constexpr Kind kKind = Kind::ResourceClaimTemplate;
  Meta meta;
  DeviceClaimSpec spec;
};

}  // namespace schedlint
