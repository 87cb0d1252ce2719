#include "cli/target_run.h"

#include "engine/audit.h"
#include "engine/engine.h"
#include "engine/fixes.h"
#include "engine/prune.h"
#include "engine/what_if.h"
#include "engine/worsening.h"
#include "model/date.h"
#include "model/text.h"

namespace schedlint::cli {
namespace {

class TargetRun {
 public:
  TargetRun(const Command& command, const policy::Target& target, const LoadedCluster& loaded)
      : command_(command),
        config_(command.settings.config),
        target_(target),
        loaded_(loaded),
        cluster_(&loaded.cluster),
        reading_{config_, command.settings.own_files, &loaded.cluster.server(), command.edited},
        options_{.each = command.arguments.each,
                 .explain = command.arguments.explain,
                 .policy = &config_.rules,
                 .today = today()} {
    // Half a cluster's pools could prove what is false.
    if (is_set_aside()) {
      options_.why_no_cluster =
          "the cluster or the settings could not be read in full, so neither was used";
      cluster_ = &changed_cluster_.emplace();
      return;
    }
    cluster_settings_ = settings_of(config_, target);
  }

  report::Results run() && {
    if (command_.arguments.audit) {
      audit();
    } else {
      lint();
    }
    check_age(loaded_, config_, results_.assessment);
    finish();
    return std::move(results_);
  }

 private:
  std::vector<Finding>& findings() { return results_.assessment.findings; }

