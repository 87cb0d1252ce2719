#include "project/sources.h"

#include "model/collections.h"
#include "model/parallel.h"
#include "model/text.h"
#include "project/deployers/unknown_fields.h"
#include "project/layout.h"
#include "project/other_tools.h"
#include "project/terraform/releases.h"
#include "read/limits.h"
#include "read/manifests.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

InputError error_for(const std::string& folder, const Gap& gap) {
  if (gap.cause == Gap::kNoTool) {
    return {.file = folder,
            .message = fmt::format("needs {}, which is not on PATH", gap.detail),
            .help = "install it, or pipe what it renders to `schedlint lint -`"};
  }
  const std::string cause = gap.cause == Gap::kFailed ? "by" : fmt::format("({}):", gap.cause.what);
  return {.file = folder,
          .message = fmt::format("cannot be rendered {} {}", cause, gap.detail),
          .help = std::string(gap.cause.cure)};
}

/// `index` tells it from the other releases of the same judgement.
void add_deploy(Deploy part, const Release* release, size_t index, Sources& sources) {
  for (Manifest& manifest : part.manifests) manifest.deploy.release = index;
  for (CustomResource& kind : part.other_kinds) kind.release = index;
  read::append_deploy(std::move(part), sources.deploy);
  sources.release_by_manifest.resize(sources.deploy.manifests.size(), release);
}

class SourceReader {
 public:
  SourceReader(const policy::Target& target, const Reading& reading)
      : target_(target),
        reading_(reading),
        files_(reading.workspace->files()),
        ns_(target.ns.empty() ? "default" : target.ns) {}

  Sources read() && {
    for (const std::string& path : target_.paths) add_path(path);
    parse_all();
    add_other_tools();
    if (!has_chart_ && !target_.chart.empty() && !target_.chart.is_upgrade &&
        sources_.errors.empty()) {
      sources_.errors.push_back({.file = target_.paths.front(),
                                 .message = "is no Helm chart, so values do not apply to it",
                                 .help = "name the folder that holds Chart.yaml"});
    }
    sources_.deploy.incomplete |= !sources_.errors.empty();
    return std::move(sources_);
  }

 private:
  void add_path(const std::string& path) {
    if (path != "-" && reading_.config.excluded.covers(path)) return;
    if (const fs::path whole = package_named_by(files_, path);
        path != "-" && files_.is_folder(whole)) {
      add_folder(whole);
    } else if (!target_.is_guessed || !reading_.claimed.contains(files_.identity(path))) {
      add_file(path);
    }
  }

  void add_folder(const std::string& folder) {
    if (!read_.insert(files_.identity(folder)).second) return;
    if (is_chart(files_, folder)) {
      has_chart_ = true;
      add_package(folder, Tool::Chart);
    } else if (!kustomization_in(files_, folder).empty()) {
      add_package(folder, Tool::Kustomization);
    } else {
      const Listing listing =
          reading_.workspace->list(folder, reading_.config.excluded, sources_.errors);
      append(sources_.packages_passed_over, listing.packages);
      append(sources_.packages_passed_over, listing.helmfiles);
      if (!listing.linked_folders.empty())
        add_grouped(sources_.gaps,
                    NotChecked("links to folders: ", listing.linked_folders).as_gap());
      if (!listing.outside_links.empty())
        add_grouped(sources_.gaps, outside_links_gap(listing.outside_links));
      append(other_tools_, listing.other_tools);
      sources_.deploy.incomplete |= !listing.outside_links.empty();
      sources_.deploy.not_kubernetes += listing.other_files;
      for (const std::string& file : listing.manifests) {
        if (!reading_.claimed.contains(files_.identity(file))) add_file(file);
      }
    }
  }

  void add_file(const std::string& file) {
    if (!read_.insert(files_.identity(file)).second) return;
    if (is_other_tools_file(file) && files_.is_file(file)) {
      other_tools_.push_back(file);
    } else if (const auto text = files_.load(file, read::limits::kManifestBytes, sources_.errors)) {
      parts_.push_back({text});
      if (file == "-" && trimmed(text->text()).empty())
        sources_.gaps.emplace_back(
            "standard input was empty; the command before it may have failed");
    }
  }

  void add_package(const std::string& folder, Tool tool) {
    if (!expansion_) {
      const auto server_of = [server = reading_.server](const policy::ClusterEntry*) {
        return server;
      };
      const auto checkouts = std::make_shared<const Checkouts>(
          *reading_.workspace, std::vector<std::string>(), std::vector<GitPath>());
      sources_.expansion = expansion_ = std::make_shared<Expansion>(
          Repository{reading_.workspace, checkouts, reading_.config, server_of},
          Expansion::Limits());
    }
    expansion_->add({{.tool = tool,
                      .path = files_.identity(folder),
                      .name = folder,
                      .chart = target_.chart,
                      .ns = ns_.str(),
                      .target = target_.name,
                      .is_named = true}});
    const Release& release = *sources_.releases.emplace_back(expansion_->releases().back().get());
    Part& part = parts_.emplace_back(Part{nullptr, release.deploy, release.errors, &release});
    for (const Gap& gap : release.rendered.gaps) part.errors.push_back(error_for(folder, gap));
  }

