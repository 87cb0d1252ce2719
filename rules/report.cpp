#include "model/collections.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

Ground ground_of(const prove::Diagnosis& diagnosis) {
  const auto* doubt = std::get_if<facts::Uncertainty>(&diagnosis);
  if (doubt == nullptr) return std::get<Proof>(diagnosis);
  return Suspicion{doubt->sort == facts::Doubt::Order ? "" : describe_uncertainty(*doubt)};
}

/// A failure that stops no pod which is wanted now may never matter, even if it is proved.
Ground ground_of(const Subject& subject, const Failure& failure) {
  if (subject.impact == Impact::WantedPods) return ground_of(failure.diagnosis);
  const bool never = is_any_of<cause::ContradictoryNodeRules, cause::ContradictoryPodAffinity>(
      failure.obstacle.cause);
  const bool idle_daemon =
      subject.traits().one_per_node && failure.proved() && !subject.cluster_may_grow();
  return Suspicion{.is_minor = subject.impact != Impact::Held &&
                               (subject.impact != Impact::Idle || (!never && !idle_daemon))};
}

/// For a pod set whose failure stops no pod that is wanted now. Empty for any other.
std::string idle_consequence(const Subject& subject) {
  if (subject.impact == Impact::Held)
    return "waits for a scheduling gate or a queue, and could run no pod once released";
  if (subject.impact != Impact::Idle) return {};
  return subject.traits().one_per_node ? "runs on no node" : "wants no pod now, but could run none";
}

/// For pods that get nodes, and that their kubelets cannot start. Empty for any other failure.
std::string start_consequence(const Subject& subject, const Failure& failure) {
  if (!is_any_of<cause::NodeCannotRun>(failure.obstacle.cause) &&
      subject.refused(predict::Refusal::Reason::CannotStart) == nullptr)
    return {};
  const std::string_view pods = subject.outcome.placed.empty() ? " its pods" : " all its pods";
  return fmt::format("{} start{}", failure.proved() ? "cannot" : "would not",
                     subject.traits().is_bare_pod ? "" : pods);
}

std::string consequence(const Subject& subject, const Failure& failure) {
  const int64_t wanted = subject.outcome.wanted;
  const int64_t placed = std::ssize(subject.outcome.placed);
  const bool proved = failure.proved();
  const bool bare = subject.traits().is_bare_pod;
  if (subject.applied().refusal) return proved ? "is refused" : "would be refused";
  if (std::string idle = idle_consequence(subject); !idle.empty()) return idle;
  if (subject.impact == Impact::Turns)
    return fmt::format("runs {} of its {} pods at a time", placed, wanted);
  if (failure.rollout) return proved ? "cannot finish this update" : "would stall in this update";
  if (std::string start = start_consequence(subject, failure); !start.empty()) return start;

  const bool is_made = failure.refusal && failure.refusal->is_of_claim;
  const bool refused =
      !is_made && is_any_of<cause::Refused, cause::QuotaExceeded>(failure.obstacle.cause);
  if (bare && !is_made && (refused || failure.refusal))
    return proved ? "is refused" : "would be refused";
  const std::string_view verb = refused ? "create" : "place";
  const std::string_view unit =
      subject.traits().one_per_node || subject.traits().runs_to_completion ? "pods" : "replicas";
  const bool bounded = proved && (failure.is_whole || failure.obstacle.ceiling > 0);
  const int64_t count =
      bounded && !subject.outcome.gang ? failure.current_pods + failure.obstacle.ceiling : placed;
  if (count == 0 || bare) {
    if (refused) return proved ? "cannot create its pods" : "would create no pod";
    return proved ? "gets no node" : "would get no node";
  }
  if (bounded) return fmt::format("can {} at most {} of {} {}", verb, count, wanted, unit);
  if (proved) return fmt::format("cannot {} all {} {}", verb, wanted, unit);
  return fmt::format("would {} {} of {} {}", verb, count, wanted, unit);
}

std::vector<std::string> closing_notes(const Subject& subject, const Failure& failure) {
  std::vector<std::string> notes{describe_exclusions(subject, failure)};
  append(notes, describe_pool_misses(subject, failure.pools));
  for (const admission::Edit& edit : subject.outcome.sample.effects
                                         ? subject.outcome.sample.effects->made
                                         : std::vector<admission::Edit>()) {
    if (!edit.what.empty()) notes.push_back(fmt::format("at admission, {} {}", edit.by, edit.what));
  }
  if (const std::optional<int64_t> before = subject.applied().replicas_as_applied)
    notes.push_back(fmt::format("its HorizontalPodAutoscaler takes it from {} to {}",
                                count_of(*before, "replica"), subject.set().replicas));
  if (const auto& gang = subject.outcome.gang; gang && !gang->is_only_obstacle)
    notes.push_back(fmt::format("{} could have a node, and its pod group starts none until {} can",
                                gang->placeable, gang->needed));
  if (failure.outdated)
    notes.emplace_back("the pod that fails is made from the earlier template, which still runs");
  if (failure.outdated &&
      subject.state().cluster().find_pod(failure.pod->meta.ns, failure.pod->meta.name) != nullptr) {
    notes.push_back(
        fmt::format("the StatefulSet waits for that pod: delete {} once this is applied",
                    quote(failure.pod->meta.name)));
  }
  if (subject.impact == Impact::Held)
    notes.push_back("only a warning: " + subject.applied().unjudged);
  if (const auto* doubt = std::get_if<facts::Uncertainty>(&failure.diagnosis);
      doubt != nullptr && subject.impact != Impact::Turns)
    notes.push_back("not proved: " + (*doubt == facts::Uncertainty()
                                          ? describe_passing_obstacle(subject, failure)
                                          : describe_uncertainty(*doubt)));
  if (!subject.scheduler_message.empty()) {
    notes.push_back(
        fmt::format("the scheduler will say: {}.", split(subject.scheduler_message, ". ").front()));
  }
  std::erase(notes, "");
  return notes;
}

