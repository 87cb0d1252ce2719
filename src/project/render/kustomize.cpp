#include "project/render/kustomize.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/layout.h"
#include "project/render/kustomize_charts.h"
#include "project/render/patch_targets.h"
#include "project/render/remote_bases.h"
#include "read/manifest_sniffer.h"
#include "read/syntax/ascii.h"
#include "read/syntax/json_text.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

constexpr auto kNamedEntries = std::to_array<std::string_view>({"images", "replicas"});
/// As `kustomize edit` adds to a kustomization.
constexpr read::MergeRules kEditMerge{.by_name = kNamedEntries, .joins_lists = true};

/// Kustomize matches keys whatever their case, and even `ſ` to `s`.
std::string folded_key(std::string_view key) {
  if (!read::is_ascii(key)) throw Gap{Gap::kFailed, "kustomize has no key " + quote(key)};
  return lowercase(key);
}

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return contains(keys, key);
}

std::string joined_documents(const std::vector<read::SourceTextPtr>& texts) {
  std::string all;
  for (const read::SourceTextPtr& text : texts) all += fmt::format("---\n{}\n", text->text());
  return all;
}

/// Copies a kustomization with all that it reads. Each reference is checked, and written anew to
/// name the copy, so kustomize can load nothing else.
class KustomizeStager {
 public:
  explicit KustomizeStager(const Renderer& renderer) : renderer_(renderer) {}

  read::SourceTextPtr build(const fs::path& folder, Document kustomization,
                            const std::string& name) {
    add_kustomization(folder, std::move(kustomization), Use::Objects);
    if (has_replacements_) count_config_maps_as_values();
    renderer_.skip_unless_needed(files_);
    const auto run = [&](const StagedFiles& files) {
      return renderer_.run({"kustomize", "build", "--load-restrictor=LoadRestrictionsNone",
                            std::string(kStage) + place_of(folder).native()},
                           files, is_online_);
    };
    std::string output = run(files_);
    if (partial_.empty())
      append(renderer_.rendered().idle_targets, patch_targets_.idle(output, files_, run));
    return std::make_shared<const read::SourceText>(name, std::move(output), true);
  }

  /// Gives its name, for `resources`.
  std::string add_made_file(const fs::path& folder, std::string text) {
    std::string name = fmt::format(".rendered-{}.yaml", files_.size());
    made_.insert(place_of(folder) / name);
    files_[place_of(folder) / name] = content_of(std::move(text));
    return name;
  }

  Document kustomization_of(const fs::path& folder, const IsLeftOut& is_left_out = {}) const {
    const fs::path file = kustomization_in(renderer_.files(), folder);
    if (!file.empty()) return map_at(renderer_.read_document(file));
    std::vector<Document> resources;
    add_yaml_files(folder, is_left_out, resources);
    return map_of({{"resources", list_of(std::move(resources))}});
  }

 private:
  /// The objects under `transformers` and the like configure plugins, and name further files.
  enum class Use : uint8_t { Objects, Plugins };

  /// `replacements` and `vars` copy fields, mostly of a ConfigMap, into any other object.
  void count_config_maps_as_values() const {
    for (auto& [file, role] : renderer_.rendered().inputs) {
      if (role == Role::Defines &&
          has_text(renderer_.workspace().read(file)->bytes, "\nkind: ConfigMap") &&
          !has_text(renderer_.workspace().read(file)->bytes, "containers:"))
        role = Role::Shapes;
    }
  }

  fs::path place_of(const fs::path& path) const {
    const fs::path& repository = renderer_.workspace().repository();
    const fs::path place = lies_in(path, repository)
                               ? "repository" / path.lexically_relative(repository)
                               : "elsewhere" / path.relative_path();
    return (place / "").lexically_normal().parent_path();
  }

