#include "checker/commit_filter.h"

#include "model/collections.h"
#include "project/origins/rendered_object.h"

namespace schedlint::checker {
namespace {

class CommitFilter {
 public:
  CommitFilter(const project::Focus& focus, const project::Sources& sources)
      : focus_(focus), sources_(sources) {}

  /// Values, helpers and patches have no findings of their own: they answer for all that they
  /// shape.
  bool answers_for(const std::string& file, std::optional<size_t> manifest) const {
    const project::Release* release = manifest ? sources_.release_of(*manifest) : nullptr;
    if (release == nullptr) return focus_.covers_name(file);
    const project::ObjectName name =
        project::name_from_id(sources_.deploy.manifests[*manifest].meta().id());
    return focus_.touches(sources_.expansion->files_behind(*release, &name));
  }

  bool answers_for(const InputError& error) const {
    return focus_.covers_name(error.file) ||
           std::ranges::any_of(sources_.releases, [&](const project::Release* release) {
             return release->root->is_named && sources_.expansion->is_reached(*release, focus_) &&
                    (release->root->name == error.file ||
                     contains_file(release->errors, error.file));
           });
  }

  /// The engine names workloads, and kinds of custom resources.
  void narrow_gaps(Assessment& assessment) const {
    std::set<std::string> titles;
    for (const WorkloadAssessment& workload : assessment.workloads) {
      if (answers_for(workload.file, workload.manifest)) titles.insert(workload.meta.title());
    }
    for (NotChecked& line : assessment.not_checked) {
      if (!line.is_gap) continue;
      std::vector<std::string> own = filtered(line.subjects, [&](const std::string& subject) {
        return titles.contains(subject) || answers_for_kind(subject);
      });
      line.is_gap = line.subjects.empty() ? !titles.empty() : !own.empty();
      if (line.is_gap) line.subjects = std::move(own);
    }
  }

 private:
  static bool contains_file(const std::vector<InputError>& errors, const std::string& file) {
    return contains(errors, file, &InputError::file);
  }

  bool answers_for_kind(const std::string& kind) const {
    return std::ranges::any_of(sources_.deploy.other_kinds_and_files,
                               [&](const auto& one) {
                                 return one.first == kind && focus_.covers_name(one.second);
                               }) ||
           std::ranges::any_of(sources_.releases, [&](const project::Release* release) {
             return contains(release->deploy.other_kinds, kind, &CustomResource::kind) &&
                    sources_.expansion->is_reached(*release, focus_);
           });
  }

  const project::Focus& focus_;
  const project::Sources& sources_;
};

}  // namespace

void keep_to_commit(const project::Focus& focus, const project::Sources& sources,
                    Results& results) {
  const CommitFilter filter(focus, sources);
  Assessment& assessment = results.assessment;
  results.hidden.in_other_files = std::erase_if(assessment.findings, [&](const Finding& one) {
    return !filter.answers_for(one.file, one.manifest);
  });
  filter.narrow_gaps(assessment);
  std::vector<std::string> unread;
  std::erase_if(results.errors, [&](const InputError& error) {
    if (filter.answers_for(error)) return false;
    append_unique(unread, error.file);
    return true;
  });
  if (!unread.empty())
    assessment.not_checked.emplace_back("other files that cannot be read: ", unread);
}

}  // namespace schedlint::checker
