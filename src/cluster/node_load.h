#pragma once

#include <vector>

#include "model/collections.h"
#include "model/pod.h"

namespace schedlint {

/// The pods on one node, and their totals.
struct NodeLoad {
  Resources requested;
  int64_t scored_cpu = 0;
  int64_t scored_memory = 0;
  int64_t volumes = 0;  ///< Counted once for each pod that uses one.
  std::vector<const Pod*> pods;
  std::vector<const Pod*> port_holders;

  void add(const Pod& pod) {
    count(pod, 1);
    pods.push_back(&pod);
    if (!pod.host_ports().empty()) port_holders.push_back(&pod);
  }
  void remove(const Pod& pod) {
    count(pod, -1);
    std::erase(pods, &pod);
    std::erase(port_holders, &pod);
  }

 private:
  void count(const Pod& pod, int64_t sign) {
    const Footprint& footprint = pod.spec->footprint;
    volumes += sign * std::ssize(pod.volumes);
    requested.add(footprint.requests, sign);
    scored_cpu = std::min(scored_cpu + sign * footprint.scored_cpu, kUnlimited);
    scored_memory = std::min(scored_memory + sign * footprint.scored_memory, kUnlimited);
  }
};

}  // namespace schedlint
