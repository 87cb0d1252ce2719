#pragma once

#include <chrono>
#include <string>

#include "model/fix.h"
#include "model/manifest.h"
#include "model/object_id.h"

/// What the rules about a run's own inputs look at.
namespace schedlint {

struct SnapshotAge {
  std::string file;
  std::chrono::sys_days taken;
  std::chrono::sys_days today;
  int64_t most_days = 0;

  bool is_stale() const { return (today - taken).count() > most_days; }
};

/// A value that a chart was given and did not use.
struct UnreadValue {
  FieldPath path;
  std::string release;
  std::string file;
  Span span;
  std::string meant;  ///< A key beside it that the chart was seen to read; usually empty.
  std::vector<std::string> read_at;  ///< Other places where the chart has the same key.
  std::optional<Fix> fix;
};

/// A patch whose `target` selects no object.
struct UnmatchedPatch {
  std::string target;
  std::string release;
  std::string file;
  Span span;
  std::string meant;  ///< What would make it match, in place of the marked word; may be empty.
  std::optional<Fix> fix;
};

/// Values that a chart offers for placing pods, and that one of its workloads does not get.
struct UnpassedValues {
  ObjectId workload;
  std::vector<std::string> values;
  std::string file;
  Span span;
  std::string failure;  ///< Why the template does not render with them. Then there is no workload.
};

/// A waiver that hid no finding.
struct IdleWaiver {
  enum class Why : uint8_t { Forbidden, NoFinding, NoObject };

  Why why = Why::NoFinding;
  std::string name;  ///< The same in every target.
  std::string rule;
  ObjectId object;  ///< In the settings, a pattern.
  std::string file;
  Span span;
  const Manifest* manifest = nullptr;  ///< Null if the waiver is in the settings.
};

}  // namespace schedlint
