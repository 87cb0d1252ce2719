#pragma once

#include <vector>

#include "rules/subject.h"

/// From parts of a pod back to the fields that wrote them.
namespace schedlint::rules {

FieldPath node_term_path(size_t term);
FieldPath affinity_path(size_t term);
FieldPath anti_affinity_path(size_t term);
FieldPath spread_path(size_t constraint);
FieldPath port_path(const Subject& subject, const Port& port);
FieldPath volume_path(const Subject& subject, const PodVolume& volume);
/// The field that adds most to a request, or `containers` if none names it.
FieldPath request_path(const Subject& subject, const Symbol& resource);

struct WrittenNeeds {
  const ResourceNeeds* needs;
  FieldPath path;  ///< Of the `resources` mapping.
};
std::vector<WrittenNeeds> written_needs(const Subject& subject);

/// One thing that a node must be.
struct Condition {
  Requirement requirement;
  FieldPath path;
  FieldPath key_path;
  bool on_name = false;  ///< From `matchFields`.

  Part key_part() const { return path == key_path ? Part::Key : Part::Value; }
  NodeSet nodes(const NodeIndex& index) const;
};
std::vector<Condition> selector_conditions(const Subject& subject, const PodSpec& spec);
std::vector<Condition> term_conditions(const NodeTerm& term, const FieldPath& path);
/// The conditions of `nodeSelector` and of the first required term.
std::vector<Condition> node_conditions(const Subject& subject, const PodSpec& spec);

/// A pod affinity term or spread constraint.
struct TopologyUse {
  enum class Sort : uint8_t { Affinity, AntiAffinity, Spread };
  Sort sort;
  bool required;
  Symbol key;
  FieldPath path;
  const PodTerm* term = nullptr;
  const Spread* spread = nullptr;
};
std::vector<TopologyUse> topology_uses(const Subject& subject);

/// The request that most of the nodes fall short of.
struct Shortfall {
  Symbol resource;
  int64_t wanted = 0;
  int64_t best = 0;  ///< The most that any of the nodes offers.
};
Shortfall scarcest_resource(const ClusterOverlay& overlay, const Pod& pod, const NodeSet& nodes,
                            bool count_used);

}  // namespace schedlint::rules
