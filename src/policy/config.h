#pragma once

#include <vector>

#include "model/assumptions.h"
#include "read/source_text.h"

namespace schedlint::policy {

/// The content of `.schedlint.yaml`.
struct Config {
  Assumptions assumptions;
};

/// After an error the result is only a part of what was meant, and must not be judged by.
Config read_config(const read::SourceText& text, std::vector<InputError>& errors);

}  // namespace schedlint::policy
