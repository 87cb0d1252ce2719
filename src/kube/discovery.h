#pragma once

#include <map>

#include "kube/client.h"
#include "model/kinds.h"

/// What an API server serves, which any authenticated user may ask.
namespace schedlint::kube {

/// False if the server surely lacks the kind, in any version. It refuses a list of a kind that it
/// lacks with the same 403 as one that is forbidden.
bool may_serve(Client& client, Kind kind, const std::stop_token& stop = {});

/// Each API version with its kinds. Empty if the server has no aggregated discovery, as
/// before 1.30.
std::map<std::string, std::vector<std::string>> served_api_versions(Client& client);

}  // namespace schedlint::kube
