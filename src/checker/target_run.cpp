#include "checker/target_run.h"

#include <unordered_set>
#include "checker/commit_filter.h"
#include "checker/old_gaps.h"
#include "checker/questions.h"
#include "checker/release_inputs.h"
#include "engine/changes/prune.h"
#include "engine/changes/regression.h"
#include "engine/fixes.h"
#include "model/collections.h"
#include "model/date.h"
#include "model/parallel.h"
#include "model/text.h"
#include "project/attribution.h"
#include "project/discovery/groups.h"
#include "read/manifests.h"

namespace schedlint::checker {
namespace {

/// Keeps those of an earlier deploy's objects that `deploy` does not hold, and so none if a part of
/// it was not read.
void keep_deleted(std::vector<const Manifest*>& earlier, const Deploy& deploy) {
  std::unordered_set<ObjectId> seen;
  for (const Manifest& manifest : deploy.manifests) seen.insert(manifest.meta().id());
  std::erase_if(earlier, [&](const Manifest* manifest) {
    return deploy.incomplete || !seen.insert(manifest->meta().id()).second;
  });
}

class TargetRun {
 public:
  TargetRun(const Command& command, const policy::Target& target,
            const project::ReleaseGroup* group, const LoadedCluster& loaded)
      : command_(command),
        config_(command.settings.config),
        target_(target),
        group_(group),
        loaded_(loaded),
        cluster_(&loaded.cluster),
        reading_{config_, command.workspace, command.settings.own_files, loaded.cluster.server(),

                 command.settings.is_search()},
        options_{.each = command.request.each,
                 .explain = command.request.explain,
                 .counts_headroom = command.request.headroom,
                 .maps_nodes = command.request.maps_nodes,
                 .gives_standings = command.base != nullptr,
                 .checks_changes = !command.request.audit,
                 .threads = usable_cores(),
                 .policy = &config_.rules,
                 .today = today()} {
    if (group != nullptr && group->is_unmapped)
      options_.why_no_cluster =
          "nothing says which snapshot is this cluster, so only the rules that need none ran";
    command.request.progress("judging");
    // Half a cluster's pools could prove what is false.
    if (is_set_aside()) {
      options_.why_no_cluster =
          "the cluster or the settings could not be read in full, so neither was used";
      cluster_ = &changed_cluster_.emplace();
      return;
    }
    cluster_settings_ = settings_of(config_, target);
  }

  TargetResults run() && {
    if (command_.request.audit || !command_.request.live_objects.empty()) {
      ask();
    } else {
      lint();
    }
    check_age(loaded_, config_, results_.assessment);
    finish();
    return {std::move(results_), sources_.expansion};
  }

 private:
  std::vector<Finding>& findings() { return results_.assessment.findings; }

  ClusterSettings settings_of(const policy::Config& config, const policy::Target& target) const {
    if (is_set_aside() ||
        (group_ != nullptr && group_->is_unmapped && !cluster_->knows(Kind::Node)))
      return {};
    ClusterSettings cluster_settings = config.cluster_settings;
    if (target.node_pools) cluster_settings.node_pools = *target.node_pools;
    if (!target.platform.empty()) cluster_settings.platform = target.platform;
    if (target.apply_method) cluster_settings.apply_method = target.apply_method;
    const auto& [gates, profiles] = target.control_plane;
    if (!gates.empty()) cluster_settings.control_plane.feature_gates = gates;
    if (!profiles.empty()) cluster_settings.control_plane.profiles = profiles;
    return cluster_settings;
  }

  /// Only a first rendering shows which live release a chart is of.
  policy::Target as_upgrade(policy::Target target) const {
    policy::ChartOptions& chart = target.chart;
    chart.is_upgrade =
        !upgraded_release_.empty() && (chart.release.empty() || chart.release == upgraded_release_);
    if (chart.is_upgrade) chart.release = upgraded_release_;
    return target;
  }

  void read_sources() {
    if (group_ != nullptr) {
      sources_ = project::sources_of(*group_, command_.repository->discovery());
      return;
    }
    sources_ = project::read_sources(target_, reading_);
    upgraded_release_ = engine::upgraded_release(*cluster_, sources_.deploy);
    if (const policy::Target live = as_upgrade(target_); live.chart.is_upgrade)
      sources_ = project::read_sources(live, reading_);
    sources_.deploy.guesses_namespace = target_.ns.empty();
  }

