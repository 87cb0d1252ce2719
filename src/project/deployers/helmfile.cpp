#include "project/deployers/helmfile.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/deployers/flux_sources.h"
#include "project/deployers/globs.h"
#include "project/layout.h"
#include "project/render/go_templates.h"
#include "project/render/stand_ins.h"
#include "read/limits.h"

// Follows helmfile/helmfile pkg/release/desired_state_file_loader.go and pkg/state/create.go.
namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

bool is_state_file(const fs::path& file) {
  return contains(std::array{".yaml", ".yml", ".gotmpl"}, file.extension());
}

/// The lines under a key at column 0, which can often be read before any template is filled.
Json top_level_block(std::string_view text, std::string_view key) try {
  std::string block;
  bool is_inside = false;
  for (const std::string_view line : split(text, "\n")) {
    if (line.find_first_of(" #\r{") != 0 && !line.empty() && !line.starts_with("- "))
      is_inside = line.starts_with(key) && block.empty();
    if (is_inside && !has_text(line, "{{")) block += std::string(line) + '\n';
  }
  return at(parse_document(block, ""), key);
} catch (const Gap&) {
  return nullptr;
}

/// One helmfile, with its bases, for one environment.
class StateLoader {
 public:
  StateLoader(Job& job, fs::path file, Json overrides, size_t depth)
      : job_(job),
        file_(std::move(file)),
        folder_(file_.parent_path()),
        environment_(either(job.release.root->environment, "default")),
        overrides_(std::move(overrides)),
        values_(overrides_),
        depth_(depth) {}

  void load() {
    add_file(file_, depth_);
    for (const Json& entry : list_at(state_, "helmfiles")) load_nested(entry);
    // helmfile passes over a file that lacks the environment.
    if (environment_ != "default" && !map_at(state_, "environments").contains(environment_)) return;
    std::vector<Json> releases;
    for (const Json& written : list_at(state_, "releases")) {
      if (written.is_object()) releases.push_back(with_inherited(written, 0));
    }
    fill_release_templates(releases);
    for (const Json& release : releases) define(release);
  }

 private:
  Json template_data(const Json& release = JsonMap()) const {
    return JsonMap{{"Values", values_},
                   {"StateValues", values_},
                   {"Namespace", job_.release.root->ns},
                   {"Environment", JsonMap{{"Name", environment_}, {"Values", values_}}},
                   {"Release", JsonMap{{"Name", text_at(release, "name")},
                                       {"Namespace", text_at(release, "namespace")},
                                       {"Chart", text_at(release, "chart")},
                                       {"Labels", map_at(release, "labels")}}}};
  }

  void add_file(const fs::path& file, size_t depth) {
    if (depth > read::limits::kReleaseDepth) throw Gap{Gap::kFailed, "the helmfiles form a loop"};
    const read::SourceTextPtr text = job_.renderer.read_text(file);
    const std::string lines = replace_all(text->text(), "\r\n", "\n");
    for (const std::string_view part : split(lines, "\n---\n")) {
      for (const Json& state : parse_part(part, *text)) {
        for (const std::string& base : texts_at(state, "bases")) {
          if (has_text(base, "://")) throw Gap{Gap::kRemoteBase, base};
          add_file(folder_ / base, depth + 1);
        }
        add_state(state);
      }
    }
  }

  /// Before 1.0, a plain `.yaml` was a template too, and could use its own part's environments.
  std::vector<Json> parse_part(std::string_view part, const read::SourceText& file) {
    if (!has_text(part, "{{")) return parse_documents(part, file.file());
    try {
      if (!file.file().ends_with(".gotmpl") && !has_text(part, "{{`"))
        return parse_documents(part, file.file());
    } catch (const Gap&) {
      refresh_values(top_level_block(part, "environments"));
    }
    return parse_documents(
        fill_templates(job_.renderer, {{std::string(part), template_data(), file.file()}}, folder_)
            .front(),
        file.file() + ", as filled");
  }

