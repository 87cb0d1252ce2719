#include "model/collections.h"
#include "model/text.h"
#include "read/decode/decode.h"
#include "read/decode/digests.h"
#include "read/operators/custom_resource.h"
#include "read/validate/validate.h"

namespace schedlint::read {
namespace {

/// Unlike `map_of`, gives null for a null value.
Document map_with(std::string key, Document value) {
  Document map;
  map.set(std::move(key), std::move(value));
  return map;
}

/// Lists a field only where its parent does not already lead to it.
void add_origins(const Document& node, const FieldPath& path,
                 const std::optional<FieldPath>& implied, std::vector<FieldOrigin>& origins) {
  std::optional<FieldPath> own = node.is_exact ? node.from : std::nullopt;
  if (!own || own != implied) origins.push_back({path, node.from, node.is_exact});
  for (size_t index = 0; index < node.children.size(); ++index) {
    const Document& child = node.children[index];
    const FieldPath step = node.is_list() ? FieldPath() / index : FieldPath() / child.key;
    add_origins(child, path / step, own ? std::optional(*own / step) : std::nullopt, origins);
  }
}

const Document* node_at(const Document& root, const FieldPath& path) {
  const Document* found = &root;
  for (const FieldPath::Step& step : path.steps()) {
    const auto* key = std::get_if<std::string>(&step);
    if (found != nullptr)
      found = key != nullptr ? found->find(*key) : &found->children.at(std::get<size_t>(step));
  }
  return found;
}

bool has_written_part(const Document& node) {
  return node.children.empty() ? node.is_written && node
                               : std::ranges::any_of(node.children, has_written_part);
}

bool holds_containers(const Document& list) {
  return list.key == "containers" || list.key == "initContainers";
}

bool is_all_written(const Document& node) {
  if (node.children.empty()) return node.is_written || !node;
  return std::ranges::all_of(node.children, is_all_written);
}

/// Without what a description has added, but for the names of containers.
Document written_part_of(const Document& node) {
  if (is_all_written(node)) return node;
  Document part{.key = node.key};
  for (const Document& child : node.children) {
    // A part of a container or of a node term asks for no more than the whole does.
    const bool is_atomic =
        node.is_list() && !holds_containers(node) && node.key != "nodeSelectorTerms";
    Document kept = is_atomic && !is_all_written(child) ? Document() : written_part_of(child);
    if (kept && holds_containers(node)) kept.set("name", child["name"]);
    if (!kept) continue;
    part.type = node.type;
    part.children.push_back(std::move(kept));
  }
  return part;
}

/// The operator's version and settings decide a limit that it adds, so a request may exceed it.
bool is_against_added_limit(const FieldProblem& problem, const Document& laid_out) {
  const FieldPath requests = problem.path.parent();
  if (requests.last_key() != "requests" || !has_text(problem.message, "limit")) return false;
  const Document* limit = node_at(laid_out, requests.parent() / "limits" / problem.path.last_key());
  return limit != nullptr && *limit && !limit->is_written;
}

class PodSetDecoder {
 public:
  PodSetDecoder(const CustomKind& kind, const Document& description, const Scope& scope)
      : kind_(kind),
        description_(description),
        scope_(scope),
        own_template_(value_of("template")) {}

  PodSet decode(std::vector<FieldProblem>& all_problems) {
    const Document laid_out = map_with("spec", lay_out());
    const std::unique_ptr<Tree> tree = to_tree(laid_out);
    Problems problems(tree->root);
    const Field spec = Field(&tree->root, problems)["spec"];
    PodSetShape shape = shape_for(laid_out);
    decode_counts(spec, shape);
    decode_pods(spec, laid_out["spec"]);
    decode_update(spec["strategy"], shape.traits);
    decode_doubts();
    set_.shape = std::make_shared<const PodSetShape>(std::move(shape));
    // The fields of such pods may hold parameters, which only the operator can fill in.
    if (!set_.operated->why_unknown.empty()) return std::move(set_);
    validate(spec, problems);
    for (FieldProblem& problem : problems.all()) report(std::move(problem), laid_out, all_problems);
    return std::move(set_);
  }

