#pragma once

#include <string>
#include <vector>

#include "model/fix.h"

namespace schedlint::edit {

/// The few bytes by which two texts differ, in order.
std::vector<Replacement> replacements_between(std::string_view before, std::string_view after);

/// The same, with their places in the document's file.
std::vector<Fix::Edit> edits_between(const DocumentText& before, std::string_view after);

/// They must be in order, and must not overlap.
std::string with_replacements(std::string_view text, const std::vector<Replacement>& replacements);

/// The hunks of a unified diff, a line each. Its context stops short of a line that a report must
/// not quote.
std::vector<std::string> patch_lines(std::string_view before, std::string_view after);

/// The same for a report: with one line of context, and with what stays of a changed line redacted.
/// `first_line` is where the texts start in their file.
std::vector<std::string> diff_lines(std::string_view before, std::string_view after,
                                    size_t first_line = 1);

Position position_in(std::string_view text, size_t offset);

}  // namespace schedlint::edit
