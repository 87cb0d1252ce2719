#include "cli/completion.h"

#include "model/text.h"

namespace schedlint::cli {
namespace {

/// Without what would end a quoted word, or a zsh description.
std::string plain(std::string text) {
  std::erase_if(
      text, [](char c) { return std::string_view("'`[]:\\").find(c) != std::string_view::npos; });
  return text;
}

std::string bash_script(const std::vector<CommandHelp>& commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    for (const OptionHelp& option : command.options) {
      flags.push_back("--" + option.name);
      if (option.takes_value)
        cases += fmt::format("    {},--{},*) words='{}' ;;\n", command.name, option.name,
                             join(option.choices, " "));
    }
    cases += fmt::format("    {0},*,-*) words='{1}' ;;\n    {0},*) words='{2}' ;;\n", command.name,
                         join(flags, " "), join(command.operands, " "));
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

std::string zsh_choices(const std::vector<std::string>& choices) {
  return choices.empty() ? "_files" : fmt::format("({})", join(choices, " "));
}

std::string zsh_script(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += fmt::format(" '{}[{}]'", command.name, plain(command.purpose));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const OptionHelp& option : command.options) {
      cases += fmt::format(" \\\n    '*--{}[{}]{}'", option.name, plain(option.purpose),
                           option.takes_value ? ":value:" + zsh_choices(option.choices) : "");
    }
    cases += fmt::format(" \\\n    '*:operand:{}' ;;\n", zsh_choices(command.operands));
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

std::string fish_script(const std::vector<CommandHelp>& commands) {
  std::string script;
  for (const CommandHelp& command : commands) {
    script += fmt::format("complete -c schedlint -f -n __fish_use_subcommand -a {} -d '{}'\n",
                          command.name, plain(command.purpose));
    const std::string within =
        fmt::format("complete -c schedlint -n '__fish_seen_subcommand_from {}'", command.name);
    if (!command.operands.empty())
      script += fmt::format("{} -f -a '{}'\n", within, join(command.operands, " "));
    for (const OptionHelp& option : command.options) {
      const std::string value =
          option.choices.empty() ? " -r" : fmt::format(" -x -a '{}'", join(option.choices, " "));
      script += fmt::format("{} -l {}{} -d '{}'\n", within, option.name,
                            option.takes_value ? value : "", plain(option.purpose));
    }
  }
  return script;
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<CommandHelp>& commands) {
  if (shell == "bash") return bash_script(commands);
  return shell == "zsh" ? zsh_script(commands) : fish_script(commands);
}

}  // namespace schedlint::cli
