#include "project/deployers/helmfile.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/deployers/definitions.h"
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
Document top_level_block(std::string_view text, std::string_view key) try {
  std::string block;
  bool is_inside = false;
  for (const std::string_view line : split(text, "\n")) {
    if (line.find_first_of(" #\r{") != 0 && !line.empty() && !line.starts_with("- "))
      is_inside = line.starts_with(key) && block.empty();
    if (is_inside && !has_text(line, "{{")) block += std::string(line) + '\n';
  }
  return at(parse_document(block, ""), key);
} catch (const Gap&) {
  return {};
}

/// One helmfile, with its bases, for one environment.
class StateLoader {
 public:
  StateLoader(Job& job, fs::path file, Document overrides, size_t depth)
      : job_(job),
        file_(std::move(file)),
        folder_(file_.parent_path()),
        environment_(either(job.release.root->environment, "default")),
        overrides_(std::move(overrides)),
        values_(overrides_),
        depth_(depth) {}

  void load() {
    add_file(file_, depth_);
    for (const Document& entry : list_at(state_, "helmfiles")) load_nested(entry);
    // helmfile passes over a file that lacks the environment.
    if (environment_ != "default" && state_["environments"].find(environment_) == nullptr) return;
    std::vector<Document> releases;
    for (const Document& written : list_at(state_, "releases")) {
      if (written.is_map()) releases.push_back(with_inherited(written, 0));
    }
    fill_release_templates(releases);
    for (const Document& release : releases) define(release);
  }

 private:
  Document template_data(const Document& release = {}) const {
    return map_of({{"Values", values_},
                   {"StateValues", values_},
                   {"Namespace", job_.release.root->ns},
                   {"Environment", map_of({{"Name", environment_}, {"Values", values_}})},
                   {"Release", map_of({{"Name", text_at(release, "name")},
                                       {"Namespace", text_at(release, "namespace")},
                                       {"Chart", text_at(release, "chart")},
                                       {"Labels", map_at(release, "labels")}})}});
  }

  void add_file(const fs::path& file, size_t depth) {
    if (depth > read::limits::kReleaseDepth) throw Gap{Gap::kFailed, "the helmfiles form a loop"};
    const read::SourceTextPtr text = job_.renderer.read_text(file);
    const std::string lines = replace_all(text->text(), "\r\n", "\n");
    for (const std::string_view part : split(lines, "\n---\n")) {
      for (const Document& state : parse_part(part, *text)) {
        for (const std::string& base : texts_at(state, "bases")) {
          if (has_text(base, "://")) throw Gap{Gap::kRemoteBase, base};
          add_file(folder_ / base, depth + 1);
        }
        add_state(state);
      }
    }
  }

  /// Before 1.0, a plain `.yaml` was a template too, and could use its own part's environments.
  std::vector<Document> parse_part(std::string_view part, const read::SourceText& file) {
    if (!has_text(part, "{{")) return parse_documents(part, file.file());
    try {
      if (!file.file().ends_with(".gotmpl") && !has_text(part, "{{`"))
        return parse_documents(part, file.file());
    } catch (const Gap&) {
      add_values(top_level_block(part, "environments")[environment_], environment_values_);
    }
    return parse_documents(
        fill_templates(job_.renderer, {{std::string(part), template_data(), file.file()}}, folder_)
            .front(),
        file.file() + ", as filled");
  }

  void add_state(const Document& state) {
    merge(state_, map_at(state), {.joins_lists = true});
    add_values(state, default_values_);
    add_values(state["environments"][environment_], environment_values_);
  }

  /// Those of an environment beat the top level's, whichever is written first.
  void add_values(const Document& owner, Document& layer) {
    for (const char* key : {"values", "secrets"}) {
      for (const Document& entry : list_at(owner, key)) {
        for (const FileContentPtr& content :
             helmfile_values(job_, std::vector<Document>(1, entry), folder_, template_data(),
                             forgives_missing_files(owner))) {
          Document values = map_at(parse_document(content->bytes, entry.text));
          hide_encrypted(values);
          merge(layer, values);
          values_ = default_values_;
          merge(values_, environment_values_);
          merge(values_, overrides_);
        }
      }
    }
  }

  void load_nested(const Document& entry) {
    const std::string pattern = entry.is_string() ? entry.text : text_at(entry, "path");
    if (has_text(pattern, "://")) {
      job_.release.rendered.gaps.push_back({Gap::kRemoteBase, pattern});
      return;
    }
    if (depth_ > read::limits::kReleaseDepth) throw Gap{Gap::kFailed, "the helmfiles form a loop"};
    Document overrides = map_of();
    for (const FileContentPtr& content :
         helmfile_values(job_, list_at(entry, "values"), folder_, template_data(), false))
      merge(overrides, map_at(parse_document(content->bytes, pattern)));
    for (const std::string& file :
         is_glob(pattern) ? find_by_glob(job_.renderer, folder_, pattern, Star::StopsAtSlash)
                          : std::vector{pattern})
      StateLoader(job_, job_.renderer.resolve(folder_ / file), overrides, depth_ + 1).load();
  }

