#include "policy/config.h"

#include "model/collections.h"
#include "model/text.h"
#include "model/well_known.h"
#include "policy/settings_reader.h"
#include "read/decode.h"
#include "read/documents.h"
#include "read/validate.h"

namespace schedlint::policy {
namespace {

using read::Field;

constexpr int64_t kConfigVersion = 1;

Taint read_taint(Field taint) {
  allow_keys(taint, {"key", "value", "effect"});
  read::validate_label_key(taint.require("key"));
  return read::decode_taint(taint);
}

Toleration read_toleration(Field toleration) {
  allow_keys(toleration, {"key", "operator", "value", "effect", "tolerationSeconds"});
  return read::decode_toleration(toleration);
}

NodePool read_pool(Field entry) {
  allow_keys(entry, {"name", "labels", "taints", "allocatable", "zones", "maxNodes"});
  read::validate_labels(entry["labels"]);
  read::validate_amounts(entry["allocatable"]);
  read::validate_range(entry["maxNodes"], 0, kUnlimited);
  const Labels labels = read::decode_labels(entry["labels"]);
  NodePool pool{.meta = {.kind = Kind::NodePool, .name = entry.require("name").str()},
                .requirements = Selector::from(labels).requirements,
                .member_labels = labels,
                .taints = decode_each(entry["taints"], read_taint),
                .max_nodes = entry["maxNodes"].int32()};
  if (entry["allocatable"]) pool.allocatable = read::decode_resources(entry["allocatable"]);
  if (std::vector<Symbol> zones = read::decode_symbols(entry["zones"]); !zones.empty()) {
    pool.requirements.push_back({known::kZone, Operator::In, std::move(zones)});
  }
  return pool;
}

AddedTolerations read_added_tolerations(Field entry) {
  allow_keys(entry, {"namespaces", "podLabels", "tolerations"});
  return {read::decode_symbols(entry["namespaces"]),
          Selector::from(read::decode_labels(entry["podLabels"])),
          decode_each(entry.require("tolerations"), read_toleration)};
}

Assumptions read_assumptions(Field root) {
  Assumptions assumed{
      .node_pools = decode_each(root["nodePools"], read_pool),
      .added_tolerations = decode_each(root["addedTolerations"], read_added_tolerations),
      .passing_taints = read::decode_symbols(root["passingTaints"]),
      .default_schedulers = read::decode_symbols(root["defaultSchedulers"]),
      .serverless_namespaces = read::decode_symbols(root["serverlessNamespaces"]),
      .guardrails = read_guardrails(root)};
  for (const Field key : root["passingTaints"].items()) read::validate_label_key(key);
  std::vector<std::string_view> names;
  for (const Field pool : root["nodePools"].items()) {
    if (contains(names, pool["name"].text())) pool["name"].refuse("an earlier pool has this name");
    names.push_back(pool["name"].text());
  }
  for (const Field plugin : root["admissionPlugins"].items()) {
    const auto index = plugin.one_of(
        {"ExtendedResourceToleration", "PodNodeSelector", "PodTolerationRestriction"});
    assumed.extended_resource_toleration |= index == 0;
    assumed.pod_node_selector |= index == 1;
    assumed.pod_toleration_restriction |= index == 2;
  }
  return assumed;
}

WebhookSettings read_webhook(Field webhook) {
  allow_keys(webhook, {"breakGlassUsers", "breakGlassGroups", "nodeGraceSeconds"});
  read::validate_range(webhook["nodeGraceSeconds"], 0, kUnlimited);
  const auto text = [](Field one) { return one.str(); };
  WebhookSettings settings{decode_each(webhook["breakGlassUsers"], text),
                           decode_each(webhook["breakGlassGroups"], text)};
  if (const auto seconds = webhook["nodeGraceSeconds"].int32())
    settings.node_grace = std::chrono::seconds(*seconds);
  return settings;
}

Config read_document(Field root, const read::SourceText& text,
                     const std::vector<std::string>& rule_ids) {
  if (root["version"].int64().value_or(kConfigVersion) != kConfigVersion) {
    root["version"].refuse(
        fmt::format("this schedlint reads settings of version {}", kConfigVersion),
        "upgrade schedlint");
    return {};
  }
  allow_keys(root,
             {"version", "nodePools", "admissionPlugins", "addedTolerations", "passingTaints",
              "defaultSchedulers", "serverlessNamespaces", "webhook", "rules", "overrides",
              "waivers", "inlineWaivers", "priorities", "reservedTaints", "paths", "exclude"});
  return {read_assumptions(root), read_webhook(root["webhook"]),
          read_rule_policy(root, text, rule_ids), read_patterns(root["paths"], text),
          read_patterns(root["exclude"], text)};
}

}  // namespace

Config read_config(const read::SourceText& text, const std::vector<std::string>& rule_ids,
                   std::vector<InputError>& errors) {
  Config config;
  bool seen = false;
  const auto on_error = [&](const read::SyntaxError& error) {
    errors.push_back(text.error(error));
  };
  const auto on_document = [&](const std::shared_ptr<const read::Tree>& tree) {
    try {
      if (std::exchange(seen, true))
        throw read::SyntaxError(tree->root.offset, "the settings must be one document");
      read::Problems problems(tree->root);
      config = read_document(Field(&tree->root, problems), text, rule_ids);
      for (const FieldProblem& problem : problems.all()) {
        errors.push_back({text.file(), locate(text, tree->root, problem.path, problem.part),
                          problem.message, problem.help});
      }
    } catch (const read::SyntaxError& error) {
      on_error(error);
    }
  };
  read::read_documents(text.text(), {.document = on_document, .error = on_error});
  return config;
}

}  // namespace schedlint::policy
