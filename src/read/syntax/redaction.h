#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Reports travel further than the files that they quote, and a line of a manifest or a values file
/// may hold a password. So a report shows keys, but only those values that bear on scheduling. This
/// works on lines, since the text may be broken, a template, or YAML within a string.
namespace schedlint::read {

/// A value, or a comment, that a report must not show. All three are offsets in the text.
struct PrivateValue {
  size_t key = 0;  ///< Equal to `begin` if it has none.
  size_t begin = 0;
  size_t end = 0;
};

/// The private values in `text[begin, end)`, which is one line of YAML or JSON, or a part of one.
std::vector<PrivateValue> private_values(std::string_view text, size_t begin, size_t end);

/// `text[begin, end)`, with `...` for each of the values.
std::string redacted(std::string_view text, size_t begin, size_t end,
                     const std::vector<PrivateValue>& values);

/// Whether a scalar may be a whole document or command line, and so hold several values.
bool is_compound(std::string_view scalar);

/// A tool's message, without the private values of a file that the tool was given.
std::string without_values_of(std::string_view file_text, std::string message);

}  // namespace schedlint::read
