#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::optional<Finding> check_unmatched_patch(const UnmatchedPatch& patch) {
  return Finding{.ground = Advice{Severity::Warning},
                 .predicate = fmt::format("{} has a patch for {}, which matches nothing",
                                          patch.release, patch.target),
                 .object = {{}, {}, patch.release},
                 .file = patch.file,
                 .marks = {{{"patches", "target"}, Part::Value, "selects no object", patch.span}},
                 .help = patch.meant.empty() ? "correct the target, or remove the patch"
                                             : fmt::format("did you mean {}?", quote(patch.meant)),
                 .fix = patch.fix,
                 .cause = patch.target};
}

}  // namespace

extern const Rule kUnmatchedPatch{
    .id = "unmatched-patch",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "The `target` of a Kustomize or Flux patch selects no object.",
    .why =
        "Kustomize skips such a patch without a word, so the workload is deployed without the "
        "selector, toleration or size that the patch was to give it.",
    .fix = "Correct the target's name, kind, namespace or labels, or remove the patch.",
    .limits =
        "It leaves out the patches of components, and targets that give only a kind, since those "
        "are often written for objects that may or may not be there. It also leaves out a kind of "
        "which some patch deletes an object.",
    .check_patch = check_unmatched_patch,
};

}  // namespace schedlint::rules
