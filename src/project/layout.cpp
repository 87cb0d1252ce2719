#include "project/layout.h"

#include <unordered_set>
#include "model/collections.h"
#include "model/parallel.h"
#include "model/text.h"
#include "project/other_tools.h"
#include "read/syntax/documents.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// Kustomize has many keys that name files, so any text that names one counts.
void add_named_paths(const FileSystem& files, const read::Value& value, const fs::path& folder,
                     std::vector<fs::path>& paths) {
  for (const read::Value& child : value.children()) {
    if (child.key != "namespace" && child.key != "name")
      add_named_paths(files, child, folder, paths);
  }
  // A generator's file may be written as `key=file`.
  const std::string_view name = value.text.substr(value.text.find('=') + 1);
  if (!name.empty() && files.exists(folder / name)) paths.push_back(files.identity(folder / name));
}

/// The files, and the folders of other kustomizations, that one names itself.
std::vector<fs::path> direct_inputs(const FileSystem& files, const fs::path& folder) {
  const fs::path file = files.identity(kustomization_in(files, folder));
  const read::SourceTextPtr text = files.load_if_readable(file);
  if (!text) return {};
  std::vector<fs::path> named;
  const auto add_document = [&](const auto& tree) {
    add_named_paths(files, tree->root, folder, named);
    if (tree->root.find("helmCharts") != nullptr)
      named.push_back(files.identity(folder / "charts"));
  };
  read::read_documents(text->text(), {.document = add_document});
  const fs::path id = files.identity(folder);
  std::erase_if(named, [&](const fs::path& path) {
    return path == id || path == file ||
           (lies_in(id, path) && kustomization_in(files, path).empty());
  });
  return named;
}

/// Adds all that the kustomization uses, at any depth.
void add_inputs(const FileSystem& files, const std::vector<fs::path>& direct,
                std::unordered_set<std::string>& inputs) {
  for (const fs::path& path : direct) {
    const fs::path file = files.is_folder(path) ? kustomization_in(files, path) : "";
    if (inputs.insert(file.empty() ? path : files.identity(file)).second && !file.empty())
      add_inputs(files, direct_inputs(files, path), inputs);
  }
}

bool is_helmfile(const fs::path& path) {
  return contains(
      std::array{"helmfile.yaml", "helmfile.yml", "helmfile.yaml.gotmpl", "helmfile.yml.gotmpl"},
      path.filename());
}

/// One that is run with `-f`, such as `helmfile-monitoring.yaml` or `helmfiles/prod.yaml`.
bool is_named_helmfile(const FileSystem& files, const fs::path& path) {
  if ((!has_text(path.filename().native(), "helmfile") &&
       path.parent_path().filename() != "helmfiles") ||
      !is_helmfile_part(path))
    return false;
  const read::SourceTextPtr text = files.load_if_readable(path);
  return text && (text->text().starts_with("releases:") || has_text(text->text(), "\nreleases:"));
}

class Walk {
 public:
  Walk(const FileSystem& files, const policy::PathPatterns& excluded,
       std::vector<InputError>& errors)
      : files_(files), excluded_(excluded), errors_(errors) {}

  void enter(const fs::path& folder, bool within_kustomization) {
    if (top_.empty()) top_ = folder.lexically_normal();
    std::error_code error;
    const std::vector<read::FolderEntry> entries = files_.list(folder, error);
    if (is_chart(files_, folder)) {
      listing_.packages.push_back(folder.lexically_normal());
      return;
    }
    if (!kustomization_in(files_, folder).empty()) {
      kustomizations_.push_back(listing_.packages.emplace_back(folder.lexically_normal()));
      within_kustomization = true;
    }
    for (const read::FolderEntry& entry : entries) {
      const fs::path path = entry.path.lexically_normal();
      if (path.filename().native().starts_with('.') || excluded_.covers(path)) continue;
      // To open a pipe would wait for its writer.
      if (entry.type == read::FileType::Other) continue;
      if (entry.is_link && entry.type != read::FileType::Missing) listing_.live_links.insert(path);
      if (folder.filename() == "helmfile.d" && is_helmfile_part(path)) {
        append_unique(listing_.helmfiles, folder.lexically_normal());
      } else if (is_helmfile(path) || is_named_helmfile(files_, path)) {
        listing_.helmfiles.push_back(path);
      } else if (entry.is_folder()) {
        if (!entry.is_link) {
          enter(entry.path, within_kustomization);
        } else if (!within_kustomization) {
          listing_.linked_folders.push_back(path);
        }
      } else {
        add_file(path, within_kustomization);
      }
    }
    if (error) errors_.push_back({.file = folder, .message = "cannot be read: " + error.message()});
  }