 private:
  Document value_of(std::string_view key) const { return scope_.evaluate(description_[key]); }

  Document lay_out() const {
    Document spec{.type = Value::Type::Map};
    Document pod = own_template_;
    const Document labels = value_of("labels");
    merge(pod, map_with("metadata", map_with("labels", labels)), kLayerMerge);
    // All that another workload gives is shown at the line that names it.
    if (const Document other = value_of("templateOf")) pod = {.from = other["name"].from};
    spec.set("template", std::move(pod));
    for (const char* key : {"replicas", "minReplicas", "maxReplicas", "strategy"})
      spec.set(key, value_of(key));
    spec.set("volumeClaimTemplates", value_of("claims"));
    spec.set("selector",
             description_["selector"] ? value_of("selector") : map_with("matchLabels", labels));
    return spec;
  }

  PodSetShape shape_for(const Document& laid_out) const {
    const Document& spec = laid_out["spec"];
    PodSetShape shape{.pod_template = own_template_.from.value_or(FieldPath()),
                      .replicas = spec["replicas"].from.value_or(FieldPath()),
                      .traits = {.has_operator = true},
                      .name = value_of("name").text,
                      .adds_nothing = kind_.adds_nothing && own_template_.is_exact,
                      .has_unknown_update = kind_.is_short_form};
    shape.consulted = scope_.consulted();
    add_origins(laid_out, {}, {}, shape.origins);
    shape.anchor = description_["forEach"]
                       ? scope_.evaluate(string_of("$item")).from.value_or(FieldPath{"kind"})
                       : FieldPath{"kind"};
    return shape;
  }

  void decode_counts(Field spec, PodSetShape& shape) {
    OperatedPods& operated = set_.operated.edit();
    set_.replicas = spec["replicas"].int32().value_or(1);
    set_.lacks_replicas = description_["replicas"] && !spec["replicas"];
    operated.min_replicas = spec["minReplicas"].int32();
    operated.is_single = !description_["replicas"];
    // An annotation gives its number as text.
    operated.idle_replicas = parse_integer(value_of("idleReplicas").text);
    if (spec["maxReplicas"])
      operated.max_replicas = parse_integer(spec["maxReplicas"].value()->text);
    shape.traits.one_per_node = scope_.holds_any(description_["onEveryNodeIf"]);
    if (scope_.holds_any(description_["stoppedIf"])) {
      set_.replicas = 0;
      operated.max_replicas.reset();
      shape.traits.one_per_node = false;
    }
    if (value_of("takesTurns").text == "true") {
      shape.traits.runs_to_completion = shape.traits.starts_later = true;
      set_.manual_selector = true;
    }
    operated.after = texts_at(value_of("after"));
    operated.pod_prefix = value_of("podName").text;
    operated.first_index = parse_integer(value_of("firstIndex").text).value_or(0);
    shape.traits.has_ordinals =
        shape.traits.is_scalable() && !spec["volumeClaimTemplates"].items().empty();
    set_.parallel = true;
  }

  void decode_pods(Field spec, const Document& laid_out) {
    OperatedPods& operated = set_.operated.edit();
    const Document other = value_of("templateOf");
    operated.template_of = {Symbol(either(other["kind"].text, other ? "Deployment" : "")),
                            Symbol(other["name"].text)};
    operated.owner_names = texts_at(value_of("ownerNames"));
    set_.lacks_template = !own_template_["spec"] && !other;
    set_.pod = decode_pod_template(spec["template"]);
    set_.selector = decode_selector(spec["selector"]).value_or(Selector::from(set_.pod.labels));
    if (spec["template"]) set_.template_digests = template_digests(*spec["template"].value());
    set_.claim_templates = decode_claim_templates(spec["volumeClaimTemplates"]);

    const std::unique_ptr<Tree> tree = to_tree(written_part_of(laid_out["template"]));
    operated.written = std::make_shared<const PodTemplate>(decode_pod_template(Field(&tree->root)));
    for (const Document& claim : laid_out["volumeClaimTemplates"].children) {
      if (!has_written_part(claim["spec"]))
        operated.added_claims.push_back(claim["metadata"]["name"].text);
    }
  }

