#include "project/chart_tests.h"

#include "model/collections.h"
#include "project/origins/chart_values.h"
#include "project/origins/tracer.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAllPlacingValues = "its placement values set";

/// What `--set` takes after the value's path, with `MARK` for the mark.
std::vector<std::string_view> settings_for(std::string_view key) {
  if (key == "nodeSelector") return {".MARK=here"};
  if (key == "tolerations") return {"[0].key=MARK", "[0].operator=Exists"};
  if (key == "priorityClassName") return {"=MARK"};
  if (key == "topologySpreadConstraints")
    return {"[0].topologyKey=MARK", "[0].maxSkew=1", "[0].whenUnsatisfiable=ScheduleAnyway"};
  return {".podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey=MARK"};
}

std::string mark_for(const FieldPath& value, size_t index) {
  return fmt::format("mark{}-{}", index, lowercase(value.last_key()));
}

/// Those that are empty. A chart may take another type in one that is not.
std::vector<FieldPath> placing_values_of(const std::string& defaults) {
  return paths_of_keys(merged_values({defaults}), [](const Document& one) {
    return contains(kPlacingKeys, one.key) && one.key != "runtimeClassName" &&
           one.children.empty() && one.text.empty() &&
           (!one.is_string() || one.key == "priorityClassName");
  });
}

std::vector<Root> tests_of(const Expansion& expansion, const Release& chart) {
  const Root plain{.tool = Tool::Chart,
                   .path = chart.root->path,
                   .name = chart.root->name,
                   .ns = chart.root->ns,
                   .cluster = chart.root->cluster,
                   .guess = "these values are only for tests"};
  std::vector<Root> roots;
  for (const read::FolderEntry& entry : expansion.files().entries(plain.path / "ci")) {
    if (!entry.path.native().ends_with("-values.yaml")) continue;
    Root& root = roots.emplace_back(plain);
    root.chart.values = {entry.path};
    root.guessed_values = entry.path.lexically_relative(plain.path);
  }
  Root marked = plain;
  marked.guessed_values = kAllPlacingValues;
  const read::SourceTextPtr defaults = expansion.text_of(plain.path / "values.yaml");
  const std::vector<FieldPath> values = placing_values_of(std::string(defaults->text()));
  for (size_t index = 0; index < values.size(); ++index) {
    for (const std::string_view setting : settings_for(values[index].last_key()))
      marked.chart.set.push_back(values[index].str() +
                                 replace_all(setting, "MARK", mark_for(values[index], index)));
  }
  if (!values.empty()) roots.push_back(std::move(marked));
  return roots;
}

/// Whether the workload lacks the field, and the value is plainly meant for it.
bool is_meant_for(const FieldPath& value, const Manifest& workload, bool reaches_some_pod) {
  const std::string key(value.last_key());
  if (has_text(workload.source->document().text(), ' ' + key + ':')) return false;
  const std::string part = lowercase(value.parent().last_key());
  if (!part.empty() && part != "global")
    return !reaches_some_pod && replace_all(workload.meta().name, "-", "").ends_with(part);
  return !workload.pod_sets().front().traits().one_per_node &&
         (key == "nodeSelector" || key == "tolerations" || !reaches_some_pod);
}

}  // namespace

bool is_chart_by_itself(const Expansion& expansion, const Release& release) {
  const Root& root = *release.root;
  return release.tool == Tool::Chart && release.children == 0 && root.chart.set.empty() &&
         (root.chart.values.empty() || !root.guessed_values.empty()) &&
         lies_in(root.path, expansion.repository().workspace->repository());
}

std::shared_ptr<const Expansion> render_chart_tests(const Expansion& expansion,
                                                    const std::vector<const Release*>& charts) {
  std::vector<Root> roots;
  for (const Release* chart : charts) append(roots, tests_of(expansion, *chart));
  auto tests = std::make_shared<Expansion>(expansion.repository(), Expansion::Limits());
  tests->add(roots);
  return tests;
}

bool has_placing_marks(const Release& test) {
  return test.root->guessed_values == kAllPlacingValues;
}

std::vector<UnpassedValues> unpassed_values_of(const Expansion& tests, const Release& test) {
  const std::vector<FieldPath> values = placing_values_of(test.rendered.default_values);
  std::vector<UnpassedValues> found;
  for (const Manifest& workload : test.deploy.manifests) {
    const fs::path file = tests.files().identity(workload.source->file());
    if (workload.pod_sets().empty() || workload.meta().kind == Kind::Custom ||
        !lies_in(file, test.root->path / "templates"))
      continue;
    UnpassedValues unpassed{workload.meta().id(), {}, workload.source->file()};
    for (size_t index = 0; index < values.size(); ++index) {
      const bool reaches_some_pod = std::ranges::any_of(test.rendered.texts, [&](const auto& text) {
        return has_text(text->text(), mark_for(values[index], index));
      });
      if (is_meant_for(values[index], workload, reaches_some_pod))
        unpassed.values.push_back(values[index].str());
    }
    if (unpassed.values.empty()) continue;
    const read::SourceTextPtr text = tests.text_of(file);
    if (const auto keys = occurrences_of("containers", Part::Key, text->text()); !keys.empty())
      unpassed.span = text->span(keys.front(), std::string_view("containers").size());
    found.push_back(std::move(unpassed));
  }
  return found;
}

}  // namespace schedlint::project
