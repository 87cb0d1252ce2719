#include "schedule/devices/matcher.h"

#include "model/text.h"
#include "schedule/node_predicates.h"

namespace schedlint::schedule {

DeviceMatcher& DeviceMatcher::of(const ClusterOverlay& overlay, const DeviceChoice& choice) {
  using Matchers = std::map<std::tuple<Symbol, std::vector<std::string>, size_t>, DeviceMatcher>;
  std::any& kept = overlay.device_matchers();
  auto& matchers = kept.has_value() ? std::any_cast<Matchers&>(kept) : kept.emplace<Matchers>();
  const auto* device_class = overlay.objects().find<DeviceClass>(choice.device_class.view());
  auto selectors = device_class != nullptr ? device_class->selectors : std::vector<std::string>();
  const size_t of_class = selectors.size();
  append(selectors, choice.selectors);
  return matchers
      .try_emplace({choice.device_class, selectors, of_class}, overlay.devices(),
                   choice.device_class, selectors, of_class)
      .first->second;
}

DeviceMatcher::DeviceMatcher(const DeviceIndex& index, Symbol class_name,
                             const std::vector<std::string>& selectors, size_t of_class)
    : index_(index),
      class_name_(std::move(class_name)),
      of_class_(of_class),
      answers_(index.size()) {
  for (const std::string& text : selectors) selectors_.emplace_back(text);
}

bool DeviceMatcher::always_answers() {
  using enum cel::Answer::Sort;
  if (!always_answers_) {
    DeviceId id = 0;
    while (id < index_.size() && (ask(id) == Yes || ask(id) == No)) ++id;
    always_answers_ = id == index_.size();
  }
  return *always_answers_;
}

std::pair<cel::Answer, size_t> DeviceMatcher::evaluate(DeviceId id) const {
  const IndexedDevice& indexed = index_[id];
  for (size_t at = 0; at < selectors_.size(); ++at) {
    cel::Answer answer = selectors_[at].matches(indexed.slice->driver, *indexed.device);
    if (answer.sort != cel::Answer::Sort::Yes) return {std::move(answer), at};
  }
  return {{cel::Answer::Sort::Yes}, 0};
}

cel::Answer::Sort DeviceMatcher::ask(DeviceId id) {
  if (answers_[id]) return *answers_[id];
  // A cluster has many devices of few models.
  constexpr size_t kMostSamples = 8;
  const IndexedDevice& asked = index_[id];
  for (const DeviceId sample : samples_) {
    if (index_[sample].slice->driver == asked.slice->driver &&
        std::ranges::all_of(selectors_, [&](const cel::DeviceSelector& selector) {
          return selector.sees_no_difference(*index_[sample].device, *asked.device);
        }))
      return answers_[id].emplace(answers_[sample].value());
  }
  if (samples_.size() < kMostSamples) samples_.push_back(id);
  return answers_[id].emplace(evaluate(id).first.sort);
}

std::string DeviceMatcher::error(DeviceId id, const std::string& claim) const {
  const auto [answer, at] = evaluate(id);
  return fmt::format("{}: selector #{}: CEL runtime error: {}",
                     at < of_class_ ? "class " + class_name_.str() : "claim " + claim,
                     at < of_class_ ? at : at - of_class_, answer.error);
}

DevicesByNode::DevicesByNode(const DeviceIndex& index, const NodeIndex& nodes)
    : index_(index), nodes_(nodes) {
  for (const DeviceGroup& group : index.shared())
    shared_reach_.push_back(group.reach->term ? nodes_matching(nodes, *group.reach->term)
                                              : nodes.all());
}

const DeviceGroups& DevicesByNode::on(NodeId node) {
  groups_.clear();
  for (const DeviceGroup& group : index_.local_to(nodes_.name(node))) groups_.push_back(&group);
  for (size_t at = 0; at < shared_reach_.size(); ++at) {
    if (shared_reach_[at].contains(node)) groups_.push_back(&index_.shared()[at]);
  }
  return groups_;
}

DeviceGroups DevicesByNode::on_any(const NodeSet& nodes) const {
  DeviceGroups groups;
  for (const NodeId node : nodes) {
    for (const DeviceGroup& group : index_.local_to(nodes_.name(node))) groups.push_back(&group);
  }
  for (size_t at = 0; at < shared_reach_.size(); ++at) {
    if (shared_reach_[at].meets(nodes)) groups.push_back(&index_.shared()[at]);
  }
  return groups;
}

}  // namespace schedlint::schedule
