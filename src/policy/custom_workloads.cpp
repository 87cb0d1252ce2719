#include <map>

#include "model/text.h"
#include "policy/settings_reader.h"
#include "read/document.h"
#include "read/operators/description.h"

namespace schedlint::policy {
namespace {

using read::Document;
using read::Field;

Document reference_to(Field path) {
  if (!path) return {};
  std::string reference = "$resource";
  for (const std::string_view key : split(path.text(), ".")) {
    if (key.empty() || key.find_first_of("[]{}$| ") != std::string_view::npos)
      path.refuse("write the keys that lead to the field, such as `spec.template`");
    reference += fmt::format("[{}]", key);
  }
  return read::string_of(reference);
}

Document uncertain_as_a_whole(std::string_view kind) {
  const std::string why =
      fmt::format("the settings say that the controller of a {} changes its pods", kind);
  return read::list_of({read::map_of({{"field", "everything"}, {"because", why}})});
}

/// The short-form entries of one kind, each of which is a pod set.
class ShortForm {
 public:
  void add(Field entry) {
    allow_keys(entry,
               {"group", "kind", "resource", "name", "template", "replicas", "selector", "exact"});
    for (const Field earlier : entries_) {
      const auto is_same = [&](const char* key) {
        return earlier[key].text() == entry[key].text();
      };
      if (is_same("template") && is_same("replicas") && is_same("selector")) return;
      if (is_same("template"))
        entry["template"].refuse(
            "an earlier entry of this kind has the same template, so its pods would count twice",
            "keep one of them");
      if (entry["name"] && is_same("name"))
        entry["name"].refuse("an earlier entry of this kind has this name");
    }
    entries_.push_back(entry);
  }

  CustomKindPtr finish(const std::string& group, const std::string& name) const {
    std::vector<Document> sets;
    bool is_exact = true;
    for (const Field entry : entries_) {
      Document& set = sets.emplace_back();
      set.set("template", reference_to(entry.require("template")));
      for (const char* key : {"replicas", "selector"}) set.set(key, reference_to(entry[key]));
      set.set("name", read::string_of(either(entry["name"].str(),
                                             entries_.size() > 1 ? entry["template"].text() : "")));
      if (!entry["exact"] || entry["exact"].flag()) continue;
      set.set("uncertain", uncertain_as_a_whole(name));
      is_exact = false;
    }
    CustomKind kind{.group = group, .kind = name, .adds_nothing = true, .is_short_form = true};
    Document description;
    description.set("podSets", read::list_of(std::move(sets)));
    // Paths to some of its templates would leave the others unjudged.
    if (const CustomKindPtr built_in = CustomKinds().find(group, name)) {
      kind = *built_in;
      description = *built_in->description;
      for (Document& entry : description.children) {
        if (entry.key != "podSets" || is_exact) continue;
        for (Document& set : entry.children) set.set("uncertain", uncertain_as_a_whole(name));
      }
    }
    kind.description = std::make_shared<const Document>(std::move(description));
    kind.is_enforced = true;
    return std::make_shared<const CustomKind>(std::move(kind));
  }

 private:
  std::vector<Field> entries_;
};

}  // namespace

CustomKinds read_custom_workloads(Field list) {
  using Type = std::pair<std::string, std::string>;
  std::map<Type, ShortForm> short_forms;
  std::map<Type, CustomKindPtr> described;
  for (const Field entry : list.items()) {
    const Type type{read::read_api_group(entry), entry.require("kind").str()};
    const bool is_whole = entry["podSets"] || entry["scales"];
    if (described.contains(type) || (is_whole && short_forms.contains(type)))
      entry["kind"].refuse("an earlier entry describes this kind",
                           "list all its pod sets under one `podSets`");
    if (is_whole) {
      described[type] = read::read_description(entry);
    } else {
      short_forms[type].add(entry);
    }
  }
  CustomKinds kinds;
  for (const auto& [type, kind] : described) kinds.declared.push_back(kind);
  for (const auto& [type, form] : short_forms)
    kinds.declared.push_back(form.finish(type.first, type.second));
  return kinds;
}

}  // namespace schedlint::policy
