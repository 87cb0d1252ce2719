#pragma once

#include "project/deployers/expansion.h"

/// Finds what a repository deploys, and to which clusters.
namespace schedlint::project {

/// Releases that are judged together, against one cluster.
struct ReleaseGroup {
  policy::Target target;
  std::vector<const Release*> releases;
  /// Where releases define the same workload, each is a group of its own, and sees the objects of
  /// the rest but for workloads.
  std::vector<const Release*> context;
  const Release* alternative = nullptr;  ///< The first of its releases, if it is one.
  bool lacks_context = false;            ///< Another group may hold what it needs.
  bool is_unmapped = false;              ///< Nothing says which snapshot is its cluster.
};

struct Discovery {
  std::filesystem::path folder;
  /// Null if the folder holds only plain manifests.
  std::shared_ptr<const Expansion> expansion;
  std::vector<ReleaseGroup> groups;
  std::vector<std::string>
      not_deployed;  ///< Packages, and files with workloads, that nothing reaches.
  Listing listing;
  std::vector<std::string> idle_patterns;    ///< Entries of `roots` that match none.
  std::vector<std::string> settings_to_add;  ///< Lines of YAML that would map the unmapped groups.
  std::vector<InputError> errors;
};

struct Search {
  std::filesystem::path folder;                ///< By identity.
  Repository repository;                       ///< The search fills in its checkouts.
  std::vector<std::string> remotes;            ///< The URLs by which git knows the repository.
  std::vector<std::filesystem::path> ignored;  ///< By git.
  std::set<std::filesystem::path> claimed;     ///< Snapshots, settings and the like.
  std::string ns;                              ///< For the roots' objects that name none.
  bool keeps_plain = false;                    ///< Plain manifests alone give an expansion too.
  Expansion::Limits limits;
};

Discovery discover(Search search);

}  // namespace schedlint::project
