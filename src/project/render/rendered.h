#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/text.h"
#include "read/document.h"
#include "read/syntax/source_text.h"

namespace schedlint::project {

using read::Document;
using read::list_of;
using read::map_of;
using read::string_of;

/// Why something that is deployed was not rendered, or not in full. It is thrown where rendering
/// cannot go on.
struct Gap {
  struct Cause {
    std::string_view what;
    std::string_view cure;

    bool operator==(const Cause&) const = default;
  };

  static constexpr Cause kFailed{"what does not render"};
  static constexpr Cause kBrokenFile{"what reads a broken file"};
  static constexpr Cause kMissingFile{"what reads a file that is not there"};
  static constexpr Cause kOutside{"what would read outside the repository"};
  static constexpr Cause kNoTool{"what needs a tool that is not on PATH", "install it"};
  static constexpr Cause kRemoteChart{
      "charts that are not at hand",
      "run `schedlint lint --pull` once, or map them to a folder under `sources`"};
  static constexpr Cause kNotPulled{"what could not be pulled"};
  static constexpr Cause kRemoteBase{
      "remote bases that are not at hand",
      "run `schedlint lint --pull` once, or map them to a checkout under `sources`"};
  static constexpr Cause kOtherRepository{"what comes from another repository",
                                          "map its URL to a checkout under `sources`"};
  static constexpr Cause kUnseenSource{"what names a source that the repository does not define"};
  static constexpr Cause kUnseenRepository{"charts of a repository that no helmfile defines",
                                           "map its name to a folder under `sources`"};
  static constexpr Cause kIncluded{"what a GitRepository includes in the folder that is deployed"};
  static constexpr Cause kUnknownValues{"releases that unknown values may switch on"};
  static constexpr Cause kRunsCode{"what takes a plugin or a command to render",
                                   "render it yourself, and pipe that to `schedlint lint -`"};
  static constexpr Cause kNeedsService{"generators that ask a service"};
  static constexpr Cause kUnlistedClusters{
      "generators that ask Argo CD for its clusters",
      "list them under `clusters`, with `server` and `labels`"};

  Gap(Cause why, std::string_view about = {}) : cause(why), detail(without_credentials(about)) {}

  Cause cause;
  std::string detail;
};

/// How a file bears on what is rendered from it.
enum class Role : uint8_t {
  Carried,  ///< It lies in a chart, but is meant for `--values`.
  Defines,  ///< It holds whole objects, and bears on those alone.
  Shapes,   ///< Values, a patch, a helper: it may bear on any.
  Listed,   ///< A folder, in which a new file would count.
};

/// The `target` of a patch that selects no object.
struct IdleTarget {
  std::filesystem::path kustomization;  ///< Its file; empty if a deploy tool made it up.
  Document target;
  std::string key;    ///< Of the entry of `target` that is most likely wrong.
  std::string meant;  ///< A value for it that would match; may be empty.
};

/// What one run of a deploy tool comes to.
struct Rendered {
  std::vector<read::SourceTextPtr> texts;  ///< Each is named after the file that it came from.
  std::map<std::filesystem::path, Role> inputs;  ///< By identity. Some may not exist.
  std::set<std::filesystem::path> folders;       ///< Whose content it deploys, or chooses from.
  std::vector<Gap> gaps;
  bool is_skipped = false;  ///< No changed file reaches it, so it was not rendered.
  /// What may give it any other values, such as "the Secret `shop/values`"; usually empty.
  std::string hidden_values;
  /// Of the environment. Its templates provide for their absence, and were filled that way.
  std::vector<std::string> unset_variables;
  std::vector<std::string> outside_folders;  ///< Of the machine that deploys, with values files.
  std::string helm_release;                  ///< Empty unless Helm installs it.
  std::vector<std::string> given_values;     ///< What its chart was given, weakest first.
  std::string default_values;
  bool guesses_apis = false;  ///< Its chart was told of the built-in APIs alone.
  std::string other_version;  ///< A local chart that stands for another version of itself.
  /// The keys of its deploy tool that may change it, and that schedlint does not follow.
  std::vector<std::string> unfollowed;
  std::string guess;  ///< Any other reason why its deploy may render it otherwise.
  std::vector<IdleTarget> idle_targets;
};

}  // namespace schedlint::project
