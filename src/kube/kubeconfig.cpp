#include "kube/kubeconfig.h"

#include <cstdlib>
#include <filesystem>

#include "model/text.h"
#include "net/url.h"
#include "read/decode/field.h"
#include "read/files.h"
#include "read/syntax/documents.h"
#include "read/syntax/json_text.h"

namespace schedlint::kube {
namespace {

namespace fs = std::filesystem;
using net::Error;
using read::Field;

constexpr size_t kMostBytes = size_t{64} << 20U;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

read::SourceTextPtr load(const std::string& path) {
  std::vector<InputError> errors;
  read::SourceTextPtr text = read::disk().load(path, kMostBytes, errors);
  if (!text) throw Error(fmt::format("{} {}", quote(path), errors.at(0).message));
  return text;
}

class ConfigFile {
 public:
  // Messages give a line but no excerpt, for the file holds secrets.
  explicit ConfigFile(const std::string& path) : text_(load(path)) {
    read::read_documents(text_->text(), {.document = [&](auto tree) { tree_ = std::move(tree); },
                                         .error =
                                             [&](const read::SyntaxError& error) {
                                               fail(text_->span(error.offset), error.what());
                                             }});
    problems_ = std::make_unique<read::Problems>(tree_->root);
  }

  Field root() const { return {&tree_->root, *problems_}; }

  void check() const {
    for (const FieldProblem& problem : problems_->all())
      fail(locate(*text_, tree_->root, problem.path, problem.part), problem.message);
  }

  std::string resolve(const std::string& path) const {
    return path.empty() ? path : (fs::path(text_->file()).parent_path() / path).native();
  }

  /// The PEM text under `key` as a file, or under `key-data`.
  std::string pem(Field entry, const std::string& key) const {
    const Field data = entry[key + "-data"];
    if (data.text().empty())
      return entry[key].text().empty() ? "" : file_content(resolve(entry[key].str()));
    if (!entry[key].text().empty())
      data.refuse_key(fmt::format("`{0}` and `{0}-data` are both set", key));
    try {
      return net::from_base64(data.text());
    } catch (const Error&) {
      data.refuse(fmt::format("`{}-data` is not base64", key));
      return {};
    }
  }

 private:
  [[noreturn]] void fail(const Span& span, const std::string& message) const {
    throw Error(fmt::format("{}:{}: {}", text_->file(), span.line, message));
  }

