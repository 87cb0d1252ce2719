#pragma once

#include "project/render/renderer.h"

namespace schedlint::project {

/// Builds a folder. `additions` are written into its kustomization, as Flux and Argo CD do. For a
/// folder with none, one is made of all its YAML files, as Flux does. Throws a Gap.
read::SourceTextPtr build_kustomization(const Renderer& renderer,
                                        const std::filesystem::path& folder,
                                        const Document& additions = {});

/// Rendered objects after patches and other such `additions`, as one text called `name`.
read::SourceTextPtr post_render(const Renderer& renderer,
                                const std::vector<read::SourceTextPtr>& texts,
                                const std::filesystem::path& folder, const Document& additions,
                                const std::string& name);

/// Whether it names a git repository or a URL, and no local path.
bool is_remote_reference(std::string_view reference);

}  // namespace schedlint::project
