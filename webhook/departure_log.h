#pragma once

#include <map>

#include "kube/client.h"
#include "webhook/cache.h"

namespace schedlint::webhook {

using Departures = std::map<std::string, kube::Departure>;

/// The ConfigMap at `path` holds what has lately left the cluster, so that a replica which starts
/// during an outage knows what the others do. Each write is conditional on the version read.
///
/// Gives the cache what only the log has, and the log what only the cache has. Drops what has
/// returned or is older than `grace`. Throws net::Error.
void reconcile_departure_log(kube::Client& client, const std::string& path, Cache& cache,
                             net::Clock::duration grace, const std::stop_token& stop);

/// JSON, with the latest first and as many as a ConfigMap holds.
std::string log_text(const Departures& departures);
/// Text that cannot be read holds nothing.
Departures read_log(std::string_view text);

}  // namespace schedlint::webhook
