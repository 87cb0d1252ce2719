#include <cstdlib>

#include "cli/commands.h"
#include "kube/client.h"
#include "model/text.h"
#include "read/syntax/parsers.h"

namespace schedlint::cli {
namespace {

/// A pod that asks for nothing. Only the webhook sees it, so nothing is created.
constexpr const char* kSampleReview =
    R"({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
  "request": {"uid": "probe", "operation": "CREATE", "dryRun": true, "name": "schedlint-probe",
    "namespace": "default", "kind": {"group": "", "kind": "Pod"}, "userInfo": {"username": "schedlint-probe"},
    "object": {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "schedlint-probe"},
      "spec": {"containers": [{"name": "probe", "image": "probe"}]}}}})";

/// Throws std::runtime_error.
void send_sample(const std::string& service, const checker::ClusterChoice& cluster) {
  const std::vector<std::string_view> parts = split(service, "/");
  if (parts.size() != 2 || split(parts[1], ":").size() != 2)
    throw std::runtime_error("give the Service as NAMESPACE/NAME:PORT");
  const bool is_in_pod = cluster.kubeconfig.empty() && cluster.context.empty() &&
                         std::getenv("KUBERNETES_SERVICE_HOST") != nullptr;
  kube::Client client(is_in_pod ? kube::from_service_account()
                                : kube::from_kubeconfig(cluster.kubeconfig, cluster.context));
  const std::string answer = client.call(
      {"POST",
       fmt::format("/api/v1/namespaces/{}/services/https:{}/proxy/validate", parts[0], parts[1]),
       kSampleReview,
       {{"Content-Type", "application/json"}}});
  const std::unique_ptr<read::Tree> review = read::parse_json(answer);
  if (read::value_at(review->root, {"response", "allowed"}) == nullptr)
    throw std::runtime_error("the answer is no AdmissionReview");
  const read::Value* reason = review->root["response"]["auditAnnotations"].find("unchecked");
  if (reason != nullptr && reason->text != "not-modelled")
    throw std::runtime_error(
        fmt::format("it answers, but lets requests pass unchecked ({})", reason->text));
}

}  // namespace

Outcome probe(const std::string& service, const checker::ClusterChoice& cluster) try {
  send_sample(service, cluster);
  return {fmt::format("the API server reaches {}, and it judges requests\n", quote(service))};
} catch (const std::runtime_error& error) {
  return {.err = fmt::format("error: the probe of {} failed: {}\n", quote(service),
                             printable(error.what())),
          .status = kBadUsageOrInput};
}

}  // namespace schedlint::cli
