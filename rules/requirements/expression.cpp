// `expression`. policy/expression_reader.cpp knows the same names, to refuse a misspelt one.

#include <ranges>
#include "admission/activation.h"
#include "admission/mutators.h"
#include "admission/pod_document.h"
#include "model/footprint.h"
#include "model/text.h"
#include "predict/admission/documents.h"
#include "rules/requirements/requirement_check.h"

namespace schedlint::rules {
namespace {

using admission::View;
using cel::Value;

/// Enough for a few loops over 5,000 nodes.
constexpr int64_t kMostPolicySteps = 2'000'000;

/// Builds the values of the names that are particular to schedlint. Only what the expression reads
/// is built.
class PolicyValues {
 public:
  PolicyValues(const require::Expression& expression, RequirementCheck& check,
               admission::Activation& activation)
      : expression_(expression),
        check_(check),
        subject_(check.subject()),
        activation_(activation),
        arena_(activation.arena()) {}

  Value workload() {
    const predict::AppliedState& state = subject_.state();
    const Meta& meta = subject_.workload().meta;
    const PodSpec& spec = *subject_.pod().spec;
    const ReplicaRange& replicas = check_.replicas();
    const auto quota = [&](const ResourceQuota* one) {
      return activation_.map_of(
          {{"name", Value::string(one->meta.name)}, {"hard", amounts(one->hard)}});
    };
    return activation_.map_of(
        {{"kind",
          Value::string(meta.kind == Kind::Pod && !meta.owner.empty() ? meta.owner.kind.view()
                                                                      : meta.kind_name())},
         {"name", Value::string(meta.name)},
         {"namespace", Value::string(meta.ns.view())},
         {"minReplicas", Value::integer(replicas.min)},
         {"maxReplicas", Value::integer(replicas.max)},
         {"autoscaled", Value::boolean(replicas.autoscaler != nullptr)},
         {"requests", amounts(pod_total(spec, &ResourceNeeds::requests))},
         {"limits", amounts(pod_total(spec, &ResourceNeeds::limits))},
         {"qos", Value::string(qos_class(spec))},
         {"priority", spec.priority ? Value::integer(*spec.priority) : Value()},
         {"budgets", list(transformed(budgets_of(subject_),
                                      [&](const DisruptionBudget* one) { return budget(*one); }),
                          !state.cluster().knows(Kind::PodDisruptionBudget, meta.ns))},
         {"quotas", list(transformed(state.objects().list<ResourceQuota>(meta.ns), quota),
                         !state.cluster().knows(Kind::ResourceQuota, meta.ns))}});
  }

  /// With `counts_pools`, the list of nodes is open where a pool can add to it.
  Value placement(bool counts_pools) {
    const predict::Eligibility* eligibility = counts_pools || reads("pools")
                                                  ? check_.eligibility(subject_.state().pools())
                                                  : check_.eligibility();
    if (eligibility == nullptr) return {};
    const NodeIndex& nodes = eligibility->nodes();
    std::vector<Value> existing;
    const NodeSet present = eligibility->eligible() & subject_.nodes().all();
    if (reads("nodes") && !reads_each_node()) {
      existing.assign(static_cast<size_t>(present.count()), Value::map({}));
    } else if (reads("nodes")) {
      for (const NodeId id : present) existing.push_back(node(nodes[id], nullptr));
    }
    std::vector<Value> of_pools;
    for (const NodeId id : eligibility->eligible() - present)
      of_pools.push_back(node(nodes[id], eligibility->pool_of(id)));
    std::vector<Value> predicted;
    for (const Placement one :
         reads("predicted") ? subject_.outcome.placed : std::vector<Placement>())
      predicted.push_back(node(subject_.end.nodes()[one.node], nullptr));
    return activation_.map_of(
        {{"nodes", list(std::move(existing), counts_pools && !of_pools.empty() && !reads("pools"))},
         {"pools", list(std::move(of_pools))},
         {"predicted", list(std::move(predicted))}});
  }

 private:
  bool reads(std::string_view word) const { return contains(expression_.words, word); }

