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

CLI::App* add_lint_command(CLI::App& app, const std::string& name, const std::string& purpose,
                           LintArguments& arguments) {
  CLI::App* command = app.add_subcommand(name, purpose);
  command->add_option("PATH", arguments.paths, "Files, folders, or - for standard input")
      ->required()
      ->type_name("");
  command
      ->add_option("--snapshot", arguments.snapshots,
                   "The cluster, as `kubectl get ... -A -o json` prints it; may be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command->add_flag("--each", arguments.each, "Judge every workload alone, not as one apply");
  command->add_option("-o,--output", arguments.output, "The format of the report")
      ->check(CLI::IsMember({"text", "json"}))
      ->type_name("FORMAT");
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
  CLI::App* rules = app.add_subcommand("rules", "List the rules, or describe one");
  std::string rule_id;
  bool markdown = false;
  rules->add_option("ID", rule_id, "A rule's id")->type_name("");
  rules->add_flag("--markdown", markdown, "Print the whole reference as Markdown");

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
  if (lint_arguments.ns.empty()) return wrong_usage("the namespace must not be empty");
  if (std::ranges::count(lint_arguments.paths, "-") +
          std::ranges::count(lint_arguments.snapshots, "-") >
      1) {
    return wrong_usage("standard input can be read only once");
  }
  lint_arguments.explain = explain->parsed();
  return lint(lint_arguments, styles);
}

}  // namespace schedlint::cli
