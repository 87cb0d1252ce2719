#include "read/stored_form.h"

#include <utility>

#include "model/collections.h"
#include "model/field_names.h"
#include "model/text.h"
#include "read/decode/cluster_autoscaler.h"
#include "read/decode/decode.h"
#include "read/decode/digests.h"
#include "read/decode/events.h"
#include "read/kept_fields.h"
#include "read/policy_secrets.h"
#include "read/syntax/json_text.h"
#include "read/syntax/parsers.h"

namespace schedlint::read {
namespace {

/// What differs from one pod to the next without being read.
std::vector<const Value*> unread_parts_of_pod(Field pod) {
  std::vector<const Value*> values;
  const Field spec = pod["spec"];
  const Field status = pod["status"];
  if (decode_meta(Kind::Pod, pod, {}).owner.is(Kind::DaemonSet) && !spec["nodeName"].text().empty())
    values.push_back(spec["affinity"]["nodeAffinity"][kRequired].value());
  for (const Field volume : spec["volumes"].items()) {
    if (volume["name"].text().starts_with("kube-api-access-")) values.push_back(volume.value());
  }
  if (!spec["resources"])
    append(values, std::array{status["resources"].value(), status["allocatedResources"].value()});
  for (const char* list : {"containerStatuses", "initContainerStatuses"}) {
    for (const Field container : status[list].items()) {
      if (container["ready"].flag())
        append(values, std::array{container["state"].value(), container["lastState"].value()});
    }
  }
  return values;
}

/// What version 2 leaves out. A node's images become digests.
std::vector<const Value*> left_out(Kind kind, Field object) {
  if (kind == Kind::Node) return {object["status"]["images"].value()};
  return kind == Kind::Pod ? unread_parts_of_pod(object) : std::vector<const Value*>();
}

struct Omissions {
  bool of_moving = false;
  std::vector<const Value*> values;
};

/// Empty where nothing is left of a filtered value.
std::string filtered(const Value& value, const KeptFields& filter, const Omissions& omissions) {
  const bool whole = filter.keys.empty();
  if (value.is_scalar()) return whole && value.type != Value::Type::Null ? json_of(value) : "";
  std::vector<std::string> parts;
  for (const Value& child : value.children()) {
    const KeptFields* below = &filter;
    if (value.type == Value::Type::Map && !whole) {
      below = filter.find(child.key);
      if (below == nullptr || (omissions.of_moving && below->moves)) continue;
    }
    // A list's other entries keep their places.
    const std::string_view gap = value.type == Value::Type::List ? "{}" : "";
    std::string text =
        contains(omissions.values, &child) ? std::string(gap) : filtered(child, *below, omissions);
    if (text.empty()) continue;
    parts.push_back(value.type == Value::Type::Map ? json_string(child.key) + ":" + text
                                                   : std::move(text));
  }
  if (parts.empty() && !whole) return {};
  if (value.type == Value::Type::List) return "[" + join(parts, ",") + "]";
  std::ranges::sort(parts);
  return "{" + join(parts, ",") + "}";
}

std::string digest_of_lines(const std::vector<std::string>& parts) {
  uint64_t sum = 0;
  for (const std::string& part : parts) {
    for (const std::string_view line : split(part, ",\n")) {
      if (!line.empty()) sum += item_digest(parse_json(line)->root);
    }
  }
  return digest_text(sum);
}

}  // namespace

std::string stored_form(Kind kind, const Value& object, const StoredFormat& format) {
  const std::unique_ptr<Tree> redacted = without_secrets(kind, object);
  const Field root(&object);
  Omissions omissions{format.shape_only};
  if (format.version > 1) omissions.values = left_out(kind, root);
  std::string refused_by;
  if (kind == Kind::Event) {
    if (const Event event = decode_event({}, object); !event.is_from_autoscaler) {
      omissions.values.push_back(object.find("message"));
      refused_by = event.message;
    }
  }
  std::string line = fmt::format(
      R"({{"apiVersion":"{}","kind":"{}",{})", info(kind).api_version, name_of(kind),
      filtered(redacted ? redacted->root : object, stored_fields(kind), omissions).substr(1));

  const auto add_key = [&](std::string_view key, const std::string& json) {
    if (!json.empty()) line.insert(line.size() - 1, fmt::format(R"(,"{}":{})", key, json));
  };
  if (kind == Kind::ConfigMap)
    add_key("data",
            stored_autoscaler_status(decode_autoscaler_status({}, root), format.shape_only));
  if (const auto flags =
          kind == Kind::Deployment ? decode_autoscaler_flags(root) : std::vector<std::string>();
      !flags.empty())
    add_key(kAutoscalerFlags, "[" + join(transformed(flags, json_string), ",") + "]");

  if (const std::string flags = kind == Kind::Pod ? decode_control_plane_flags(root) : "";
      !flags.empty())
    add_key(kControlPlaneFlags, json_string(flags));
  std::string digests;
  if (kind == Kind::Node && format.version > 1 && !format.shape_only && root["status"]["images"]) {
    digests = stored_digests(std::get<Node>(decode_object(kind, root, {})).images);
  } else if (is_workload(kind) && kind != Kind::Pod) {
    const Workload workload = decode_workload(decode_meta(kind, root, {}), root);
    refused_by = workload.status.refused_by.value_or(Symbol()).str();
    // A ReplicaSet only copies its Deployment's record.
    const bool has_record = workload.last_applied && workload.meta.owner.empty();
    digests = stored_digests(workload.pod_set().template_digests,
                             has_record ? &*workload.last_applied : nullptr, format.version);
  }
  if (!refused_by.empty()) add_key(kRefusedBy, json_string(refused_by));
  add_key("digests", digests);
  return line;
}

bool StoredItems::add(std::string key, std::string line) {
  if (key < last_key_) return false;
  last_key_ = std::move(key);
  runs_[is_patched_ ? "" : last_key_.substr(0, last_key_.find('/'))] +=
      ",\n" + (is_patched_ ? patches_.line_for(std::move(line)) : std::move(line));
  return true;
}

void StoredItems::move_to(std::vector<std::string>& parts) {
  for (auto& [ns, lines] : runs_) parts.push_back(std::move(lines));
}

std::string stored_list(const SnapshotHeader& header, std::vector<std::string> parts) {
  const auto list_of = [](const auto& items, auto name) {
    std::vector<std::string> names =
        transformed(items, [&](const auto& item) { return json_string(name(item)); });
    return "[" + join(names, ",") + "]";
  };
  const auto kind_name = [](Kind kind) { return name_of(kind); };
  std::string text = fmt::format(R"("version":{},"kubernetes":{})", header.version,
                                 json_string(header.server_version));
  if (!header.day_taken.empty()) text += R"(,"taken":)" + json_string(header.day_taken);
  text += R"(,"kinds":)" + list_of(header.kinds, kind_name);
  if (!header.not_installed.empty())
    text += R"(,"notInstalled":)" + list_of(header.not_installed, kind_name);
  if (!header.forbidden.empty()) text += R"(,"forbidden":)" + list_of(header.forbidden, kind_name);
  if (header.version > 1)
    text += fmt::format(R"(,"{}":"{}")", kItemsDigest, digest_of_lines(parts));
  std::vector<std::string> served;
  served.reserve(header.api_versions.size());
  for (const auto& [version, kinds] : header.api_versions)
    served.push_back(json_string(version) + ":" + list_of(kinds, std::identity()));
  if (!served.empty()) text += R"(,"apiVersions":{)" + join(served, ",") + "}";
  if (!header.cluster_scoped.empty())
    text += R"(,"clusterScoped":)" + list_of(header.cluster_scoped, std::identity());
  text = fmt::format(R"({{"schedlint":{{{}}},"apiVersion":"v1","kind":"List","items":[)", text);

  constexpr std::string_view kEnd = "\n]}\n";
  size_t size = text.size() + kEnd.size();
  for (const std::string& part : parts) size += part.size();
  text.reserve(size);
  if (!parts.empty()) parts.front().erase(0, 1);  // No comma before the first.
  for (std::string& part : parts) text += std::string(std::move(part));  // Freed as it goes.
  text += kEnd;
  return text;
}

}  // namespace schedlint::read
