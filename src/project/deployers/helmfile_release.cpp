#include "model/text.h"
#include "project/deployers/flux_sources.h"
#include "project/deployers/helmfile.h"
#include "project/layout.h"
#include "project/render/helm.h"
#include "project/render/kustomize.h"
#include "project/render/remote_charts.h"
#include "project/render/stand_ins.h"
#include "read/syntax/json_text.h"

// Follows helmfile/helmfile pkg/state/state.go.
namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

class HelmfileRelease {
 public:
  explicit HelmfileRelease(Job& job)
      : job_(job), release_(at(job.spec(), "release")), folder_(text_at(job.spec(), "folder")) {}

  std::string why_off() const {
    if (either(text_at(release_, "installedTemplate"), text_at(release_, "installed")) == "false")
      return "it has `installed: false`";
    const std::string condition = text_at(release_, "condition");
    return condition.empty() || flag_at(job_.spec(), "data.Values." + condition)
               ? ""
               : fmt::format("its condition {} is off", quote(condition));
  }

  void render() const {
    HelmInstall install{.release = job_.name(), .ns = job_.release.ns};
    for (const char* key : {"valuesTemplate", "values", "secrets"}) {
      for (const FileContentPtr& content : entries_of(key))
        install.values.push_back(without_secrets(content));
    }
    for (const char* key : {"setTemplate", "set", "setString"}) {
      for (const Document& entry : list_at(release_, key))
        install.options.push_back(option_for(entry, std::string_view(key) == "setString"));
    }
    install.chart = chart();
    // helmfile makes a chart of a kustomization, or of a folder of manifests.
    job_.texts() = is_chart(job_.renderer.files(), install.chart)
                       ? render_chart(job_.renderer, install)
                       : std::vector{build_kustomization(job_.renderer, install.chart)};
    if (const Document patches = additions(); patches)
      job_.texts() = {
          post_render(job_.renderer, job_.texts(), folder_, patches, shown_name(install.chart))};
    if (!text_at(release_, "postRenderer").empty())
      job_.release.rendered.hidden_values = "a post-renderer, which is a command";
  }

 private:
  std::vector<FileContentPtr> entries_of(const char* key) const {
    return helmfile_values(job_, list_at(release_, key), folder_, at(job_.spec(), "data"),
                           forgives_missing_files(release_));
  }

  /// SOPS encrypts some values, and `ref+vault://…` fetches others.
  static FileContentPtr without_secrets(const FileContentPtr& content) {
    if (!has_text(content->bytes, "ref+") && !may_hold_unknown_field(content->bytes))
      return content;
    Document values = parse_document(content->bytes, "a values file");
    hide_encrypted(values);
    for_each_string(values, [](std::string& text) {
      if (text.starts_with("ref+")) text = stand_in_for(text);
    });
    return content_of(values);
  }

  std::string option_for(const Document& entry, bool is_string) const {
    const std::string name = text_at(entry, "name");
    if (const std::string file = text_at(entry, "file"); !file.empty())
      return fmt::format("--set-literal={}={}", name, job_.renderer.read(folder_ / file)->bytes);
    std::string value = text_at(entry, "value");
    if (at(entry, "values").is_list())
      value = fmt::format("{{{}}}", join(texts_at(entry, "values"), ","));
    if (value.starts_with("ref+")) value = stand_in_for(value);
    return (is_string ? "--set-string=" : "--set=") + helm_setting(name, value);
  }

  fs::path chart() const {
    const std::string name = text_at(release_, "chart");
    const std::string version = text_at(release_, "version");
    if (name.starts_with("oci://"))
      return locate_chart(job_.renderer, RemoteChart::at_url(name, version));
    if (has_text(name, "://")) throw Gap{Gap::kOtherRepository, name};
    if (name.starts_with('.') || job_.renderer.files().exists(folder_ / name))
      return job_.renderer.resolve(folder_ / name);
    const size_t slash = name.find('/');
    for (const Document& repository : list_at(job_.spec(), "repositories")) {
      if (slash == std::string::npos || text_at(repository, "name") != name.substr(0, slash))
        continue;
      const std::string url = text_at(repository, "url");
      return locate_chart(job_.renderer,
                          {has_text(url, "://") ? url : "oci://" + url, name.substr(slash + 1),
                           version, flag_at(repository, "plainHttp")});
    }
    throw Gap{Gap::kUnseenSource, "the repository of " + name};
  }

  Document additions() const {
    std::vector<Document> patches;
    std::vector<Document> transformers;
    for (const FileContentPtr& content : entries_of("strategicMergePatches"))
      patches.push_back(map_of({{"patch", content->bytes}}));
    for (const FileContentPtr& content : entries_of("jsonPatches")) {
      const Document entry = parse_document(content->bytes, "jsonPatches");
      patches.push_back(map_of({{"target", entry["target"]}, {"patch", json_of(entry["patch"])}}));
    }
    for (const FileContentPtr& content : entries_of("transformers"))
      transformers.push_back(string_of(content->bytes + '\n'));
    if (patches.empty() && transformers.empty()) return {};
    return map_of({{"patches", list_of(patches)}, {"transformers", list_of(transformers)}});
  }

  Job& job_;
  const Document& release_;
  fs::path folder_;
};

}  // namespace

void render_helmfile_release(Job& job) {
  job.release.ns = job.ns();
  job.release.creates_namespace = text_at(job.spec(), "release.createNamespace") != "false";
  job.release.rendered.hidden_values = text_at(job.spec(), "hiddenValues");
  const HelmfileRelease release(job);
  job.release.why_off = release.why_off();
  if (job.release.why_off.empty()) release.render();
}

}  // namespace schedlint::project