  void lint() {
    const Request& request = command_.request;
    read_sources();
    read::complete_references(sources_.deploy, cluster_->referred());
    results_.errors = sources_.errors;
    const Assessment at_base = command_.base != nullptr ? step_from_base() : Assessment();
    prune(transformed(sources_.destroyed, [](const Manifest& one) { return &one; }));
    const std::vector<NotChecked> without_dry_run = dry_run_pods();
    ask();
    append(results_.assessment.not_checked, without_dry_run);
    engine::FixSearch search(*cluster_, sources_.deploy, cluster_settings_, options_,
                             config_.custom_kinds, results_.assessment, request.fix);
    project::attribute_to_releases(sources_, results_.assessment);
    if (command_.base != nullptr) keep_to_change(at_base);
    if (const std::optional<project::Focus>& focus = command_.settings.focus)
      keep_to_commit(target_.answers_for.empty()
                         ? *focus
                         : project::Focus(focus->files(), target_.answers_for),
                     sources_, results_);
    append(results_.assessment.not_checked, project::gaps_of(sources_));
    if (base_sources_ != nullptr)
      mark_old_gaps(*base_sources_, at_base, command_.base->changed(), sources_,
                    results_.assessment);
    const auto judge_alone = [&](Deploy deploy) {
      deploy.incomplete = true;
      return engine::assess(*cluster_, deploy, cluster_settings_, options_.without_details());
    };
    for (const project::Release* release : sources_.releases) {
      if (group_ != nullptr && command_.repository->answers_for_gaps(*release))
        project::add_gaps(*release, results_.assessment.not_checked);
      if (request.node_change.empty())
        check_release_inputs(command_, *sources_.expansion, *release, judge_alone, findings());
    }
    // A fix that was checked without the cluster may not hold on it.
    if (request.explain || request.headroom || !request.node_change.empty() || is_set_aside())
      return;
    request.progress("looking for fixes");
    search.add_fixes(results_.assessment);
  }

  void keep_to_change(const Assessment& at_base) {
    Assessment& assessment = results_.assessment;
    results_.changes = engine::changes_between(at_base, assessment);
    for (WorkloadChange& change : *results_.changes) change.target = target_.name;
    engine::keep_regressions(at_base, assessment);
    results_.hidden.before_change = std::exchange(assessment.no_worse, 0);
  }

  std::vector<NotChecked> dry_run_pods() try {
    const Request& request = command_.request;
    if (!request.server_dry_run || !target_.snapshots.empty() || is_set_aside()) return {};
    return add_dry_runs(request.cluster, sources_.deploy, request.progress);
  } catch (const net::Error& error) {
    results_.errors.push_back({.file = "--server-dry-run", .message = error.what()});
    return {};
  }

  void ask() {
    std::vector<InputError> errors;
    const engine::Question question =
        question_of(command_.request, *cluster_, Symbol(target_.ns), sources_.deploy, errors);
    results_.assessment = engine::answer(*cluster_, question, cluster_settings_, options_);
    if (is_set_aside()) return;  // That has been reported, and is why the cluster is empty.
    append(results_.errors, errors);
    note_blind_spots(question, *cluster_, results_.assessment.not_checked);
  }

  bool is_set_aside() const { return command_.settings.is_broken || !loaded_.errors.empty(); }

  /// Under its own settings, and against its own snapshot.
  Base::Judged judge_base(project::Sources sources, const policy::Target& earlier) const {
    Base& base = *command_.base;
    const Cluster* own = base.cluster_if_other(earlier.snapshots, target_.snapshots);
    const Cluster& cluster = own != nullptr && !is_set_aside() ? *own : *cluster_;
    Base::Judged judged{std::move(sources)};
    read::complete_references(judged.sources.deploy, cluster.referred());
    engine::Options options = options_.without_details();
    options.checks_changes = options.gives_standings = true;
    options.policy = &base.config.rules;
    judged.assessment = engine::answer(cluster, {engine::Question::Files{judged.sources.deploy}},
                                       settings_of(base.config, earlier), options);
    project::attribute_to_releases(judged.sources, judged.assessment);
    append(judged.assessment.not_checked, project::gaps_of(judged.sources));
    return judged;
  }

  /// Null if the base had no such target.
  const Base::Judged* judged_at_base() {
    Base& base = *command_.base;
    if (group_ != nullptr) {
      const project::Discovery& then = *command_.repository->earlier();
      const project::ReleaseGroup* earlier = project::counterpart_of(*group_, then);
      if (earlier == nullptr) return nullptr;
      policy::Target as_it_was = target_;
      if (command_.request.given.snapshots.empty() && !target_.snapshots.empty())
        as_it_was.snapshots = base.snapshots_of(target_.name);
      return &group_at_base_.emplace(judge_base(project::sources_of(*earlier, then), as_it_was));
    }
    const std::optional<policy::Target> earlier =
        earlier_form(command_.settings.files(), target_, base.config, command_.request);
    if (!earlier) return nullptr;
    if (!base.judged.contains(&target_))
      base.judged.emplace(&target_,
                          judge_base(base.read(as_upgrade(*earlier), reading_), *earlier));
    return &base.judged.at(&target_);
  }