  bool reads_each_node() const {
    return reads_labels_ || reads_taints_ || reads_sizes_ || reads("name");
  }

  Value list(std::vector<Value> items, bool is_partial = false) {
    return {
        .type = cel::Type::List, .is_partial = is_partial, .items = arena_.keep(std::move(items))};
  }

  Value amounts(const ResourceList& list) {
    std::vector<Value> items;
    for (const auto& [name, amount] : list)
      items.insert(items.end(), {Value::string(arena_.keep(name.str())),
                                 Value::string(arena_.keep(amount.str()))});
    return Value::map(arena_.keep(std::move(items)));
  }

  Value budget(const DisruptionBudget& one) {
    std::vector<Value> items{
        Value::string("name"), Value::string(one.meta.name),
        Value::string("unhealthyPodEvictionPolicy"),
        Value::string(one.always_evicts_unready ? "AlwaysAllow" : "IfHealthyBudget")};
    for (const auto& [key, count] : {std::pair("minAvailable", one.min_available),
                                     std::pair("maxUnavailable", one.max_unavailable)}) {
      if (count)
        items.insert(items.end(),
                     {Value::string(key), count->percent ? Value::string(arena_.keep(count->str()))
                                                         : Value::integer(count->value)});
    }
    return Value::map(arena_.keep(std::move(items)));
  }

  /// Most nodes of a cluster have one of a few sizes.
  Value allocatable(const Resources& size) {
    const auto seen =
        std::ranges::find_if(sizes_, [&](const auto& one) { return *one.first == size; });
    if (seen != sizes_.end()) return seen->second;
    constexpr size_t kMostRemembered = 32;
    if (sizes_.size() == kMostRemembered) sizes_.pop_back();
    return sizes_.emplace_back(&size, amounts(size.as_list())).second;
  }

  Value node(const Node& one, const NodePool* pool) {
    std::vector<Value> items{Value::string("name"),
                             Value::string(pool != nullptr ? pool->meta.name : one.meta.name)};
    if (reads_labels_) {
      std::vector<Value> labels;
      labels.reserve(2 * one.meta.labels.size());
      for (const auto& [key, value] : one.meta.labels)
        labels.insert(labels.end(), {Value::string(key.view()), Value::string(value.view())});
      items.insert(items.end(),
                   {Value::string("labels"), Value::map(arena_.keep(std::move(labels)))});
    }
    if (reads_taints_) {
      const auto taint = [&](const Taint& own) {
        return activation_.map_of({{"key", Value::string(own.key.view())},
                                   {"value", Value::string(own.value.view())},
                                   {"effect", Value::string(name_of(own.effect))}});
      };
      items.insert(items.end(), {Value::string("taints"), list(transformed(one.taints, taint))});
    }
    if (reads_sizes_)
      items.insert(items.end(), {Value::string("allocatable"), pool != nullptr && !pool->allocatable
                                                                   ? Value()
                                                                   : allocatable(one.allocatable)});
    return Value::map(arena_.keep(std::move(items)));
  }

