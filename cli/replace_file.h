#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace schedlint::cli {

/// Gives the file this content, whole or not at all. It keeps its mode and owner, and a link to it
/// stays a link. A device, a pipe, and a file that no other can take the place of are only written
/// to.
std::error_code replace_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace schedlint::cli
