#include "read/operators/custom_resource.h"

#include <ranges>

#include "model/collections.h"
#include "model/text.h"
#include "read/decode/decode.h"
#include "read/decode/digests.h"

namespace schedlint::read {
namespace {

Scope scope_for(const CustomKind& kind, Field object, const Meta& meta,
                const std::vector<ReferredObject>& others) {
  Scope scope([&others, ns = meta.ns](std::string_view wanted,
                                      std::string_view name) -> const Document* {
    for (const ReferredObject& one : std::views::reverse(others)) {
      if (one.kind == wanted && one.name == name && (one.ns == ns || has_text(wanted, "Cluster")))
        return one.content.get();
    }
    return nullptr;
  });
  for (const char* key : {"spec", "metadata", "apiVersion"}) {
    const Value* value = object[key].value();
    scope.bind(key, Document::copy_of(value != nullptr ? *value : Value(), FieldPath{key}));
  }
  // Only the short form's paths can start anywhere else.
  if (kind.is_short_form) scope.bind("resource", Document::copy_of(*object.value(), FieldPath()));
  scope.bind("name", string_of(meta.name));
  scope.bind("namespace", string_of(meta.ns.str()));
  return scope.with_variables_of(*kind.description);
}

std::optional<AnyObject> decode_autoscaler(const Scope& scope, const Document& description,
                                           Meta meta) {
  const Document scales = scope.evaluate(description);
  const std::optional<int64_t> most = parse_integer(scales["maxReplicas"].text);
  if (!most) return std::nullopt;
  meta.kind = Kind::HorizontalPodAutoscaler;
  PodAutoscaler autoscaler{.meta = std::move(meta)};
  autoscaler.target = {Symbol(scales["kind"].text), Symbol(scales["name"].text)};
  autoscaler.min_replicas = parse_integer(scales["minReplicas"].text).value_or(1);
  autoscaler.idle_replicas = parse_integer(scales["idleReplicas"].text);
  autoscaler.max_replicas = *most;
  autoscaler.max_field = scales["maxReplicas"].from.value_or(FieldPath{"spec"});
  return autoscaler;
}

/// A pod set that waits for others comes a turn after the last of them.
void number_turns(std::vector<PodSet>& sets) {
  for (auto set = sets.begin(); set != sets.end(); ++set) {
    for (const PodSet& earlier : std::ranges::subrange(sets.begin(), set)) {
      if (contains(set->operated->after, earlier.shape->name))
        set->operated.edit().turn = std::max(set->operated->turn, earlier.operated->turn + 1);
    }
  }
}

}  // namespace

DecodedResource decode_custom_resource(const CustomKind& kind, Field object, const Symbol& ns,
                                       const std::vector<ReferredObject>& others) {
  Meta meta = decode_meta(Kind::Custom, object, ns);
  meta.custom_kind = Symbol(kind.kind);
  decode_release(object, meta);
  const Scope scope = scope_for(kind, object, meta, others);
  if (!kind.is_workload)
    return {decode_autoscaler(scope, (*kind.description)["scales"], std::move(meta))};

  DecodedResource decoded;
  Workload workload{.meta = std::move(meta), .written = written_fields(*object.value())};
  for (const Document& description : (*kind.description)["podSets"].children) {
    for (const Scope& turn : scope.turns_of(description))
      workload.pod_sets.push_back(
          decode_described_pod_set(kind, description, turn, decoded.problems));
  }
  // A resource need not use every pod set that its kind has.
  if (!std::ranges::all_of(workload.pod_sets, &PodSet::lacks_template))
    std::erase_if(workload.pod_sets, std::mem_fn(&PodSet::lacks_template));
  number_turns(workload.pod_sets);
  if (!workload.pod_sets.empty()) decoded.object = std::move(workload);
  return decoded;
}

ReferredObject to_referred_object(const Value& object, const Symbol& ns) {
  auto content = std::make_shared<const Document>(Document::copy_of(object));
  const Document& metadata = (*content)["metadata"];
  return {(*content)["kind"].text, Symbol(either(metadata["namespace"].text, ns.view())),
          metadata["name"].text, content};
}

}  // namespace schedlint::read
