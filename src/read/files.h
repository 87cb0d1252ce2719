#pragma once

#include <string>
#include <vector>

#include "read/syntax/source_text.h"

namespace schedlint::read {

/// Reads a file, or standard input for `-`. Null after an error.
SourceTextPtr load_file(const std::string& path, size_t most_bytes,
                        std::vector<InputError>& errors);
/// The same, but a large file is mapped and not copied, so its text changes if the file does.
SourceTextPtr map_file(const std::string& path, size_t most_bytes, std::vector<InputError>& errors);

/// For a manifest whose faults another reader reports. Null unless it is a regular file that can be
/// read.
SourceTextPtr load_if_readable(const std::string& path);

}  // namespace schedlint::read