  const require::Expression& expression_;
  RequirementCheck& check_;
  const Subject& subject_;
  admission::Activation& activation_;
  cel::Arena& arena_;
  bool reads_labels_ = reads("labels");
  bool reads_taints_ = reads("taints");
  bool reads_sizes_ = reads("allocatable");
  std::vector<std::pair<const Resources*, Value>> sizes_;
};

/// The manifest, or what a snapshot has kept of the object.
admission::Document object_document(const predict::AppliedPodSet& applied,
                                    admission::Request& request) {
  const Manifest& manifest = *applied.manifest;
  const Meta& meta = manifest.meta();
  if (meta.kind != Kind::Custom && meta.kind != Kind::Pod && applied.written_template() != nullptr)
    return predict::workload_document(applied, meta.kind, request);
  if (meta.kind == Kind::Pod)
    return predict::new_pod_document(applied, applied.set.pod, true, request);
  admission::Document object = manifest.content ? admission::Document::copy_of(*manifest.content)
                                                : read::map_of({{"kind", meta.kind_name()}});
  const admission::Document labels = read::map_at(read::map_document(meta.labels));
  read::merge(object, read::map_of({{"metadata", read::map_of({{"name", meta.name},
                                                               {"namespace", meta.ns.view()},
                                                               {"labels", labels}})}}));
  if (manifest.content) return object;

  admission::Request of_pod({}, {}, {}, false);
  admission::Document part = predict::new_pod_document(applied, applied.set.pod, true, of_pod);
  const admission::Path root = predict::path_of_template(meta.kind);
  for (const std::string& key : root | std::views::reverse)
    part = read::map_of({{key, std::move(part)}});
  read::merge(object, part);
  if (applied.traits().is_scalable())
    read::merge(
        object,
        read::map_of({{"spec", read::map_of({{"replicas",
                                              {.type = read::Value::Type::Integer,
                                               .text = std::to_string(applied.set.replicas)}}})}}));
  for (const char* steps :
       {"apiVersion", "metadata annotations", "metadata ownerReferences", "spec", "status"})
    request.leave_open({admission::path_of(steps), true});
  return object;
}

class ExpressionCheck {
 public:
  ExpressionCheck(const require::Expression& expression, RequirementCheck& check)
      : expression_(expression),
        check_(check),
        applied_(check.subject().applied()),
        object_(
            predict::attributes_for(check.subject().state(), applied_,
                                    applied_.workload().meta.kind),
            {}, [this](admission::Request& request) { return object_document(applied_, request); },
            false),
        pod_({}, {}, [this](admission::Request& /*request*/) { return pod_document(); }, false) {}

  void run() {
    // A manifest is judged as it is written. What a snapshot has dropped of an object is unknown.
    const bool is_whole = applied_.written_template() != nullptr;
    Answer answer = answer_in(is_whole ? View::Likely : View::Unedited);
    // It may have failed on a field that the API server fills in.
    if (answer.type == cel::Type::Error && is_whole) answer = answer_in(View::Unedited);
    if (answer.is_true) return;
    if (answer.type == cel::Type::Unknown)
      return check_.skip(reads("placement") && !check_.why_no_placement().empty()
                             ? check_.why_no_placement()
                             : "it reads what the snapshot or the files do not show, or uses a "
                               "part of CEL that schedlint lacks");
    const std::string one_line = replace_all(expression_.program->text(), "\n", " ");
    const std::string text(trimmed(one_line));
    check_
        .breach(
            answer.type == cel::Type::Bool
                ? "does not meet " + quote(text)
                : "cannot be judged by its requirement, whose expression fails: " + answer.error,
            answer.type == cel::Type::Bool ? doubt() : doubt_of_failure())
        .at_key(marked_field(text))
        .help(answer.type == cel::Type::Bool
                  ? ""
                  : "guard a field that may be absent with `has()`, or with `.?` and `orValue`");
  }

 private:
  struct Answer {
    cel::Type type;
    bool is_true;
    std::string error;
  };

  bool reads(std::string_view word) const { return contains(expression_.words, word); }

  admission::Document pod_document() const {
    const predict::AdmittedPod& admitted = check_.subject().outcome.sample;
    const Pod& pod = *admitted.pod;
    const auto& mutated = admitted.effects && admitted.effects->mutated ? admitted.effects->mutated
                                                                        : applied_.mutated_template;
    return predict::likely_pod_document(applied_, {pod.meta.labels, *pod.spec, {}, pod.node_name},
                                        mutated.get(), true);
  }

  /// Most expressions about a pod read only its containers, and need not wait for all of it.
  std::optional<admission::Document> containers_if_enough() const {
    const predict::AdmittedPod& admitted = check_.subject().outcome.sample;
    const std::vector<std::string_view> uses = split(expression_.program->text(), "pod");
    const auto names_containers = [](std::string_view rest) {
      return rest.starts_with(".spec.containers") || rest.starts_with(".spec.initContainers");
    };
    if (!expression_.variables.empty() || applied_.written_template() == nullptr ||
        applied_.mutated_template || (admitted.effects && admitted.effects->mutated) ||
        !std::all_of(uses.begin() + 1, uses.end(), names_containers))
      return std::nullopt;
    return admission::containers_only_document(*applied_.written_template(), *admitted.pod->spec);
  }

