#include "kube/exec_plugin.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <csignal>
#include <ctime>
#include <map>

#include "model/text.h"
#include "net/url.h"
#include "read/parsers.h"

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
  }
  return json::serialize(
      json::object{{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", spec}});
}

std::vector<std::string> environment_for(const ExecPlugin& plugin, const std::string& info) {
  std::map<std::string, std::string> added{{"KUBERNETES_EXEC_INFO", info}};
  added.insert(plugin.environment.begin(), plugin.environment.end());
  std::vector<std::string> all;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(std::string(split(*entry, "=").front()))) all.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) all.push_back(fmt::format("{}={}", name, value));
  return all;
}

std::vector<char*> null_ended(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// Nothing if it does not end in time. That leaves room to sign in through a browser.
std::optional<std::string> read_to_end(int descriptor, const std::stop_token& stop) {
  constexpr size_t kMostBytes = size_t{1} << 20U;
  const net::Clock::time_point deadline = net::Clock::now() + std::chrono::minutes(5);
  std::string output;
  std::array<char, 4096> chunk{};
  while (output.size() < kMostBytes && !stop.stop_requested() && net::Clock::now() < deadline) {
    pollfd watched{descriptor, POLLIN, 0};
    if (poll(&watched, 1, 100) <= 0) continue;
    const ssize_t got = ::read(descriptor, chunk.data(), chunk.size());
    if (got <= 0) return output;
    output.append(chunk.data(), static_cast<size_t>(got));
  }
  return std::nullopt;
}

std::string output_of(const ExecPlugin& plugin, std::vector<std::string> environment,
                      bool interactive, const std::stop_token& stop) {
  std::vector<std::string> arguments = plugin.arguments;
  arguments.insert(arguments.begin(), plugin.command);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // Standard input may be carrying manifests.
  if (!interactive)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none_blocked;
  sigemptyset(&none_blocked);
  posix_spawnattr_setsigmask(&attributes, &none_blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, plugin.command.c_str(), &actions, &attributes,
                                   null_ended(arguments).data(), null_ended(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  close(ends[1]);
  const std::optional<std::string> output = read_to_end(ends[0], stop);
  close(ends[0]);
  if (failure != 0) {
    throw Error(fmt::format("cannot run the credential plugin {}: {}. {}", quote(plugin.command),
                            std::generic_category().message(failure), plugin.install_hint));
  }
  if (!output) kill(child, SIGKILL);
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0 || !output)
    throw Error(fmt::format("the credential plugin {} failed", quote(plugin.command)));
  return *output;
}

/// One that cannot be read counts as already past.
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
  const bool interactive = plugin.may_interact && isatty(STDIN_FILENO) == 1;
  const std::string output =
      output_of(plugin, environment_for(plugin, exec_info(plugin, connection, interactive)),
                interactive, stop);
  const std::string complaint =
      fmt::format("the credential plugin {} printed no ExecCredential of {}", quote(plugin.command),
                  plugin.api_version);
  std::unique_ptr<read::Tree> tree;
  try {
    size_t offset = 0;
    tree = read::parse_json(output, offset);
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
