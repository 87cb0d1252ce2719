#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "report/report.h"

namespace schedlint::report {

enum class Ink : uint8_t { Bold, Error, Warning, Note, Frame, Good };

Ink ink_of(Severity severity);
std::string paint(std::string_view text, Ink ink, const Style& style);

/// In terminal columns.
size_t display_width(std::string_view text);

/// Breaks at spaces, to at most `width` columns where a word allows.
std::vector<std::string> wrap(std::string_view text, size_t width);

/// Left-aligned columns, two spaces apart.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view indent);

}  // namespace schedlint::report