  read::SourceTextPtr text_;
  std::shared_ptr<const read::Tree> tree_ = std::make_shared<read::Tree>();
  std::unique_ptr<read::Problems> problems_;
};

std::vector<ConfigFile> load_all(const std::string& path) {
  std::vector<ConfigFile> files;
  if (!path.empty()) {
    files.emplace_back(path);
    return files;
  }
  std::string list = environment("KUBECONFIG");
  if (list.empty()) list = environment("HOME") + "/.kube/config";
  for (const std::string_view entry : split(list, ":")) {
    std::error_code absent;
    if (fs::exists(entry, absent)) files.emplace_back(std::string(entry));
  }
  if (files.empty() && environment("KUBERNETES_SERVICE_HOST").empty())
    throw Error(fmt::format("there is no kubeconfig at {}", quote(list)));
  return files;
}

/// The first file to define a name wins whole.
std::pair<const ConfigFile*, Field> find_entry(const std::vector<ConfigFile>& files,
                                               const std::string& sort, const std::string& name) {
  std::vector<std::string> names;
  for (const ConfigFile& file : files) {
    for (const Field entry : file.root()[sort + "s"].items()) {
      if (entry["name"].text() == name) return {&file, entry[sort]};
      names.push_back(entry["name"].str());
    }
    file.check();
  }
  throw Error(fmt::format("the kubeconfig has no {} {}{}", sort, quote(name),
                          names.empty() ? "" : "; it has " + sample(names, 5)));
}

void read_cluster(const ConfigFile& file, Field cluster, Connection& connection) {
  connection.server = cluster.require("server").str();
  connection.server_name = cluster["tls-server-name"].str();
  connection.proxy = cluster["proxy-url"].str();
  connection.compresses = !cluster["disable-compression"].flag();
  for (const Field entry : cluster["extensions"].items()) {
    if (entry["name"].text() == "client.authentication.k8s.io/exec" && entry["extension"])
      connection.exec_config = read::json_of(*entry["extension"].value());
  }
  connection.authorities = file.pem(cluster, "certificate-authority");
  connection.verify = !cluster["insecure-skip-tls-verify"].flag();
  if (!connection.verify && !connection.authorities.empty()) {
    cluster["insecure-skip-tls-verify"].refuse(
        "`insecure-skip-tls-verify` cannot go with a certificate authority");
  }
}

ExecPlugin read_exec(const ConfigFile& file, Field exec) {
  ExecPlugin plugin{
      .api_version = exec.require("apiVersion").str(),
      .command = exec.require("command").str(),
      .arguments = decode_each(exec["args"], &Field::str),
      .environment = decode_each(
          exec["env"], [](Field one) { return std::pair(one["name"].str(), one["value"].str()); }),
      .install_hint = exec["installHint"].str(),
      .wants_cluster_info = exec["provideClusterInfo"].flag(),
      .may_interact = exec["interactiveMode"].text() != "Never"};
  if (plugin.command.find('/') != std::string::npos) plugin.command = file.resolve(plugin.command);
  return plugin;
}

/// To refresh the token would use up the refresh token, which only kubectl writes back.
void read_auth_provider(Field provider, Connection& connection) {
  const Field token = provider["config"]["id-token"];
  if (provider["name"].text() != "oidc") {
    provider.refuse_key("the only `auth-provider` is `oidc`; use an `exec` plugin");
  } else if (token.text().empty()) {
    provider.refuse_key("`auth-provider` has no `id-token` yet; run `kubectl version` to get one");
  } else if (connection.token.empty()) {
    connection.token = token.str();
    connection.is_oidc_token = true;
  }
}

void read_user(const ConfigFile& file, Field user, Connection& connection) {
  connection.identity = {file.pem(user, "client-certificate"), file.pem(user, "client-key")};
  connection.token = user["token"].str();
  connection.token_file = file.resolve(user["tokenFile"].str());
  if (user["username"])
    connection.basic_auth = user["username"].str() + ":" + user["password"].str();
  const bool has_static = !connection.token.empty() || !connection.token_file.empty() ||
                          !connection.basic_auth.empty() ||
                          !connection.identity.certificate.empty();
  if (user["exec"] && !has_static) connection.exec = read_exec(file, user["exec"]);
  if (user["auth-provider"]) read_auth_provider(user["auth-provider"], connection);

  auto& headers = connection.impersonation;
  if (user["as"]) headers.emplace_back("Impersonate-User", user["as"].str());
  if (user["as-uid"]) headers.emplace_back("Impersonate-Uid", user["as-uid"].str());
  for (const Field group : user["as-groups"].items())
    headers.emplace_back("Impersonate-Group", group.str());
  for (const Field extra : user["as-user-extra"].entries()) {
    for (const Field value : extra.items())
      headers.emplace_back("Impersonate-Extra-" + net::encode_query_value(extra.key()),
                           value.str());
  }
}

}  // namespace

std::string file_content(const std::string& path) { return std::string(load(path)->text()); }

Connection from_kubeconfig(const std::string& path, const std::string& context) {
  const std::vector<ConfigFile> files = load_all(path);
  if (files.empty() && !context.empty())
    throw Error("there is no kubeconfig, and so no context " + quote(context));
  if (files.empty()) return from_service_account();
  std::string name = context;
  for (const ConfigFile& file : files) {
    if (name.empty()) name = file.root()["current-context"].str();
    file.check();
  }
  if (name.empty()) throw Error("the kubeconfig has no current context; name one with --context");
  const Field chosen = find_entry(files, "context", name).second;
  Connection connection{.ns = chosen["namespace"].str(), .context = name};
  const auto [cluster_file, cluster] = find_entry(files, "cluster", chosen["cluster"].str());
  read_cluster(*cluster_file, cluster, connection);
  if (!chosen["user"].text().empty()) {
    const auto [user_file, user] = find_entry(files, "user", chosen["user"].str());
    read_user(*user_file, user, connection);
  }
  for (const ConfigFile& file : files) file.check();
  return connection;
}

Connection from_service_account() {
  const std::string folder = "/var/run/secrets/kubernetes.io/serviceaccount/";
  const net::Url server{.host = environment("KUBERNETES_SERVICE_HOST"),
                        .port = environment("KUBERNETES_SERVICE_PORT")};
  if (server.host.empty() || server.port.empty())
    throw Error("this is not inside a cluster; give --kubeconfig or --snapshot");
  return {.server = "https://" + server.authority(),
          .authorities = file_content(folder + "ca.crt"),
          .token_file = folder + "token",
          .ns = fs::exists(folder + "namespace")
                    ? std::string(split(file_content(folder + "namespace"), "\n").front())
                    : ""};
}

}  // namespace schedlint::kube
