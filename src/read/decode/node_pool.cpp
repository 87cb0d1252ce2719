#include "model/text.h"
#include "model/well_known.h"
#include "read/decode/decode.h"

namespace schedlint::read {
namespace {

Labels labels_of_every_node(const Meta& meta, Field node) {
  Labels labels = decode_labels(node["metadata"]["labels"]);
  labels[known::kKarpenterPool] = Symbol(meta.name);
  labels[Symbol("karpenter.sh/registered")] = Symbol("true");
  labels[Symbol("karpenter.sh/initialized")] = Symbol("true");
  if (const Field node_class = node["spec"]["nodeClassRef"]) {
    const std::string kind = lowercase(node_class["kind"].text());
    labels[Symbol(fmt::format("{}/{}", node_class["group"].text(), kind))] =
        node_class["name"].symbol();
  }
  return labels;
}

}  // namespace

NodePool decode_node_pool(Meta meta, Field object) {
  const Field spec = object["spec"];
  const Field node = spec["template"]["spec"];
  NodePool pool{
      .requirements = Selector::from(labels_of_every_node(meta, spec["template"])).requirements,
      .member_labels = {{known::kKarpenterPool, Symbol(meta.name)}},
      .taints = decode_each(node["taints"], decode_taint),
      .startup_taints = decode_each(node["startupTaints"], decode_taint),
      .limits = decode_resources(spec["limits"]),
      .used = decode_resources(object["status"]["resources"]),
      .is_karpenter = true,
      .node_class_group = node["nodeClassRef"]["group"].symbol(),
      .weight = spec["weight"].int32().value_or(0),
      .is_static = static_cast<bool>(spec["replicas"])};
  pool.meta = std::move(meta);
  pool.label_count = pool.requirements.size();
  for (const Field one : node["requirements"].items()) {
    pool.requirements.push_back(decode_requirement(
        one, {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt", "Gte", "Lte"}));
    if (const auto least = one["minValues"].int32()) pool.min_values[one["key"].symbol()] = *least;
  }
  const Symbol nodes("nodes");
  if (const Quantity* most = pool.limits.find(nodes)) pool.max_nodes = most->units();
  pool.limits.erase(nodes);
  pool.may_pass_max_nodes = !pool.is_static;
  if (pool.is_static) pool.max_nodes = spec["replicas"].int64();
  for (const Field condition : object["status"]["conditions"].items()) {
    if (condition["type"].text() == "Ready") pool.ready = condition["status"].text() == "True";
  }
  return pool;
}

}  // namespace schedlint::read
