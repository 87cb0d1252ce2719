#pragma once

#include <gmock/gmock.h>

#include "cli/commands.h"
#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test {

/// Commands on a small cluster that a test builds up. Each node has 4 CPUs.
class OnCall : public testing::Test {
 protected:
  static std::string cpu(const std::string& amount) {
    return fmt::format("image: app, resources: {{requests: {{cpu: {}}}}}", amount);
  }

  /// A workload with a pod on each of `hosts`, of which an empty one stands for a Pending pod.
  void add(const std::string& kind, const std::string& name, const std::vector<std::string>& hosts,
           const std::string& pod_spec = "", const std::string& container = "image: app") {
    const bool is_deployment = kind == "Deployment";
    objects += workload(kind,
                        fmt::format("replicas: {}, {}", hosts.size(),
                                    is_deployment ? "strategy: {type: Recreate}" : ""),
                        pod_spec, container, name);
    for (size_t at = 0; at < hosts.size(); ++at) {
      objects += object(
          "v1", "Pod",
          fmt::format("name: {0}-{1}, labels: {{app: {0}, {2}}}, ownerReferences: [{{kind: {3}, "
                      "name: {4}, controller: true}}]",
                      name, at, is_deployment ? "pod-template-hash: abc" : "",
                      is_deployment ? "ReplicaSet" : kind, is_deployment ? name + "-abc" : name),
          fmt::format("spec: {{nodeName: '{}', containers: [{{name: app, {}}}], {}}}", hosts[at],
                      container,
                      has_text(pod_spec, "tolerations") ? pod_spec : kUsualTolerations + pod_spec));
    }
  }

  void add_budget(const std::string& name, const std::string& spec,
                  const std::string& status = "") {
    objects +=
        object("policy/v1", "PodDisruptionBudget", "name: " + name,
               fmt::format("spec: {{{}, selector: {{matchLabels: {{app: web}}}}}}, status: {{{}}}",
                           spec, status));
  }

  std::string run(const std::string& line) const {
    folder.write("cluster.yaml", full_header() + nodes + objects);
    const std::string whole = line + " --snapshot cluster.yaml";
    const std::vector<std::string_view> words = split(whole, " ");
    const cli::Outcome outcome = cli::run({words.begin(), words.end()}, {});
    return outcome.err + outcome.out;
  }

  std::string lint(const std::string& manifests) const {
    folder.write("change.yaml", manifests);
    return run("lint change.yaml");
  }

  static constexpr const char* kUsualTolerations =
      "tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, "
      "tolerationSeconds: 300}], ";
  ScratchFolder folder;
  std::string nodes =
      node("a", "zone: east, disk: ssd, pool: main") + node("b", "zone: west, pool: main");
  std::string objects;
};

}  // namespace schedlint::test
