#include "model/collections.h"
#include "model/field_names.h"
#include "rules/fields.h"
#include "rules/near_misses.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

struct KeyUse {
  Symbol key;
  FieldPath path;
  Part part = Part::Value;
  bool is_taint = false;
};

std::vector<KeyUse> key_uses(const Subject& subject) {
  const PodSpec& spec = subject.written();
  std::vector<Condition> conditions = selector_conditions(subject, spec);
  for (size_t at = 0; spec.node_terms && at < spec.node_terms->size(); ++at) {
    append(conditions, term_conditions((*spec.node_terms)[at], node_term_path(at)));
  }
  for (size_t at = 0; at < spec.node_preferences.size(); ++at) {
    const FieldPath path =
        customary::kPodSpec / "affinity" / "nodeAffinity" / kPreferred / at / "preference";
    append(conditions, term_conditions(spec.node_preferences[at].term, path));
  }
  std::vector<KeyUse> uses = transformed(conditions, [](const Condition& one) {
    return KeyUse{one.requirement.key, one.key_path, one.key_part()};
  });
  for (const TopologyUse& one : topology_uses(subject))
    uses.push_back({one.key, one.path / "topologyKey"});
  for (size_t at = 0; at < spec.tolerations.size(); ++at) {
    uses.push_back({spec.tolerations[at].key, customary::kPodSpec / "tolerations" / at / "key",
                    Part::Value, true});
  }
  return uses;
}

void check_suspicious_label(const Subject& subject, Report& report) {
  const std::vector<KeyUse> uses = key_uses(subject);
  const auto is_named = [&](const std::string& key) {
    return std::ranges::any_of(uses,
                               [&](const KeyUse& use) { return !use.is_taint && use.key == key; });
  };
  const auto is_carried = [&](const Symbol& key) {
    return !subject.nodes().topology(key).labelled().empty() ||
           std::ranges::any_of(subject.nodes().taints(),
                               [&](const auto& one) { return one.first.key == key; });
  };
  for (const KeyUse& use : uses) {
    // Tolerating a retired taint does no harm.
    const auto successor = use.is_taint ? std::nullopt : successor_of(use.key.view());
    const auto meant = successor ? successor : well_known_spelling(use.key.view());
    if (!meant || is_carried(use.key) || (successor && is_named(*successor))) continue;
    report
        .warn(fmt::format("uses the {} key {}", successor ? "retired" : "misspelt", quote(use.key)))
        .at(use.path, {}, use.part)
        .help(fmt::format("write `{}`", *meant));
  }
}

}  // namespace

extern const Rule kSuspiciousLabel{
    .id = "suspicious-label",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .traits = {.explains_failure = true},
    .summary = "A well-known label key is misspelt or retired.",
    .why =
        "No node carries such a key. A rule that needs it matches no node, and one that excludes "
        "it excludes none.",
    .fix = "Use the current key.",
    .limits =
        "It reports nothing if the snapshot's nodes have the key, or if the pod also names the key "
        "that replaced it.",
    .check = check_suspicious_label,
};

}  // namespace schedlint::rules