  Document with_inherited(const Document& release, size_t depth) const {
    if (depth > read::limits::kReleaseDepth) throw Gap{Gap::kFailed, "the templates form a loop"};
    Document whole = release;
    for (const Document& parent : list_at(release, "inherit")) {
      const Document& form = state_["templates"][parent["template"].text];
      if (!form.is_map())
        throw Gap{Gap::kFailed, "there is no template " + quote(text_at(parent, "template"))};
      Document inherited = with_inherited(form, depth + 1);
      for (const std::string& key : texts_at(parent, "except")) inherited.erase(key);
      std::erase_if(whole.children, [](const Document& entry) { return !entry; });
      merge(inherited, whole, {.joins_lists = true});
      whole = std::move(inherited);
    }
    return whole;
  }

  /// Names come first, since the other fields may use them. Inline values are left to the chart.
  void fill_release_templates(std::vector<Document>& releases) const {
    for (const auto& keys : std::vector<std::vector<std::string>>{
             {"name", "namespace"},
             {"chart", "version", "installedTemplate", "values", "secrets", "set", "valuesTemplate",
              "setTemplate"}}) {
      std::vector<std::pair<Document*, Document>> fields;
      for (Document& release : releases) {
        for (Document& entry : release.children) {
          if (!contains(keys, entry.key)) continue;
          if (entry.key != "values" || !entry.is_list()) {
            fields.emplace_back(&entry, template_data(release));
            continue;
          }
          for (Document& item : entry.children) {
            if (item.is_string()) fields.emplace_back(&item, template_data(release));
          }
        }
      }
      fill_strings(job_.renderer, fields, folder_);
    }
  }

  void define(const Document& release) {
    const std::string context =
        either(text_at(release, "kubeContext"), text_at(state_, "helmDefaults.kubeContext"));
    const std::string ns = either(text_at(release, "namespace"), job_.release.root->ns);
    job_.generated.push_back(
        make_definition(kHelmfileApiVersion, {"Release", ns, text_at(release, "name")},
                        map_of({{"release", release},
                                {"data", template_data(release)},
                                {"folder", folder_.native()},
                                {"repositories", state_["repositories"]},
                                {"kubeContext", context},
                                {"hiddenValues", job_.release.rendered.hidden_values}})));
  }

  Job& job_;
  fs::path file_;
  fs::path folder_;
  std::string environment_;
  Document overrides_;
  Document values_;
  size_t depth_;
  Document default_values_ = map_of();
  Document environment_values_ = map_of();
  Document state_ = map_of();
};

void add_environments(const Workspace& workspace, const fs::path& file, bool follows_bases,
                      std::set<std::string>& environments) {
  const read::SourceTextPtr text = workspace.peek(file);
  if (!text) return;
  const Document own = top_level_block(text->text(), "environments");
  for (const Document& entry : map_at(own).children) environments.insert(entry.key);
  if (!follows_bases) return;
  const Document bases = top_level_block(text->text(), "bases");
  for (const std::string& base : texts_at(bases))
    add_environments(workspace, file.parent_path() / base, false, environments);
}

}  // namespace

std::vector<std::string> environments_of(const Workspace& workspace, const fs::path& helmfile) {
  std::set<std::string> environments;
  for (const read::FolderEntry& entry : workspace.files().entries(helmfile)) {
    if (is_state_file(entry.path)) add_environments(workspace, entry.path, true, environments);
  }
  add_environments(workspace, helmfile, true, environments);
  return {environments.begin(), environments.end()};
}

std::vector<FileContentPtr> helmfile_values(const Job& job, const std::vector<Document>& entries,
                                            const fs::path& folder, const Document& data,
                                            bool may_be_missing) {
  std::vector<FileContentPtr> values;
  for (const Document& entry : entries) {
    const std::string& name = entry.text;
    if (entry.is_map()) {
      values.push_back(content_of(entry));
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
    if (is_state_file(entry.path)) StateLoader(job, entry.path, map_of(), 0).load();
  }
  if (job.generated.empty() && job.release.rendered.gaps.empty())
    throw Gap{Gap::kFailed, "it has no release for the environment " +
                                quote(either(job.release.root->environment, "default"))};
}

bool forgives_missing_files(const Document& owner) {
  return either(text_at(owner, "missingFileHandler"), "Error") != "Error";
}

}  // namespace schedlint::project
