#pragma once

#include <map>
#include <set>

#include "model/manifest.h"
#include "model/not_checked.h"
#include "policy/config.h"
#include "project/discovery/discovery.h"

namespace schedlint::project {

/// One target's manifests.
struct Sources {
  Deploy deploy;
  std::vector<InputError> errors;
  size_t files = 0;
  std::shared_ptr<const Expansion> expansion;  ///< Null if nothing was rendered.
  std::vector<const Release*> releases;
  std::vector<const Release*> release_by_manifest;
  size_t context = 0;  ///< So many manifests come first, and are reported with another target.
  std::vector<std::string> packages_passed_over;       ///< Found in a folder, and not named.
  std::map<size_t, std::string> resource_by_manifest;  ///< For those of a Terraform plan.
  std::vector<Manifest> destroyed;                     ///< What such a plan deletes first.
  std::vector<NotChecked> gaps;  ///< The other files of a folder that were not read.

  /// Null for a manifest of a named file.
  const Release* release_of(size_t manifest) const {
    return manifest < release_by_manifest.size() ? release_by_manifest[manifest] : nullptr;
  }
};

struct Reading {
  const policy::Config& config;
  WorkspacePtr workspace;
  /// Snapshots, settings and the like. They are manifests only if they are named as such.
  std::set<std::filesystem::path> claimed;
  ServerInfo server;
  bool is_search = false;  ///< Nobody named the paths, so a template among them is no error.
};

Sources read_sources(const policy::Target& target, const Reading& reading);
NotChecked outside_links_gap(const std::vector<std::string>& links);

/// What was found among the paths, and not read.
std::vector<NotChecked> gaps_of(const Sources& sources);

Sources sources_of(const ReleaseGroup& group, const Discovery& discovery);

}  // namespace schedlint::project
