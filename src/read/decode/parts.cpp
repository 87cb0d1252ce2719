#include "model/text.h"
#include "read/decode/decode.h"

namespace schedlint::read {
namespace {

template <typename Map, typename Decode>
Map decode_entries(Field map, Decode decode) {
  Map decoded;
  const Field::Range entries = map.entries();
  decoded.reserve(entries.size());
  for (const Field entry : entries) {
    if (entry.is_stored()) decoded[Symbol(entry.key())] = std::invoke(decode, entry);
  }
  return decoded;
}

Effect decode_effect(Field effect) {
  const auto index = effect.one_of({"NoSchedule", "PreferNoSchedule", "NoExecute"});
  return index ? static_cast<Effect>(*index + 1) : Effect::Any;
}

}  // namespace

Meta decode_meta(Kind kind, Field object, const Symbol& ns) {
  const Field metadata = object["metadata"];
  Meta meta{.kind = kind, .name = metadata["name"].str()};
  if (meta.name.empty()) meta.name = metadata["generateName"].str();
  if (info(kind).is_namespaced()) {
    meta.ns = metadata["namespace"].symbol();
    if (meta.ns.empty()) meta.ns = ns;
  }
  meta.labels = decode_labels(metadata["labels"]);
  meta.deleting = static_cast<bool>(metadata["deletionTimestamp"]);

  meta.created = decode_time(metadata["creationTimestamp"]).value_or(0);
  for (const Field owner : metadata["ownerReferences"].items()) {
    if (owner["controller"].flag()) meta.owner = {owner["kind"].symbol(), owner["name"].symbol()};
  }
  return meta;
}

Labels decode_labels(Field map) { return decode_entries<Labels>(map, &Field::symbol); }

std::vector<Symbol> decode_symbols(Field list) { return decode_each(list, &Field::symbol); }

ResourceList decode_resources(Field map) {
  return decode_entries<ResourceList>(map, &Field::quantity);
}

Requirement decode_requirement(Field expression, std::initializer_list<std::string_view> ops) {
  return {expression["key"].symbol(),
          static_cast<Operator>(expression["operator"].one_of(ops).value_or(0)),
          decode_symbols(expression["values"])};
}

std::optional<Selector> decode_selector(Field selector) {
  if (!selector) return std::nullopt;
  Selector decoded = Selector::from(decode_labels(selector["matchLabels"]));
  for (const Field expression : selector["matchExpressions"].items()) {
    decoded.requirements.push_back(
        decode_requirement(expression, {"In", "NotIn", "Exists", "DoesNotExist"}));
  }
  return decoded;
}

// Reviews, snapshots and custom workloads are not validated, so where the engine counts on a value,
// one that matches nothing stands in for none.
Requirement decode_node_requirement(Field expression) {
  Requirement decoded =
      decode_requirement(expression, {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"});
  if (decoded.op >= Operator::Gt && decoded.values.empty()) decoded.values.emplace_back();
  return decoded;
}

NodeTerm decode_node_term(Field term) {
  NodeTerm decoded{decode_each(term["matchExpressions"], decode_node_requirement),
                   decode_each(term["matchFields"], decode_node_requirement)};
  for (Requirement& field : decoded.fields) {
    if (field.values.empty()) field.values.emplace_back();
  }
  return decoded;
}

Taint decode_taint(Field taint) {
  return {taint["key"].symbol(), taint["value"].symbol(), decode_effect(taint.require("effect"))};
}

Toleration decode_toleration(Field toleration) {
  using enum Toleration::Comparison;
  const Field op = toleration["operator"];
  const bool numeric = op.text() == "Gt" || op.text() == "Lt";
  if (numeric) {
    op.report({.message = fmt::format("a toleration's operator {} needs Kubernetes 1.35 or later, "
                                      "with the gate TaintTolerationComparisonOperators",
                                      quote(op.text())),
               .help = "use `Equal` or `Exists`",
               .sort = FieldProblem::Sort::Unsupported,
               .gate = Feature::NumericTolerations});
  }
  return {.key = toleration["key"].symbol(),
          .value = toleration["value"].symbol(),
          .effect = decode_effect(toleration["effect"]),
          .any_value = !numeric && op.one_of({"Equal", "Exists"}) == 1,
          .seconds = toleration["tolerationSeconds"].int64(),
          .comparison = !numeric            ? Equal
                        : op.text() == "Gt" ? Greater
                                            : Less};
}

CountOrPercent decode_count_or_percent(Field field, CountOrPercent unset) {
  if (!field) return unset;
  if (field.value()->type != Value::Type::String) return {field.int32().value_or(0), false};
  const std::string_view text = field.text();
  const auto number = parse_integer(text.substr(0, text.size() - 1));
  if (text.ends_with('%') && number && std::in_range<int32_t>(*number)) return {*number, true};
  field.refuse(quote(text) + " is neither a number nor a percentage",
               parse_integer(text) ? "remove the quotes" : "write a number, or such as `25%`",
               {parse_integer(text) ? Repair::Sort::Unquote : Repair::Sort::None});
  return unset;
}

std::optional<bool> decode_preempts(Field parent) {
  const auto policy = parent["preemptionPolicy"].one_of({"PreemptLowerPriority", "Never"});
  return policy ? std::optional(*policy == 0) : std::nullopt;
}

std::optional<int64_t> decode_time(Field time) {
  if (!time) return std::nullopt;
  constexpr size_t kUpToSeconds = 19;
  int64_t digits = 0;
  for (const char byte : time.text().substr(0, kUpToSeconds)) {
    if (byte >= '0' && byte <= '9') digits = digits % (kUnlimited / 10) * 10 + (byte - '0');
  }
  return digits;
}

std::string_view annotation(Field object, std::string_view key) {
  const Value* value = object["metadata"]["annotations"][key].value();
  return value != nullptr ? value->text : "";
}

}  // namespace schedlint::read
