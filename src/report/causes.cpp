#include "report/causes.h"

#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "report/report.h"

namespace schedlint::report {
namespace {

/// The words of a finding, without its numbers, plurals and doubts, and the names that it owes
/// its object.
std::string essence_of(const Finding& finding) {
  if (!finding.cause.empty()) return finding.cause;
  std::string_view text = finding.predicate;
  // One obstacle stops some workloads now, and others in part or later.
  if (const size_t colon = text.find(": "); finding.is_failure && colon != std::string_view::npos)
    text.remove_prefix(colon);
  const std::string own_prefix = fmt::format("{}-", finding.object.name());
  std::string essence;
  bool is_quoted = true;
  for (const std::string_view part : split(text, "`")) {
    is_quoted = !is_quoted;
    if (is_quoted) {
      essence += has_text(part, own_prefix) && !has_text(part, "=") ? "" : part;
      continue;
    }
    for (const std::string_view word : split(part, " ")) {
      if (word.find_first_of("0123456789") == std::string_view::npos && word != "may" &&
          word != "would")
        essence += word.substr(0, word.find_last_not_of("s,:") + 1);
    }
  }
  return essence;
}

}  // namespace

std::string Cause::summary() const {
  return printable(first().message() + in_target(first().target)) +
         (findings.size() > 1 ? fmt::format(" (and {} more)", findings.size() - 1) : "");
}

bool Cause::is_elsewhere(const Finding& other) const {
  return other.shown_span().line > 0 && place_of(other) != place_of(first());
}

std::vector<std::string> Cause::other_objects() const {
  const auto label_of = [&](const Finding& one) {
    std::string name = one.object.empty()          ? one.predicate
                       : one.object.kind().empty() ? one.object.str()
                                                   : one.object.title();
    if (!is_elsewhere(one)) return name;
    const bool says_more = !one.object.kind().empty() && one.predicate != first().predicate;
    return fmt::format("{} at {}{}", name, place_of(one), says_more ? ' ' + one.predicate : "");
  };
  const std::string own_label = label_of(first());
  std::vector<std::string> labels;
  std::map<std::string, std::vector<std::string>> targets;
  for (const Finding* finding : findings) {
    const std::string label = label_of(*finding);
    if (label == own_label && finding->target == first().target) continue;
    if (!targets.contains(label)) labels.push_back(label);
    append_unique(targets[label], finding->target);
  }
  return transformed(labels, [&](const std::string& label) {
    const std::vector<std::string>& names = targets.at(label);
    return printable(label + (names.size() == 1 ? in_target(names.front())
                                                : fmt::format(" in {} targets", names.size())));
  });
}

std::vector<Cause> group_by_cause(const std::vector<Finding>& findings) {
  std::vector<Cause> causes;
  std::map<std::tuple<Severity, std::string_view, std::string>, size_t> places;
  for (const Finding& finding : findings) {
    const Severity severity = finding.severity();
    const auto [place, is_new] = places.try_emplace(
        {severity, finding.rule, severity == Severity::Note ? "" : essence_of(finding)},
        causes.size());
    if (is_new) causes.emplace_back();
    causes[place->second].findings.push_back(&finding);
  }
  std::ranges::stable_sort(causes, std::greater(), [](const Cause& one) {
    return std::pair(one.severity(), one.findings.size());
  });
  return causes;
}

std::string place_of(const Finding& finding) {
  const size_t line = finding.shown_span().line;
  return printable(finding.shown_file()) + (line > 0 ? fmt::format(":{}", line) : "");
}

}  // namespace schedlint::report