/// A warning on the very field that the failure points at has found the same fault.
bool is_same_fault(const Finding& lesser, const Finding& failure) {
  return lesser.traits.explains_failure && lesser.severity() <= failure.severity() &&
         std::ranges::any_of(lesser.marks, [&](const Mark& mark) {
           return contains(failure.marks, mark.field, &Mark::field);
         });
}

}  // namespace

Diagnostic& Diagnostic::at(FieldPath field, std::string text, Part part) {
  finding_->marks.push_back({std::move(field), part, std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::at(const FieldProblem& problem) {
  finding_->blames_key = problem.is_stray_key;
  return at(problem.path, {}, problem.part);
}

Diagnostic& Diagnostic::cause(std::string cause) {
  finding_->cause = std::move(cause);
  return *this;
}

Diagnostic& Diagnostic::cured_by_setting(std::string key) {
  finding_->key_to_set = std::move(key);
  return *this;
}

Diagnostic& Diagnostic::note(std::string text) {
  if (!text.empty()) finding_->notes.push_back(std::move(text));
  return *this;
}

Diagnostic& Diagnostic::help(std::string text, std::vector<std::string> snippet) {
  if (text.empty()) return *this;
  finding_->help = std::move(text);
  finding_->snippet = std::move(snippet);
  return *this;
}

Diagnostic& Diagnostic::remedy(Remedy remedy) {
  finding_->remedies.push_back(std::move(remedy));
  return *this;
}

Diagnostic& Diagnostic::remedies(const std::vector<Remedy>& remedies) {
  append(finding_->remedies, remedies);
  return *this;
}

Diagnostic Report::add(Ground ground, std::string_view predicate) {
  return Diagnostic(findings_.emplace_back(Finding{.rule = std::string(rule_->id),
                                                   .traits = rule_->traits,
                                                   .ground = std::move(ground),
                                                   .predicate = std::string(predicate),
                                                   .object = object_.id(),
                                                   .pod_set = std::string(pod_set_)}));
}

Diagnostic Report::refuse(const prove::Diagnosis& diagnosis, std::string_view because) {
  const auto* doubt = std::get_if<facts::Uncertainty>(&diagnosis);
  return add(ground_of(diagnosis),
             fmt::format("{} refused: {}", doubt != nullptr ? "would be" : "is", because))
      .note(doubt != nullptr ? "not proved: " + describe_uncertainty(*doubt) : "");
}

Diagnostic Report::fail(const Subject& subject, std::string_view because) {
  const Failure& failure = subject.failure.value();
  failure_ = findings_.size();
  closing_notes_ = closing_notes(subject, failure);
  closing_remedies_ = failure.rollout ? change_strategy(subject) : fewer_replicas(subject);
  const std::string predicate =
      fmt::format("{}{}{}", consequence(subject, failure), because.empty() ? "" : ": ", because);
  Diagnostic diagnostic = add(ground_of(subject, failure), predicate);
  findings_.back().is_failure = true;
  return diagnostic;
}

void LiveReports::on(const Meta& object, const std::function<void(Report&)>& write) {
  Report report(object);
  report.start_rule(*rule_);
  write(report);
  entries_.push_back({object, std::move(report).finish()});
}

std::vector<Finding> Report::finish() && {
  if (!failure_) return std::move(findings_);
  std::vector<Finding> kept{std::move(findings_[*failure_])};
  findings_.erase(findings_.begin() + static_cast<ptrdiff_t>(*failure_));
  for (Finding& other : findings_) {
    if (is_same_fault(other, kept.front())) {
      append(kept.front().notes, other.notes);
      kept.front().help = std::move(other.help);
      kept.front().remedies.insert(kept.front().remedies.begin(), other.remedies.begin(),
                                   other.remedies.end());
    } else {
      kept.push_back(std::move(other));
    }
  }
  append(kept.front().notes, closing_notes_);
  append(kept.front().remedies, closing_remedies_);
  return kept;
}

void report_late_object(const Subject& subject, Kind kind, Report& report) {
  const auto* refusal = subject.refused(predict::Refusal::Reason::ComesLater);
  if (refusal == nullptr || refusal->resource != name_of(kind)) return;
  const std::string& hook = subject.applied().manifest->deploy.hook;
  report.fail(subject, refusal->message)
      .at(refusal->field)
      .note(hook.empty() ? "" : fmt::format("with {}, the deploy waits for it", quote(hook)))
      .help(refusal->by.empty()
                ? "give the workload a ServiceAccount that is not a hook"
                : fmt::format("give {} an earlier hook or wave, or run this workload later",
                              quote(refusal->by)));
}

}  // namespace schedlint::rules
