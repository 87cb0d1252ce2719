#include "project/render/patch_targets.h"

#include <ranges>

#include "model/collections.h"
#include "model/text.h"
#include "read/syntax/json_text.h"

namespace schedlint::project {
namespace {

/// Kustomize writes every object in one layout, so its text need not be parsed.
struct BuiltObject {
  std::string text;
  std::string kind;
  std::string name;  ///< Without the prefixes and suffixes of the build.
};

std::string value_after(std::string_view text, std::string_view start) {
  const size_t at = find_text(text, start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return std::string(text.substr(0, text.find('\n')));
}

std::vector<BuiltObject> objects_in(std::string_view output,
                                    const std::vector<std::string>& prefixes,
                                    const std::vector<std::string>& suffixes) {
  return transformed(split(output, "\n---\n"), [&](std::string_view document) {
    BuiltObject object{fmt::format("\n{}\n", document)};
    const std::string_view text = object.text;
    object.kind = value_after(text, "\nkind: ");
    std::string& name = object.name =
        value_after(text.substr(std::min(text.find("\nmetadata:"), text.size())), "\n  name: ");
    // An overlay is added after its bases, and its affixes are the outermost.
    for (const std::string& prefix : std::views::reverse(prefixes))
      name.erase(0, name.starts_with(prefix) ? prefix.size() : 0);
    for (const std::string& suffix : std::views::reverse(suffixes))
      name.resize(name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
    return object;
  });
}

bool plainly_selects(const Document& target, const BuiltObject& object) {
  return std::ranges::all_of(target.children, [&](const Document& entry) {
    const std::string& wanted = entry.text;
    if (entry.key == "kind") return object.kind == wanted;
    if (entry.key == "name") return object.name == wanted || wanted == ".*";
    if (entry.key == "namespace") return has_text(object.text, "\n  namespace: " + wanted + '\n');
    if (entry.key == "group") return has_text(object.text, "\napiVersion: " + wanted + '/');
    if (entry.key == "version") return value_after(object.text, "\napiVersion: ").ends_with(wanted);
    return has_text(object.text, "\n    " + replace_all(wanted, "=", ": ") + '\n');
  });
}

/// The mark of an object that leaves the build would go with it.
bool may_be_dropped(const Document& target, const StagedFiles& staged) {
  return std::ranges::any_of(staged, [&](const auto& file) {
    const std::string& text = file.second->bytes;
    return ((has_text(text, "$patch") && has_text(text, "delete")) ||
            has_text(text, "config.kubernetes.io/local-config")) &&
           has_text(text, text_at(target, "kind"));
  });
}

std::string mark_for(size_t index) { return fmt::format("schedlintPatch{}x", index); }

/// Nothing for a target that gives only a kind, unless that is misspelt.
std::optional<IdleTarget> diagnose(IdleTarget idle, const std::vector<BuiltObject>& objects) {
  const std::string kind = text_at(idle.target, "kind");
  const std::string name = text_at(idle.target, "name");
  std::vector<std::string> names;
  std::vector<std::string> namesakes_kinds;
  for (const BuiltObject& object : objects) {
    if (kind.empty() || object.kind == kind) names.push_back(object.name);
    if (object.name == name) append_unique(namesakes_kinds, object.kind);
  }
  const auto blame = [&](std::string key, std::optional<std::string> meant = {}) {
    idle.key = std::move(key);
    idle.meant = std::move(meant).value_or("");
    return idle;
  };
  if (names.empty()) {
    if (auto meant = nearest(kind, transformed(objects, &BuiltObject::kind)))
      return blame("kind", meant);
    if (namesakes_kinds.size() == 1) return blame("kind", namesakes_kinds.front());
  }
  if (!name.empty() && name != ".*" && !contains(names, name)) {
    // `worker-2` is no slip for `worker-1`.
    const auto digits = [](const std::string& word) {
      return filtered(word, [](char one) { return one >= '0' && one <= '9'; });
    };
    std::erase_if(names, [&](const std::string& one) { return digits(one) != digits(name); });
    return blame("name", nearest(name, names));
  }
  for (const char* key : {"labelSelector", "annotationSelector", "namespace", "group", "version"}) {
    if (idle.target[key] && !names.empty()) return blame(key);
  }
  return std::nullopt;
}

}  // namespace

void PatchTargets::add(const std::filesystem::path& place, const std::filesystem::path& file,
                       const Document& kustomization) {
  if (kustomization["namePrefix"]) prefixes_.push_back(kustomization["namePrefix"].text);
  if (kustomization["nameSuffix"]) suffixes_.push_back(kustomization["nameSuffix"].text);
  sets_namespace_ |= static_cast<bool>(kustomization["namespace"]);
  if (text_at(kustomization, "kind") == "Component") return;
  for (const char* list : {"patches", "patchesJson6902"}) {
    const std::vector<Document>& entries = list_at(kustomization, list);
    for (size_t index = 0; index < entries.size(); ++index) {
      if (const Document& target = map_at(entries[index], "target"); !target.children.empty())
        patches_.push_back({place, file, list, index, target});
    }
  }
}

std::vector<IdleTarget> PatchTargets::idle(
    std::string_view output, const StagedFiles& staged,
    const std::function<std::string(const StagedFiles&)>& build) const try {
  if (patches_.empty()) return {};
  const std::vector<BuiltObject> objects = objects_in(output, prefixes_, suffixes_);
  std::vector<IdleTarget> suspects;
  std::map<std::filesystem::path, Document> marking;
  for (const Patch& patch : std::views::reverse(patches_)) {
    // A kustomization sets the namespace after its patches, so the output may mislead.
    if (!(sets_namespace_ && patch.target["namespace"]) &&
        std::ranges::any_of(objects, [&](auto& one) { return plainly_selects(patch.target, one); }))
      continue;
    const std::optional<IdleTarget> suspect = diagnose({patch.file, patch.target}, objects);
    if (!suspect || may_be_dropped(patch.target, staged)) continue;
    Document& kustomization = marking[patch.place];
    if (!kustomization) kustomization = parse_document(staged.at(patch.place)->bytes, "");
    const Document mark =
        map_of({{"op", "add"}, {"path", "/" + mark_for(suspects.size())}, {"value", "yes"}});
    std::vector<Document> entries = list_at(kustomization, patch.list);
    entries.insert(entries.begin() + static_cast<ptrdiff_t>(patch.index),
                   map_of({{"target", patch.target}, {"patch", json_of(list_of({mark}))}}));
    kustomization.set(patch.list, list_of(std::move(entries)));
    suspects.push_back(*suspect);
  }
  if (suspects.empty()) return {};
  StagedFiles marked_files = staged;
  for (const auto& [place, kustomization] : marking)
    marked_files[place] = content_of(kustomization);
  const std::string marked = build(marked_files);
  std::vector<IdleTarget> idle;
  for (size_t index = suspects.size(); index-- > 0;) {
    if (!has_text(marked, mark_for(index))) idle.push_back(suspects[index]);
  }
  return idle;
} catch (const Gap&) {
  return {};
}

}  // namespace schedlint::project
