#include "webhook/own_certificate.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <optional>

#include "model/text.h"

namespace schedlint::webhook {
namespace {

namespace json = boost::json;

constexpr std::chrono::days kLifetime{365};
constexpr std::chrono::days kRenewBefore{120};
constexpr const char* kRotateAnnotation = "schedlint/rotate";

json::object& object_at(json::value& parent, std::string_view key) {
  json::value& child = parent.as_object()[key];
  return child.is_object() ? child.get_object() : child.emplace_object();
}

std::string decoded(const json::object& map, std::string_view key) {
  const json::value* value = map.if_contains(key);
  return value != nullptr && value->is_string() ? net::from_base64(value->get_string()) : "";
}

net::Identity identity_in(json::value& secret, const std::string& name) {
  const json::object& data = object_at(secret, "data");
  return {decoded(data, name + ".crt"), decoded(data, name + ".key")};
}

void store(json::value& secret, const std::string& name, const net::Identity& identity) {
  json::object& data = object_at(secret, "data");
  for (const auto& [key, text] :
       {std::pair(name + ".crt", identity.certificate), std::pair(name + ".key", identity.key)}) {
    if (text.empty()) {
      data.erase(key);
    } else {
      data[key] = net::to_base64(text);
    }
  }
}

bool is_usable(const net::Identity& identity, const std::string& host,
               net::WallClock::duration for_at_least) {
  const auto expiry = net::expiry_for(identity.certificate, host);
  if (!expiry || *expiry - for_at_least < net::WallClock::now()) return false;
  try {
    return net::server_context(identity) != nullptr;
  } catch (const net::Error&) {
    return false;
  }
}

/// Makes a first certificate, or stages the next. True if the Secret changed.
bool issue_if_due(json::value& secret, const std::string& host) {
  const net::Identity current = identity_in(secret, "tls");
  const std::string bundle = decoded(object_at(secret, "data"), "ca.crt");
  const size_t newest = bundle.rfind("-----BEGIN");
  json::object& annotations = object_at(secret.at("metadata"), "annotations");
  const bool first = newest == std::string::npos || !is_usable(current, host, {});
  const bool due =
      annotations.contains(kRotateAnnotation) || !is_usable(current, host, kRenewBefore);
  if (!first && (!due || !identity_in(secret, "next").certificate.empty())) return false;

  const net::Issued issued = net::issue_certificate(host, kLifetime);
  annotations.erase(kRotateAnnotation);
  store(secret, "next", first ? net::Identity() : issued.server);
  if (first) store(secret, "tls", issued.server);
  object_at(secret, "data")["ca.crt"] =
      net::to_base64((first ? "" : bundle.substr(newest)) + issued.authority);
  return true;
}

/// True if the configuration changed.
bool set_bundle(json::value& configuration, const std::string& bundle) {
  bool changed = false;
  for (json::value& hook : configuration.at("webhooks").as_array()) {
    json::object& client = object_at(hook, "clientConfig");
    changed |= decoded(client, "caBundle") != bundle;
    client["caBundle"] = net::to_base64(bundle);
  }
  return changed;
}

}  // namespace

net::Identity OwnCertificate::reconcile(const std::stop_token& stop) {
  const std::string host = fmt::format("{}.{}.svc", names_.service, names_.ns);
  const std::string configuration_path =
      "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/" +
      names_.configuration;
  const std::string secret_path =
      fmt::format("/api/v1/namespaces/{}/secrets/{}", names_.ns, names_.secret);
  const auto save = [&](const std::string& path, json::value& object) {
    object = json::parse(client_.put(path, json::serialize(object), stop));
  };

  // Read first, so that a bundle from an older Secret cannot overwrite one from a newer.
  std::optional<json::value> configuration;
  try {
    configuration = json::parse(client_.get(configuration_path, stop));
  } catch (const kube::StatusError& error) {
    if (error.status != 404) throw;  // It may have been deleted to switch the webhook off.
  }
  json::value secret = json::parse(client_.get(secret_path, stop));
  if (issue_if_due(secret, host)) save(secret_path, secret);

  const std::string bundle = decoded(object_at(secret, "data"), "ca.crt");
  const bool republished = configuration && set_bundle(*configuration, bundle);
  if (republished) save(configuration_path, *configuration);
  if (republished || bundle != published_bundle_) published_since_ = net::Clock::now();
  published_bundle_ = bundle;

  const net::Identity next = identity_in(secret, "next");
  if (!next.certificate.empty() && net::Clock::now() - published_since_ >= settle_time_) {
    store(secret, "tls", next);
    store(secret, "next", {});
    save(secret_path, secret);
  }
  return identity_in(secret, "tls");
}

}  // namespace schedlint::webhook
