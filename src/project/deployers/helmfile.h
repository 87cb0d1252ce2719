#pragma once

#include "project/deployers/job.h"
#include "project/render/workspace.h"

/// helmfile runs a repository's hooks even to render, so its files are read here instead.
namespace schedlint::project {

/// Of the definitions that `expand_helmfile` generates. Their `spec` holds the release, and what
/// its templates see.
inline constexpr std::string_view kHelmfileApiVersion = "helmfile/v1";

/// The environments that a helmfile, or a `helmfile.d`, defines.
std::vector<std::string> environments_of(const Workspace& workspace,
                                         const std::filesystem::path& helmfile);

/// Entries of `values` that are maps, files and `.gotmpl` files, in order. `data` is what a
/// template sees.
std::vector<FileContentPtr> helmfile_values(const Job& job, const std::vector<Document>& entries,
                                            const std::filesystem::path& folder,
                                            const Document& data, bool may_be_missing);

/// Of a release or an environment.
bool forgives_missing_files(const Document& owner);

}  // namespace schedlint::project
