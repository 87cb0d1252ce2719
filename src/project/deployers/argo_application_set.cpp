#include <cctype>

#include "model/collections.h"
#include "model/text.h"
#include "project/deployers/globs.h"
#include "project/deployers/job.h"
#include "project/render/go_templates.h"
#include "read/decode/decode.h"
#include "read/limits.h"
#include "read/syntax/documents.h"

// Follows argoproj/argo-cd applicationset/generators and applicationset/utils.
namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

using Parameters = std::vector<Json>;

std::string normalized(std::string_view name) {
  std::string text = lowercase(name);
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '-');
  text.erase(text.find_last_not_of("-.") + 1);
  return text.erase(0, text.find_first_not_of("-."));
}

/// The older dialect knows only flat keys with dots in them.
void flatten(const Json& value, const std::string& key, JsonMap& flat) {
  const std::string prefix = key.empty() ? "" : key + ".";
  size_t index = 0;
  for (const Json& item : list_at(value, "")) flatten(item, prefix + std::to_string(index++), flat);
  for (const auto& entry : map_at(value, ""))
    flatten(entry.value(), prefix + std::string(entry.key()), flat);
  if (value.is_primitive()) flat[key] = scalar_text(value);
}

std::string with_tags_filled(std::string_view text, const Json& parameters) {
  std::string filled;
  for (size_t open = 0, close = 0; (open = text.find("{{")) != std::string_view::npos &&
                                   (close = text.find("}}", open)) != std::string_view::npos;) {
    const Json* value =
        map_at(parameters, "").if_contains(trimmed(text.substr(open + 2, close - open - 2)));
    filled += value != nullptr ? std::string(text.substr(0, open)) + scalar_text(*value)
                               : std::string(text.substr(0, close + 2));
    text.remove_prefix(close + 2);
  }
  return filled + std::string(text);
}

Selector selector_of(const Json& written) {
  Selector selector;
  read::read_documents(
      to_text(written),
      {.document =
           [&](const auto& tree) {
             read::Problems ignored(tree->root);
             selector =
                 read::decode_selector(read::Field(&tree->root, ignored)).value_or(Selector());
           },
       .error = [](const read::SyntaxError&) {}});
  return selector;
}

class Generators {
 public:
  explicit Generators(const Job& job) : job_(job), is_go_(flag_at(job.spec(), "goTemplate")) {}

  Parameters generate(const Json& generator) const {
    Parameters sets = of_any_kind(generator);
    const Selector selector = selector_of(at(generator, "selector"));
    std::erase_if(sets, [&](const Json& set) {
      JsonMap flat;
      flatten(set, "", flat);
      Labels labels;
      for (const auto& entry : flat)
        labels[Symbol(entry.key())] = Symbol(scalar_text(entry.value()));
      return !selector.matches(labels);
    });
    return sets;
  }

  /// A copy of `form` for each set, with its strings filled.
  std::vector<Json> fill(const Json& form, const Parameters& sets) const {
    std::vector<Json> copies(sets.size(), form);
    std::vector<std::pair<Json*, Json>> for_helm;
    for (size_t index = 0; index < sets.size(); ++index) {
      if (is_go_) {
        for_helm.emplace_back(&copies[index], sets[index]);
      } else {
        for_each_string(copies[index], [&](Json& text) {
          text = with_tags_filled(text.get_string(), sets[index]);
        });
      }
    }
    fill_strings(job_.renderer, for_helm);
    return copies;
  }

 private:
  Parameters of_any_kind(const Json& generator) const {
    for (const auto& [kind, settings] : map_at(generator, "")) {
      if (kind == "list") return from_list(settings);
      if (kind == "git") return with_values(settings, from_git(settings));
      if (kind == "clusters") return with_values(settings, from_clusters(settings));
      if (kind == "matrix") return from_matrix(list_at(settings, "generators"));
      if (kind == "merge") return from_merge(settings);
      if (kind != "selector") throw Gap{Gap::kNeedsService, std::string(kind)};
    }
    return {};
  }