  Listing finish() && {
    std::vector<std::vector<fs::path>> direct(kustomizations_.size());
    in_parallel(direct.size(), direct.size() / kKustomizationsForAThread,
                [&](size_t at) { direct[at] = direct_inputs(files_, kustomizations_[at]); });
    std::unordered_set<std::string> used;
    for (const std::vector<fs::path>& inputs : direct) add_inputs(files_, inputs, used);
    const auto is_used = [&](const fs::path& file) {
      return !used.empty() && used.contains(files_.identity(file));
    };
    std::erase_if(listing_.manifests, is_used);
    std::erase_if(listing_.packages, [&](const std::string& folder) {
      return !is_chart(files_, folder) && is_used(kustomization_in(files_, folder));
    });
    std::ranges::sort(listing_.manifests);
    std::ranges::sort(listing_.packages);
    std::ranges::sort(listing_.helmfiles);
    std::ranges::sort(listing_.linked_folders);
    return std::move(listing_);
  }

 private:
  static constexpr size_t kKustomizationsForAThread = 16;

  void add_file(const fs::path& path, bool within_kustomization) {
    if (is_other_tools_file(path)) {
      if (!is_sample(path.lexically_relative(top_))) listing_.other_tools.push_back(path);
    } else if (const fs::path type = path.extension();
               type == ".yaml" || type == ".yml" || type == ".json") {
      if (type != ".json") listing_.yaml_files.push_back(path);
      if (!within_kustomization) listing_.manifests.push_back(path);
    }
  }

  const FileSystem& files_;
  const policy::PathPatterns& excluded_;
  std::vector<InputError>& errors_;
  fs::path top_;
  Listing listing_;
  std::vector<fs::path> kustomizations_;
};

}  // namespace

bool is_chart(const FileSystem& files, const fs::path& folder) {
  return files.is_file(folder / "Chart.yaml");
}

fs::path kustomization_in(const FileSystem& files, const fs::path& folder) {
  for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"}) {
    if (files.is_file(folder / name)) return (folder / name).lexically_normal();
  }
  return {};
}

fs::path package_named_by(const FileSystem& files, const fs::path& path) {
  const fs::path parent = path.has_parent_path() ? path.parent_path() : ".";
  const fs::path name = path.filename();
  const bool stands_for_folder =
      (name == "Chart.yaml" && is_chart(files, parent)) ||
      (!name.empty() && name == kustomization_in(files, parent).filename());
  return stands_for_folder ? parent : path;
}

std::vector<fs::path> inputs_of_kustomization(const FileSystem& files, const fs::path& folder) {
  std::unordered_set<std::string> inputs;
  add_inputs(files, {files.identity(folder)}, inputs);
  std::vector<fs::path> sorted(inputs.begin(), inputs.end());
  std::ranges::sort(sorted);
  return sorted;
}

bool is_component(const FileSystem& files, const fs::path& folder) {
  const read::SourceTextPtr text = files.load_if_readable(kustomization_in(files, folder));
  return text && has_text(fmt::format("\n{}", text->text()), "\nkind: Component");
}

bool is_helmfile_part(const fs::path& file) {
  return matches_any(std::array{"*.y*ml", "*.y*ml.gotmpl"}, file.filename().native());
}

bool is_values_variant(const fs::path& file) {
  return file.native().starts_with("values") && file.stem() != "values" &&
         file.stem().extension() != ".schema" &&
         (file.extension() == ".yaml" || file.extension() == ".yml");
}

bool is_chart_template(const FileSystem& files, const fs::path& file) {
  for (fs::path folder = file.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder.filename() == "templates" && is_chart(files, folder.parent_path())) return true;
  }
  return false;
}

bool is_sample(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& part) {
    return contains(
        std::array{"docs", "example", "examples", "fixtures", "samples", "testdata", "tests"},
        part);
  });
}

bool is_template(std::string_view text, const std::vector<InputError>& errors) {
  return std::ranges::any_of(errors, &InputError::is_template) ||
         (!errors.empty() && (has_text(text, "{% ") || has_text(text, "{%-")));
}

bool is_bulky_definition(std::string_view text) {
  return has_text(text, "\nkind: CustomResourceDefinition");
}

bool lies_in(const fs::path& file, const fs::path& file_or_folder) {
  return std::mismatch(file_or_folder.begin(), file_or_folder.end(), file.begin(), file.end())
             .first == file_or_folder.end();
}

Listing list_folder(const FileSystem& files, const std::string& folder,
                    const policy::PathPatterns& excluded, std::vector<InputError>& errors) {
  Walk walk(files, excluded, errors);
  walk.enter(folder, false);
  return std::move(walk).finish();
}

}  // namespace schedlint::project