  void add_yaml_files(const fs::path& folder, const IsLeftOut& is_left_out,
                      std::vector<Document>& resources) const {
    const auto is_seen = [&](const fs::path& file) { return !is_left_out || !is_left_out(file); };
    for (const read::FolderEntry& entry : renderer_.list(folder)) {
      const fs::path& path = entry.path;
      if (!entry.is_folder()) {
        if ((path.extension() == ".yaml" || path.extension() == ".yml") && is_seen(path) &&
            !is_tool_settings(path))
          resources.push_back(string_of(path));
      } else if (const fs::path file = kustomization_in(renderer_.files(), path);
                 !file.empty() && is_seen(file)) {
        resources.push_back(string_of(path));
      } else if (!entry.is_link) {
        add_yaml_files(path, is_left_out, resources);
      }
    }
  }

  /// Such a file, as our own settings are, would fail the build and hide all the rest.
  bool is_tool_settings(const fs::path& file) const {
    return has_text(place_of(file).native(), "/.") &&
           !read::may_be_manifest(renderer_.workspace().read(renderer_.resolve(file))->bytes);
  }

  void add_kustomization(const fs::path& folder, Document kustomization, Use use) {
    const fs::path place = place_of(folder) / "kustomization.yaml";
    if (!files_.emplace(place, nullptr).second) return;
    renderer_.rendered().folders.insert(folder);
    const fs::path outer = std::exchange(plugin_base_, use == Use::Objects ? folder : plugin_base_);
    for (const Document& chart : take_helm_charts(kustomization)) add_chart(folder, chart);
    const size_t gaps_before = renderer_.rendered().gaps.size();
    const auto is_partial = [&] {
      return lacks_base_ || renderer_.rendered().gaps.size() > gaps_before ||
             builds_on_partial(folder, kustomization);
    };
    // A component patches what the resources bring, so it has to know whether some are missing.
    std::ranges::stable_partition(kustomization.children,
                                  [](const Document& one) { return one.key != "components"; });
    for (Document& entry : kustomization.children) {
      const std::string key = folded_key(entry.key);
      has_replacements_ |= key == "replacements" || key == "vars";
      if (is_one_of(key, {"resources", "bases", "components"})) {
        const bool before = std::exchange(lacks_base_, key == "components" && is_partial());
        add_resources(folder, entry, use, key == "components");
        lacks_base_ = before;
      } else if (use == Use::Plugins && !is_one_of(key, {"apiversion", "kind", "metadata",
                                                         "namespace", "commonlabels", "labels"})) {
        // It could change which files the plugins name.
        throw Gap{Gap::kRunsCode, shown_name(folder) + " transforms a plugin's settings"};
      } else if (is_one_of(key, {"transformers", "generators", "validators"})) {
        add_resources(folder, entry, Use::Plugins, true);
      } else {
        add_references(folder, key, entry);
      }
    }
    if (use == Use::Objects && is_partial()) {
      partial_.insert(place_of(folder));
      let_patches_miss(folder, kustomization);
    }
    if (charts_.contains(folder))
      merge(kustomization, map_of({{"resources", list_of(charts_.at(folder))}}), kEditMerge);
    // Kustomize refuses a kustomization with nothing in it.
    if (!kustomization["resources"]) kustomization.set("resources", list_of());
    plugin_base_ = outer;
    files_[place] = content_of(kustomization);
    if (use == Use::Objects)
      patch_targets_.add(place, kustomization_in(renderer_.files(), folder), kustomization);
  }

  bool builds_on_partial(const fs::path& folder, const Document& kustomization) const {
    return !partial_.empty() &&
           std::ranges::any_of(
               texts_at(kustomization, "resources"), [&](const std::string& reference) {
                 return partial_.contains((place_of(folder) / reference).lexically_normal());
               });
  }

