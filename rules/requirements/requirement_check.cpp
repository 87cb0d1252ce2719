#include "rules/requirements/requirement_check.h"

#include "admission/request.h"
#include "facts/facts.h"
#include "model/text.h"
#include "read/syntax/value.h"

namespace schedlint::rules {
namespace {

using admission::Match;

/// An API server gives a workload that states no count one replica, before the webhook sees it.
bool may_state_no_count(const Subject& subject) {
  const Manifest& manifest = *subject.applied().manifest;
  const Digest count = Digest() / "spec" / "replicas";
  if (manifest.is_merged())
    return !subject.workload().written.has(count) && !subject.traits().has_operator;
  const std::optional<FieldSet>& record = subject.workload().last_applied;
  return subject.set().replicas == 1 && manifest.content &&
         (*manifest.content)["metadata"]["managedFields"].count > 0 &&
         !(record && record->has(count));
}

/// As the Deployment does that a Rollout names under `workloadRef`.
bool only_lends_template(const Subject& subject) {
  const Meta& meta = subject.workload().meta;
  if (subject.set().replicas != 0 || meta.kind != Kind::Deployment) return false;
  const Owner own{Symbol(meta.kind_name()), Symbol(meta.name)};
  const auto borrows = [&](const Manifest* other) {
    return other->meta().ns == meta.ns &&
           std::ranges::any_of(other->pod_sets(),
                               [&](const PodSet& set) { return set.operated->template_of == own; });
  };
  return std::ranges::any_of(subject.state().manifests(), borrows) ||
         (subject.applied().pods.empty() &&
          !subject.state().cluster().pods_selected_by(subject.set().selector, meta.ns).empty() &&
          subject.applied().ending.empty());
}

ReplicaRange replica_range(const Subject& subject) {
  const predict::AppliedState& state = subject.state();
  const PodSet& set = subject.set();
  const OperatedPods& operated = *set.operated;
  const Meta& meta = subject.workload().meta;
  ReplicaRange range{operated.idle_replicas.value_or(operated.min_replicas.value_or(set.replicas)),
                     operated.max_replicas.value_or(set.replicas)};
  range.is_choice =
      subject.traits().is_scalable() && !operated.is_single && !only_lends_template(subject);
  if (subject.traits().one_per_node) range.min = range.max = subject.outcome.wanted;
  if (!range.is_choice) return range;
  // A HorizontalPodAutoscaler leaves a workload at 0 alone, and KEDA wakes it.
  const PodAutoscaler* autoscaler = state.autoscaler_of(meta);
  if (autoscaler != nullptr &&
      (set.replicas > 0 || autoscaler->idle_replicas || !autoscaler->meta.owner.empty()))
    return {autoscaler->idle_replicas.value_or(autoscaler->min_replicas), autoscaler->max_replicas,
            autoscaler};

  const bool is_on_its_way = state.deploy().in_flight && subject.applied().live == nullptr;
  const std::vector<std::string> scalers = state.suppliers().bringing(Addition::Replicas, &meta);
  if (!scalers.empty()) {
    range.doubt = sample(scalers) + " may change the count";
  } else if (std::ranges::any_of(
                 subject.applied().manifest->problems,
                 [&](const FieldProblem& one) { return one.path == set.shape->replicas; })) {
    range.doubt = "its count could not be read";
  } else if (subject.workload().pod_sets.size() > 1) {
    range.doubt = kOtherPodSets;
  } else if (may_state_no_count(subject) &&
             (is_on_its_way || !state.cluster().knows(Kind::HorizontalPodAutoscaler, meta.ns))) {
    range.doubt =
        "it sets no `replicas`, and may have a HorizontalPodAutoscaler that schedlint cannot see";
  }
  return range;
}

/// Unsure where the namespace's labels are not known.
Match covers(const RequirementScope& scope, const Subject& subject) {
  const Meta& meta = subject.workload().meta;
  if (!scope.may_cover(meta)) return Match::No;
  if (scope.selector) {
    Labels labels = meta.labels;
    for (const auto& [key, value] : subject.set().pod.labels) labels.set_if_absent(key, value);
    if (!scope.selector->matches(labels)) return Match::No;
  }
  if (!scope.namespace_selector) return Match::Yes;
  const admission::Request request(
      {.ns = meta.ns,
       .namespace_object = subject.state().objects().find<Namespace>(meta.ns.view())},
      {}, {}, false);
  return request.matches_namespace(*scope.namespace_selector);
}

}  // namespace

std::string RequirementCheck::why_no_placement() const {
  const predict::AppliedPodSet& applied = subject().applied();
  if (!subject().state().knows_nodes()) return std::string(kNoNodesKnown);
  return applied.is_held ? "" : applied.unjudged;
}

const predict::Eligibility* RequirementCheck::eligibility(
    const std::vector<const NodePool*>& pools,
    const std::vector<std::vector<Requirement>>& probes) {
  if (!why_no_placement().empty()) return nullptr;
  std::optional<predict::Eligibility>& kept =
      pools.empty() ? shared_.on_present_nodes : with_pools_;
  if (!kept || !pools.empty()) kept.emplace(subject().state(), subject().outcome, pools, probes);
  return &*kept;
}

std::string RequirementCheck::admission_doubt(std::initializer_list<std::string_view> paths) const {
  if (const auto& uncertain = subject().set().operated->uncertain;
      uncertain.contains(UncertainField::Everything))
    return uncertain.at(UncertainField::Everything);
  const auto& effects = subject().outcome.sample.effects;
  for (const admission::OpenEdit& edit :
       effects ? std::span(effects->open) : std::span<const admission::OpenEdit>()) {
    if (std::ranges::any_of(
            paths, [&](std::string_view path) { return edit.touches(admission::path_of(path)); }))
      return edit.by + " may give its pods other fields than those predicted";
  }
  return {};
}

NodeSet RequirementCheck::audited_nodes() const {
  NodeSet nodes;
  if (!std::holds_alternative<schedlint::subject::Running>(subject().applied().manifest->subject))
    return nodes;
  for (const predict::OwnPod& own : subject().applied().pods) {
    if (own.node) nodes.insert(*own.node);
  }
  return nodes;
}

/// Why a field that this check reads may get another value when it is deployed.
std::string RequirementCheck::doubt_of_unknown_field() const {
  using Aspect = facts::Facts::Aspect;
  const Manifest& manifest = *subject().applied().manifest;
  const PolicyRequirement::Check& check = requirement_.check;
  const auto* expression = std::get_if<require::Expression>(&check);
  const bool counts_only = std::holds_alternative<require::Replicas>(check) ||
                           std::holds_alternative<require::Budget>(check);
  const auto is_read = [&](const UnknownField& field) {
    if (field.path.empty() ||
        (expression != nullptr && contains(expression->words, field.path.last_key())))
      return true;
    const Aspect aspect = facts::Facts::aspect_of(manifest, field.path);
    if (aspect == Aspect::Count)
      return counts_only || requirement_.from_replicas > 0 || expression != nullptr ||
             std::holds_alternative<require::Survival>(check);
    if (aspect == Aspect::Requests)
      return expression != nullptr || std::holds_alternative<require::Resources>(check);
    return aspect == Aspect::Labels ||
           (aspect == Aspect::Placement && !counts_only &&
            field.shown != UnknownField::Shown::Unread && !field.is_identity());
  };
  const auto found = std::ranges::find_if(manifest.unknown_fields, is_read);
  return found != manifest.unknown_fields.end() ? found->why : "";
}

Diagnostic RequirementCheck::breach(const std::string& predicate, std::string doubt,
                                    double shortfall, std::vector<std::string> offenders) {
  if (doubt.empty() && shortfall > 0) doubt = doubt_of_unknown_field();
  Finding& finding = findings_.emplace_back(
      Finding{.rule = requirement_.name,
              .traits = {.foresees_failure = true,
                         .may_recur = true,
                         .is_requirement = true,
                         .forbids_waivers = !requirement_.is_waivable},
              .ground = doubt.empty() ? Ground(Advice{requirement_.severity})
                                      : Suspicion{doubt, requirement_.severity == Severity::Note},
              .predicate = predicate,
              .object = subject().workload().meta.id(),
              .pod_set = subject().set().shape->name,
              .shortfall = shortfall,
              .offenders = std::move(offenders)});
  return Diagnostic(finding)
      .note(requirement_.message)
      .note(doubt.empty() ? "" : "not proved: " + doubt);
}

Diagnostic RequirementCheck::remark(const std::string& predicate) {
  const Diagnostic diagnostic = breach(predicate, {}, 0);
  findings_.back().ground = Suspicion{.is_minor = true};
  return diagnostic;
}

void RequirementCheck::skip(const std::string& why) const {
  subject().state().unknowns().note(Unknowns::Topic::Requirement, subject().workload().meta.title(),
                                    requirement_.name + " " + why);
}

void RequirementCheck::skip_if_misspelt(const Selector& nodes) const {
  const NodeIndex& index = subject().nodes();
  for (const Requirement& one : nodes.requirements) {
    if (one.op != Operator::In || one.values.size() != 1 || !index.matching(one).empty()) continue;
    const std::string_view value = one.values[0].view();
    for (const Symbol& other : index.topology(one.key).values_on(index.all())) {
      // Zones and sizes differ in their last character on purpose.
      if (edit_distance(value, other.view()) == 1 && value.size() > 3 &&
          !other.view().starts_with(value.substr(0, value.size() - 1)) &&
          value.find_first_of("0123456789") == std::string_view::npos)
        return skip(
            fmt::format("no node has `{}={}`; did you mean {}?", one.key, value, quote(other)));
    }
  }
}

std::vector<Finding> check_requirements(const Subject& subject) {
  const std::vector<PolicyRequirement>& requirements = subject.state().settings().requirements;
  std::vector<Finding> findings;
  // An audit judges each workload twice, and the pod of a controller that it does not see only as
  // made anew.
  const bool is_second_look =
      std::holds_alternative<schedlint::subject::Recreated>(subject.applied().manifest->subject) &&
      !subject.traits().is_bare_pod;
  if (requirements.empty() || subject.applied().finished || is_second_look) return findings;
  RequirementCheck::Shared shared{subject, replica_range(subject)};
  for (const PolicyRequirement& one : requirements) {
    Match match = one.is_guardrail() ? Match::No : covers(one.scope, subject);
    for (const RequirementScope& scope : one.except)
      match = std::min(match, negated(covers(scope, subject)));
    if (match == Match::No || shared.replicas.min < one.from_replicas) continue;
    subject.state().checkpoint();
    RequirementCheck check(shared, one, findings);
    if (match != Match::Yes) {
      check.skip("the labels of its namespace are not known");
    } else if (subject.applied().manifest->unknown_field(UnknownField::Shown::Placeholder) !=
                   nullptr ||
               subject.set().lacks_template) {
      check.skip(subject.applied().unjudged);
    } else {
      std::visit(
          [&](const auto& sort) {
            if constexpr (requires { enforce(sort, check); }) enforce(sort, check);
          },
          one.check);
    }
  }
  return findings;
}

}  // namespace schedlint::rules
