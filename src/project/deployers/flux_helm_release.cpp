#include "model/text.h"
#include "project/deployers/flux_sources.h"
#include "project/render/bytes.h"
#include "project/render/helm.h"
#include "project/render/kustomize.h"
#include "project/render/remote_charts.h"
#include "project/render/stand_ins.h"

// Follows fluxcd/helm-controller, and fluxcd/pkg chartutil/values.go.
namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

std::string flux_release_name(const Job& job) {
  constexpr size_t kLongest = 53;
  const std::string target = text_at(job.spec(), "targetNamespace");
  const std::string name = either(text_at(job.spec(), "releaseName"),
                                  target.empty() ? job.name() : target + "-" + job.name());
  return name.size() > kLongest ? name.substr(0, 40) + "-" + sha256(name).substr(0, 12) : name;
}

const Document& required_source(const Job& job, const ObjectName& source) {
  const Document* object = job.find(source);
  if (object == nullptr)
    throw Gap{Gap::kUnseenSource, fmt::format("{} {}/{}", source.kind, source.ns, source.name)};
  return *object;
}

fs::path chart_in_registry(const Job& job, const Document& source) {
  const std::string digest = text_at(source, "spec.ref.digest");
  RemoteChart chart = RemoteChart::at_url(
      text_at(source, "spec.url"),
      digest.empty() ? either(text_at(source, "spec.ref.semver"), text_at(source, "spec.ref.tag"))
                     : "@" + digest);
  chart.is_plain_http = flag_at(source, "spec.insecure");
  return locate_chart(job.renderer, chart);
}

/// From a HelmChart's `spec`, which a HelmRelease may also hold inline.
void use_chart_spec(const Job& job, const Document& spec, const std::string& ns,
                    HelmInstall& install) {
  const ObjectName source = referred_to(at(spec, "sourceRef"), ns);
  const std::string chart = text_at(spec, "chart");
  const bool is_packaged = source.kind == "HelmRepository";
  if (is_packaged) {
    const Document& repository = required_source(job, source);
    install.chart = locate_chart(job.renderer,
                                 {text_at(repository, "spec.url"), chart, text_at(spec, "version"),
                                  flag_at(repository, "spec.insecure")});
  } else {
    install.chart = locate_in_source(job, source, chart);
  }
  install.drops_default_values = !list_at(spec, "valuesFiles").empty();
  const fs::path root = is_packaged
                            ? install.chart
                            : (install.chart / fs::path("/").lexically_relative(below("/", chart)))
                                  .lexically_normal();
  for (const std::string& file : texts_at(spec, "valuesFiles")) {
    if (!flag_at(spec, "ignoreMissingValuesFiles") || job.renderer.is_file(below(root, file)))
      install.values.push_back(job.renderer.read(below(root, file)));
  }
}

void use_chart(const Job& job, HelmInstall& install) {
  if (!at(job.spec(), "chartRef")) {
    use_chart_spec(job, at(job.spec(), "chart.spec"), job.ns(), install);
    return;
  }
  const ObjectName source = referred_to(at(job.spec(), "chartRef"), job.ns());
  const Document& object = required_source(job, source);
  if (source.kind == "HelmChart") {
    use_chart_spec(job, at(object, "spec"), source.ns, install);
  } else if (source.kind == "ExternalArtifact") {
    install.chart = locate_in_source(job, source, "");
  } else {
    install.chart = chart_in_registry(job, object);
  }
}

std::string target_path_option(const Document& reference, std::string text) {
  const bool is_quoted =
      text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  const char* option = flag_at(reference, "literal") ? "--set-literal"
                       : is_quoted                   ? "--set-string"
                                                     : "--set";
  if (is_quoted && !flag_at(reference, "literal")) text = text.substr(1, text.size() - 2);
  return fmt::format("{}={}={}", option, text_at(reference, "targetPath"), text);
}

void use_values(const Job& job, HelmInstall& install) {
  Document inline_values = map_at(job.spec(), "values");
  hide_encrypted(inline_values);
  std::vector<std::pair<std::string, std::string>> settings;  // A path and its option.
  for (const Document& reference : list_at(job.spec(), "valuesFrom")) {
    const ObjectName object = referred_to(reference, job.ns());
    const std::string key = either(text_at(reference, "valuesKey"), "values.yaml");
    const std::string path = text_at(reference, "targetPath");
    const auto data = data_of(job, object);
    if (data && !data->contains(key)) {
      if (flag_at(reference, "optional")) continue;
      throw Gap{Gap::kFailed, fmt::format("{} {} has no key {}", object.kind, object.name, key)};
    }
    const std::string text = data ? data->at(key) : stand_in_for(object.name + key);
    if (!path.empty()) {
      // It beats the inline values, unless its key is at the top.
      if (has_text(path, ".") || !at(inline_values, path))
        settings.emplace_back(path, target_path_option(reference, text));
    } else if (Document values = parse_document(text, object.kind + " " + object.name);
               values.is_map()) {
      hide_encrypted(values);
      std::erase_if(settings, [&](const auto& earlier) {
        return static_cast<bool>(at(values, earlier.first));
      });
      install.values.push_back(content_of(values));
    } else if (values) {
      job.release.rendered.hidden_values =
          fmt::format("the {} {}", object.kind, quote(object.ns + "/" + object.name));
    }
  }
  install.values.push_back(content_of(inline_values));
  for (const auto& [path, option] : settings) install.options.push_back(option);
}

}  // namespace

void render_helm_release(Job& job) {
  const Document& spec = job.spec();
  job.release.ns = either(text_at(spec, "targetNamespace"), job.ns());
  job.release.live_name = flux_release_name(job);
  job.release.creates_namespace = flag_at(spec, "install.createNamespace");
  if (flag_at(spec, "suspend")) {
    job.release.why_off = "it is suspended";
    return;
  }
  HelmInstall install{.release = job.release.live_name, .ns = job.release.ns};
  use_values(job, install);
  const std::vector<FileContentPtr> given = std::exchange(install.values, {});
  use_chart(job, install);
  install.values.insert(install.values.end(), given.begin(), given.end());
  if (flag_at(spec, "install.disableHooks") && flag_at(spec, "upgrade.disableHooks"))
    install.options.emplace_back("--no-hooks");
  job.texts() = render_chart(job.renderer, install);
  for (const Document& step : list_at(spec, "postRenderers")) {
    Document additions;
    for (const char* key : {"patches", "images"})
      additions.set(key, list_of(list_at(step["kustomize"], key)));
    job.texts() = {post_render(job.renderer, job.texts(), job.renderer.workspace().repository(),
                               additions, shown_name(install.chart))};
  }
}

}  // namespace schedlint::project