  /// A patch for an object of a remote base would fail the whole build, unless it has a `target`.
  void let_patches_miss(const fs::path& folder, Document& kustomization) const {
    std::vector<Document> patches;
    const auto add_targeted = [&](const std::string& reference) {
      const auto file = files_.find((place_of(folder) / reference).lexically_normal());
      const std::string& text = file != files_.end() ? file->second->bytes : reference;
      for (const Document& patch : parse_documents(text, shown_name(folder))) {
        const Document target =
            map_of({{"kind", text_at(patch, "kind")}, {"name", text_at(patch, "metadata.name")}});
        patches.push_back(map_of({{"patch", json_of(patch)}, {"target", target}}));
      }
    };
    std::ranges::for_each(texts_at(kustomization, "patchesStrategicMerge"), add_targeted);
    for (const Document& entry : list_at(kustomization, "patches")) {
      if (!at(entry, "target")) {
        add_targeted(either(text_at(entry, "path"), either(text_at(entry, "patch"), entry.text)));
      } else {
        patches.push_back(entry);
      }
    }
    kustomization.erase("patchesStrategicMerge");
    kustomization.set("patches", list_of(std::move(patches)));
  }

  void add_resources(const fs::path& folder, Document& references, Use use, bool shapes_others) {
    std::vector<Document> staged;
    for (const std::string& reference : texts_at(references)) {
      if (made_.contains(place_of(folder) / reference)) {
        staged.push_back(string_of(reference));
      } else if (use == Use::Plugins && has_text(reference, "\n")) {
        staged.push_back(
            string_of(add_made_file(folder, with_staged_plugins(reference, shown_name(folder)))));
      } else if (!is_remote_reference(reference) || renderer_.files().exists(folder / reference)) {
        staged.push_back(string_of(add_resource(folder, reference, use)));
      } else if (const fs::path copy = checkout_of_base(renderer_.workspace(), reference);
                 !copy.empty()) {
        staged.push_back(string_of(add_resource(folder, copy, use)));
      } else if (renderer_.is_trusted()) {
        is_online_ = true;
        staged.push_back(string_of(reference));
      } else if (shapes_others) {
        throw Gap{Gap::kOtherRepository, reference};
      } else if (const fs::path built = pulled_base(renderer_, reference); !built.empty()) {
        staged.push_back(string_of(add_file(folder, built, Role::Defines)));
      }
    }
    references.replace(list_of(std::move(staged)));
  }

  std::string add_resource(const fs::path& folder, const std::string& reference, Use use) {
    const fs::path path = renderer_.resolve(folder / reference);
    if (!kustomization_in(renderer_.files(), path).empty()) {
      add_kustomization(path, kustomization_of(path), use);
      return "./" + place_of(path).lexically_relative(place_of(folder)).native();
    }
    if (use == Use::Objects) return add_file(folder, reference, Role::Defines);
    const read::SourceTextPtr text = renderer_.read_text(path);
    return add_made_file(folder, with_staged_plugins(text->text(), text->file()));
  }

  std::string with_staged_plugins(std::string_view text, const std::string& file) {
    std::string staged;
    for (Document& plugin : parse_documents(text, file)) {
      const std::string kind = text_at(plugin, "kind");
      const bool is_chart = kind == "HelmChartInflationGenerator";
      if (text_at(plugin, "apiVersion") != "builtin" || kind.ends_with("List") ||
          (kind.starts_with("HelmChart") && !is_chart))
        throw Gap{Gap::kRunsCode, "the kustomize plugin " + quote(kind)};
      if (is_chart) {
        add_chart(plugin_base_, plugin);
        continue;
      }
      for (Document& entry : plugin.children)
        add_references(plugin_base_, folded_key(entry.key), entry);
      staged += fmt::format("---\n{}\n", json_of(plugin));
    }
    return staged;
  }