  /// Gives what the base had, and deletes from the cluster what has gone since.
  Assessment step_from_base() {
    const Base::Judged* judged = judged_at_base();
    if (judged == nullptr) {
      results_.remarks.emplace_back("the base has no such target, so all findings count as new");
      return {};
    }
    const auto& [base, known] = *judged;
    base_sources_ = &base;
    if (!base.errors.empty()) {
      results_.remarks.push_back(
          fmt::format("{} could not be read at the base, so all its findings count as new",
                      quote(base.errors.front().file)));
    }
    for (const Manifest& manifest : base.deploy.manifests) {
      if (manifest.as<Node>() != nullptr) sources_.deploy.earlier_nodes.push_back(manifest.object);
    }
    prune(deleted_since(base));
    return known;
  }

  void prune(const std::vector<const Manifest*>& deleted) {
    engine::Pruning pruning = engine::prune(*cluster_, deleted);
    if (pruning.titles.empty()) return;
    results_.remarks.push_back("taken as pruned: " + sample(pruning.titles));
    append(sources_.deploy.pruned, pruning.live_forms);
    cluster_ = &changed_cluster_.emplace(std::move(pruning.left));
  }

  /// An object may only have moved: to another target of this cluster, or into a chart, a
  /// kustomization or an excluded file that is not read.
  std::vector<const Manifest*> deleted_since(const project::Sources& base) const {
    std::vector<const Manifest*> deleted;
    if (sources_.packages_passed_over.size() > base.packages_passed_over.size()) return deleted;
    for (size_t index = base.context; index < base.deploy.manifests.size(); ++index) {
      const Manifest& manifest = base.deploy.manifests[index];
      const project::Release* release = base.release_of(index);
      if ((release == nullptr || release->prunes) &&
          !config_.excluded.covers(manifest.source->file()))
        deleted.push_back(&manifest);
    }
    keep_deleted(deleted, sources_.deploy);
    if (group_ != nullptr) {
      for (const project::ReleaseGroup& other : command_.repository->discovery().groups) {
        if (other.target.name != target_.name) continue;
        for (const project::Release* release : other.releases)
          keep_deleted(deleted, release->deploy);
      }
    }
    for (const policy::Target& other : config_.all_targets()) {
      const auto& snapshots = other.snapshots.empty() ? config_.unnamed.snapshots : other.snapshots;
      const bool shares_cluster =
          snapshots == target_.snapshots || snapshots.empty() || target_.snapshots.empty();
      if (!deleted.empty() && shares_cluster && other.paths != target_.paths)
        keep_deleted(deleted, project::read_sources(other, reading_).deploy);
    }
    return deleted;
  }

  void finish() {
    Assessment& assessment = results_.assessment;

    for (Finding& finding : findings()) {
      finding.target = target_.name;
      if (finding.file.empty()) finding.file = loaded_.file_of(finding.object);
    }
    for (WorkloadAssessment& workload : assessment.workloads) workload.target = target_.name;
    for (Survival& survival : assessment.survivals) survival.target = target_.name;
    for (Plan& plan : assessment.plans) plan.target = target_.name;
    for (PoolRoom& room : assessment.room) room.target = target_.name;
    std::vector<std::string> forbidden;
    for (const KindInfo& row : all_kinds()) {
      if (cluster_->is_forbidden(row.kind)) forbidden.emplace_back(row.resource);
    }
    if (!forbidden.empty())
      assessment.not_checked.push_back("what the cluster did not let the credentials list: " +
                                       join(forbidden, ", "));
    results_.targets = {{target_.name, assessment.node_count,
                         engine::platform_name(*cluster_, cluster_settings_), loaded_.name,
                         loaded_.cluster.taken() ? to_text(*loaded_.cluster.taken()) : ""}};
    results_.files = sources_.files;
    results_.other_objects = sources_.deploy.other_objects;
    results_.not_kubernetes = sources_.deploy.not_kubernetes;
  }

  const Command& command_;
  const policy::Config& config_;
  const policy::Target& target_;
  const project::ReleaseGroup* group_;
  const LoadedCluster& loaded_;
  std::optional<Cluster> changed_cluster_;
  const Cluster* cluster_;
  project::Reading reading_;
  ClusterSettings cluster_settings_;
  engine::Options options_;
  project::Sources sources_;
  std::string upgraded_release_;
  std::optional<Base::Judged> group_at_base_;
  const project::Sources* base_sources_ = nullptr;
  Results results_;
};

}  // namespace

TargetResults run_target(const Command& command, const policy::Target& target,
                         const project::ReleaseGroup* group, const LoadedCluster& loaded) {
  return TargetRun(command, target, group, loaded).run();
}

}  // namespace schedlint::checker
