#include "engine/judge/findings.h"

#include <algorithm>

namespace schedlint::engine {
namespace {

using Shown = UnknownField::Shown;

bool marks(const Finding& finding, const UnknownField& field) {
  // A guardrail is for some namespaces only.
  return field.path == FieldPath{"metadata", "namespace"} ||
         std::ranges::any_of(finding.marks, [&](const Mark& mark) {
           return mark.field.starts_with(field.path) || field.path.starts_with(mark.field);
         });
}

/// The most deeply nested one that the finding points at, or null.
const UnknownField* marked_field(const Manifest& manifest, const Finding& finding) {
  const UnknownField* deepest = nullptr;
  for (const UnknownField& field : manifest.unknown_fields) {
    if (field.shown != Shown::Unread && marks(finding, field) &&
        (deepest == nullptr || field.path.steps().size() > deepest->path.steps().size()))
      deepest = &field;
  }
  return deepest;
}

}  // namespace

void weigh_unknown_fields(const Manifest& manifest, std::vector<Finding>& findings) {
  const bool has_placeholder = manifest.unknown_field(Shown::Placeholder) != nullptr;
  std::erase_if(findings, [&](Finding& finding) {
    const UnknownField* field = marked_field(manifest, finding);
    if (std::holds_alternative<PolicyBreach>(finding.ground))
      return field != nullptr && field->shown == Shown::Placeholder;
    if (has_placeholder) return true;  // It may be about a value that was decoded from that.
    if (field == nullptr || std::holds_alternative<Proof>(finding.ground)) return false;
    finding.ground = Suspicion{
        field->why, field->shown == Shown::Default || finding.severity() == Severity::Note};
    return false;
  });
}

void locate(std::vector<Finding>& findings, const Manifest& manifest) {
  if (!manifest.source) return;
  for (Finding& finding : findings) {
    for (Mark& mark : finding.marks) mark.span = manifest.source->locate(mark.field, mark.part);
    finding.file = manifest.source->file();
    finding.rendering = manifest.source->rendering();
  }
}

}  // namespace schedlint::engine
