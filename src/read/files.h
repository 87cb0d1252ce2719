#pragma once

#include <string>
#include <vector>

#include "read/source_text.h"

namespace schedlint::read {

/// The files that `path` stands for: itself, or a folder's `.yaml`, `.yml` and `.json` files at any
/// depth, sorted. Hidden entries and links to folders are passed over.
std::vector<std::string> expand_path(const std::string& path, std::vector<InputError>& errors);

/// Reads a file, or standard input for `-`. Null after an error.
SourceTextPtr load_file(const std::string& path, size_t most_bytes,
                        std::vector<InputError>& errors);

}  // namespace schedlint::read
