#include "cli/commands.h"

#include "cli/options.h"
#include "cli/progress.h"
#include "cli/rule_docs.h"
#include "engine/engine.h"
#include "model/collections.h"
#include "model/text.h"
#include "read/files.h"
#include "read/limits.h"
#include "read/node_groups/node_groups.h"

namespace schedlint::cli {
namespace {

Outcome wrong_usage(std::string_view message, std::string_view advice = "see `schedlint --help`") {
  return {.err = fmt::format("error: {}\n{}\n", printable(message), advice),
          .status = kBadUsageOrInput};
}

Outcome take_snapshot(const LintArguments& arguments, read::StoredFormat format,
                      const std::vector<std::string>& pool_files) try {
  std::vector<InputError> errors;
  std::vector<read::FoundGroup> groups;
  for (const std::string& path : pool_files) {
    if (const auto file = read::disk().load(path, read::limits::kManifestBytes, errors))
      append(groups, read::read_group_file(*file, errors));
  }
  if (!errors.empty())
    return wrong_usage(
        fmt::format("no snapshot was taken: {}: {}", errors.front().file, errors.front().message),
        either(errors.front().help, "see `schedlint snapshot --help`"));
  format.more_items = read::stored_groups(groups);
  kube::Capture capture = capture_cluster(arguments.cluster, format, arguments.progress);
  return {.out = std::move(capture.text), .err = checker::describe_unavailable(capture)};
} catch (const net::Error& error) {
  return {.err = fmt::format("error: no snapshot was taken: {}\n", printable(error.what())),
          .status = kBadUsageOrInput};
}

Outcome show_rules(const std::string& id, bool markdown) {
  if (markdown) return {rule_reference()};
  if (id.empty()) return {rule_list()};
  if (std::optional<std::string> page = rule_page(id)) return {std::move(*page)};
  const std::optional<std::string> meant = nearest(id, engine::known_rules().ids);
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
  InitArguments init_arguments;
  const CLI::App* init_command = add_init_command(app, init_arguments);
  LintArguments lint_arguments;
  lint_arguments.command_line = describe_command(arguments);
  add_lint_command(app, lint_arguments);
  const CLI::App* explain =
      add_view_command(app, lint_arguments, "explain",
                       "Say why a pod is Pending, or show a workload's next pod against every node",
                       "text, json or html");
  const CLI::App* headroom = add_view_command(
      app, lint_arguments, "headroom",
      "Count how many more replicas fit, and say what runs out first", "text or json");
  const CLI::App* audit = add_audit_command(app, lint_arguments);
  const CLI::App* discover = add_discover_command(app, lint_arguments);
  const CLI::App* test = add_test_command(app, lint_arguments);
  CLI::App* snapshot =
      app.add_subcommand("snapshot", "Print a snapshot of a cluster, safe to commit");
  read::StoredFormat stored_format;
  add_cluster_options(*snapshot, lint_arguments.cluster.kubeconfig, lint_arguments.cluster.context);
  snapshot->add_flag("--no-pods", stored_format.shape_only,
                     "Only the cluster's shape, which stays stable in git");
  snapshot
      ->add_option("--format-version", stored_format.version,
                   "1 is larger, but has every object whole, for editing and for jq")
      ->check(CLI::Range(int64_t{1}, read::kSnapshotVersion).description(""))
      ->type_name("1|2")
      ->capture_default_str();
  std::vector<std::string> pool_files;
  snapshot
      ->add_option("--node-pools", pool_files,
                   "Fold in the node groups of a cloud CLI's or Terraform's JSON")
      ->type_name("FILE");
  policy::ServeOptions serve_options;
  const CLI::App* serve = add_serve_command(app, serve_options);
  CLI::App* probe_command = app.add_subcommand(
      "probe", "Check that the API server reaches the webhook, and that it judges");
  std::string service;
  probe_command->add_option("SERVICE", service, "The webhook's Service, as NAMESPACE/NAME:PORT")
      ->required()
      ->type_name("");
  add_cluster_options(*probe_command, lint_arguments.cluster.kubeconfig,
                      lint_arguments.cluster.context);

  CLI::App* rules = app.add_subcommand("rules", "List the rules, or describe one");
  std::string rule_id;
  bool markdown = false;
  rules->add_option("ID", rule_id, "A rule's id")->type_name("");
  rules->add_flag("--markdown", markdown, "Print the whole reference as Markdown");
  CLI::App* completion = app.add_subcommand("completion", "Print a shell's completions");
  std::string shell;
  completion->add_option("SHELL", shell)
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}))
      ->type_name("");

  if (!arguments.empty() && !arguments[0].starts_with('-')) {
    std::vector<std::string> commands = transformed(
        app.get_subcommands({}), [&](const CLI::App* command) { return command->get_name(); });
    const std::string advice = fmt::format("the commands are {}", join(commands, ", "));
    if (!contains(commands, arguments[0]))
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
  if (completion->parsed()) return {completion_script(shell, app)};

  if (probe_command->parsed()) return probe(service, lint_arguments.cluster);
  if (serve->parsed()) {
    if (serve_options.tls_cert.empty() && serve_options.tls_secret.empty())
      return wrong_usage("give --tls-cert and --tls-key, or --tls-secret");
    return {.serve = serve_options};
  }
  ProgressLine progress(styles.shows_progress);
  lint_arguments.progress = [&](std::string activity) { progress.say(std::move(activity)); };
  if (init_command->parsed()) return init(init_arguments, lint_arguments.progress);
  if (snapshot->parsed()) return take_snapshot(lint_arguments, stored_format, pool_files);

  lint_arguments.explain = explain->parsed();
  lint_arguments.headroom = headroom->parsed();
  lint_arguments.audit = audit->parsed();
  if (const std::string fault = complete_arguments(lint_arguments); !fault.empty())
    return wrong_usage(fault);
  if (test->parsed()) return test_policy(lint_arguments, styles);
  lint_arguments.discover = discover->parsed();

  return lint_arguments.discover ? cli::discover(lint_arguments, styles)
                                 : lint(lint_arguments, styles);
}

}  // namespace schedlint::cli
