#pragma once

#include "facts/open_labels.h"
#include "model/pod.h"
#include "model/pod_set.h"

namespace schedlint::facts {

/// All that a pod may turn out to be, once its manifest is merged and admitted. Each field is kept
/// at its most favourable value on its own, so one proof covers every mix of them.
///
/// For example, the live object has a small request and a wrong selector, and the apply may keep or
/// drop each. The range has the small request and no selector, although neither "keep both" nor
/// "drop both" has.
class PodRange {
 public:
  explicit PodRange(const Pod& likely);

  void include(const Pod& other);
  /// For a class or a namespace that is not known, and may add any toleration and selector.
  void include_any_node_rules();

  /// The pod may come to select fewer nodes, or to tolerate fewer.
  void include_fewer_nodes();
  void include_labels(const OpenLabels& labels);
  void include_anything() {
    is_exact_ = false;
    is_unbounded_ = true;
  }

  /// Only one pod is possible, but for its labels.
  bool is_exact() const { return is_exact_; }
  /// The pods differ in a field with no favourable direction, such as `schedulerName`.
  bool is_unbounded() const { return is_unbounded_; }
  /// Whether the selector looks at a label that the pod may or may not have.
  bool has_open_label_in(const Selector& selector) const {
    return open_labels_.are_read_by(selector, widest_.labels);
  }
  const OpenLabels& open_labels() const { return open_labels_; }

  /// `pod` is one of the likely template. It keeps its name, its claims and its node, if it is tied
  /// to one.
  PodPtr most_favourable(const PodPtr& pod) const;
  /// The narrowest node selection and the fewest tolerations. A spread counts the domains that a
  /// pod selects, so there less freedom can help.
  const PodSpec& strictest() const { return strictest_; }

 private:
  void narrow_node_rules(const PodSpec& other);

  std::shared_ptr<const PodSpec> likely_;
  PodTemplate widest_;
  PodSpec strictest_;
  OpenLabels open_labels_;
  bool is_exact_ = true;
  bool is_unbounded_ = false;
};

/// A pod has no priority yet where its class is not known, and that class may have any value.
int32_t highest_priority(const PodSpec& spec);
/// The pod may preempt those below this priority.
int32_t priority_to_preempt(const Pod& pod);

}  // namespace schedlint::facts