  Json in_dialect(Json set) const {
    if (!set.is_object()) set = JsonMap();
    if (is_go_) return set;
    JsonMap flat;
    flatten(set, "", flat);
    return flat;
  }

  Parameters with_values(const Json& settings, Parameters sets) const {
    if (map_at(settings, "values").empty()) return sets;
    const std::vector<Json> values = fill(at(settings, "values"), sets);
    for (size_t index = 0; index < sets.size(); ++index)
      merge_into(sets[index], in_dialect(JsonMap{{"values", values[index]}}));
    return sets;
  }

  Parameters from_list(const Json& settings) const {
    JsonList elements = list_at(settings, "elements");
    const Json more = parse_document(text_at(settings, "elementsYaml"), "elementsYaml");
    append(elements, list_at(more, ""));
    Parameters sets;
    for (const Json& element : elements) sets.push_back(in_dialect(element));
    return sets;
  }

  Json path_parameters(const Json& settings, const fs::path& folder,
                       const std::string& file) const {
    JsonMap path{{"basename", folder.filename().native()},
                 {"basenameNormalized", normalized(folder.filename().native())}};
    if (!file.empty()) {
      path["filename"] = file;
      path["filenameNormalized"] = normalized(file);
    }
    const std::string prefix = text_at(settings, "pathParamPrefix");
    const std::string key = prefix.empty() ? "path" : prefix + ".path";
    JsonList segments;
    for (const fs::path& segment : folder) segments.emplace_back(segment.native());
    if (is_go_) {
      path["path"] = folder.native();
      path["segments"] = std::move(segments);
      const JsonMap plain{{"path", path}};
      return prefix.empty() ? plain : JsonMap{{prefix, plain}};
    }
    JsonMap flat{{key, folder.native()}};
    flatten(path, key, flat);
    for (size_t index = 0; index < segments.size(); ++index)
      flat[fmt::format("{}[{}]", key, index)] = segments[index];
    return flat;
  }

  std::set<std::string> git_paths(const fs::path& root, const JsonList& entries, Star star) const {
    std::set<std::string> paths;
    for (const Json& entry : entries) {
      if (flag_at(entry, "exclude")) continue;
      for (const std::string& path :
           find_by_glob(job_.renderer, root, text_at(entry, "path"), star))
        paths.insert(path);
    }
    for (const Json& entry : entries) {
      if (!flag_at(entry, "exclude")) continue;
      std::erase_if(paths, [&](const std::string& path) {
        return matches_glob(text_at(entry, "path"), path, star);
      });
    }
    return paths;
  }

  Parameters from_git(const Json& settings) const {
    const bool lists_files = list_at(settings, "directories").empty();
    const JsonList& entries = list_at(settings, lists_files ? "files" : "directories");
    if (entries.empty()) return {};
    const fs::path root = job_.checkouts.require(
        {text_at(settings, "repoURL"), fixed_part_of(text_at(entries[0], "path"))});
    Parameters sets;
    for (const fs::path path :
         git_paths(root, entries, lists_files ? Star::CrossesSlash : Star::StopsAtSlash)) {
      if (job_.renderer.files().is_folder(root / path) == lists_files) continue;
      if (!lists_files) {
        if (!has_text("/" + path.native(), "/."))
          sets.push_back(path_parameters(settings, path, ""));
        continue;
      }
      const Json content = job_.renderer.read_json(root / path);
      for (const Json& item : content.is_array() ? content.get_array() : JsonList(1, content)) {
        merge_into(sets.emplace_back(in_dialect(item)),
                   path_parameters(settings, either(path.parent_path(), "."), path.filename()));
      }
    }
    return sets;
  }

