#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <system_error>

#include "model/source.h"

namespace schedlint::checker {

/// Gives the file this content, whole or not at all. It keeps its mode and owner, and a link to it
/// stays a link. A device, a pipe, and a file that no other can take the place of are only written
/// to. `may_replace` is asked at the last moment; a no gives `operation_canceled`.
std::error_code replace_file(
    const std::filesystem::path& file, std::string_view bytes,
    const std::function<bool()>& may_replace = [] { return true; });

/// Replaces the file's content, whole or not at all.
std::optional<InputError> write_file(const std::string& path, const std::string& text);

}  // namespace schedlint::checker
