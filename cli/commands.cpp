#include "cli/commands.h"

#include <CLI/CLI.hpp>

#include "cli/rule_docs.h"
#include "model/text.h"

namespace schedlint::cli {
namespace {

Outcome wrong_usage(std::string_view message, std::string_view advice = "see `schedlint --help`") {
  return {.err = fmt::format("error: {}\n{}\n", printable(message), advice),
          .status = kBadUsageOrInput};
}

void add_cluster_options(CLI::App& command, std::string& kubeconfig, std::string& context) {
  command.add_option("--kubeconfig", kubeconfig, "Read the cluster that this kubeconfig names")
      ->type_name("FILE");
  command.add_option("--context", context, "The kubeconfig's context to use")->type_name("NAME");
}

CLI::App* add_serve_command(CLI::App& app, policy::ServeOptions& options) {
  CLI::App* command = app.add_subcommand("serve", "Run the admission webhook");
  command->option_defaults()->take_last();
  const auto add = [&](const char* name, auto& value, const char* type, const char* purpose) {
    return command->add_option(name, value, purpose)->type_name(type);
  };
  add("--listen", options.listen, "ADDR:PORT",
      "Where to serve HTTPS; an empty ADDR means every address")
      ->required();
  add("--mode", options.mode, "MODE", "What an error leads to (default: warn)")
      ->check(CLI::IsMember({"audit", "warn", "enforce"}));
  add("--config", options.config, "FILE", "Settings; reloaded when they change");
  add_cluster_options(*command, options.kubeconfig, options.context);
  add("--snapshot", options.snapshots, "FILE",
      "Judge against this file, not the cluster that it runs in")
      ->take_all()
      ->allow_extra_args(false)
      ->excludes("--kubeconfig")
      ->excludes("--context");
  CLI::Option* certificate =
      add("--tls-cert", options.tls_cert, "FILE", "The certificate; reloaded when it changes");
  certificate->needs(add("--tls-key", options.tls_key, "FILE", "Its key")->needs(certificate));
  add("--tls-secret", options.tls_secret, "NAMESPACE/NAME",
      "Make and rotate a certificate in this Secret")
      ->excludes(certificate)
      ->needs(add("--service", options.service, "NAME", "The Service that this certificate is for"))
      ->needs(add("--webhook-configuration", options.webhook_configuration, "NAME",
                  "Whose caBundle to keep current"));
  const CLI::Validator positive = CLI::Range(1, 1'000'000).description("");
  add("--budget-ms", options.budget_ms, "N", "Time for one review (default: 1500)")
      ->check(positive);
  add("--stale-after", options.stale_after_seconds, "SECONDS",
      "How long its view may go unconfirmed (default: 90)")
      ->check(positive);
  add("--reload-every", options.reload_seconds, "SECONDS",
      "How often to look for a new certificate or settings (default: 5)")
      ->check(positive);
  add("--shutdown-delay", options.shutdown_delay_seconds, "SECONDS",
      "How long to keep serving after SIGTERM (default: 0)")
      ->check(CLI::Range(0, 3600).description(""));
  return command;
}

Outcome take_snapshot(const ClusterChoice& choice, bool shape_only) try {
  kube::Capture capture = capture_cluster(choice, shape_only);
  return {.out = std::move(capture.text), .err = describe_unavailable(capture)};
} catch (const net::Error& error) {
  return {.err = fmt::format("error: no snapshot was taken: {}\n", printable(error.what())),
          .status = kBadUsageOrInput};
}

CLI::App* add_lint_command(CLI::App& app, const std::string& name, const std::string& purpose,
                           LintArguments& arguments) {
  CLI::App* command = app.add_subcommand(name, purpose);
  command
      ->add_option("PATH", arguments.paths,
                   "Files, folders, or - for standard input (default: `paths` in the settings)")
      ->type_name("");
  command
      ->add_option("--snapshot", arguments.snapshots,
                   "The cluster, as `kubectl get ... -A -o json` prints it; may be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command->add_flag("--live", arguments.live, "Read the cluster of the current kubeconfig context");
  add_cluster_options(*command, arguments.cluster.kubeconfig, arguments.cluster.context);
  command->add_flag("--each", arguments.each, "Judge every workload alone, not as one apply");
  command
      ->add_option_function<std::vector<std::string>>(
          "-o,--output",
          [&](const auto& given) {
            std::ranges::transform(given, std::back_inserter(arguments.outputs), Output::parse);
          },
          name == "lint" ? "text, concise, json, sarif, github, gitlab or junit; may be repeated"
                         : "text or json")
      ->allow_extra_args(false)
      ->type_name("FORMAT[=FILE]");
  command
      ->add_option_function<std::string>(
          "--fail-on",
          [&](const std::string& level) {
            arguments.fails_from = level == "warning" ? Severity::Warning : Severity::Error;
          },
          "The least finding that gives exit status 1 (default: error)")
      ->check(CLI::IsMember({"error", "warning"}))
      ->type_name("LEVEL");
  command
      ->add_option("-n,--namespace", arguments.ns,
                   "For objects that name no namespace (default: default)")
      ->type_name("NAME");
  command
      ->add_option("--config", arguments.config,
                   "Settings (default: .schedlint.yaml, if it exists)")
      ->type_name("FILE");
  return command;
}

Outcome show_rules(const std::string& id, bool markdown) {
  if (markdown) return {rule_reference()};
  if (id.empty()) return {rule_list()};
  if (std::optional<std::string> page = rule_page(id)) return {std::move(*page)};
  const std::optional<std::string> meant = nearest_rule(id);
  return wrong_usage(
      "there is no rule " + quote(id),
      meant ? fmt::format("did you mean `{}`?", *meant) : "`schedlint rules` lists them");
}

}  // namespace

Outcome run(std::vector<std::string> arguments, const Styles& styles) {
  CLI::App app(
      "Tells whether Kubernetes workloads will get nodes, and which line is at fault if not.",
      "schedlint");
  app.set_version_flag("--version", "schedlint " SCHEDLINT_VERSION);
  app.footer(
      "Exit status: 0 nothing rejected, 1 something rejected, 2 wrong usage or unreadable input.");
  app.require_subcommand(0, 1);
  LintArguments lint_arguments;
  add_lint_command(app, "lint", "Judge manifests against a cluster snapshot", lint_arguments);
  const CLI::App* explain = add_lint_command(
      app, "explain", "Show each workload's next pod against every node", lint_arguments);
  CLI::App* snapshot =
      app.add_subcommand("snapshot", "Print a snapshot of a cluster, safe to commit");
  bool shape_only = false;
  add_cluster_options(*snapshot, lint_arguments.cluster.kubeconfig, lint_arguments.cluster.context);
  snapshot->add_flag("--no-pods", shape_only,
                     "Only the cluster's shape, which stays stable in git");
  policy::ServeOptions serve_options;
  const CLI::App* serve = add_serve_command(app, serve_options);
  CLI::App* rules = app.add_subcommand("rules", "List the rules, or describe one");
  std::string rule_id;
  bool markdown = false;
  rules->add_option("ID", rule_id, "A rule's id")->type_name("");
  rules->add_flag("--markdown", markdown, "Print the whole reference as Markdown");

  if (!arguments.empty() && !arguments[0].starts_with('-')) {
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
    const std::string advice = fmt::format("the commands are {}", join(commands, ", "));
    if (std::ranges::count(commands, arguments[0]) == 0)
      return wrong_usage("there is no command " + quote(arguments[0]), advice);
  }
  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
    app.parse(std::move(arguments));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    return {text.str()};
  } catch (const CLI::ParseError& error) {
    return wrong_usage(error.what());
  }
  if (app.get_subcommands().empty()) return {.err = app.help(), .status = kBadUsageOrInput};
  if (rules->parsed()) return show_rules(rule_id, markdown);
  if (snapshot->parsed()) return take_snapshot(lint_arguments.cluster, shape_only);
  if (serve->parsed()) {
    if (serve_options.tls_cert.empty() && serve_options.tls_secret.empty())
      return wrong_usage("give --tls-cert and --tls-key, or --tls-secret");
    return {.serve = serve_options};
  }
  lint_arguments.live |=
      !lint_arguments.cluster.kubeconfig.empty() || !lint_arguments.cluster.context.empty();
  if (lint_arguments.live && !lint_arguments.snapshots.empty())
    return wrong_usage("give a snapshot or a live cluster, not both");
  if (lint_arguments.ns.empty()) return wrong_usage("the namespace must not be empty");
  if (std::ranges::count(lint_arguments.paths, "-") +
          std::ranges::count(lint_arguments.snapshots, "-") >
      1) {
    return wrong_usage("standard input can be read only once");
  }
  lint_arguments.explain = explain->parsed();
  for (const Output& output : lint_arguments.outputs) {
    if (const std::string fault = output.fault(lint_arguments.explain); !fault.empty())
      return wrong_usage(fault);
  }
  const auto printed = std::ranges::count(lint_arguments.outputs, "", &Output::file);
  if (printed > 1)
    return wrong_usage("only one format can go to standard output",
                       "give the others a file: `--output sarif=report.sarif`");
  if (printed == 0) lint_arguments.outputs.push_back({"text"});
  return lint(lint_arguments, styles);
}

}  // namespace schedlint::cli