  /// An expression that passes in the likely view never needs these.
  void list_open_pod_fields() {
    if (!reads("pod")) return;
    if (const auto& effects = check_.subject().outcome.sample.effects)
      pod_.effects().open = effects->open;
    predict::leave_pod_fields_open(applied_, pod_.object(), true, pod_);
  }

  Answer answer_in(View view) {
    if (view != View::Likely && !std::exchange(has_open_fields_, true)) list_open_pod_fields();
    admission::Activation activation(object_.attributes(), view, kMostPolicySteps);
    PolicyValues values(expression_, check_, activation);
    const auto containers =
        view == View::Likely && reads("pod") ? containers_if_enough() : std::nullopt;
    if (containers) activation.bind("pod", activation.document_value(*containers, {}));
    for (const auto& [name, request] : {std::pair("object", &object_), std::pair("pod", &pod_)}) {
      if (!reads(name) || (containers && request == &pod_)) continue;
      const admission::Document& document = request->object();
      activation.bind(name, activation.document_value(document, request->effects().open));
    }
    if (reads("workload")) activation.bind("workload", values.workload());
    if (reads("placement")) activation.bind("placement", values.placement(view == View::Sure));
    activation.bind_variables(expression_.variables);
    const Value result = activation.run(*expression_.program);
    const bool is_other = result.type != cel::Type::Bool && !result.is_failure();
    return {is_other ? cel::Type::Error : result.type, result.is(true),
            is_other ? "its result is not a boolean" : std::string(result.text)};
  }

  std::string doubt_of_failure() const {
    return applied_.traits().has_operator && reads("object")
               ? "its CustomResourceDefinition may give that field a default"
               : "";
  }

  std::string doubt() {
    if (reads("predicted"))
      return "the expression reads one likely placement, and the scheduler may choose another";
    if (reads("minReplicas") || reads("maxReplicas") || reads("autoscaled")) {
      if (!check_.replicas().doubt.empty()) return check_.replicas().doubt;
    }
    if (std::string why = why_budget_may_follow(check_.subject()); reads("budgets") && !why.empty())
      return why;
    if (reads("placement") && answer_in(View::Sure).type != cel::Type::Bool && !reads("pod"))
      return "a pool can add nodes that differ from those that the expression saw";
    if (reads("placement"))
      return either(check_.admission_doubt({"spec nodeSelector", "spec affinity nodeAffinity"}),
                    check_.eligibility() != nullptr ? check_.eligibility()->doubt() : "");
    if (!reads("pod") || answer_in(View::Sure).type == cel::Type::Bool) return {};
    std::erase_if(pod_.effects().open,
                  [](const admission::OpenEdit& edit) { return edit.by.empty(); });
    return pod_.effects().open.empty() || answer_in(View::Sure).type == cel::Type::Bool
               ? ""
               : pod_.effects().open.front().by +
                     " may give its pods other fields than those predicted";
  }

  FieldPath marked_field(const std::string& text) {
    if (reads("pod")) return customary::kTemplate / admission::field_named_in(text, pod_.object());
    const bool is_customary = applied_.set.shape->pod_template == customary::kTemplate;
    const FieldPath named = reads("object") && is_customary
                                ? admission::field_named_in(text, object_.object())
                                : FieldPath();
    return !named.empty()       ? named
           : reads("placement") ? customary::kPodSpec
                                : FieldPath{"metadata", "name"};
  }

  const require::Expression& expression_;
  RequirementCheck& check_;
  const predict::AppliedPodSet& applied_;
  admission::Request object_;
  admission::Request pod_;
  bool has_open_fields_ = false;
};

}  // namespace

void enforce(const require::Expression& expression, RequirementCheck& check) {
  ExpressionCheck(expression, check).run();
}

}  // namespace schedlint::rules