  void add_state(const Json& state) {
    for (const auto& [key, value] : map_at(state, "")) {
      Json& own = state_.get_object()[key];
      if (own.is_array() && value.is_array()) {
        append(own.get_array(), value.get_array());
      } else {
        merge_into(own, value);
      }
    }
    add_values(state, default_values_);
    refresh_values(at(state, "environments"));
  }

  void refresh_values(const Json& environments) {
    if (const Json* environment = map_at(environments, "").if_contains(environment_))
      add_values(*environment, environment_values_);
  }

  /// Those of an environment beat the top level's, whichever is written first.
  void add_values(const Json& owner, Json& layer) {
    for (const char* key : {"values", "secrets"}) {
      for (const Json& entry : list_at(owner, key)) {
        for (const FileContentPtr& content :
             helmfile_values(job_, JsonList(1, entry), folder_, template_data(),
                             forgives_missing_files(owner))) {
          Json values = map_at(
              parse_document(read::SourceText("", content->bytes).text(), scalar_text(entry)), "");
          hide_encrypted(values);
          merge_into(layer, values);
          values_ = default_values_;
          merge_into(values_, environment_values_);
          merge_into(values_, overrides_);
        }
      }
    }
  }

  void load_nested(const Json& entry) {
    const std::string pattern = entry.is_string() ? scalar_text(entry) : text_at(entry, "path");
    if (has_text(pattern, "://")) {
      job_.release.rendered.gaps.push_back({Gap::kRemoteBase, pattern});
      return;
    }
    if (depth_ > read::limits::kReleaseDepth) throw Gap{Gap::kFailed, "the helmfiles form a loop"};
    Json overrides = JsonMap();
    for (const FileContentPtr& content :
         helmfile_values(job_, list_at(entry, "values"), folder_, template_data(), false))
      merge_into(overrides, map_at(parse_document(content->bytes, pattern), ""));
    for (const std::string& file :
         is_glob(pattern) ? find_by_glob(job_.renderer, folder_, pattern, Star::StopsAtSlash)
                          : std::vector{pattern})
      StateLoader(job_, job_.renderer.resolve(folder_ / file), overrides, depth_ + 1).load();
  }

  Json with_inherited(const Json& release, size_t depth) const {
    if (depth > read::limits::kReleaseDepth) throw Gap{Gap::kFailed, "the templates form a loop"};
    Json whole = release;
    for (const Json& parent : list_at(release, "inherit")) {
      const Json* form = map_at(state_, "templates").if_contains(text_at(parent, "template"));
      if (form == nullptr || !form->is_object())
        throw Gap{Gap::kFailed, "there is no template " + quote(text_at(parent, "template"))};
      const Json inherited = with_inherited(*form, depth + 1);
      for (const auto& [key, value] : inherited.get_object()) {
        if (contains(texts_at(parent, "except"), key)) continue;
        Json merged = value;
        const Json& own = at(whole, key);
        if (merged.is_array()) {
          append(merged.get_array(), list_at(own, ""));
        } else if (!own.is_null()) {
          merge_into(merged, own);
        }
        whole.get_object()[key] = std::move(merged);
      }
    }
    return whole;
  }

  /// Names come first, since the other fields may use them. Inline values are left to the chart.
  void fill_release_templates(std::vector<Json>& releases) const {
    for (const auto& keys : std::vector<std::vector<std::string>>{
             {"name", "namespace"},
             {"chart", "version", "installedTemplate", "values", "secrets", "set", "valuesTemplate",
              "setTemplate"}}) {
      std::vector<std::pair<Json*, Json>> fields;
      for (Json& release : releases) {
        for (auto& entry : release.get_object()) {
          if (!contains(keys, entry.key())) continue;
          if (entry.key() != "values" || !entry.value().is_array()) {
            fields.emplace_back(&entry.value(), template_data(release));
            continue;
          }
          for (Json& item : entry.value().get_array()) {
            if (item.is_string()) fields.emplace_back(&item, template_data(release));
          }
        }
      }
      fill_strings(job_.renderer, fields, folder_);
    }
  }

