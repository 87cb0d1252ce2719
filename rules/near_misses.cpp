#include "rules/near_misses.h"

#include <array>

#include "model/text.h"
#include "rules/remedies.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

constexpr auto kRetired = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"},
    {"failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"},
    {"beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"},
    {"node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane"},
});

constexpr auto kCurrent = std::to_array<std::string_view>({
    "kubernetes.io/hostname",
    "kubernetes.io/os",
    "kubernetes.io/arch",
    "topology.kubernetes.io/zone",
    "topology.kubernetes.io/region",
    "node.kubernetes.io/instance-type",
    "node.kubernetes.io/windows-build",
    "node-role.kubernetes.io/control-plane",
    "node-role.kubernetes.io/worker",
    "node.kubernetes.io/not-ready",
    "node.kubernetes.io/unreachable",
    "node.kubernetes.io/unschedulable",
    "beta.kubernetes.io/os",
    "beta.kubernetes.io/arch",
});

constexpr auto kDomains = std::to_array<std::string_view>({
    "kubernetes.io",
    "node.kubernetes.io",
    "node-role.kubernetes.io",
    "topology.kubernetes.io",
    "beta.kubernetes.io",
    "failure-domain.beta.kubernetes.io",
});

constexpr size_t kTypo = 2;

}  // namespace

std::optional<std::string> successor_of(std::string_view key) {
  for (const auto& [retired, successor] : kRetired) {
    if (key == retired) return std::string(successor);
  }
  return std::nullopt;
}

std::optional<std::string> well_known_spelling(std::string_view key) {
  const size_t slash = key.find('/');
  if (slash == std::string_view::npos || contains(kCurrent, key) || successor_of(key))
    return std::nullopt;
  const std::string_view domain = key.substr(0, slash);
  const std::string_view name = key.substr(slash);
  // Anyone may name a role, and some installers spell these two their own way.
  if (domain == "node-role.kubernetes.io" && name != "/control-plan" && name != "/control_plane")
    return std::nullopt;
  for (const std::string_view known : kCurrent) {
    const std::string_view known_name = known.substr(known.find('/'));
    const bool topological =
        known_name == "/zone" || known_name == "/region" || known_name == "/hostname";
    const size_t typo = known_name.size() > 5 ? kTypo : 1;
    if ((known.starts_with(key.substr(0, slash + 1)) && edit_distance(name, known_name) <= typo) ||
        (topological && name == known_name && contains(kDomains, domain))) {
      return std::string(known);
    }
  }
  if (contains(kDomains, domain)) return std::nullopt;
  for (const std::string_view known : kDomains) {
    if (edit_distance(domain, known) > kTypo) continue;
    const std::string meant = fmt::format("{}{}", known, name);
    return successor_of(meant).value_or(meant);
  }
  return std::nullopt;
}

std::optional<std::string> nearest_node_key(const NodeIndex& nodes, const Symbol& key) {
  const std::vector<std::string> keys = texts(nodes.label_keys());
  for (const auto& meant : {successor_of(key.view()), well_known_spelling(key.view())}) {
    if (meant && contains(keys, *meant)) return meant;
  }
  if (auto close = nearest(key.view(), keys)) return close;
  const auto short_name = [](std::string_view text) { return text.substr(text.find('/') + 1); };
  const auto same_name = std::ranges::find(keys, short_name(key.view()), short_name);
  return same_name != keys.end() ? std::optional(*same_name) : std::nullopt;
}

std::optional<TolerationMiss> near_toleration(const Subject& subject, const Taint& taint) {
  const std::vector<Toleration>& written = subject.written().tolerations;
  for (size_t at = 0; at < written.size(); ++at) {
    const Toleration& one = written[at];
    const FieldPath path = customary::kPodSpec / "tolerations" / at;
    // One that serves another taint is no miss.
    if (std::ranges::any_of(subject.nodes().taints(),
                            [&](const auto& other) { return one.tolerates(other.first); }))
      continue;
    if (one.key != taint.key) {
      if (one.key.empty() || (successor_of(one.key.view()) != taint.key.view() &&
                              !nearest(one.key.view(), {taint.key.str()})))
        continue;
      return TolerationMiss{
          path / "key", fmt::format("the taint's key is {}", quote(taint.key)),
          respell(path / "key", Part::Value, one.key.view(), {taint.key.str()}).front()};
    }
    if (one.any_value || one.value == taint.value) {
      return TolerationMiss{path / "effect",
                            fmt::format("the taint's effect is `{}`", name_of(taint.effect)),
                            {fmt::format("set `effect: {}`", name_of(taint.effect)),
                             {Change::set_text(path / "effect", name_of(taint.effect))},
                             Intent::Kept}};
    }
    if (one.value.empty()) {
      return TolerationMiss{
          path / "key",
          fmt::format("without `operator: Exists` this matches only an empty value, not {}",
                      quote(taint.value)),
          {"set `operator: Exists`",
           {Change::set_text(path / "operator", "Exists")},
           Intent::Kept}};
    }
    return TolerationMiss{
        path / "value",
        taint.value.empty() ? "the taint has no value"
                            : fmt::format("the taint's value is {}", quote(taint.value)),
        taint.value.empty()
            ? remove_field(path / "value")
            : respell(path / "value", Part::Value, one.value.view(), {taint.value.str()}).front()};
  }
  return std::nullopt;
}

std::vector<std::string> toleration_snippet(const std::vector<Taint>& taints) {
  std::vector<std::string> lines{"tolerations:"};
  for (const Taint& taint : taints) {
    lines.push_back(fmt::format("- key: \"{}\"", taint.key));
    lines.push_back(taint.value.empty() ? "  operator: Exists"
                                        : fmt::format("  value: \"{}\"", taint.value));
    lines.push_back(fmt::format("  effect: {}", name_of(taint.effect)));
  }
  return lines;
}

std::vector<std::pair<Taint, NodeSet>> untolerated(const Subject& subject, const NodeIndex& index,
                                                   const PodSpec& spec, const NodeSet& nodes) {
  std::vector<std::pair<Taint, NodeSet>> found;
  for (const auto& [taint, tainted] : index.taints()) {
    if (taint.blocks_scheduling() && tainted.meets(nodes) && !tolerates(spec.tolerations, taint) &&
        !subject.state().is_transient(taint)) {
      found.emplace_back(taint, tainted & nodes);
    }
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const auto& one) { return one.second.count(); });
  return found;
}

}  // namespace schedlint::rules
