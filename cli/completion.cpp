#include "cli/options.h"
#include "model/text.h"

namespace schedlint::cli {
namespace {

/// Without what would end a quoted word, or a zsh description.
std::string plain(std::string text) {
  std::erase_if(
      text, [](char c) { return std::string_view("'`[]:\\").find(c) != std::string_view::npos; });
  return text;
}

/// The options that are not operands. Each has one long name.
std::vector<const CLI::Option*> named_options(const CLI::App& command) {
  return command.get_options([](const CLI::Option* one) { return !one->get_lnames().empty(); });
}

bool takes_value(const CLI::Option& option) { return option.get_items_expected_max() > 0; }

std::string bash_script(const CLI::App& app) {
  std::vector<std::string> names;
  std::string cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    const std::string& name = names.emplace_back(command->get_name());
    std::vector<std::string> flags;
    for (const CLI::Option* option : named_options(*command)) {
      const std::string& flag = option->get_lnames().front();
      flags.push_back("--" + flag);
      if (takes_value(*option))
        cases += fmt::format("    {},--{},*) words='{}' ;;\n", name, flag, choices_for(name, flag));
    }
    cases += fmt::format("    {0},*,-*) words='{1}' ;;\n    {0},*) words='{2}' ;;\n", name,
                         join(flags, " "), choices_for(name, ""));
  }
  return fmt::format(R"(_schedlint() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}},${{COMP_WORDS[COMP_CWORD - 1]}},$current in
{}  esac
  ((COMP_CWORD == 1)) && words='{}'
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _schedlint schedlint kubectl-schedlint
)",
                     cases, join(names, " "));
}

std::string zsh_choices(const std::string& choices) {
  return choices.empty() ? "_files" : fmt::format("({})", choices);
}

std::string zsh_script(const CLI::App& app) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    const std::string& name = command->get_name();
    names += fmt::format(" '{}[{}]'", name, plain(command->get_description()));
    cases += fmt::format("  {}) _arguments", name);
    for (const CLI::Option* option : named_options(*command)) {
      const std::string& flag = option->get_lnames().front();
      cases +=
          fmt::format(" \\\n    '*--{}[{}]{}'", flag, plain(option->get_description()),
                      takes_value(*option) ? ":value:" + zsh_choices(choices_for(name, flag)) : "");
    }
    cases += fmt::format(" \\\n    '*:operand:{}' ;;\n", zsh_choices(choices_for(name, "")));
  }
  return fmt::format(R"(#compdef schedlint kubectl-schedlint
if ((CURRENT == 2)); then
  _values command{}
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_script(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : app.get_subcommands({})) {
    const std::string& name = command->get_name();
    script += fmt::format("complete -c schedlint -f -n __fish_use_subcommand -a {} -d '{}'\n", name,
                          plain(command->get_description()));
    const std::string within =
        fmt::format("complete -c schedlint -n '__fish_seen_subcommand_from {}'", name);
    if (const std::string operands = choices_for(name, ""); !operands.empty())
      script += fmt::format("{} -f -a '{}'\n", within, operands);
    for (const CLI::Option* option : named_options(*command)) {
      const std::string& flag = option->get_lnames().front();
      const std::string choices = choices_for(name, flag);
      const std::string value = choices.empty() ? " -r" : fmt::format(" -x -a '{}'", choices);
      script += fmt::format("{} -l {}{} -d '{}'\n", within, flag, takes_value(*option) ? value : "",
                            plain(option->get_description()));
    }
  }
  return script;
}

}  // namespace

std::string completion_script(const std::string& shell, const CLI::App& app) {
  if (shell == "bash") return bash_script(app);
  return shell == "zsh" ? zsh_script(app) : fish_script(app);
}

}  // namespace schedlint::cli
