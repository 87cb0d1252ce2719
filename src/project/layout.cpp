#include "project/layout.h"

#include <set>

#include "model/collections.h"
#include "model/text.h"
#include "read/files.h"
#include "read/syntax/documents.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// Kustomize has many keys that name files, so any text that names one counts.
void add_named_paths(const read::Value& value, const fs::path& folder,
                     std::vector<fs::path>& paths) {
  for (const read::Value& child : value.children()) {
    if (child.key != "namespace" && child.key != "name") add_named_paths(child, folder, paths);
  }
  // A generator's file may be written as `key=file`.
  const std::string_view name = value.text.substr(value.text.find('=') + 1);
  std::error_code no_path;
  if (!name.empty() && fs::exists(folder / name, no_path)) paths.push_back(identity(folder / name));
}

void add_inputs(const fs::path& folder, std::set<fs::path>& inputs) {
  const fs::path file = kustomization_in(folder);
  if (!inputs.insert(identity(file)).second) return;
  const read::SourceTextPtr text = read::load_if_readable(file);
  if (!text) return;
  std::vector<fs::path> named;
  read::read_documents(text->text(), {.document =
                                          [&](const auto& tree) {
                                            add_named_paths(tree->root, folder, named);
                                            if (tree->root.find("helmCharts") != nullptr)
                                              named.push_back(identity(folder / "charts"));
                                          },
                                      .error = [](const read::SyntaxError&) {}});
  for (const fs::path& path : named) {
    if (!kustomization_in(path).empty()) {
      add_inputs(path, inputs);
    } else if (!lies_in(identity(folder), path)) {
      inputs.insert(path);
    }
  }
}

bool is_helmfile(const fs::path& path) {
  return contains(std::array{"helmfile.yaml", "helmfile.yml", "helmfile.yaml.gotmpl",
                             "helmfile.yml.gotmpl", "helmfile.d"},
                  path.filename());
}

class Walk {
 public:
  Walk(const policy::PathPatterns& excluded, std::vector<InputError>& errors)
      : excluded_(excluded), errors_(errors) {}

  void enter(const fs::path& folder, bool within_kustomization) {
    if (is_chart(folder)) {
      listing_.packages.push_back(folder.lexically_normal());
      return;
    }
    if (const fs::path file = kustomization_in(folder); !file.empty()) {
      listing_.packages.push_back(folder.lexically_normal());
      for (const fs::path& input : inputs_of_kustomization(folder)) {
        if (input != identity(file)) used_by_kustomize_.insert(input);
      }
      within_kustomization = true;
    }
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      if (path.filename().native().starts_with('.') || excluded_.covers(path)) continue;
      std::error_code unreadable;                 // Reported when the file is opened.
      if (entry->is_other(unreadable)) continue;  // To open a pipe would wait for its writer.
      if (is_helmfile(path)) {
        listing_.helmfiles.push_back(path.lexically_normal());
      } else if (entry->is_directory(unreadable)) {
        if (!entry->is_symlink(unreadable)) {
          enter(path, within_kustomization);
        } else if (!within_kustomization) {
          listing_.linked_folders.push_back(path.lexically_normal());
        }
      } else if (const fs::path type = path.extension();
                 type == ".yaml" || type == ".yml" || type == ".json") {
        if (type != ".json") listing_.yaml_files.push_back(path.lexically_normal());
        if (!within_kustomization) listing_.manifests.push_back(path.lexically_normal());
      }
    }
    if (error) errors_.push_back({.file = folder, .message = "cannot be read: " + error.message()});
  }

  Listing finish() && {
    const auto is_used = [&](const fs::path& file) {
      return !used_by_kustomize_.empty() && used_by_kustomize_.contains(identity(file));
    };
    std::erase_if(listing_.manifests, is_used);
    std::erase_if(listing_.packages, [&](const std::string& folder) {
      return !is_chart(folder) && is_used(kustomization_in(folder));
    });
    std::ranges::sort(listing_.manifests);
    std::ranges::sort(listing_.packages);
    std::ranges::sort(listing_.helmfiles);
    std::ranges::sort(listing_.linked_folders);
    return std::move(listing_);
  }

 private:
  const policy::PathPatterns& excluded_;
  std::vector<InputError>& errors_;
  Listing listing_;
  std::set<fs::path> used_by_kustomize_;
};

}  // namespace

bool is_chart(const fs::path& folder) {
  std::error_code absent;
  return fs::is_regular_file(folder / "Chart.yaml", absent);
}

fs::path kustomization_in(const fs::path& folder) {
  std::error_code absent;
  for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"}) {
    if (fs::is_regular_file(folder / name, absent)) return (folder / name).lexically_normal();
  }
  return {};
}

fs::path package_named_by(const fs::path& path) {
  const fs::path parent = path.has_parent_path() ? path.parent_path() : ".";
  const fs::path name = path.filename();
  const bool stands_for_folder = (name == "Chart.yaml" && is_chart(parent)) ||
                                 (!name.empty() && name == kustomization_in(parent).filename());
  return stands_for_folder ? parent : path;
}

std::vector<fs::path> inputs_of_kustomization(const fs::path& folder) {
  std::set<fs::path> inputs;
  add_inputs(folder, inputs);
  return {inputs.begin(), inputs.end()};
}

bool is_component(const fs::path& folder) {
  const read::SourceTextPtr text = read::load_if_readable(kustomization_in(folder));
  return text && has_text(fmt::format("\n{}", text->text()), "\nkind: Component");
}

bool is_values_variant(const fs::path& file) {
  return file.native().starts_with("values") && file.stem() != "values" &&
         (file.extension() == ".yaml" || file.extension() == ".yml");
}

bool is_chart_template(const fs::path& file) {
  for (fs::path folder = file.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder.filename() == "templates" && is_chart(folder.parent_path())) return true;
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

fs::path identity(const fs::path& path) {
  std::error_code unresolved;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(path, unresolved), unresolved);
  if (unresolved) return path;
  return canonical.has_filename() ? canonical : canonical.parent_path();
}

bool lies_in(const fs::path& file, const fs::path& file_or_folder) {
  return std::mismatch(file_or_folder.begin(), file_or_folder.end(), file.begin(), file.end())
             .first == file_or_folder.end();
}

Listing list_folder(const std::string& folder, const policy::PathPatterns& excluded,
                    std::vector<InputError>& errors) {
  Walk walk(excluded, errors);
  walk.enter(folder, false);
  return std::move(walk).finish();
}

}  // namespace schedlint::project
