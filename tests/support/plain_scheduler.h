#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// A few of the scheduler's filters, written the slow and obvious way, with nothing of the engine.
namespace schedlint::test::plain {

struct Node {
  std::string name;
  std::string zone;  ///< Empty for a node without the label.
  std::string pool;
  bool tainted = false;
  int free_disks = 0;  ///< Local volumes. One that has been used does not come free again.
};

struct Term {
  std::string app;
  bool by_zone = false;

  auto operator<=>(const Term&) const = default;
};

struct Spread {
  bool by_zone = false;
  int max_skew = 1;
  bool honors_taints = false;

  auto operator<=>(const Spread&) const = default;
};

enum class Storage : uint8_t {
  None,
  InZoneA,    ///< A claim that pods share, bound to a volume in that zone.
  OnePod,     ///< A ReadWriteOncePod claim.
  LocalDisk,  ///< An ephemeral claim for one of the node's disks.
};

struct Pod {
  std::string app;
  int cpu = 0;       ///< A node has 4.
  std::string pool;  ///< Empty for any.
  bool tolerates = false;
  bool takes_port = false;
  std::optional<Term> near;
  std::optional<Term> apart;
  std::optional<Spread> spread;
  int priority = 0;  ///< Up to 2.
  Storage storage = Storage::None;

  auto operator<=>(const Pod&) const = default;
};

struct Placed {
  Pod pod;
  size_t node = 0;
  bool is_outdated = false;  ///< Of the template that the Deployment `web` rolls away from.
};

struct Cluster {
  std::vector<Node> nodes;
  std::vector<Placed> pods;

  bool admits(const Pod& pod, size_t node) const;
};

struct Deployment {
  Pod pod;
  int replicas = 1;
  int max_surge = 1;
  int max_unavailable = 0;
};

/// Whether any order of the pods, and any choice of nodes and of old pods to remove, gives `wanted`
/// all its replicas.
bool can_complete(const Cluster& cluster, const std::vector<Deployment>& deployments,
                  size_t wanted);

std::string to_yaml(const Node& node);
std::string to_yaml(const Placed& placed, const Cluster& cluster, size_t number);
std::string to_yaml(const Cluster& cluster);
std::string to_yaml(const Deployment& deployment);
/// The classes, claims, volumes and live controllers that the pods may name.
std::string surroundings_of(const Cluster& cluster);

}  // namespace schedlint::test::plain
