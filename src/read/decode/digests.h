#pragma once

#include <optional>

#include "model/field_digests.h"
#include "read/decode/field.h"

namespace schedlint::read {

/// Every path under an object's `spec`, starting with `spec`.
FieldSet written_fields(const Value& object);

/// The scalars of a pod template, with paths that start at `spec.template`.
FieldDigests template_digests(const Value& pod_template);

/// What the last apply set, from kubectl's annotation or from a sole server-side applier.
/// For an object of Helm or Flux, only that tool's own record counts.
std::optional<FieldSet> last_applied_fields(Field object);

}  // namespace schedlint::read
