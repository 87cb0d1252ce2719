#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/assumptions.h"
#include "model/fix.h"
#include "model/ground.h"
#include "model/object_id.h"
#include "model/rule_traits.h"
#include "model/source.h"

namespace schedlint {

inline std::string_view name_of(Severity severity) {
  return std::array{"note", "warning", "error"}.at(static_cast<size_t>(severity));
}

/// A remark on one field.
struct Mark {
  FieldPath field;
  Part part = Part::Value;
  std::string text;
  Span span;
};

/// Where a person wrote what became a rendered field.
struct Origin {
  std::string file;
  Span span;
  /// A change here was seen to change the field. Otherwise it is where the object is defined.
  bool is_confirmed = false;
};

struct Finding {
  std::string rule;
  RuleTraits traits;
  Ground ground;
  Circumstance when = Circumstance::Now;
  std::optional<Severity> level;  ///< What the settings give its rule, for this object.
  std::string predicate;  ///< What is said of the object. With no object, the whole message.
  ObjectId object;
  ObjectId owner;       ///< The custom resource that made a live object.
  std::string pod_set;  ///< Its name, where the object has several.
  std::string file;
  std::vector<Mark> marks;  ///< The first is the field at fault.
  std::vector<std::string> notes;
  std::string help;
  std::vector<std::string> snippet;  ///< Lines of YAML that go with the help.
  bool is_failure = false;           ///< It says why pods get no node, or are refused.
  bool has_worsened = false;         ///< It is old, but a change leaves more pods without a node.
  /// For a requirement: how far it is from being met. A change that raises this makes things worse.
  double shortfall = 0;
  std::vector<std::string> offenders;  ///< What breaches it. So does a change that adds one.
  std::vector<Remedy> remedies;        ///< The likeliest first.
  std::optional<Fix> fix;
  std::optional<size_t> manifest;  ///< Its place in the release.
  Rendering rendering;
  /// Of the field at fault in a rendered `file`; 0 if it cannot be told.
  size_t template_line = 0;
  std::optional<Origin> origin;
  std::string release;  ///< What deploys the object, such as "HelmRelease `shop/api`"; or empty.
  std::string release_key;  ///< Of the release that rendered it.
  std::string target;
  std::string waiver;  ///< For `unused-waiver`: which one, the same in every target.
  /// The same for the findings of one rule that have one cause. If empty, the predicate tells.
  std::string cause;
  bool blames_key = false;  ///< The marked key is misplaced or unknown, whatever its value.
  std::string key_to_set;   ///< A field of another object, or an absent one, that would cure it.

  /// The one place where a severity is decided.
  Severity severity() const;
  std::string message() const;
  /// What an error's proof rests on. Empty for any other finding.
  std::vector<Assumption> assumes() const;
  bool is_error() const { return severity() == Severity::Error; }

  /// The place to show first.
  const std::string& shown_file() const { return origin ? origin->file : file; }
  Span shown_span() const {
    return origin ? origin->span : rendering.from_file ? Span{template_line} : marks.front().span;
  }
  /// The file that its fix edits.
  const std::string& fix_file() const { return fix && !fix->file.empty() ? fix->file : file; }
};

}  // namespace schedlint
