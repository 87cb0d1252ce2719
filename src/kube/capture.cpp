#include "kube/capture.h"

#include <map>

#include "kube/discovery.h"
#include "kube/resources.h"
#include "model/date.h"
#include "model/text.h"
#include "read/stored_form.h"

namespace schedlint::kube {

Capture capture(Client& client, bool shape_only,
                const std::function<void(Kind, size_t)>& progress) {
  read::SnapshotHeader header{server_version(client)};
  std::vector<std::string> lines;
  for (const Kind kind : kinds_to_list(shape_only ? Captured::InShape : Captured::InSnapshot)) {
    std::map<std::pair<std::string, std::string>, std::string> by_name;
    progress(kind, 0);
    const auto add = [&](const read::Value& item) {
      const read::Value* metadata = item.find("metadata");
      if (metadata == nullptr) throw net::Error("the API server listed an object with no metadata");
      by_name[{std::string(metadata->text_at("namespace")),
               std::string(metadata->text_at("name"))}] = read::stored_form(kind, item, shape_only);
      if (by_name.size() % 500 == 0) progress(kind, by_name.size());
    };
    const bool is_listed = list(client, kind, add, [&] { by_name.clear(); }).has_value();
    const bool is_absent = !is_listed && !may_serve(client, kind);
    (is_listed || is_absent ? header.kinds : header.forbidden).push_back(kind);
    if (is_absent) header.not_installed.push_back(kind);
    for (auto& entry : by_name) lines.push_back(std::move(entry.second));
  }
  if (header.kinds == header.not_installed)
    throw net::Error("these credentials may list none of the kinds that bear on scheduling");
  // A date would change the file of a cluster whose shape has not changed.
  if (!shape_only) header.day_taken = today();
  header.api_versions = served_api_versions(client);
  return {read::stored_list(header, lines), header.not_installed, header.forbidden};
}

}  // namespace schedlint::kube
