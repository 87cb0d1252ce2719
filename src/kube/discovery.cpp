#include "kube/resources.h"
#include "model/collections.h"
#include "model/text.h"
#include "read/decode/field.h"
#include "read/syntax/parsers.h"

namespace schedlint::kube {

namespace {

/// The body, or nothing for a 404.
std::optional<std::string> get_if_served(Client& client, const std::string& path,
                                         const std::stop_token& stop) try {
  return client.get(path, stop);
} catch (const StatusError& error) {
  if (error.status != 404) throw;
  return std::nullopt;
}

}  // namespace

bool may_serve(Client& client, Kind kind, const std::stop_token& stop) try {
  const KindInfo& row = info(kind);
  if (row.group().empty()) return true;
  // A later release may add a kind to a version that is served already.
  if (const auto resources = get_if_served(client, fmt::format("/apis/{}", row.api_version), stop))
    return has_text(*resources, json_string(row.resource));
  return get_if_served(client, fmt::format("/apis/{}", row.group()), stop).has_value();
} catch (const StatusError&) {
  return true;
}

std::map<std::string, std::vector<std::string>> served_api_versions(Client& client) try {
  constexpr const char* kAggregated =
      "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
  std::map<std::string, std::vector<std::string>> served;
  for (const char* root : {"/api", "/apis"}) {
    const std::string body = client.call({.target = root, .headers = {{"Accept", kAggregated}}});
    const std::unique_ptr<read::Tree> tree = read::parse_json(body);
    for (const read::Field group : read::Field(&tree->root)["items"].items()) {
      const std::string name = group["metadata"]["name"].str();
      for (const read::Field version : group["versions"].items()) {
        auto& kinds = served[(name.empty() ? "" : name + "/") + version["version"].str()];
        for (const read::Field resource : version["resources"].items())
          kinds.push_back(resource["responseKind"]["kind"].str());
        sort_unique(kinds);
      }
    }
  }
  return served;
} catch (const StatusError&) {
  return {};
} catch (const read::SyntaxError& error) {
  throw net::Error(
      fmt::format("the API server's list of its APIs cannot be read: {}", error.what()));
}

}  // namespace schedlint::kube
