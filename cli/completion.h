#pragma once

#include <string>
#include <vector>

namespace schedlint::cli {

struct OptionHelp {
  std::string name;  ///< The long one, without its dashes.
  std::string purpose;
  bool takes_value = false;
  std::vector<std::string> choices;  ///< Empty for a file or free text.
};

struct CommandHelp {
  std::string name;
  std::string purpose;
  std::vector<OptionHelp> options;
  std::vector<std::string> operands;  ///< Empty for paths.
};

/// `shell` is bash, zsh or fish.
std::string completion_script(const std::string& shell, const std::vector<CommandHelp>& commands);

}  // namespace schedlint::cli
