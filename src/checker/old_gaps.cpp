#include "checker/old_gaps.h"

namespace schedlint::checker {
namespace {

/// Each workload's text by its title, and each custom resource's by its kind, as gaps name them.
std::set<std::pair<std::string, std::string_view>> texts_by_subject(
    const project::Sources& sources) {
  std::set<std::pair<std::string, std::string_view>> texts;
  for (const Manifest& manifest : sources.deploy.manifests) {
    if (!manifest.pod_sets().empty() && manifest.source)
      texts.emplace(manifest.meta().title(), manifest.source->document().text());
  }
  for (const CustomResource& resource : sources.deploy.other_kinds)
    texts.emplace(resource.kind, resource.text.empty() ? resource.name : resource.text);
  return texts;
}

}  // namespace

void mark_old_gaps(const project::Sources& base, const Assessment& at_base,
                   const project::Focus& changed, const project::Sources& today,
                   Assessment& assessment) {
  const std::set<std::string> old_keys = gap_keys(at_base.not_checked);
  if (old_keys.empty()) return;
  const auto old_texts = texts_by_subject(base);
  std::set<std::string> touched;
  for (const auto& entry : texts_by_subject(today)) {
    if (!old_texts.contains(entry)) touched.insert(entry.first);
  }
  // The text of a kind that the vendor data knows is not kept, so its file has to tell.
  for (const auto& [kind, file] : today.deploy.other_kinds_and_files) {
    const auto is_known = [&, &name = kind](auto& one) {
      return one.kind == name && one.text.empty();
    };
    if (changed.covers_name(file) && std::ranges::any_of(today.deploy.other_kinds, is_known))
      touched.insert(kind);
  }
  const bool touches_a_workload = std::ranges::any_of(
      assessment.workloads, [&](const auto& one) { return touched.contains(one.meta.title()); });
  // A gap with no subject holds for all workloads.
  for (const NotChecked& line : assessment.not_checked) {
    if (line.subjects.empty() && touches_a_workload) touched.insert(line.keys().front());
  }
  mark_known_gaps(assessment.not_checked, [&](const std::string& key) {
    return old_keys.contains(key) && !touched.contains(key) &&
           !changed.touches({changed.files().identity(key)});
  });
}

}  // namespace schedlint::checker
