#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/assessment.h"
#include "model/finding.h"
#include "model/run_subjects.h"
#include "model/text.h"
#include "rules/subject.h"

namespace schedlint::rules {

struct Rule;
struct DisruptionSubject;

/// Fills in one finding.
class Diagnostic {
 public:
  explicit Diagnostic(Finding& finding) : finding_(&finding) {}

  /// The first field marked is the one at fault.
  Diagnostic& at(FieldPath field, std::string text = {}, Part part = Part::Value);
  Diagnostic& at_key(FieldPath field, std::string text = {}) {
    return at(std::move(field), std::move(text), Part::Key);
  }
  /// Both ignore empty text.
  Diagnostic& note(std::string text);
  Diagnostic& help(std::string text, std::vector<std::string> snippet = {});
  /// For a rule whose words differ between objects that have one cause.
  Diagnostic& cause(std::string cause);
  /// Marks the field that is wrong.
  Diagnostic& at(const FieldProblem& problem);
  /// Names the field to set, where the marked one is not it.
  Diagnostic& cured_by_setting(std::string key);
  /// The engine tries them in the order given.
  Diagnostic& remedy(Remedy remedy);
  Diagnostic& remedies(const std::vector<Remedy>& remedies);

 private:
  Finding* finding_;
};

/// Collects the findings on one object.
class Report {
 public:
  explicit Report(const Meta& object, std::string_view pod_set = {})
      : object_(object), pod_set_(pod_set) {}

  /// The message is the object's name, then `predicate`.
  Diagnostic warn(std::string_view predicate) { return add(Advice{Severity::Warning}, predicate); }
  Diagnostic note(std::string_view predicate) { return add(Advice{Severity::Note}, predicate); }
  Diagnostic warn_or_note(bool warns, std::string_view predicate) {
    return warns ? warn(predicate) : note(predicate);
  }
  /// The API server refuses the object. It is an error only with a proof.
  Diagnostic refuse(const prove::Diagnosis& diagnosis, std::string_view because);
  /// The policy forbids the object. This is the one error that claims nothing about the cluster.
  Diagnostic forbid(std::string_view predicate) { return add(PolicyBreach(), predicate); }
  /// The finding for the subject's failure. Its severity follows from the proof, its message says
  /// what becomes of the pods, and the evidence that all failures share is added to it.
  Diagnostic fail(const Subject& subject, std::string_view because = {});
  /// What `fail` last gave.
  Diagnostic failure() { return Diagnostic(findings_[failure_.value()]); }

  void start_rule(const Rule& rule) { rule_ = &rule; }
  std::vector<Finding> finish() &&;

 private:
  Diagnostic add(Ground ground, std::string_view predicate);

  const Meta& object_;
  std::string_view pod_set_;
  const Rule* rule_ = nullptr;
  std::vector<Finding> findings_;
  std::optional<size_t> failure_;
  std::vector<std::string> closing_notes_;
  std::vector<Remedy> closing_remedies_;
};

/// The `check` of a rule that has something to say only when `Sort` is the cause of a failure.
template <typename Sort, void (*kExplain)(const Subject&, const Failure&, Report&)>
void on_failure(const Subject& subject, Report& report) {
  if (const Failure* failure = subject.failing<Sort>()) kExplain(subject, *failure, report);
}

/// Reports the failure if an object of this kind comes in a later stage of the deploy.
void report_late_object(const Subject& subject, Kind kind, Report& report);

/// Collects the findings on objects of the cluster, which no file defines.
class LiveReports {
 public:
  struct Entry {
    Meta object;
    std::vector<Finding> findings;
  };

  /// `write` makes the findings on the object.
  void on(const Meta& object, const std::function<void(Report&)>& write);

  void start_rule(const Rule& rule) { rule_ = &rule; }
  std::vector<Entry> finish() && { return std::move(entries_); }

 private:
  const Rule* rule_ = nullptr;
  std::vector<Entry> entries_;
};

/// `Proved` is an error when proved, and a warning when only predicted.
enum class Level : uint8_t { Note, Warning, Error, Proved };
enum class Needs : uint8_t { Nothing, Snapshot };

struct Rule {
  std::string_view id;
  Level level;
  Needs needs = Needs::Snapshot;
  RuleTraits traits;
  std::string_view summary;
  std::string_view why;
  std::string_view fix;
  std::string_view limits;

  // A rule sets the hook for what it looks at.
  void (*check)(const Subject&, Report&) = nullptr;
  void (*check_object)(const ObjectSubject&, Report&) = nullptr;
  void (*check_disruption)(const DisruptionSubject&, LiveReports&) = nullptr;
  void (*check_survival)(const Survival&, LiveReports&) = nullptr;
  void (*check_stranding)(const Stranding&, Report&) = nullptr;
  void (*check_overlooked)(const OverlookedPod&, Report&) = nullptr;
  void (*check_health)(const predict::Health&, Report&) = nullptr;
  void (*check_dead_node)(const DeadNode&, Report&) = nullptr;
  /// These speak of no object, so they make the whole finding but for its rule.
  std::optional<Finding> (*check_snapshot)(const SnapshotAge&) = nullptr;
  std::optional<Finding> (*check_waiver)(const IdleWaiver&) = nullptr;
  std::optional<Finding> (*check_value)(const UnreadValue&) = nullptr;
  std::optional<Finding> (*check_patch)(const UnmatchedPatch&) = nullptr;
  std::optional<Finding> (*check_chart)(const UnpassedValues&) = nullptr;
};

}  // namespace schedlint::rules
