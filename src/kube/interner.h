#pragma once

#include <memory>

#include "model/objects.h"

namespace schedlint::kube {

/// Makes the objects of a long-lived cache share the parts that they have in common: labels, pod
/// specs, amounts and digests. Any thread may use it.
class Interner {
 public:
  Interner();
  ~Interner();

  PodPtr share(Pod pod);
  ObjectPtr share(AnyObject object);

 private:
  class Pools;
  std::unique_ptr<Pools> pools_;
};

}  // namespace schedlint::kube
