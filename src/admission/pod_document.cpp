#include "admission/pod_document.h"

#include "model/pod_fields.h"
#include "model/text.h"
#include "read/decode/decode.h"

namespace schedlint::admission {
namespace {

using read::map_document;
using read::string_of;

Document number_of(int64_t number) {
  return {.type = read::Value::Type::Integer, .text = std::to_string(number)};
}

/// The API server leaves empty values out, so null stands for those.
Document unless_empty(const Symbol& text) {
  return text.empty() ? Document() : string_of(text.str());
}

void set_or_erase(Document& map, const char* key, Document value) {
  if (value) {
    map.set(key, std::move(value));
  } else {
    map.erase(key);
  }
}

Document take_map(Document& owner, std::string_view key) {
  Document map = owner.take(key);
  map.type = read::Value::Type::Map;
  return map;
}

void set_amounts(Document& owner, const ResourceNeeds& amounts) {
  Document resources = take_map(owner, "resources");
  resources.set("requests", map_document(amounts.requests));
  resources.set("limits", map_document(amounts.limits));
  owner.set("resources", std::move(resources));
}

Document toleration_document(const Toleration& one) {
  Document entry =
      read::map_of({{"key", unless_empty(one.key)}, {"value", unless_empty(one.value)}});
  if (one.comparison != Toleration::Comparison::Equal)
    entry.set("operator",
              string_of(one.comparison == Toleration::Comparison::Greater ? "Gt" : "Lt"));
  if (one.any_value) entry.set("operator", string_of("Exists"));
  if (one.effect != Effect::Any) entry.set("effect", string_of(std::string(name_of(one.effect))));
  if (one.seconds) entry.set("tolerationSeconds", number_of(*one.seconds));
  return entry;
}

void set_default(Document& map, const char* key, Document value) {
  const Document& own = map[key];
  if (!own || (own.is_string() && own.text.empty())) set_or_erase(map, key, std::move(value));
}

Document containers_document(Document written, const std::vector<Container>& containers) {
  Document list = read::list_of();
  for (const Container& one : containers) {
    const auto own = std::ranges::find(
        written.children, one.name.view(),
        [](const Document& item) -> std::string_view { return item["name"].text; });
    Document& entry = list.children.emplace_back(
        own != written.children.end()
            ? std::move(*own)
            : read::map_of({{"name", one.name.view()}, {"image", one.image.view()}}));
    set_amounts(entry, one.resources);
    if (one.sidecar) entry.set("restartPolicy", string_of("Always"));
    const std::string_view last_part = split(one.image.view(), "/").back();
    const bool is_latest = split(last_part, "@").front().ends_with(":latest") ||
                           last_part.find_first_of(":@") == std::string_view::npos;
    set_default(entry, "imagePullPolicy", string_of(is_latest ? "Always" : "IfNotPresent"));

    Document ports = read::list_of();
    for (size_t at = 0; at < one.ports.size(); ++at) {
      const std::vector<Document>& own_ports = entry["ports"].children;
      Document& port =
          ports.children.emplace_back(at < own_ports.size() ? own_ports[at] : Document());
      port.set("containerPort", number_of(one.ports[at].container_port));
      port.set("hostPort",
               one.ports[at].host_port != 0 ? number_of(one.ports[at].host_port) : Document());
      port.set("protocol", unless_empty(one.ports[at].protocol));
      set_default(port, "hostIP", unless_empty(one.ports[at].host_ip));
    }
    set_or_erase(entry, "ports", one.ports.empty() ? Document() : std::move(ports));
  }
  return list;
}

/// Takes out what the API server's own types do not keep.
void drop_empty_values(Document& node) {
  constexpr auto kPlainFlags = std::to_array<std::string_view>(
      {"hostIPC", "hostNetwork", "hostPID", "readOnly", "stdin", "stdinOnce", "tty"});
  constexpr auto kPlainMaps =
      std::to_array<std::string_view>({"annotations", "labels", "matchLabels", "nodeSelector"});
  if (node.children.empty() || contains(kPlainMaps, node.key)) return;
  for (Document& child : node.children) drop_empty_values(child);
  if (!node.is_map()) return;
  std::erase_if(node.children, [&](const Document& one) {
    return !one || (one.is_string() && one.text.empty()) ||
           (one.children.empty() && (one.is_list() || contains(kPlainMaps, one.key))) ||
           (one.text == "false" && contains(kPlainFlags, one.key));
  });
}

/// The server fills a default in only where its parent is written.
void add_where_parent_is(const Document& node, Path& path, std::span<const std::string> rest,
                         std::vector<OpenEdit>& fields) {
  if (rest.size() == 1 || rest[1] == "-") {
    append(fields.emplace_back(OpenEdit{path, true}).path, rest);
    return;
  }
  for (size_t at = 0; at < node.children.size(); ++at) {
    const Document& child = node.children[at];
    if (rest[0] != "*" && rest[0] != child.key) continue;
    path.push_back(node.is_list() ? std::to_string(at) : child.key);
    add_where_parent_is(child, path, rest.subspan(1), fields);
    path.pop_back();
  }
}

std::vector<Path> paths_filled_in(bool is_pod) {
  std::vector<Path> paths;
  const auto add = [&](std::string_view steps) { paths.push_back(path_of(steps)); };
  for (const char* list : {"containers", "initContainers"}) {
    for (const char* field :
         {"terminationMessagePath", "terminationMessagePolicy",
          "env * valueFrom fieldRef apiVersion", "env * valueFrom resourceFieldRef divisor"})
      add(fmt::format("spec {} * {}", list, field));
    if (is_pod) add(fmt::format("spec {} * volumeMounts -", list));
    for (const char* probe : {"livenessProbe", "readinessProbe", "startupProbe"}) {
      for (const char* field : {"timeoutSeconds", "periodSeconds", "successThreshold",
                                "failureThreshold", "httpGet scheme", "httpGet path"})
        add(fmt::format("spec {} * {} {}", list, probe, field));
    }
  }
  for (const char* source : {"configMap", "secret", "projected", "downwardAPI"})
    add(fmt::format("spec volumes * {} defaultMode", source));
  add("spec volumes * hostPath type");
  if (!is_pod) return paths;
  for (const char* field : {"status", "metadata name", "metadata uid", "metadata creationTimestamp",
                            "metadata generation", "metadata managedFields", "metadata finalizers",
                            "metadata ownerReferences *", "spec volumes -", "spec imagePullSecrets",
                            "spec hostname", "spec subdomain"})
    add(field);
  return paths;
}

PodTemplate decoded(const Document& pod) {
  const std::unique_ptr<read::Tree> tree = read::to_tree(pod);
  return read::decode_pod_template(read::Field(&tree->root));
}

}  // namespace

Document pod_document(Document written, const PodTemplate& pod) {
  const PodSpec& model = pod.spec;
  std::vector<Toleration> written_tolerations;
  if (const Document& list = written["spec"]["tolerations"])
    written_tolerations =
        decoded(read::map_of({{"spec", read::map_of({{"tolerations", list}})}})).spec.tolerations;
  constexpr size_t kUsualFields = 24;
  Document spec = take_map(written, "spec");
  spec.children.reserve(kUsualFields);
  Document tolerations = read::list_of();
  for (const Toleration& one : model.tolerations) {
    const auto at = static_cast<size_t>(std::ranges::find(written_tolerations, one) -
                                        written_tolerations.begin());
    tolerations.children.push_back(at < written_tolerations.size()
                                       ? spec["tolerations"].children[at]
                                       : toleration_document(one));
  }
  spec.set("tolerations", std::move(tolerations));
  spec.set("containers", containers_document(spec.take("containers"), model.containers));
  spec.set("initContainers",
           containers_document(spec.take("initContainers"), model.init_containers));
  if (model.resources != ResourceNeeds()) set_amounts(spec, model.resources);
  set_or_erase(spec, "overhead", map_document(model.overhead));
  set_or_erase(spec, "nodeSelector", map_document(model.node_selector));
  set_or_erase(spec, "nodeName", unless_empty(pod.node_name));
  set_or_erase(spec, "priorityClassName", unless_empty(model.priority_class));
  set_or_erase(spec, "runtimeClassName", unless_empty(model.runtime_class));
  spec.set("schedulerName", string_of(either(model.scheduler.str(), "default-scheduler")));
  set_or_erase(spec, "hostNetwork", model.host_network ? read::boolean_of(true) : Document());
  if (model.priority) spec.set("priority", number_of(*model.priority));
  if (model.preempts)
    spec.set("preemptionPolicy", string_of(*model.preempts ? "PreemptLowerPriority" : "Never"));
  set_default(spec, "restartPolicy", string_of(model.restarts_always ? "Always" : "Never"));
  set_default(spec, "dnsPolicy", string_of("ClusterFirst"));
  set_default(spec, "securityContext", read::map_of());
  set_default(spec, "terminationGracePeriodSeconds", number_of(30));
  set_default(spec, "serviceAccountName", spec["serviceAccount"]);
  set_default(spec, "serviceAccount", spec["serviceAccountName"]);

  Document metadata = take_map(written, "metadata");
  metadata.set("labels", map_document(pod.labels));
  written.set("metadata", std::move(metadata));
  written.set("spec", std::move(spec));
  drop_empty_values(written);
  return written;
}

Document containers_only_document(const read::Value& written_template, const PodSpec& model) {
  Document spec;
  for (const auto& [key, containers] : {std::pair("containers", &model.containers),
                                        std::pair("initContainers", &model.init_containers)}) {
    if (!containers->empty())
      spec.set(key,
               containers_document(Document::copy_of(written_template["spec"][key]), *containers));
  }
  drop_empty_values(spec);
  Document pod;
  pod.set("spec", std::move(spec));
  return pod;
}

std::vector<OpenEdit> filled_in_fields(const Document& pod, const Path& root, bool is_pod) {
  static const std::array kPaths{paths_filled_in(false), paths_filled_in(true)};
  std::vector<OpenEdit> fields;
  Path path = root;
  for (const Path& one : kPaths.at(is_pod ? 1 : 0)) add_where_parent_is(pod, path, one, fields);
  return fields;
}

void read_changes(const Document& before, const Document& after, PodTemplate& pod) {
  const PodTemplate from = decoded(before);
  const PodTemplate to = decoded(after);
  pod.labels = to.labels;
  for_each_pod_field([&](const auto& field) {
    // A document lacks the affinity of a snapshot's template, and so cannot replace it.
    const bool was_shown = field.is_in_footprint || field.in(from) == field.in(pod);
    if (was_shown && field.in(from) != field.in(to)) field.in(pod) = field.in(to);
  });
}

}  // namespace schedlint::admission
