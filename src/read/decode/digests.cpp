#include "read/decode/digests.h"

#include <array>

#include "model/collections.h"
#include "read/decode/decode.h"
#include "read/syntax/parsers.h"

namespace schedlint::read {
namespace {

using Type = Value::Type;
using Pair = std::pair<std::string_view, std::string_view>;

/// Lists that an apply merges entry by entry, and the key that names an entry.
constexpr auto kMergeKeys = std::to_array<Pair>({
    {"containers", "name"},
    {"initContainers", "name"},
    {"env", "name"},
    {"volumes", "name"},
    {"imagePullSecrets", "name"},
    {"schedulingGates", "name"},
    {"resourceClaims", "name"},
    {"volumeMounts", "mountPath"},
    {"volumeDevices", "devicePath"},
    {"ports", "containerPort"},
    {"hostAliases", "ip"},
    {"topologySpreadConstraints", "topologyKey"},
});

/// What the API server writes into a template that leaves it out.
constexpr auto kDefaults = std::to_array<Pair>({
    {"apiVersion", "v1"},
    {"defaultMode", "420"},
    {"dnsPolicy", "ClusterFirst"},
    {"expirationSeconds", "3600"},
    {"failureThreshold", "3"},
    {"imagePullPolicy", "Always"},
    {"imagePullPolicy", "IfNotPresent"},
    {"path", "/"},
    {"periodSeconds", "10"},
    {"protocol", "TCP"},
    {"restartPolicy", "Always"},
    {"schedulerName", "default-scheduler"},
    {"scheme", "HTTP"},
    {"successThreshold", "1"},
    {"terminationGracePeriodSeconds", "30"},
    {"terminationMessagePath", "/dev/termination-log"},
    {"terminationMessagePolicy", "File"},
    {"timeoutSeconds", "1"},
    {"volumeMode", "Filesystem"},
});

template <typename Visit>
void walk(const Value& value, const Value* parent, Digest path, const Visit& visit) {
  visit(value, parent, path);
  const std::string_view key = value.type == Type::List ? merge_key(value.key) : "";
  std::vector<std::string_view> names;
  for (size_t index = 0; index < value.count; ++index) {
    const Value& child = value.children()[index];
    if (value.type == Type::Map) {
      walk(child, &value, path / child.key, visit);
    } else if (key.empty()) {
      walk(child, &value, path / std::to_string(index), visit);
    } else if (!contains(names, child.text_at(key))) {
      // How repeated keys merge varies between tools, so a change in a repeat is not looked for.
      names.push_back(child.text_at(key));
      walk(child, &value, path / names.back(), visit);
    }
  }
}

uint16_t value_digest(std::string_view text) {
  return static_cast<uint16_t>((Digest() / text).value() % 0xFFFFU + 1);
}

FieldDigest leaf_of(const Value& value, const Value& parent, Digest path) {
  std::string text(value.text);
  if (parent.key == "requests" || parent.key == "limits" || parent.key == "overhead" ||
      value.key == "sizeLimit" || value.key == "divisor") {
    text = Quantity::parse(text).value_or(Quantity()).str();
  }
  const bool zero = text.empty() || (value.type == Type::Bool && text == "false") ||
                    (text == "0" && (value.type == Type::Integer || value.key == "divisor"));
  // The server mirrors `serviceAccountName` into its old name.
  const bool implied =
      zero || value.key == "serviceAccount" || contains(kDefaults, Pair{value.key, text});
  return {path, zero ? uint16_t{0} : value_digest(text), implied};
}

void add_managed_fields(const Value& fields, std::string_view list, Digest path,
                        std::vector<FoldedDigest>& set) {
  set.emplace_back(path);
  for (const Value& child : fields.children()) {
    const std::string_view name = child.key.substr(std::min<size_t>(2, child.key.size()));
    if (child.key.starts_with("f:")) add_managed_fields(child, name, path / name, set);
    if (child.key.starts_with("k:")) {
      const std::unique_ptr<Tree> keys = parse_json(name);
      add_managed_fields(child, "", path / keys->root.text_at(merge_key(list)), set);
    }
  }
}

constexpr std::string_view kFluxManager = "kustomize-controller";

/// `tool` is a part of the name that the applier must have.
std::optional<FieldSet> server_side_fields(Field managers, std::string_view tool) {
  std::optional<FieldSet> set;
  for (const Field manager : managers.items()) {
    const Field spec = manager["fieldsV1"]["f:spec"];
    const std::string_view name = manager["manager"].text();
    // Flux takes over what kubectl has set, unless it is told not to.
    if (spec && tool == kFluxManager && name.starts_with("kubectl")) return std::nullopt;
    if (manager["operation"].text() != "Apply" || !spec) continue;
    if (name.find(tool) == std::string_view::npos) return std::nullopt;
    if (set) return std::nullopt;  // Which of them applies next cannot be told.
    std::vector<FoldedDigest> paths{FieldSet::kServerSide};
    add_managed_fields(*spec.value(), "", Digest() / "spec", paths);
    set.emplace(std::move(paths));
  }
  return set;
}

std::vector<FoldedDigest> written_paths(const Value& object) {
  std::vector<FoldedDigest> paths;
  if (const Value* spec = object.find("spec")) {
    walk(*spec, &object, Digest() / "spec", [&](const Value& value, const Value*, Digest path) {
      paths.emplace_back(path);
      if (value.type == Type::Null) paths.emplace_back(path / FieldSet::kNull);
    });
  }
  return paths;
}

}  // namespace

FieldSet written_fields(const Value& object) { return FieldSet(written_paths(object)); }

FieldDigests template_digests(const Value& pod_template) {
  std::vector<FieldDigest> leaves;
  const auto visit = [&](const Value& value, const Value* parent, Digest path) {
    if (parent == nullptr || value.type == Type::Null || value.key == "pod-template-hash" ||
        value.key == "$patch")
      return;
    if (value.is_scalar()) {
      leaves.push_back(leaf_of(value, *parent, path));
    } else if (value.type == Type::List && merge_key(value.key).empty()) {
      // Such a list is replaced whole, so its length shows a dropped entry.
      leaves.push_back({path, value_digest(std::to_string(value.count)), value.count == 0});
    }
  };
  walk(pod_template, nullptr, Digest() / "spec" / "template", visit);
  return FieldDigests(std::move(leaves));
}

Digest digest_in_template(const Value& pod_template, const Value& field) {
  Digest found;
  walk(pod_template, nullptr, Digest() / "spec" / "template",
       [&](const Value& value, const Value*, Digest path) {
         found = &value == &field ? path : found;
       });
  return found;
}

std::string_view merge_key(std::string_view list) {
  const auto* found = std::ranges::find(kMergeKeys, list, &Pair::first);
  return found != kMergeKeys.end() ? found->second : "";
}

std::optional<FieldSet> last_applied_fields(Field object) {
  // A tool that takes an object over leaves kubectl's annotation as it was.
  std::string_view tool = is_from_flux(object) ? kFluxManager : "";
  if (!annotation(object, "meta.helm.sh/release-name").empty()) tool = "helm";
  try {
    const auto json = annotation(object, "kubectl.kubernetes.io/last-applied-configuration");
    if (json.empty() || !tool.empty())
      return server_side_fields(object["metadata"]["managedFields"], tool);
    const std::unique_ptr<Tree> applied = parse_json(json);
    std::vector<FoldedDigest> paths = written_paths(applied->root);
    if (const Value* pod = applied->root["spec"].find("template")) {
      const FieldDigests leaves = template_digests(*pod);
      append(paths, std::array{FieldSet::kMarksTemplate, leaves.mark(), leaves.mark(false)});
    }
    return FieldSet(std::move(paths));
  } catch (const SyntaxError&) {
    return std::nullopt;  // A mangled record shows nothing, which is the cautious case.
  }
}

}  // namespace schedlint::read