  ClusterSettings settings_of(const policy::Config& config, const policy::Target& target) const {
    if (is_set_aside()) return {};
    ClusterSettings cluster_settings = config.cluster_settings;
    if (target.node_pools) cluster_settings.node_pools = *target.node_pools;
    if (!target.platform.empty()) cluster_settings.platform = target.platform;
    if (target.apply_method) cluster_settings.apply_method = target.apply_method;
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

  void lint() {
    const LintArguments& arguments = command_.arguments;
    sources_ = project::read_sources(target_, reading_);
    upgraded_release_ = engine::upgraded_release(*cluster_, sources_.release);
    if (const policy::Target live = as_upgrade(target_); live.chart.is_upgrade)
      sources_ = project::read_sources(live, reading_);
    results_.errors = sources_.errors;
    const Assessment at_base = command_.base != nullptr ? step_from_base() : Assessment();
    if (!ask_what_if({}, &sources_.release))
      results_.assessment =
          engine::assess(*cluster_, sources_.release, cluster_settings_, options_);
    engine::FixSearch search(*cluster_, sources_.release, cluster_settings_, options_,
                             config_.custom_kinds, results_.assessment, arguments.fix);
    results_.hidden.before_change =
        engine::drop_what_is_no_worse(at_base, results_.assessment).dropped;
    if (command_.settings.focus)
      keep_to_focus(target_.answers_for.empty() ? *command_.settings.focus
                                                : project::Focus(target_.answers_for));
    // A fix that was checked without the cluster may not hold on it.
    if (!arguments.explain && arguments.node_change.empty() && !is_set_aside())
      search.add_fixes(results_.assessment);
  }

  void audit() {
    const Symbol ns(target_.ns);
    const Symbol key(command_.arguments.survive);
    if (key.empty()) {
      if (!ask_what_if(ns, nullptr))
        results_.assessment = engine::audit(*cluster_, ns, cluster_settings_, options_);
    } else if (selects_nodes("--survive", {{{key, Operator::Exists}}})) {
      results_.assessment = engine::audit(*cluster_, ns, cluster_settings_, options_);
      Assessment losses = engine::survive(*cluster_, ns, cluster_settings_, key, options_);
      append(findings(), losses.findings);
      results_.assessment.survivals = std::move(losses.survivals);
      results_.assessment.waived += losses.waived;
    }
    if (!ns.empty() && cluster_->knows(Kind::Namespace) &&
        cluster_->objects().find<Namespace>(ns.view()) == nullptr)
      results_.assessment.not_checked.push_back(
          fmt::format("the namespace {}: the cluster has none of that name", quote(ns)));
  }

  /// False if there is none to ask.
  bool ask_what_if(const Symbol& ns, const Release* release) {
    const NodeChange& change = command_.arguments.node_change;
    bool applies =
        !change.empty() && (!change.edits_nodes() || selects_nodes("--on-nodes", change.edited));
    for (const Selector& selector : change.without)
      applies &= selects_nodes("--without-nodes", selector);
    if (!applies) return false;
    results_.assessment =
        engine::what_if(*cluster_, ns, release, cluster_settings_, change, options_);
    if (!cluster_->knows(Kind::Pod) && cluster_->pod_namespaces().empty())
      results_.assessment.not_checked.emplace_back(
          "the pods on those nodes: the snapshot shows none");
    return true;
  }

  /// A what-if on no node would pass in silence.
  bool selects_nodes(const std::string& option, const Selector& selector) {
    if (!cluster_->nodes().matching(selector.requirements).empty()) return true;
    if (!is_set_aside())
      results_.errors.push_back(
          {.file = option,
           .message = fmt::format("selects no node of the cluster with {}", quote(selector.str())),
           .help = option == "--survive"
                       ? "give a label's whole key, such as `topology.kubernetes.io/zone`"
                       : "to name one node, use `kubernetes.io/hostname=NAME`"});
    return false;
  }

  bool is_set_aside() const { return command_.settings.is_broken || !loaded_.errors.empty(); }

  /// Under its own settings.
  Base::Judged judge_base(const policy::Target& earlier) const {
    const Base& base = *command_.base;
    Base::Judged judged{base.tree.read(earlier, {base.config, reading_.claimed, reading_.server})};
    const policy::RulePolicy rules = base.tree.moved(base.config.rules);
    engine::Options options = options_;
    options.explain = false;
    options.policy = &rules;
    judged.assessment = engine::assess(*cluster_, judged.sources.release,
                                       settings_of(base.config, earlier), options);
    return judged;
  }

  /// Gives what the base had, and deletes from the cluster what has gone since.
  Assessment step_from_base() {
    const std::optional<policy::Target> earlier =
        earlier_form(target_, command_.base->config, command_.arguments);
    if (!earlier) {
      results_.remarks.emplace_back("the base has no such target, so all findings count as new");
      return {};
    }
    auto& judged = command_.base->judged;
    if (!judged.contains(&target_)) judged.emplace(&target_, judge_base(as_upgrade(*earlier)));
    const auto& [base, known] = judged.at(&target_);
    if (!base.errors.empty()) {
      results_.remarks.push_back(
          fmt::format("{} could not be read at the base, so all its findings count as new",
                      quote(command_.base->tree.name_today(base.errors.front().file))));
    }
    const std::vector<const Manifest*> deleted = deleted_since(base);
    if (deleted.empty()) return known;
    std::vector<std::string> titles;
    titles.reserve(deleted.size());
    for (const Manifest* manifest : deleted) titles.push_back(manifest->meta().title());
    results_.remarks.push_back("taken as pruned: " + sample(titles));
    changed_cluster_ = engine::pruned(*cluster_, deleted);
    cluster_ = &*changed_cluster_;
    return known;
  }

  /// An object may only have moved: to another target of this cluster, or into a chart, a
  /// kustomization or an excluded file that is not read.
  std::vector<const Manifest*> deleted_since(const project::Sources& base) const {
    std::vector<const Manifest*> deleted;
    if (sources_.packages_passed_over.size() > base.packages_passed_over.size()) return deleted;
    for (const Manifest& manifest : base.release.manifests) {
      if (!config_.excluded.covers(command_.base->tree.name_today(manifest.source->file())))
        deleted.push_back(&manifest);
    }
    engine::keep_deleted(deleted, sources_.release);
    engine::keep_prunable(deleted, *cluster_);
    for (const policy::Target& other : config_.all_targets()) {
      const auto& snapshots = other.snapshots.empty() ? config_.unnamed.snapshots : other.snapshots;
      const bool shares_cluster =
          snapshots == target_.snapshots || snapshots.empty() || target_.snapshots.empty();
      if (!deleted.empty() && shares_cluster && other.paths != target_.paths)
        engine::keep_deleted(deleted, project::read_sources(other, reading_).release);
    }
    return deleted;
  }

  void keep_to_focus(const project::Focus& focus) {
    results_.hidden.in_other_files = std::erase_if(
        findings(), [&](const Finding& one) { return !focus.answers_for(one.file, sources_); });
    std::vector<std::string> unread;
    std::erase_if(results_.errors, [&](const InputError& error) {
      const bool is_a_guess =
          target_.is_guessed && contains(target_.paths, error.file) && !sources_.rendered.empty();
      if (is_a_guess) {
        results_.assessment.not_checked.push_back(
            fmt::format("{} {}", quote(error.file), error.message));
      } else if (!focus.answers_for(error.file, sources_)) {
        append_unique(unread, error.file);
      } else {
        return false;
      }
      return true;
    });
    if (!unread.empty())
      results_.assessment.not_checked.emplace_back("other files that cannot be read: ", unread);
  }

  void finish() {
    Assessment& assessment = results_.assessment;
    if (!sources_.packages_passed_over.empty()) {
      assessment.not_checked.push_back(
          NotChecked("charts and kustomizations within a folder: ", sources_.packages_passed_over,
                     "; name each, or make it a target")
              .as_gap());
    }
    if (!sources_.links_passed_over.empty())
      assessment.not_checked.push_back(
          NotChecked("links to folders: ", sources_.links_passed_over).as_gap());
    for (Finding& finding : findings()) {
      finding.target = target_.name;
      if (finding.file.empty())
        finding.file = loaded_.files.empty() ? "<cluster>" : loaded_.files.front();
      if (finding.rendering.from_file) finding.template_line = project::line_in_template(finding);
    }
    for (WorkloadAssessment& workload : assessment.workloads) workload.target = target_.name;
    for (Survival& survival : assessment.survivals) survival.target = target_.name;
    std::vector<std::string> forbidden;
    for (const KindInfo& row : all_kinds()) {
      if (cluster_->is_forbidden(row.kind)) forbidden.emplace_back(row.resource);
    }
    if (!forbidden.empty())
      assessment.not_checked.push_back("what the cluster did not let the credentials list: " +
                                       join(forbidden, ", "));
    results_.targets = {
        {target_.name, assessment.node_count, engine::platform_name(*cluster_, cluster_settings_)}};
    results_.files = sources_.files;
    results_.other_objects = sources_.release.other_objects;
    results_.not_kubernetes = sources_.release.not_kubernetes;
  }

  const Command& command_;
  const policy::Config& config_;
  const policy::Target& target_;
  const LoadedCluster& loaded_;
  std::optional<Cluster> changed_cluster_;
  const Cluster* cluster_;
  project::Reading reading_;
  ClusterSettings cluster_settings_;
  engine::Options options_;
  project::Sources sources_;
  std::string upgraded_release_;
  report::Results results_;
};

}  // namespace

Base::Base(const std::string& ref, const Settings& today)
    : tree(ref), config(tree.settings(today.file, engine::known_rules()).value_or(today.config)) {}

report::Results run_target(const Command& command, const policy::Target& target,
                           const LoadedCluster& loaded) {
  return TargetRun(command, target, loaded).run();
}

}  // namespace schedlint::cli
