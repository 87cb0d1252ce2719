#include "model/finding.h"

#include "model/text.h"

namespace schedlint {
namespace {

/// In the order of `Circumstance`.
constexpr auto kCircumstances = std::to_array<std::string_view>({
    "",
    " runs now, but once its pods are replaced it",
    " has a node now, but if it is made again it",
    " (while those nodes are drained)",
    " (while those nodes are unreachable)",
    " (it was so before this update)",
    " (a rollback is never denied)",
    " (its controller is the one to correct)",
    " (`webhook.enforcedKinds` does not list its kind)",
});

bool is_excuse(Circumstance when) { return when >= Circumstance::WhileDrained; }

}  // namespace

Severity Finding::severity() const {
  const Severity most = is_excuse(when) ? Severity::Warning : Severity::Error;
  if (const auto* advice = std::get_if<Advice>(&ground))
    return std::min(most, level.value_or(advice->usual));
  if (const auto* suspicion = std::get_if<Suspicion>(&ground))
    return suspicion->is_minor ? Severity::Note : std::min(Severity::Warning, level.value_or(most));
  return std::holds_alternative<Proof>(ground) ? std::min(most, level.value_or(most)) : most;
}

std::string Finding::message() const {
  if (object.kind().empty()) return predicate;
  const std::string_view circumstance = kCircumstances.at(static_cast<size_t>(when));
  return fmt::format("{}{}{} {}{}{}", object.title(), is_excuse(when) ? "" : circumstance,
                     pod_set.empty() ? "" : fmt::format(" (pod set {})", quote(pod_set)), predicate,
                     is_excuse(when) ? circumstance : "",
                     owner.empty() ? "" : fmt::format(" (made by {})", owner.title()));
}

std::vector<Assumption> Finding::assumes() const {
  const auto* proof = std::get_if<Proof>(&ground);
  return proof != nullptr && !is_excuse(when) ? proof->assumes() : std::vector<Assumption>();
}

}  // namespace schedlint
