#pragma once

#include <chrono>

#include "model/objects.h"

namespace schedlint {

/// Takes a snapshot's content as it is read. A later object replaces its namesake.
class SnapshotSink {
 public:
  virtual ~SnapshotSink() = default;
  virtual void add(Pod pod) = 0;
  virtual void add(ObjectPtr object) = 0;
  /// The snapshot holds every object of this kind in `ns`, or anywhere if `ns` is empty.
  virtual void declare_complete(Kind kind, const Symbol& ns) = 0;
  virtual void declare_version(int32_t minor) = 0;
  virtual void declare_taken(std::chrono::sys_days day) = 0;
};

}  // namespace schedlint
