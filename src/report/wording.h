#pragma once

#include <string>

#include "model/results.h"

/// What the formats for people all say in the same words. For this layer's own use.
namespace schedlint::report {

struct Headline {
  std::string_view level;  ///< `error`, `warning`, `note` or `fine`.
  std::string text;
};

/// It agrees with the exit status.
Headline headline_of(const Results& results);

/// "zone", "node", or else the topology key itself.
std::string domain_noun(const std::string& key);

/// "the drain of 3 nodes"; empty unless the run is a what-if.
std::string describe_what_if(const Results& results);

/// "2 errors, 1 warning"; empty if there are none.
std::string count_findings(const Results& results);

/// The title, the file, and how to apply it.
std::string describe_fix(const Fix& fix);

std::string sentence_case(std::string text);
/// A table's head, which is in capitals for a terminal, with only its first letter so.
std::string heading_case(const std::string& text);

/// How to get a snapshot; empty if the run had one, or needed none.
std::string snapshot_hint(const Results& results);

}  // namespace schedlint::report
