#pragma once

#include <string>
#include <vector>

#include "policy/config.h"
#include "project/render/workspace.h"

/// A repository with a folder for each environment defines the same objects several times.
namespace schedlint::project {

using Files = std::vector<std::string>;

/// Deals files into groups in which no two define the same object. A folder's stay together where
/// they can.
std::vector<Files> without_namesakes(const Files& files, const policy::Config& config,
                                     const WorkspacePtr& workspace);

/// Orders `all` by how much of their path they share with one of `chosen`. The later of two
/// namesakes is the one that counts.
Files nearest_last(Files all, const Files& chosen);

}  // namespace schedlint::project