  Parameters from_clusters(const Json& settings) const {
    if (job_.clusters.empty()) throw Gap{Gap::kUnlistedClusters};
    const Selector selector = selector_of(at(settings, "selector"));
    Parameters sets;
    for (const policy::ClusterEntry& cluster : job_.clusters) {
      Labels known = cluster.labels;
      known[Symbol("argocd.argoproj.io/secret-type")] = Symbol("cluster");
      if (cluster.server.empty() || !selector.matches(known)) continue;
      JsonMap labels;
      for (const auto& [key, value] : cluster.labels) labels[key.view()] = value.view();
      sets.push_back(in_dialect(
          JsonMap{{"name", cluster.target.name},
                  {"nameNormalized", normalized(cluster.target.name)},
                  {"server", cluster.server},
                  {"metadata", JsonMap{{"labels", labels}, {"annotations", JsonMap()}}}}));
    }
    if (std::ranges::all_of(job_.clusters, [](const auto& one) { return one.server.empty(); }))
      throw Gap{Gap::kUnlistedClusters};
    return sets;
  }

  Parameters from_matrix(const JsonList& generators) const {
    if (generators.size() != 2) throw Gap{Gap::kFailed, "a matrix needs exactly two generators"};
    const Parameters firsts = generate(generators[0]);
    // A generator's `values` are filled from its own parameters, later.
    Json second = generators[1];
    Json own_values;
    for (auto& entry : second.is_object() ? second.get_object() : second.emplace_object()) {
      if (entry.value().is_object() && entry.value().get_object().contains("values"))
        own_values = std::exchange(entry.value().get_object()["values"], nullptr);
    }
    const std::vector<Json> seconds = fill(second, firsts);
    Parameters sets;
    for (size_t index = 0; index < firsts.size(); ++index) {
      for (Json& set : generate(seconds[index])) {
        merge_into(set, firsts[index]);
        sets.push_back(std::move(set));
      }
      if (sets.size() > read::limits::kReleases) throw Gap{Gap::kFailed, "the matrix is too large"};
    }
    return with_values(JsonMap{{"values", own_values}}, std::move(sets));
  }

  Parameters from_merge(const Json& settings) const {
    const JsonList& generators = list_at(settings, "generators");
    if (generators.empty()) return {};
    const auto key_of = [&](const Json& set) {
      JsonMap flat;
      flatten(set, "", flat);
      JsonList key;
      for (const std::string& name : texts_at(settings, "mergeKeys")) key.push_back(flat[name]);
      return key;
    };
    Parameters sets = generate(generators[0]);
    for (size_t index = 1; index < generators.size(); ++index) {
      for (const Json& later : generate(generators[index])) {
        for (Json& set : sets) {
          if (key_of(set) == key_of(later)) merge_into(set, later);
        }
      }
    }
    return sets;
  }

  const Job& job_;
  bool is_go_;
};

/// A generator's own template wins, but only in the fields that it fills.
void lay_over(Json& form, const Json& own) {
  for (const auto& entry : map_at(own, "")) {
    if (entry.value() == "" || entry.value().is_null() || !form.is_object()) continue;
    Json& field = form.get_object()[entry.key()];
    if (field.is_object() && entry.value().is_object()) {
      lay_over(field, entry.value());
    } else {
      field = entry.value();
    }
  }
}

void add_applications(Job& job, const Json& generator) {
  const Generators generators(job);
  Json form = map_at(job.spec(), "template");
  for (const auto& entry : map_at(generator, "")) lay_over(form, at(entry.value(), "template"));
  form.get_object()["patch"] =
      flag_at(job.spec(), "goTemplate") ? text_at(job.spec(), "templatePatch") : "";
  for (const Json& filled : generators.fill(form, generators.generate(generator))) {
    Json application = filled;
    merge_into(application, map_at(parse_document(text_at(filled, "patch"), "templatePatch"), ""));
    merge_into(application, JsonMap{{"apiVersion", "argoproj.io/v1alpha1"},
                                    {"kind", "Application"},
                                    {"metadata", JsonMap{{"namespace", job.ns()}}}});
    job.generated.push_back(std::move(application));
  }
}

}  // namespace

void expand_application_set(Job& job) {
  for (const Json& generator : list_at(job.spec(), "generators")) {
    try {
      add_applications(job, generator);
    } catch (const Gap& gap) {
      job.release.rendered.gaps.push_back(gap);
    }
  }
}

}  // namespace schedlint::project
