#include "checker/live.h"

#include "kube/resources.h"
#include "model/text.h"

namespace schedlint::checker {

kube::Capture capture_cluster(const ClusterChoice& choice, const read::StoredFormat& format,
                              const Progress& progress) {
  progress("");  // Until the first answer, a login plugin may be asking for a password.
  kube::Client client(kube::from_kubeconfig(choice.kubeconfig, choice.context));
  return kube::capture(client, format, [&](Kind kind, size_t count) {
    progress(fmt::format("listing {}: {}", info(kind).resource, count));
  });
}

std::string context_namespace(const ClusterChoice& choice) try {
  return kube::from_kubeconfig(choice.kubeconfig, choice.context).ns;
} catch (const net::Error&) {
  return {};  // Reading the cluster reports it.
}

std::string describe_unavailable(const kube::Capture& capture) {
  const auto line = [](std::string_view start, const std::vector<Kind>& kinds) {
    std::vector<std::string> names;
    names.reserve(kinds.size());
    for (const Kind kind : kinds) names.emplace_back(info(kind).resource);
    return names.empty() ? "" : fmt::format("note: {}: {}\n", start, join(names, ", "));
  };
  return line("not installed, and so absent", capture.not_installed) +
         line("forbidden, and so unknown", capture.forbidden);
}

}  // namespace schedlint::checker