  void parse_all() {
    constexpr size_t kBytesForAThread = size_t{128} << 10U;
    size_t bytes = 0;
    for (const Part& part : parts_) bytes += part.text ? part.text->text().size() : 0;
    in_parallel(parts_.size(), bytes / kBytesForAThread, [&](size_t index) {
      Part& part = parts_[index];
      if (!part.text) return;
      read::read_manifests(part.text, ns_, part.deploy, part.errors, reading_.config.custom_kinds);
      if (!part.text->is_rendered() && has_text(part.text->text(), "${"))
        note_variables(part.deploy);
    });
    for (Part& part : parts_) {
      if (reading_.is_search && part.text && is_template(part.text->text(), part.errors)) {
        add_grouped(sources_.gaps, NotChecked("templates: ", {part.text->file()},
                                              "; render them, and pipe that to `schedlint lint -`")
                                       .as_gap());
        part.errors.clear();
      }
      add_deploy(std::move(part.deploy), part.release, 0, sources_);
      append(sources_.errors, part.errors);
    }
    std::ranges::stable_sort(sources_.errors, {}, &InputError::file);
    sources_.files = parts_.size();
  }

  /// A plan's node groups have been read with the manifests. Here are its Kubernetes resources.
  void add_other_tools() {
    size_t index = 0;
    for (const Part& part : parts_) {
      auto plan = part.text ? terraform::releases_in(*part.text, *reading_.workspace,
                                                     reading_.server, reading_.config)
                            : std::nullopt;
      if (!plan) continue;
      for (Release& release : plan->applied) {
        for (size_t next = 0; next < release.deploy.manifests.size(); ++next)
          sources_.resource_by_manifest[sources_.deploy.manifests.size() + next] = release.title;
        add_deploy(std::move(release.deploy), nullptr, ++index, sources_);
        append(sources_.errors, release.errors);
      }
      append(sources_.destroyed, plan->destroyed);
      append(sources_.gaps, plan->not_checked);
      std::erase_if(other_tools_, [](const std::string& file) { return has_text(file, ".tf"); });
    }
    append(sources_.gaps, other_tool_gaps(*reading_.workspace, other_tools_));
  }

  struct Part {
    read::SourceTextPtr text;
    Deploy deploy;
    std::vector<InputError> errors;
    const Release* release = nullptr;  ///< In place of the text.
  };

  const policy::Target& target_;
  const Reading& reading_;
  const FileSystem& files_;
  Symbol ns_;
  Sources sources_;
  std::shared_ptr<Expansion> expansion_;
  std::vector<Part> parts_;
  std::vector<std::string> other_tools_;
  std::set<fs::path> read_;
  bool has_chart_ = false;
};

}  // namespace

Sources read_sources(const policy::Target& target, const Reading& reading) {
  return SourceReader(target, reading).read();
}

NotChecked outside_links_gap(const std::vector<std::string>& links) {
  return NotChecked("links that leave the repository: ", links, "; to judge one, name it").as_gap();
}

std::vector<NotChecked> gaps_of(const Sources& sources) {
  std::vector<NotChecked> lines;
  if (!sources.packages_passed_over.empty()) {
    lines.push_back(NotChecked("charts and kustomizations within a folder: ",
                               sources.packages_passed_over, "; name each, or make it a target")
                        .as_gap());
  }
  append(lines, sources.gaps);
  return lines;
}

Sources sources_of(const ReleaseGroup& group, const Discovery& discovery) {
  Sources sources{.expansion = discovery.expansion, .releases = group.releases};
  size_t index = 0;
  for (const Release* release : group.context) {
    Deploy objects{.manifests = release->deploy.manifests,
                   .unsure_objects = release->deploy.unsure_objects,
                   .incomplete = release->deploy.incomplete,
                   .referred = release->deploy.referred};
    std::erase_if(objects.manifests, [](const Manifest& one) { return !one.pod_sets().empty(); });
    add_deploy(std::move(objects), release, ++index, sources);
  }
  sources.context = sources.deploy.manifests.size();
  for (const Release* release : group.releases) {
    add_deploy(release->deploy, release, ++index, sources);
    append(sources.errors, release->errors);
    sources.files += release->rendered.texts.size();
  }
  sources.deploy.incomplete |= group.lacks_context;
  return sources;
}

}  // namespace schedlint::project
