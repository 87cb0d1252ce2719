#pragma once

#include "checker/request.h"
#include "engine/engine.h"
#include "model/results.h"

namespace schedlint::checker {

/// What the command line asks about one cluster: an audit, single objects of it, or a what-if. The
/// answers and errors go to `results`.
struct ClusterQuestions {
  const Request& request;
  const Cluster& cluster;
  const ClusterSettings& settings;
  const engine::Options& options;
  Results& results;
  bool is_set_aside = false;  ///< The cluster could not be read, which has been reported.

  /// An empty `ns` means all.
  void audit(const Symbol& ns) const;
  void assess_objects(const Symbol& ns) const;
  /// False if there is none to ask.
  bool ask_what_if(const Symbol& ns, const Deploy* deploy) const;

 private:
  bool is_what_if_sound() const;
  bool selects_nodes(const std::string& option, const Selector& selector) const;
  const Meta* find_object(const ObjectRef& wanted, const Symbol& ns) const;
};

}  // namespace schedlint::checker
