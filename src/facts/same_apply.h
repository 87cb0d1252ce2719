#pragma once

#include <deque>

#include "facts/facts.h"
#include "predict/apply/applied_state.h"

namespace schedlint::facts {

/// The objects that a pod may meet in another form than the files give them. That happens where the
/// files change one after the workload, and where they leave out a live field, which stays or goes
/// by who set it. For example, a pod can get a node before a later document taints that node.
class SameApply {
 public:
  struct NodeForm {
    NodeId id;
    const Node* node;  ///< Null if the node may not be there yet.
    const Manifest* manifest;
    bool only_before;  ///< Only workloads that come before the manifest can meet it.
  };

  explicit SameApply(const Facts& facts);

  /// Those that differ from the applied form: all, and those that one workload's pods may meet.
  const std::vector<NodeForm>& node_forms() const { return node_forms_; }
  std::vector<NodeForm> other_node_forms(const Manifest& workload) const;
  /// Nodes that have another form for any workload.
  const NodeSet& changed_nodes() const { return changed_nodes_; }

  std::optional<Uncertainty> namespace_label(const Manifest& workload, const Symbol& key) const;
  /// What the claim is bound to, or could be.
  std::optional<Uncertainty> binding_of(const Claim& claim, bool names_its_class) const;

  static Uncertainty about(const Meta& object) { return {Doubt::SameApply, object.title()}; }

 private:
  void add_node(const Manifest& manifest);

  const Facts& facts_;
  const predict::AppliedState& state_;
  std::deque<Node> stripped_nodes_;
  std::vector<NodeForm> node_forms_;
  NodeSet changed_nodes_;
  std::vector<const Manifest*> namespaces_;
};

}  // namespace schedlint::facts