  /// Without a strategy, old pods make way for new ones.
  void decode_update(Field strategy, PodSetTraits& traits) {
    const Document label = value_of("revisionLabel");
    if (label) traits.revision_label = Symbol(label.text);
    // A strategy that the resource could give, and does not, is a Deployment's default.
    const bool has_default = !strategy && value_of("strategy").is_exact;
    const std::string_view type = strategy["type"].text();
    if (type == "OnDelete") set_.strategy.type = Update::OnDelete;
    if ((!strategy && !has_default) || type == "OnDelete" || type == "Recreate" ||
        !traits.is_scalable() || traits.has_ordinals)
      return;
    traits.has_replica_sets = true;
    traits.strategy_key = "strategy";
    const CountOrPercent quarter{25, true};
    set_.strategy = type == "BlueGreen"
                        ? Strategy{.max_surge = {100, true}, .keeps_all_old_pods = true}
                        : Strategy{.max_surge = decode_count_or_percent(
                                       strategy["rollingUpdate"]["maxSurge"], quarter),
                                   .max_unavailable = decode_count_or_percent(
                                       strategy["rollingUpdate"]["maxUnavailable"], quarter)};
  }

  void decode_doubts() {
    constexpr auto kFields =
        std::to_array<std::string_view>({"everything", "tolerations", "requests", "podRules"});
    for (const Document& one : value_of("uncertain").children) {
      const auto field = static_cast<UncertainField>(std::ranges::find(kFields, one["field"].text) -
                                                     kFields.begin());
      set_.operated.edit().uncertain.emplace(field, one["because"].text);
    }
    if (const Document unknown = value_of("unknown"))
      set_.operated.edit().why_unknown = unknown.children.front()["because"].text;
  }

  /// A CRD's schema may drop a key that it does not know, and the operator fills in what is
  /// missing.
  static void validate(Field spec, Problems& problems) {
    using Sort = FieldProblem::Sort;
    if (spec["template"]["spec"]) validate_pod(spec["template"]);
    validate_range(spec["replicas"], 0, kUnlimited);
    std::erase_if(problems.all(),
                  [](const FieldProblem& one) { return one.sort == Sort::Missing; });
    const size_t first_key = problems.all().size();
    validate_keys("PodSpec", spec["template"]["spec"]);
    for (FieldProblem& problem : std::span(problems.all()).subspan(first_key)) {
      if (problem.sort != Sort::Unmodelled) problem.sort = Sort::UnknownKey;
    }
  }

  void report(FieldProblem problem, const Document& laid_out,
              std::vector<FieldProblem>& all) const {
    const Document* node = node_at(laid_out, problem.path);
    const std::optional<FieldPath> path = set_.shape->editable_at(problem.path);
    if (node == nullptr || !node->is_written || !path) return;
    if (is_against_added_limit(problem, laid_out)) return;
    problem.path = *path;
    if (!contains(all, problem.path, &FieldProblem::path)) all.push_back(std::move(problem));
  }

  const CustomKind& kind_;
  const Document& description_;
  const Scope& scope_;
  Document own_template_;
  PodSet set_;
};

}  // namespace

PodSet decode_described_pod_set(const CustomKind& kind, const Document& description,
                                const Scope& scope, std::vector<FieldProblem>& problems) {
  return PodSetDecoder(kind, description, scope).decode(problems);
}

}  // namespace schedlint::read
