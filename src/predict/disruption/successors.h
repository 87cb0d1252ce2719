#pragma once

#include <map>

#include "predict/controllers/pod_factory.h"

namespace schedlint::predict {

/// The pod that is made in place of a lost one.
struct Successor {
  PodPtr pod;                              ///< Null if none is made.
  const AppliedPodSet* applied = nullptr;  ///< Null where the snapshot lacks the controller.
  std::string refusal;                     ///< Why a controller that wants one cannot have it.
};

/// Makes successors from their controllers' templates, as admission would take them today.
class Successors {
 public:
  explicit Successors(const AppliedState& state) : state_(state) {}

  const AppliedState& state() const { return state_; }
  Successor of(const Pod& old);

 private:
  struct Maker {
    Maker(const AppliedState& state, const Workload& live, const Symbol& revision);
    Manifest manifest;
    AppliedPodSet applied;
    PodFactory factory;
  };

  const AppliedState& state_;
  std::map<std::pair<const Workload*, Symbol>, Maker> makers_;  ///< By controller and revision.
  int64_t made_ = 0;
};

}  // namespace schedlint::predict