  /// Any key that can name a file, in a kustomization or in a built-in plugin's settings.
  void add_references(const fs::path& folder, const std::string& key, Document& value) {
    if (is_one_of(key, {"path", "paths", "files", "env", "envs", "crds", "configurations",
                        "patchesstrategicmerge", "targetfilepath"})) {
      for_each_string(value, [&](std::string& text) {
        const bool is_inline = key != "files" && (text.starts_with('{') || has_text(text, "\n"));
        const size_t start = key == "files" ? text.find('=') + 1 : 0;  // It may be `key=file`.
        if (!text.empty() && !is_inline)
          text = text.substr(0, start) + add_file(folder, text.substr(start), Role::Shapes);
      });
    } else if (is_one_of(key, {"patches", "patchesjson6902", "replacements", "openapi",
                               "configmapgenerator", "secretgenerator"})) {
      for (Document& child : value.children)
        add_references(folder, value.is_map() ? folded_key(child.key) : key, child);
      if (value.is_string() && key == "patches")
        add_references(folder, "patchesstrategicmerge", value);
    }
  }

  std::string add_file(const fs::path& folder, const std::string& reference, Role role) {
    if (has_text(reference, "://")) {
      if (const fs::path copy = renderer_.workspace().local_copy(reference); !copy.empty())
        return add_file(folder, copy, role);
      if (!renderer_.is_trusted()) throw Gap{Gap::kOtherRepository, reference};
      is_online_ = true;
      return reference;
    }
    // A link keeps its own name, which a generator takes for the key.
    const fs::path path = folder / reference;
    fs::path place = place_of(renderer_.resolve(path.parent_path())) / path.filename();
    if (package_named_by(renderer_.files(), path) != path &&
        !is_chart(renderer_.files(), path.parent_path()))
      place += ".file";
    files_[place] = renderer_.read(path, role);
    return "./" + place.lexically_relative(place_of(folder)).native();
  }

  void add_chart(const fs::path& folder, const Document& chart) {
    charts_[folder].push_back(string_of(
        add_made_file(folder, joined_documents(inflate_chart(renderer_, folder, chart)))));
  }

  const Renderer& renderer_;
  StagedFiles files_;
  PatchTargets patch_targets_;
  fs::path plugin_base_;        ///< The kustomization that uses the plugins at hand.
  std::set<fs::path> partial_;  ///< The places of those that lack a remote base.
  std::set<fs::path> made_;
  std::map<fs::path, std::vector<Document>> charts_;  ///< Rendered, by their kustomization.
  bool lacks_base_ = false;                           ///< The component at hand is for such a one.
  bool is_online_ = false;
  bool has_replacements_ = false;
};

}  // namespace

read::SourceTextPtr build_kustomization(const Renderer& renderer, const fs::path& folder,
                                        const Document& additions, const IsLeftOut& is_left_out) {
  const fs::path id = renderer.resolve(folder);
  renderer.rendered().folders.insert(id);
  KustomizeStager stager(renderer);
  Document kustomization = stager.kustomization_of(id, is_left_out);
  merge(kustomization, map_at(additions), kEditMerge);
  const fs::path file = kustomization_in(renderer.files(), id);
  return stager.build(id, std::move(kustomization), shown_name(file.empty() ? id : file));
}

read::SourceTextPtr post_render(const Renderer& renderer,
                                const std::vector<read::SourceTextPtr>& texts,
                                const fs::path& folder, const Document& additions,
                                const std::string& name) {
  const Renderer always = renderer.unskippable();
  KustomizeStager stager(always);
  Document kustomization = additions;
  kustomization.set("resources",
                    list_of({string_of(stager.add_made_file(folder, joined_documents(texts)))}));
  const bool was_listed = renderer.rendered().folders.contains(folder);
  read::SourceTextPtr text = stager.build(folder, std::move(kustomization), name);
  if (!was_listed) renderer.rendered().folders.erase(folder);
  return text;
}

Document components_to_use(const Renderer& renderer, const fs::path& folder,
                           const Document& settings) {
  return list_of(filtered(list_at(settings, "components"), [&](const Document& path) {
    return !flag_at(settings, "ignoreMissingComponents") || is_remote_reference(path.text) ||
           !kustomization_in(renderer.files(), renderer.resolve(folder / path.text)).empty();
  }));
}

}  // namespace schedlint::project
