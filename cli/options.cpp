#include "cli/options.h"

#include "engine/engine.h"
#include "model/collections.h"
#include "model/text.h"
#include "read/syntax/node_syntax.h"

namespace schedlint::cli {
namespace {

const CLI::Validator kNotEmpty(
    [](const std::string& text) { return text.empty() ? "must not be empty" : ""; }, "");

const std::vector<std::string> kFailureLevels{"error", "warning", "unchecked"};
const std::vector<std::string> kNodeStates(kNodeStateNames.begin(), kNodeStateNames.end());

CLI::Option* add_text(CLI::App& command, const char* name, std::string& value, const char* type,
                      const char* purpose) {
  return command.add_option(name, value, purpose)->type_name(type)->check(kNotEmpty);
}

CLI::Option* add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values,
                          const char* type, const char* purpose) {
  return command.add_option(name, values, fmt::format("{}; may be repeated", purpose))
      ->type_name(type)
      ->allow_extra_args(false);
}

/// `parse` throws std::invalid_argument.
CLI::Option* add_parsed(CLI::App& command, const char* name, const char* type, const char* purpose,
                        const std::function<void(const std::string&)>& parse) {
  const auto parse_all = [=](const std::vector<std::string>& texts) {
    try {
      std::ranges::for_each(texts, parse);
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
  return command.add_option_function<std::vector<std::string>>(name, parse_all, purpose)
      ->type_name(type)
      ->allow_extra_args(false)
      ->group("What if");
}

/// Takes words from a fixed list, separated by commas or in several options.
CLI::Option* add_words(CLI::App& command, const char* name, const char* type,
                       const std::vector<std::string>& choices, const char* purpose,
                       const std::function<void(const std::vector<std::string>&)>& take) {
  return command.add_option_function<std::vector<std::string>>(name, take, purpose)
      ->check(CLI::IsMember(choices).description(""))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name(type);
}

void add_what_if_options(CLI::App& command, NodeChange& change) {
  add_parsed(
      command, "--without-nodes", "SELECTOR", "These nodes are drained or lost; may be repeated",
      [&](const std::string& text) { change.without.push_back(read::parse_selector(text)); });
  add_words(command, "--node-state", "STATE", kNodeStates,
            "Try the nodes that go only as drained, unreachable or deleted (default: all three)",
            [&](const std::vector<std::string>& names) {
              std::erase_if(change.states,
                            [&](NodeState state) { return !contains(names, name_of(state)); });
            })
      ->group("What if");
  CLI::Option* replaced =
      add_parsed(command, "--replace-nodes", "SELECTOR",
                 "Replace these nodes one at a time, as in an upgrade; `all` means every node",
                 [&](const std::string& text) {
                   change.replaced = text == "all" ? Selector() : read::parse_selector(text);
                 })
          ->expected(1)
          ->excludes("--without-nodes");
  command
      .add_flag_callback(
          "--no-surge", [&] { change.surges = false; },
          "Drain each node before its replacement joins")
      ->needs(replaced)
      ->group("What if");
  add_parsed(command, "--add-nodes", "SELECTOR[:COUNT]",
             "Add nodes like these; with no count, lint and audit find how many are needed; may be "
             "repeated",
             [&](const std::string& text) {
               change.additions.push_back(read::parse_node_addition(text));
             });
  CLI::Option* nodes =
      add_parsed(command, "--on-nodes", "SELECTOR", "The nodes that --taint and --label change",
                 [&](const std::string& text) {
                   append(change.edited.requirements, read::parse_selector(text).requirements);
                 });
  add_parsed(command, "--taint", "KEY=VALUE:EFFECT", "Add a taint, or remove one with KEY-",
             [&](const std::string& text) { read::parse_taint_change(text, change); })
      ->needs(nodes);
  add_parsed(command, "--label", "KEY=VALUE", "Set a label, or remove one with KEY-",
             [&](const std::string& text) { read::parse_label_change(text, change); })
      ->needs(nodes);
}

CLI::Option* add_outputs(CLI::App& command, LintArguments& arguments, const char* formats) {
  return command
      .add_option_function<std::vector<std::string>>(
          "-o,--output",
          [&](const auto& given) {
            std::ranges::transform(given, std::back_inserter(arguments.outputs), Output::parse);
          },
          fmt::format("{}; may be repeated", formats))
      ->allow_extra_args(false)
      ->type_name("FORMAT[=FILE]");
}

/// Which cluster to judge against, and what to do with the findings.
void add_config_option(CLI::App& command, LintArguments& arguments) {
  add_text(command, "--config", arguments.config, "FILE",
           "Settings (default: the nearest .schedlint.yaml in the repository)");
}

void add_report_options(CLI::App& command, LintArguments& arguments, const char* formats) {
  add_repeated(
      command, "--snapshot", arguments.given.snapshots, "FILE",
      "The cluster, from `schedlint snapshot`, `kubectl get` or a dump, which may be a folder");
  command.add_flag("--live", arguments.live, "Read the cluster of the current kubeconfig context");
  add_cluster_options(command, arguments.cluster.kubeconfig, arguments.cluster.context);
  add_config_option(command, arguments);
  add_repeated(command, "--target", arguments.target_names, "NAME", "Only this target or cluster");
  add_outputs(command, arguments, formats);
  command.add_flag("--all", arguments.shows_all,
                   "In text, show every finding in full, with the notes and whole lists");
  add_words(
      command, "--fail-on", "LEVEL", kFailureLevels,
      "What gives exit status 1: error (the default), warning, or unchecked for pods that got "
      "no verdict; may be repeated",
      [&](const std::vector<std::string>& levels) {
        arguments.fails_from = contains(levels, "warning") ? Severity::Warning : Severity::Error;
        arguments.fails_on_gaps = contains(levels, "unchecked");
      });
  add_text(command, "--baseline", arguments.baseline, "FILE",
           "Leave out the findings that it lists");
  add_what_if_options(command, arguments.node_change);
}

void add_render_options(CLI::App& command, LintArguments& arguments) {
  command.add_flag("--pull", arguments.pull, "Fetch remote charts and bases into the cache");
  command.add_flag("--no-cache", arguments.no_cache, "Render everything anew, and keep no result");
}

void add_manifest_options(CLI::App& command, LintArguments& arguments) {
  policy::Target& given = arguments.given;
  command
      .add_option("PATH", given.paths,
                  "Files, folders, charts, kustomizations, or - for standard input (default: the "
                  "settings' paths and targets, or else all that the repository deploys)")
      ->type_name("");
  add_render_options(command, arguments);
  command.add_flag("--each", arguments.each, "Judge every workload alone, not as one apply");
  command.add_flag("--server-dry-run", arguments.server_dry_run,
                   "With --live, have the API server admit a pod of each workload, and judge what "
                   "comes back. It creates nothing, but needs the right to create pods");
  add_text(command, "-n,--namespace", given.ns, "NAME",
           "For objects that name no namespace (default: default)");
  add_repeated(command, "--values", given.chart.values, "FILE", "Values for a Helm chart");
  add_repeated(command, "--set", given.chart.set, "KEY=VALUE", "One value for a Helm chart");
  add_text(command, "--release", given.chart.release, "NAME",
           "The Helm release (default: the chart's name)");
  add_text(command, "--base", arguments.base, "GIT_REF",
           "Report only what has changed since, and take deleted objects as pruned");
}

constexpr const char* kAllFormats =
    "text, concise, json, html, markdown, sarif, github, gitlab or junit";

}  // namespace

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
  add("--metrics-listen", options.metrics_listen, "ADDR:PORT",
      "Also serve /metrics here, over plain HTTP");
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
  add("--departure-log", options.departure_log, "NAMESPACE/NAME",
      "Remember vanished nodes in this ConfigMap")
      ->excludes("--snapshot");
  const CLI::Validator positive = CLI::Range(1, 1'000'000).description("");
  add("--budget-ms", options.budget_ms, "N", "Time for one review (default: 1500)")
      ->check(positive);
  add("--stale-after", options.stale_after_seconds, "SECONDS",
      "How long its view may go unconfirmed (default: 90)")
      ->check(positive);
  add("--reload-every", options.reload_seconds, "SECONDS",
      "How often to look for a new certificate or settings (default: 5)")
      ->check(positive);
  add("--audit-every", options.audit_seconds, "SECONDS",
      "How often to audit the cluster, for the metrics; 0 means never (default: 300)")
      ->check(CLI::Range(0, 1'000'000).description(""));
  command
      ->add_flag("--policy-reports", options.writes_policy_reports,
                 "Also write each audit to PolicyReports")
      ->excludes("--snapshot");
  add("--shutdown-delay", options.shutdown_delay_seconds, "SECONDS",
      "How long to keep serving after SIGTERM (default: 0)")
      ->check(CLI::Range(0, 3600).description(""));
  return command;
}

CLI::App* add_lint_command(CLI::App& app, LintArguments& arguments) {
  CLI::App& command = *app.add_subcommand("lint", "Judge manifests against a cluster snapshot");
  add_manifest_options(command, arguments);
  add_report_options(command, arguments, kAllFormats);
  command.add_flag(
      "--in-context", arguments.in_context,
      "Judge the named files with the rest of the repository, and report only on them");
  add_text(command, "--stdin-filename", arguments.stdin_name, "FILE",
           "Take this file's content from standard input, as for an editor's buffer");
  command.add_flag("-q,--quiet", arguments.quiet,
                   "Print only errors, warnings and what got no verdict");
  add_text(command, "--write-baseline", arguments.write_baseline, "FILE",
           "List today's findings in it")
      ->excludes("--base")
      ->excludes("--in-context");
  command.add_flag("--fix", arguments.fix, "Apply the fixes that keep the author's plain intent");
  command.add_flag("--unsafe-fixes", arguments.unsafe_fixes,
                   "Also those that change placement, availability or priority");
  command.add_flag("--diff", arguments.diff, "Only print what those would change")
      ->excludes("--output")
      ->excludes("--write-baseline");
  return &command;
}

CLI::App* add_view_command(CLI::App& app, LintArguments& arguments, const char* name,
                           const char* purpose, const char* formats) {
  CLI::App& command = *app.add_subcommand(name, purpose);
  add_manifest_options(command, arguments);
  command.get_option("PATH")->description(
      "Objects of the cluster, such as pod/NAME, deploy/NAME or node/NAME; or manifests, as for "
      "lint");
  const auto select = [&](const std::string& text) {
    if (!arguments.selector) arguments.selector.emplace();
    append(arguments.selector->requirements, read::parse_selector(text).requirements);
  };
  add_parsed(command, "-l,--selector", "SELECTOR",
             "The workloads and pods of the cluster that have these labels", select)
      ->group("Options");
  add_report_options(command, arguments, formats);
  return &command;
}

CLI::App* add_discover_command(CLI::App& app, LintArguments& arguments) {
  CLI::App& command = *app.add_subcommand("discover", "List what a repository deploys, and why");
  command
      .add_option("FOLDER", arguments.given.paths, "The repository (default: the working folder)")
      ->expected(1)
      ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
      ->type_name("");
  add_config_option(command, arguments);
  add_render_options(command, arguments);
  command
      .add_option_function<std::string>(
          "-o,--output", [&](const std::string& format) { arguments.outputs = {{format}}; },
          "The format")
      ->check(CLI::IsMember({"text", "json"}))
      ->type_name("FORMAT");
  return &command;
}

CLI::App* add_init_command(CLI::App& app, InitArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("init", "Write the settings and a snapshot for this repository");
  add_cluster_options(command, arguments.cluster.kubeconfig, arguments.cluster.context);
  add_text(command, "--target", arguments.target, "NAME",
           "Which of the repository's clusters the kubeconfig's context is");
  command.add_flag("--no-snapshot", arguments.skips_snapshot, "Do not contact a cluster");
  command.add_flag("--pre-commit", arguments.pre_commit, "Also write a pre-commit hook");
  command.add_flag("--github", arguments.github,
                   "Also write workflows that check pull requests and refresh the snapshot");
  add_text(command, "--action", arguments.action, "OWNER/NAME@REF",
           "Where those workflows find schedlint's Action")
      ->needs("--github")
      ->check([](const std::string& text) {
        return has_text(text, "/") && has_text(text, "@") &&
                       text.find_first_of(": #\n") == std::string::npos
                   ? ""
                   : "must be as in acme/schedlint@v0.1.0";
      });
  command.add_flag("--gitlab", arguments.gitlab, "Also write a job that checks merge requests");
  return &command;
}

CLI::App* add_test_command(CLI::App& app, LintArguments& arguments) {
  CLI::App& command = *app.add_subcommand("test", "Run your own examples against your policy");
  command
      .add_option("FOLDER", arguments.given.paths,
                  "Holds a folder of examples for each requirement (default: policy-tests)")
      ->type_name("");
  add_repeated(command, "--snapshot", arguments.given.snapshots, "FILE",
               "The cluster, for all examples");
  add_config_option(command, arguments);
  add_text(command, "-n,--namespace", arguments.given.ns, "NAME",
           "For objects that name no namespace (default: default)");
  add_outputs(command, arguments, "text or junit")->check([](const std::string& given) {
    const std::string format = Output::parse(given).format;
    return format == "text" || format == "junit" ? "" : "must be text or junit";
  });
  command.callback([&] {
    if (arguments.given.paths.empty()) arguments.given.paths = {"policy-tests"};
  });
  return &command;
}

CLI::App* add_audit_command(CLI::App& app, LintArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("audit", "Judge what already runs, and explain its Pending pods");
  add_text(command, "-n,--namespace", arguments.given.ns, "NAME", "Only this namespace");
  add_report_options(command, arguments, kAllFormats);
  add_text(command, "--write-baseline", arguments.write_baseline, "FILE",
           "List today's findings in it");
  add_text(command, "--survive", arguments.survive, "KEY",
           "Try the loss of each value of this node label, such as topology.kubernetes.io/zone")
      ->excludes("--without-nodes")
      ->excludes("--on-nodes")
      ->excludes("--replace-nodes")
      ->excludes("--add-nodes")
      ->group("What if");
  return &command;
}

std::string choices_for(const std::string& command, const std::string& option) {
  if (option == "output" && command == "test") return "text junit";
  if (option == "output")
    return join(Output::formats(command == "explain"                             ? View::Explanation
                                : command == "headroom" || command == "discover" ? View::Headroom
                                                                                 : View::Findings),
                " ");
  if (option == "node-state") return join(kNodeStates, " ");
  if (option == "fail-on") return join(kFailureLevels, " ");
  if (option == "mode") return "audit warn enforce";
  if (option.empty() && command == "completion") return "bash zsh fish";
  return option.empty() && command == "rules" ? join(engine::known_rules().ids, " ") : "";
}

}  // namespace schedlint::cli
