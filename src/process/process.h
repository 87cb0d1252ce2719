#pragma once

#include <chrono>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

/// Runs another program, with no shell in between.
namespace schedlint::process {

struct Command {
  std::vector<std::string>
      words;  ///< The program, which is looked up in `PATH`, and its arguments.
  std::map<std::string, std::string> environment;  ///< Beside our own.
  size_t most_bytes = size_t{256} << 20U;
  /// Long enough to sign in through a browser, or to fetch a remote base.
  std::chrono::seconds time = std::chrono::minutes(5);
  /// The program may ask for a password on the terminal, so it stays in our process group.
  bool may_prompt = false;
  bool shares_stdin = false;
  bool shares_stderr = false;
};

struct Result {
  std::string out;
  std::string err;
  std::string failure;  ///< Why it did not succeed, such as "it ended with status 1"; else empty.
  bool not_found = false;
};

Result run(const Command& command, const std::stop_token& stop = {});

}  // namespace schedlint::process
