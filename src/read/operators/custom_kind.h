#pragma once

#include <memory>
#include <string>
#include <vector>

namespace schedlint {

namespace read {
struct Document;
}

/// A custom resource that an operator makes pods from, or that scales another.
struct CustomKind {
  std::string group;
  std::string kind;
  std::string resource;  ///< Its plural.
  std::shared_ptr<const read::Document> description;
  std::vector<std::string> refers_to;  ///< The kinds that it looks up.
  bool is_workload = true;
  /// The pods are the templates and no more, so their labels and security contexts are known.
  bool adds_nothing = false;
  bool is_enforced = false;    ///< The webhook may deny it without being told to.
  bool is_short_form = false;  ///< The settings give only paths, which say nothing of its updates.
  /// A custom kind that stands between it and its pods, and the pods' label with its own name.
  std::string child_kind;
  std::string name_label;
};

using CustomKindPtr = std::shared_ptr<const CustomKind>;

/// One file of data/operators.
struct OperatorProject {
  std::string name;
  std::string release;
  std::string source;
  std::vector<CustomKindPtr> kinds;
};

std::vector<const OperatorProject*> built_in_projects();

/// The kinds that the settings declare, before the built-in ones.
struct CustomKinds {
  std::vector<CustomKindPtr> declared;

  CustomKindPtr find(std::string_view group, std::string_view kind) const;
  /// Whether some description looks up objects of this kind.
  bool refers_to(std::string_view group, std::string_view kind) const;
};

}  // namespace schedlint
