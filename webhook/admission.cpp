#include "webhook/admission.h"

#include "model/text.h"

namespace schedlint::webhook {
namespace {

using Counter = Telemetry::Counter;

bool breaks_glass(const Review& review, const policy::WebhookSettings& settings) {
  return matches_any(settings.break_glass_users, review.user) ||
         std::ranges::any_of(review.groups, [&](auto& group) {
           return matches_any(settings.break_glass_groups, group);
         });
}

std::string as_denial(const Finding& finding) {
  std::string text = fmt::format("[{}] {}\n  field: {}", finding.rule, printable(finding.message()),
                                 printable(finding.marks.front().field.str()));
  for (const std::string& note : finding.notes) text += "\n  note: " + printable(note);
  if (!finding.assumes().empty()) text += "\n  assumes: " + describe_assumptions(finding.assumes());
  if (!finding.help.empty()) text += "\n  fix: " + printable(finding.help);
  for (const std::string& line : finding.snippet) text += "\n    " + printable(line);
  return text;
}

std::string as_warning(const Finding& finding) {
  const bool help_stands_alone = !finding.help.empty() && finding.snippet.empty();
  const auto* suspicion = std::get_if<Suspicion>(&finding.ground);
  const std::string why = suspicion != nullptr ? suspicion->why_not_proved : "";
  return fmt::format("schedlint: [{}] {}{}; {}", finding.rule, finding.message(),
                     why.empty() ? "" : fmt::format(" (not proved: {})", why),
                     help_stands_alone ? finding.help : "see " + finding.marks.front().field.str());
}

/// A ruling, with the mode that the same view of the cluster gives its namespace.
struct Hearing {
  Ruling ruling;
  Symbol label;
  Mode mode;
};

Hearing hear(const Review& review, const Basis& basis, Mode server_mode) {
  static const Symbol kModeLabel("schedlint/mode");
  const Catalog& objects = basis.generation.cluster.objects();
  const Symbol label = objects.namespace_labels(review.ns).get(kModeLabel);
  Mode mode = mode_named(label.view()).value_or(server_mode);
  // A namespace that has not been seen may have opted out.
  if (basis.generation.is_live() && !review.ns.empty() &&
      objects.find<Namespace>(review.ns.view()) == nullptr)
    mode = std::min(mode, Mode::Warn);
  return {judge(review, basis), label, mode};
}

/// Before a denial, the view catches up on what that rests on. If it has changed, the review is
/// heard again, and may then rest on more.
Hearing judge_with_care(const Review& review, const Basis& first, Mode server_mode) {
  Hearing hearing = hear(review, first, server_mode);
  uint64_t changes_heard = first.generation.changes;
  std::set<Collection> confirmed;
  while (first.catch_up && hearing.mode == Mode::Enforce &&
         !std::ranges::includes(confirmed, hearing.ruling.rests_on)) {
    confirmed.merge(std::set(hearing.ruling.rests_on));
    const Basis later = first.catch_up(confirmed);
    if (std::exchange(changes_heard, later.generation.changes) != later.generation.changes ||
        !later.is_fresh)
      hearing = hear(review, later, server_mode);
  }
  return hearing;
}

std::string_view result_of(const Ruling& ruling, const Reply& reply, bool spared) {
  if (!reply.denial.empty()) return "denied";
  if (spared) return "break-glass";
  if (std::ranges::any_of(ruling.findings, &Finding::is_error)) return "would-deny";
  if (!ruling.findings.empty()) return "warned";
  return ruling.gap ? "unchecked" : "accepted";
}

void record(const Review& review, const Ruling& ruling, Mode mode, std::string_view result,
            Reply& reply, Telemetry& telemetry) {
  Telemetry::Fields fields{{"result", std::string(result)}, {"mode", std::string(name_of(mode))}};
  telemetry.count(Counter::Reviews, fields);
  if (result == "accepted") return;
  std::vector<std::string> rules;
  for (const Finding& finding : ruling.findings) {
    append_unique(rules, finding.rule);
    telemetry.count(Counter::Findings, {{"rule", finding.rule},
                                        {"severity", std::string(name_of(finding.severity()))}});
  }
  if (!rules.empty()) fields["rules"] = join(rules, ",");
  if (ruling.gap) {
    fields["unchecked"] = ruling.gap->reason;
    telemetry.count(Counter::Unchecked, {{"reason", std::string(ruling.gap->reason)}});
  }
  reply.audit.assign(fields.begin(), fields.end());
  // Messages quote the object, so the log has only names.
  fields.insert({{"object", review.object_id()},
                 {"operation", review.operation},
                 {"user", review.user},
                 {"uid", review.uid},
                 {"dryRun", review.dry_run ? "true" : "false"}});
  telemetry.log("warning", "review", fields);
}

}  // namespace

Reply admit(const Review& review, const Basis& basis, Mode server_mode, Telemetry& telemetry) {
  Hearing hearing = judge_with_care(review, basis, server_mode);
  Ruling& ruling = hearing.ruling;
  const Symbol& label = hearing.label;
  const Mode mode = hearing.mode;
  if (ruling.exempt) {
    telemetry.count(Counter::Reviews, {{"result", "exempt"}, {"mode", std::string(name_of(mode))}});
    return {};
  }
  std::erase_if(ruling.findings,
                [](const Finding& one) { return one.severity() == Severity::Note; });

  Reply reply;
  const bool has_glass = breaks_glass(review, basis.config.webhook);
  bool spared = false;
  std::vector<std::string> denials;
  const auto answer = [&](const Finding& finding, Mode under) {
    const bool denies = finding.is_error() && under == Mode::Enforce;
    spared |= denies && has_glass;
    if (denies && !has_glass) {
      denials.push_back(as_denial(finding));
    } else if (under != Mode::Audit) {
      reply.warnings.push_back(as_warning(finding));
    }
  };
  for (const Finding& finding : ruling.breaches) answer(finding, server_mode);
  for (const Finding& finding : ruling.findings) answer(finding, mode);
  append(ruling.findings, ruling.breaches);
  reply.denial = join(denials, "\n");
  if (spared)
    reply.warnings.insert(
        reply.warnings.begin(),
        "schedlint: allowed only because you may break the glass; this is logged");
  if (ruling.gap && mode != Mode::Audit)
    reply.warnings.insert(reply.warnings.begin(),
                          "schedlint: not checked against the cluster: " + ruling.gap->message);
  if (mode != Mode::Audit && !label.empty() && !mode_named(label.view())) {
    reply.warnings.push_back(
        fmt::format("schedlint: the namespace's schedlint/mode is {}, not audit, warn or enforce",
                    quote(label)));
  }
  record(review, ruling, mode, result_of(ruling, reply, spared), reply, telemetry);
  return reply;
}

}  // namespace schedlint::webhook
