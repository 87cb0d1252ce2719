#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/text.h"
#include "report/report.h"

namespace schedlint::report {

enum class Ink : uint8_t { Bold, Error, Warning, Note, Frame, Good };

Ink ink_of(Severity severity);
std::string paint(std::string_view text, Ink ink, const Style& style);

/// With each of the `reserved` characters written by `spelling`, which is given its code.
std::string escape_each(std::string_view text, std::string_view reserved,
                        fmt::format_string<int> spelling);

/// In terminal columns.
size_t display_width(std::string_view text);

/// Breaks at spaces, to at most `width` columns where a word allows.
std::vector<std::string> wrap(std::string_view text, size_t width);

/// Left-aligned columns, two spaces apart.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view indent);

}  // namespace schedlint::report