  void define(const Json& release) {
    const std::string context =
        either(text_at(release, "kubeContext"), text_at(state_, "helmDefaults.kubeContext"));
    job_.generated.emplace_back(JsonMap{
        {"apiVersion", kHelmfileApiVersion},
        {"kind", "Release"},
        {"metadata",
         JsonMap{{"name", text_at(release, "name")},
                 {"namespace", either(text_at(release, "namespace"), job_.release.root->ns)}}},
        {"spec", JsonMap{{"release", release},
                         {"data", template_data(release)},
                         {"folder", folder_.native()},
                         {"repositories", list_at(state_, "repositories")},
                         {"kubeContext", context},
                         {"hiddenValues", job_.release.rendered.hidden_values}}}});
  }

  Job& job_;
  fs::path file_;
  fs::path folder_;
  std::string environment_;
  Json overrides_;
  Json values_;
  size_t depth_;
  Json default_values_ = JsonMap();
  Json environment_values_ = JsonMap();
  Json state_ = JsonMap();
};

void add_environments(const Workspace& workspace, const fs::path& file, bool follows_bases,
                      JsonMap& environments) {
  const read::SourceTextPtr text = workspace.peek(file);
  if (!text) return;
  const Json own = top_level_block(text->text(), "environments");
  for (const auto& entry : map_at(own, "")) environments[entry.key()] = entry.value();
  if (!follows_bases) return;
  const Json bases = top_level_block(text->text(), "bases");
  for (const std::string& base : texts_at(bases, ""))
    add_environments(workspace, file.parent_path() / base, false, environments);
}

}  // namespace

std::vector<std::string> environments_of(const Workspace& workspace, const fs::path& helmfile) {
  JsonMap environments;
  for (const read::FolderEntry& entry : workspace.files().entries(helmfile)) {
    if (is_state_file(entry.path)) add_environments(workspace, entry.path, true, environments);
  }
  add_environments(workspace, helmfile, true, environments);
  std::vector<std::string> names;
  for (const auto& entry : environments) names.emplace_back(entry.key());
  std::ranges::sort(names);
  return names;
}

std::vector<FileContentPtr> helmfile_values(const Job& job, const JsonList& entries,
                                            const fs::path& folder, const Json& data,
                                            bool may_be_missing) {
  std::vector<FileContentPtr> values;
  for (const Json& entry : entries) {
    const std::string name = scalar_text(entry);
    if (entry.is_object()) {
      values.push_back(content_of(to_text(entry)));
      continue;
    }
    if (has_text(name, "://") || may_hold_unknown_field(name)) {
      job.release.rendered.hidden_values = "a values file that is not in the repository";
      continue;
    }
    for (const std::string& one : is_glob(name)
                                      ? find_by_glob(job.renderer, folder, name, Star::StopsAtSlash)
                                      : std::vector{name}) {
      if (may_be_missing && !job.renderer.is_file(folder / one)) continue;
      values.push_back(
          one.ends_with(".gotmpl")
              ? content_of(
                    fill_templates(job.renderer,
                                   {{std::string(job.renderer.read_text(folder / one)->text()),
                                     data, shown_name(folder / one)}},
                                   folder)
                        .front())
              : job.renderer.read(folder / one));
    }
  }
  return values;
}

void expand_helmfile(Job& job) {
  const fs::path path = job.renderer.resolve(job.release.root->path);
  for (const read::FolderEntry& entry : job.renderer.files().is_folder(path)
                                            ? job.renderer.list(path)
                                            : std::vector<read::FolderEntry>{{path}}) {
    if (is_state_file(entry.path)) StateLoader(job, entry.path, JsonMap(), 0).load();
  }
  if (job.generated.empty() && job.release.rendered.gaps.empty())
    throw Gap{Gap::kFailed, "it has no release for the environment " +
                                quote(either(job.release.root->environment, "default"))};
}

bool forgives_missing_files(const Json& owner) {
  return either(text_at(owner, "missingFileHandler"), "Error") != "Error";
}

}  // namespace schedlint::project
