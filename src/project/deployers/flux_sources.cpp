#include "project/deployers/flux_sources.h"

#include "project/render/bytes.h"
#include "project/render/stand_ins.h"

namespace schedlint::project {

ObjectName referred_to(const Json& reference, const std::string& ns) {
  return {text_at(reference, "kind"), either(text_at(reference, "namespace"), ns),
          text_at(reference, "name")};
}

std::filesystem::path checkout_of(const Job& job, const ObjectName& source,
                                  const std::string& path) {
  const Json* object = job.find(source);
  const std::string url = object != nullptr ? text_at(*object, "spec.url") : "";
  // An artifact that is pushed from this repository can have any name, so only its path tells.
  const bool has_own_path = path.find_first_not_of("./") != std::string::npos;
  if (source.kind != "GitRepository" && job.renderer.workspace().local_source(url).empty()) {
    if (!has_own_path || job.checkouts.find({"", path}).empty())
      throw Gap{Gap::kOtherRepository, either(url, source.kind + " " + source.name)};
    return job.renderer.workspace().repository();
  }
  return job.checkouts.require({url, path});
}

std::optional<std::map<std::string, std::string>> data_of(const Job& job,
                                                          const ObjectName& object) {
  const Json* found = job.find(object);
  if (found == nullptr) return std::nullopt;
  std::map<std::string, std::string> data;
  for (const std::string_view field : {"data", "stringData"}) {
    for (const auto& entry : map_at(*found, field)) {
      std::string text = scalar_text(entry.value());
      if (is_encrypted(text)) {
        text = stand_in_for(entry.key());
      } else if (object.kind == "Secret" && field == "data" && !may_hold_unknown_field(text)) {
        text = from_base64(text);
      }
      data[entry.key()] = std::move(text);
    }
  }
  return data;
}

void hide_encrypted(Json& values) {
  if (values.is_object()) values.get_object().erase("sops");
  for_each_string(values, [](Json& text) {
    if (is_encrypted(text.get_string())) text = stand_in_for(text.get_string());
  });
}

}  // namespace schedlint::project
