#pragma once

#include <optional>
#include <string>
#include <vector>

namespace schedlint::read {

/// `$spec.affinity.nodeSelector`, or `$metadata.labels[example.com/role]`: a variable, then keys.
/// Nothing if the text is not of that form.
std::optional<std::vector<std::string>> parse_reference(std::string_view text);

/// The parts of `$spec.size | $spec.count | 1`.
std::vector<std::string_view> alternatives_in(std::string_view text);

/// What stands in each `${…}` of a text, with a `$` put before it.
std::vector<std::string> placeholders_in(std::string_view text);

inline bool is_reference(std::string_view text) {
  return text.starts_with('$') && !text.starts_with("${");
}

/// `$spec.mode == sidecar`, or a reference alone.
struct Condition {
  std::string_view reference;
  std::string_view comparison;  ///< `==`, `!=`, `>`, `has`, or empty.
  std::string_view operand;

  static Condition parse(std::string_view text);
};

}  // namespace schedlint::read
