#pragma once

#include "project/render/renderer.h"

namespace schedlint::project {

struct GoTemplate {
  std::string text;
  Document data;
  std::string file;  ///< For messages.
};

/// Fills the templates of ApplicationSets and helmfiles, with one run of Helm as the engine. A call
/// that would run a command or read the environment gives a stand-in, but `env` counts as unset
/// where the template provides for that. `readFile` counts from
/// `folder`. Throws a Gap.
std::vector<std::string> fill_templates(const Renderer& renderer,
                                        const std::vector<GoTemplate>& templates,
                                        const std::filesystem::path& folder = {});

/// Fills each string of each value, with the data beside it.
void fill_strings(const Renderer& renderer,
                  const std::vector<std::pair<Document*, Document>>& values,
                  const std::filesystem::path& folder = {});

}  // namespace schedlint::project
