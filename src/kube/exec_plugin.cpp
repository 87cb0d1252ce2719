#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <ctime>

#include "kube/kubeconfig.h"
#include "model/text.h"
#include "net/url.h"
#include "process/process.h"
#include "read/syntax/parsers.h"

namespace schedlint::kube {
namespace {

namespace json = boost::json;
using net::Error;

std::string exec_info(const ExecPlugin& plugin, const Connection& connection, bool interactive) {
  json::object spec{{"interactive", interactive}};
  if (plugin.wants_cluster_info) {
    spec["cluster"] = {{"server", connection.server},
                       {"tls-server-name", connection.server_name},
                       {"insecure-skip-tls-verify", !connection.verify},
                       {"proxy-url", connection.proxy},
                       {"certificate-authority-data", net::to_base64(connection.authorities)}};
    if (!connection.exec_config.empty())
      spec["cluster"].as_object()["config"] = json::parse(connection.exec_config);
  }
  return json::serialize(
      json::object{{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", spec}});
}

std::string output_of(const ExecPlugin& plugin, const Connection& connection,
                      const std::stop_token& stop) {
  const bool interactive = plugin.may_interact && isatty(STDIN_FILENO) == 1;
  process::Command command{
      .words = plugin.arguments,
      .environment = {{"KUBERNETES_EXEC_INFO", exec_info(plugin, connection, interactive)}},
      .most_bytes = size_t{1} << 20U,
      .may_prompt = true,
      .shares_stdin = interactive,
      .shares_stderr = true};
  command.words.insert(command.words.begin(), plugin.command);
  command.environment.insert(plugin.environment.begin(), plugin.environment.end());
  process::Result result = process::run(command, stop);
  if (result.not_found) {
    throw Error(fmt::format("cannot run the credential plugin {}: {}. {}", quote(plugin.command),
                            result.failure, plugin.install_hint));
  }
  if (!result.failure.empty())
    throw Error(
        fmt::format("the credential plugin {} failed: {}", quote(plugin.command), result.failure));
  return std::move(result.out);
}

/// A time that cannot be read counts as already past.
std::chrono::system_clock::time_point parse_time(std::string text) {
  if (const size_t dot = text.find('.'); dot != std::string::npos)
    text.erase(dot, text.find_first_of("Z+-", dot) - dot);
  std::tm parts{};
  if (strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts) == nullptr) return {};
  const long offset = parts.tm_gmtoff;
  using Wall = std::chrono::system_clock;
  return Wall::from_time_t(
      std::min(timegm(&parts) - offset, Wall::to_time_t(Wall::time_point::max())));
}

}  // namespace

ExecCredential run_exec_plugin(const ExecPlugin& plugin, const Connection& connection,
                               const std::stop_token& stop) {
  const std::string output = output_of(plugin, connection, stop);
  const std::string complaint =
      fmt::format("the credential plugin {} printed no ExecCredential of {}", quote(plugin.command),
                  plugin.api_version);
  std::unique_ptr<read::Tree> tree;
  try {
    tree = read::parse_json(output);
  } catch (const read::SyntaxError&) {
    throw Error(complaint);
  }
  const read::Value* status = tree->root.find("status");
  if (status == nullptr || tree->root.text_at("apiVersion") != plugin.api_version)
    throw Error(complaint);
  const auto text = [&](std::string_view key) { return std::string(status->text_at(key)); };
  ExecCredential credential{text("token"), {text("clientCertificateData"), text("clientKeyData")}};
  if (credential.token.empty() && credential.identity.certificate.empty()) throw Error(complaint);
  if (!text("expirationTimestamp").empty())
    credential.expires = parse_time(text("expirationTimestamp"));
  return credential;
}

}  // namespace schedlint::kube
