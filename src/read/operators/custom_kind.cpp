#include "read/operators/custom_kind.h"

#include <map>
#include <mutex>

#include "model/collections.h"
#include "model/text.h"
#include "read/operators/description.h"
#include "read/syntax/parsers.h"
#include "vendors/data_files.h"

namespace schedlint {
namespace {

/// Parsed when it is first needed, since most runs meet none.
const OperatorProject& project_in(std::string_view text) {
  static std::mutex mutex;
  static std::map<const char*, OperatorProject> projects;
  const std::lock_guard lock(mutex);
  const auto [known, is_new] = projects.try_emplace(text.data());
  if (!is_new) return known->second;
  const std::unique_ptr<read::Tree> tree = read::parse_yaml(text, 0, text.size());
  read::Problems problems(tree->root);
  const read::Field root(&tree->root, problems);
  known->second = {root.require("project").str(), root.require("release").str(),
                   root.require("source").str(),
                   decode_each(root.require("kinds"), read::read_description)};
  if (!problems.all().empty())
    throw std::logic_error(fmt::format("{}: {}: {}", known->second.name,
                                       problems.all().front().path.str(),
                                       problems.all().front().message));
  return known->second;
}

/// The built-in kinds of the files that mention a word.
std::vector<CustomKindPtr> built_in_kinds_with(std::string_view word) {
  std::vector<CustomKindPtr> kinds;
  for (const std::string_view text : vendors::operator_files()) {
    if (has_text(text, word)) append(kinds, project_in(text).kinds);
  }
  return kinds;
}

}  // namespace

std::vector<const OperatorProject*> built_in_projects() {
  std::vector<const OperatorProject*> all = transformed(
      vendors::operator_files(), [&](const std::string_view text) { return &project_in(text); });
  std::ranges::sort(all, {}, &OperatorProject::name);
  return all;
}

CustomKindPtr CustomKinds::find(std::string_view group, std::string_view kind) const {
  if (!has_text(group, ".")) return nullptr;
  for (const auto& kinds : {declared, built_in_kinds_with(fmt::format("group: {}\n", group))}) {
    for (const CustomKindPtr& one : kinds) {
      if (one->group == group && one->kind == kind) return one;
    }
  }
  return nullptr;
}

bool CustomKinds::refers_to(std::string_view group, std::string_view kind) const {
  const auto is_user = [&](const CustomKindPtr& one) {
    return contains(one->refers_to, kind) && group.ends_with(one->group);
  };
  return has_text(group, ".") &&
         (std::ranges::any_of(
              declared, [&](const CustomKindPtr& one) { return contains(one->refers_to, kind); }) ||
          std::ranges::any_of(built_in_kinds_with(kind), is_user));
}

}  // namespace schedlint
