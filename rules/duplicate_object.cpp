#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_duplicate_object(const ObjectSubject& subject, Report& report) {
  if (subject.replaces == nullptr) return;
  // Releases often each bring their Namespace.
  if (subject.replaces->deploy.release != subject.manifest.deploy.release &&
      subject.manifest.pod_sets().empty())
    return;
  const FieldPath name{"metadata", "name"};
  const Source& earlier = *subject.replaces->source;
  report.note("is defined more than once, and this definition wins")
      .at(name)
      .note(fmt::format("it replaces the one at {}:{}", earlier.file(),
                        earlier.locate(name, Part::Value).line));
}

}  // namespace

extern const Rule kDuplicateObject{
    .id = "duplicate-object",
    .level = Level::Note,
    .needs = Needs::Nothing,
    .summary = "Two objects in the input have one name.",
    .why = "The later one overwrites the earlier, so only the later is judged.",
    .fix =
        "Remove or rename one. If they go to different clusters, lint them separately, or use "
        "`--each`.",
    .check_object = check_duplicate_object,
};

}  // namespace schedlint::rules
