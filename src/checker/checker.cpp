#include "checker/checker.h"

#include "checker/baseline.h"
#include "checker/release_inputs.h"
#include "checker/shared_files.h"
#include "checker/target_run.h"
#include "engine/engine.h"
#include "model/collections.h"
#include "model/text.h"
#include "project/origins/origins.h"
#include "read/files.h"

namespace schedlint::checker {
namespace {

/// Targets that share a file or a snapshot share its errors.
void add_errors(const std::vector<InputError>& more, std::vector<InputError>& errors) {
  std::set<std::tuple<std::string, size_t, std::string>> earlier;
  for (const InputError& one : errors) earlier.emplace(one.file, one.span.line, one.message);
  std::ranges::copy_if(more, std::back_inserter(errors), [&](const InputError& one) {
    return !earlier.contains({one.file, one.span.line, one.message});
  });
}

void merge(Results part, Results& whole) {
  const std::string& name = part.targets.front().name;
  const std::string prefix = name.empty() ? "" : fmt::format("in target {}, ", quote(name));
  for (NotChecked& line : part.assessment.not_checked) {
    if (!name.empty()) line.targets = {name};
  }
  for (const std::string& line : part.remarks) append_unique(whole.remarks, prefix + line);
  whole.assessment.merge(std::move(part.assessment));
  if (!contains(whole.targets, name, &TargetSize::name)) append(whole.targets, part.targets);
  add_errors(part.errors, whole.errors);
  if (part.changes) append(*whole.changes, *part.changes);
  whole.files += part.files;
  whole.other_objects += part.other_objects;
  whole.not_kubernetes += part.not_kubernetes;
  whole.hidden.before_change += part.hidden.before_change;
  whole.hidden.in_other_files += part.hidden.in_other_files;
}

}  // namespace

Checker::Checker(const FileSystem& files, const Request& request)
    : request_(request),
      settings_(read_settings(files, request, errors_)),
      clusters_(files, request) {
  try {
    if (!request.base.empty()) base_.emplace(request, settings_);
  } catch (const std::runtime_error& error) {
    errors_.push_back(
        {.file = "--base", .message = fmt::format("cannot be used: {}", error.what())});
  }
}

Results Checker::check(const project::WorkspacePtr& workspace) {
  Results results = judge_targets(workspace, false);
  // A release that was skipped may hold what an error finds missing.
  if (repository_ && repository_->has_skipped() &&
      (contains(results.assessment.findings, Severity::Error, &Finding::severity) ||
       repository_->may_reach_all()))
    results = judge_targets(workspace, true);
  if (!results.is_what_if && !request_.explain && !request_.headroom)
    test_charts(workspace, results);
  // A waiver that serves in one target is not unused in the others.
  std::vector<std::string>& used = results.assessment.used_waivers;
  std::ranges::sort(used);
  std::erase_if(results.assessment.findings,
                [&](const Finding& one) { return std::ranges::binary_search(used, one.waiver); });
  if (const policy::RulePolicy& rules = settings_.config.rules;
      reports_on_all(request_, settings_) && results.errors.empty()) {
    for (const IdleWaiver& waiver : rules.stray_waivers(results.assessment.named_waivers))
      append(results.assessment.findings, engine::check_input(waiver, rules));
  }
  append(results.assessment.not_checked, settings_.not_checked);
  note_unread_files(results);
  // A what-if has left out all that is known already.
  if (!request_.node_change.may_harm()) apply_baseline(request_, settings_, results);
  results.assessment.decide_again();
  for (const auto& expansion : expansions_)
    project::point_at_origins(*expansion, results.assessment.findings, request_.fix);
  leave_disputed_fixes(results.assessment, request_, settings_);
  return results;
}

Results Checker::judge_targets(const project::WorkspacePtr& workspace, bool renders_all) {
  Results results{.errors = errors_,
                  .is_audit = request_.audit,
                  .fails_on_gaps = request_.fails_on_gaps,
                  .is_what_if = !request_.node_change.empty() || !request_.survive.empty()};
  Base* base = base_ ? &*base_ : nullptr;
  if (base != nullptr) results.changes.emplace();
  expansions_.clear();
  if (settings_.search)
    repository_.emplace(request_, settings_, clusters_, base, workspace, renders_all);
  const Command command{request_, settings_, base, workspace,
                        repository_ ? &*repository_ : nullptr};
  const auto run = [&](const policy::Target& target, const project::ReleaseGroup* group,
                       bool live) {
    const LoadedCluster& loaded = clusters_.load(target.snapshots, live);
    add_errors(loaded.errors, results.errors);
    TargetResults part = run_target(command, target, group, loaded);
    if (part.expansion) append_unique(expansions_, part.expansion);
    merge(std::move(part.results), results);
  };
  const bool has_releases = repository_ && *repository_;
  if (!has_releases || !settings_.search_replaces_targets) {
    for (const policy::Target& target : settings_.targets) run(target, nullptr, request_.live);
  }
  if (!repository_) return results;
  const std::vector<DiscoveredRepository::Choice> chosen =
      repository_->choose_groups(results.errors);
  for (const auto& choice : chosen) run(choice.target, choice.group, choice.is_live);
  if (has_releases) repository_->summarise(chosen, results);
  return results;
}

void Checker::test_charts(const project::WorkspacePtr& workspace, Results& results) {
  auto expansions = expansions_;
  // A commit of test values alone reaches no release.
  if (repository_ && *repository_ && request_.target_names.empty())
    append_unique(expansions, repository_->discovery().expansion);
  const Command command{request_, settings_, base_ ? &*base_ : nullptr, workspace};
  for (const auto& expansion : expansions) {
    if (auto tests = check_charts(command, *expansion, results.assessment))
      expansions_.push_back(std::move(tests));
  }
}

void Checker::note_unread_files(Results& results) const {
  std::vector<std::string> files = settings_.unread_files;
  if (repository_ && *repository_) {
    std::erase_if(files, [&](const std::string& file) {
      const project::Expansion& expansion = *repository_->discovery().expansion;
      return std::ranges::any_of(expansion.releases(), [&](const auto& release) {
        return release->rendered.inputs.contains(settings_.files().identity(file));
      });
    });
  }
  if (!files.empty())
    results.assessment.not_checked.emplace_back("files that no target reads: ", files);
}

/// Gives the results once nothing is left to fix. One fix can bring the next finding to light.
Results Checker::fix_all(Results results, Fixer& fixer) {
  constexpr int kMostPasses = 10;
  for (int pass = 0; pass < kMostPasses && fixer.apply(results); ++pass)
    results =
        check(std::make_shared<const project::Workspace>(settings_.workspace, fixer.edited()));
  return results;
}

Results Checker::fix() {
  Fixer fixer(settings_.files(), request_.unsafe_fixes);
  Results results = fix_all(check(), fixer);
  if (const std::vector<InputError> unwritten = fixer.write(); unwritten.empty()) {
    results.remarks.push_back("applied " + fixer.tally());
  } else {
    results = check();
    append(results.errors, unwritten);
  }
  return results;
}

Checker::FixPreview Checker::preview_fixes(const Results& results) {
  Fixer fixer(settings_.files(), request_.unsafe_fixes);
  fix_all(results, fixer);
  return {fixer.diff(), fixer.tally()};
}

}  // namespace schedlint::checker
