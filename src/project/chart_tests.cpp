#include "project/chart_tests.h"

#include "model/collections.h"
#include "project/origins/chart_values.h"
#include "project/origins/tracer.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAllPlacingValues = "its placement values set";
constexpr std::string_view kMarkStart = "sample-";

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
  return fmt::format("{}{}-{}", kMarkStart, index, lowercase(value.last_key()));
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

Span first_key(const read::SourceText& text, std::string_view key) {
  const std::vector<size_t> places = occurrences_of(key, Part::Key, text.text());
  return places.empty() ? Span() : text.span(places.front(), key.size());
}

/// Whether the value is plainly meant for the workload. `is_read` if any template names it.
bool is_meant_for(const FieldPath& value, const Manifest& workload, bool is_read) {
  const std::string_view key = value.last_key();
  const std::string part = lowercase(value.parent().last_key());
  if (!part.empty() && part != "global")
    return !is_read && replace_all(workload.meta().name, "-", "").ends_with(part);
  return !workload.pod_sets().front().traits().one_per_node &&
         (key == "nodeSelector" || key == "tolerations" || !is_read);
}

/// Nothing unless Helm has found that a template's output is not YAML.
std::optional<UnpassedValues> broken_template(const Expansion& tests, const Release& test,
                                              const std::vector<FieldPath>& values) {
  constexpr std::string_view kParseError = "YAML parse error on ";
  const std::vector<Gap>& gaps = test.rendered.gaps;
  if (gaps.empty() || !has_text(gaps.front().detail, kParseError)) return std::nullopt;
  // Helm names it as CHART/templates/NAME.
  const std::string_view name = split(split(gaps.front().detail, kParseError)[1], ":").front();
  const fs::path file = test.root->path / name.substr(name.find('/') + 1);
  return UnpassedValues{
      .values = transformed(values, &FieldPath::str),
      .file = shown_name(file),
      .span = values.size() == 1 ? first_key(*tests.text_of(file), values[0].last_key()) : Span(),
      .failure = gaps.front().detail};
}

/// Renders with one value at a time, and with none: a chart that fails even then is no case.
std::vector<UnpassedValues> values_that_break(const Expansion& tests, const Release& test,
                                              const std::vector<FieldPath>& values) {
  const std::optional<UnpassedValues> together = broken_template(tests, test, values);
  if (!together) return {};
  std::vector<Root> roots(values.size() + 1, *test.root);
  for (size_t index = 0; index < roots.size(); ++index) {
    roots[index].guessed_values = std::to_string(index);
    std::erase_if(roots[index].chart.set, [&](const std::string& setting) {
      return index == values.size() || !setting.starts_with(values[index].str());
    });
  }
  Expansion alone(tests.repository(), {});
  alone.add(roots);
  if (!alone.releases()[values.size()]->rendered.gaps.empty()) return {};
  std::vector<UnpassedValues> found;
  for (size_t index = 0; index < values.size(); ++index) {
    if (auto broken = broken_template(tests, *alone.releases()[index], {values[index]}))
      found.push_back(std::move(*broken));
  }
  return found.empty() ? std::vector{*together} : found;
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

bool holds_placing_mark(const FieldPath& field) {
  return std::ranges::any_of(field.steps(), [](const FieldPath::Step& step) {
    const auto* key = std::get_if<std::string>(&step);
    return key != nullptr && (contains(kPlacingKeys, *key) || key->starts_with(kMarkStart));
  });
}

std::vector<UnpassedValues> unpassed_values_of(const Expansion& tests, const Release& test) {
  const std::vector<FieldPath> values = placing_values_of(test.rendered.default_values);
  if (!test.rendered.gaps.empty()) return values_that_break(tests, test, values);
  const std::set<std::string> named = values_named_by(tests, test);
  std::vector<UnpassedValues> found;
  for (const Manifest& workload : test.deploy.manifests) {
    const fs::path file = tests.files().identity(workload.source->file());
    if (workload.pod_sets().empty() || workload.meta().kind == Kind::Custom ||
        !lies_in(file, test.root->path / "templates"))
      continue;
    const read::SourceTextPtr text = tests.text_of(file);
    UnpassedValues unpassed{
        workload.meta().id(), {}, workload.source->file(), first_key(*text, "containers")};
    for (size_t index = 0; index < values.size(); ++index) {
      const FieldPath& value = values[index];
      const std::string field = fmt::format(" {}:", value.last_key());
      const bool is_read = named.contains(value.str()) ||
                           std::ranges::any_of(test.rendered.texts, [&](const auto& one) {
                             return has_text(one->text(), mark_for(value, index));
                           });
      if (!has_text(text->text(), field) && !has_text(workload.source->document().text(), field) &&
          is_meant_for(value, workload, is_read))
        unpassed.values.push_back(value.str());
    }
    if (!unpassed.values.empty()) found.push_back(std::move(unpassed));
  }
  return found;
}

}  // namespace schedlint::project
