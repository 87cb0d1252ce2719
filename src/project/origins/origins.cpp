#include "project/origins/origins.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/layout.h"
#include "project/origins/curing_values.h"
#include "project/origins/origin_fixes.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLeavesPerMark = 4;
constexpr size_t kFixesInAReport = 5;

/// The line of a finding's template that wrote its field; 0 unless only one line can have.
size_t line_in_template(const FileSystem& files, const Finding& finding) {
  const read::SourceTextPtr text = files.load_if_readable(finding.file);
  if (!text) return 0;
  const std::vector<std::string_view> lines = split(text->text(), "\n");
  // A map that comes whole from the values shows only its key, so ancestors are tried too.
  for (FieldPath path = finding.marks.front().field; !path.empty(); path = path.parent()) {
    if (path.last_key().empty()) continue;
    const std::string start = fmt::format("{}:", path.last_key());
    const auto writes_it = [&](std::string_view line) {
      return line.substr(std::min(line.find_first_not_of(" -"), line.size())).starts_with(start);
    };
    if (std::ranges::count_if(lines, writes_it) == 1)
      return static_cast<size_t>(std::ranges::find_if(lines, writes_it) - lines.begin()) + 1;
  }
  return 0;
}

/// The file that holds the object before any patch.
ObjectInText written_form(const Expansion& expansion, const Release& release,
                          const ObjectName& name) {
  ObjectInText best;
  const auto name_size = [](const ObjectInText& one) {
    return one.value->find("metadata")->text_at("name").size();
  };
  for (const fs::path& file : expansion.files_behind(release, &name)) {
    const auto input = release.rendered.inputs.find(file);
    if (input == release.rendered.inputs.end() || input->second != Role::Defines ||
        is_chart_template(expansion.files(), file))
      continue;
    const ObjectInText found = find_written(expansion.text_of(file), name);
    if (found && (!best || name_size(found) > name_size(best))) best = found;
  }
  return best;
}

class OriginFinder {
 public:
  explicit OriginFinder(const Expansion& expansion)
      : expansion_(expansion), files_(expansion.files()) {}

  void add(Finding& finding, const Release& release) {
    TracedFinding traced{&finding, &release,
                         find_rendered(release.rendered.texts, name_from_id(finding.object))};
    if (!traced.object) {
      finding.template_line = line_in_template(files_, finding);
      return;
    }
    // A field that is absent, such as a toleration, has no origin. What calls for it has.
    for (const Mark& mark : finding.marks) {
      const read::Value* value = read::value_at(*traced.object.value, mark.field);
      if (value == nullptr || mark.field.empty() || !traced.marks.empty()) continue;
      if (mark.part == Part::Key && (value->is_scalar() || is_about_key(finding)) &&
          !value->key.empty())
        traced.marks.push_back(probe(traced, mark.field, Part::Key));
      add_leaves(traced, *value, mark.field);
    }
    for (const Change& change : finding.fix ? finding.fix->changes : std::vector<Change>()) {
      const read::Value* value = read::value_at(*traced.object.value, change.field);
      const bool renames = change.sort == Change::Sort::Rename;
      const bool is_token = value != nullptr &&
                            (renames || (change.sort == Change::Sort::Set && !value->text.empty()));
      traced.changes.push_back(
          is_token ? probe(traced, change.field, renames ? Part::Key : Part::Value) : nullptr);
    }
    all_.push_back(std::move(traced));
  }

  void finish(bool thorough) {
    trace(expansion_, probes_);
    for (TracedFinding& traced : all_) {
      point(traced);
      if (!traced.finding->key_to_set.empty())
        point_at_curing_value(expansion_, *traced.release, *traced.finding);
    }
    move_fixes(expansion_, all_, thorough ? SIZE_MAX : kFixesInAReport);
  }

 private:
  static bool is_about_key(const Finding& finding) {
    return finding.blames_key || std::ranges::any_of(finding.remedies, [&](const Remedy& remedy) {
             const Change& first = remedy.changes.front();
             return first.field == finding.marks.front().field &&
                    (first.sort == Change::Sort::Rename || first.sort == Change::Sort::Move);
           });
  }

  const Probe* probe(const TracedFinding& traced, const FieldPath& field, Part part) {
    const read::Value& value = *read::value_at(*traced.object.value, field);
    const Probe*& known = asked_[{traced.release, traced.finding->object, field.str(), part}];
    if (known == nullptr) {
      known = &probes_.emplace_back(
          Probe{traced.release, name_from_id(traced.finding->object), field, part,
                std::string(part == Part::Key ? value.key : value.text), std::string(value.text)});
    }
    return known;
  }

  void add_leaves(TracedFinding& traced, const read::Value& value, const FieldPath& field) {
    if (traced.marks.size() >= kLeavesPerMark) return;
    // A container's name is what patches find it by.
    if (value.is_scalar() &&
        (value.key != "name" || field == traced.finding->marks.front().field) &&
        (!value.text.empty() || !value.key.empty()))
      traced.marks.push_back(probe(traced, field, value.text.empty() ? Part::Key : Part::Value));
    size_t index = 0;
    for (const read::Value& child : value.children())
      add_leaves(traced, child,
                 value.type == read::Value::Type::Map ? field / child.key : field / index++);
  }

  /// Values are likelier to be at fault than the template that all releases share. But no value
  /// cures a key that the template writes.
  const Probe* likeliest(const TracedFinding& traced) const {
    const Probe* first = nullptr;
    for (const Probe* one : traced.marks) {
      const bool is_wrong_key =
          one == traced.marks.front() && one->part == Part::Key && traced.finding->blames_key;
      if (one->origin && (is_wrong_key || !is_chart_template(files_, one->origin->file)))
        return one;
      if (one->origin && first == nullptr) first = one;
    }
    return first;
  }

  bool is_editable(const Release& release, const fs::path& file) const {
    const Workspace& workspace = *expansion_.repository().workspace;
    return lies_in(file, workspace.repository()) ||
           (release.root->is_named && !workspace.holds(file));
  }

  void point(TracedFinding& traced) const {
    Finding& finding = *traced.finding;
    const FieldPath& field = finding.marks.front().field;
    std::string elsewhere;
    if (const Probe* probe = likeliest(traced)) {
      const Token& token = *probe->origin;
      const read::SourceTextPtr text = expansion_.text_of(token.file);
      const Span span = text->span(token.offset, token.length);
      if (is_editable(*traced.release, token.file)) {
        finding.origin = {text->file(), span, true};
        traced.anchor = {token, probe->field};
        return;
      }
      elsewhere = fmt::format("{}:{}", token.file.filename().native(), span.line);
    }
    const ObjectInText written =
        written_form(expansion_, *traced.release, name_from_id(finding.object));
    if (written && elsewhere.empty() &&
        is_editable(*traced.release, files_.identity(written.text->file()))) {
      finding.origin = {written.text->file(),
                        read::locate(*written.text, *written.value, field, Part::Key)};
      const read::Value* name = read::value_at(*written.value, {"metadata", "name"});
      if (name != nullptr)
        traced.anchor = {{files_.identity(written.text->file()), name->offset},
                         {"metadata", "name"}};
    } else if (is_chart_template(files_, files_.identity(finding.file)) &&
               is_editable(*traced.release, files_.identity(finding.file))) {
      finding.template_line = line_in_template(files_, finding);
    } else {
      finding.origin = definition_of(expansion_, *traced.release);
    }
    if (!elsewhere.empty())
      finding.notes.push_back(fmt::format(
          "the value comes from outside the repository, from the chart's {}", elsewhere));
  }

  const Expansion& expansion_;
  const FileSystem& files_;
  std::deque<Probe> probes_;
  std::map<std::tuple<const Release*, ObjectId, std::string, Part>, const Probe*> asked_;
  std::vector<TracedFinding> all_;
};

}  // namespace

void point_at_origins(const Expansion& expansion, std::vector<Finding>& findings, bool thorough) {
  OriginFinder finder(expansion);
  for (Finding& finding : findings) {
    const Release* release =
        finding.rendering.from_file ? expansion.find(finding.release_key) : nullptr;
    if (release != nullptr) finder.add(finding, *release);
  }
  finder.finish(thorough);
}

std::optional<Origin> definition_of(const Expansion& expansion, const Release& release) {
  const Release* parent =
      release.needs.empty() ? nullptr : expansion.find(release.needs.front().release);
  if (parent == nullptr) return std::nullopt;
  const ObjectName& name = release.needs.front().object;
  if (const ObjectInText written = written_form(expansion, *parent, name))
    return Origin{written.text->file(),
                  read::locate(*written.text, *written.value, {"metadata", "name"}, Part::Value)};
  // A generator's element, a helmfile's release or an entry of a chart's values.
  for (const auto& [file, role] : parent->rendered.inputs) {
    if (role != Role::Shapes || is_chart_template(expansion.files(), file)) continue;
    const read::SourceTextPtr text = expansion.text_of(file);
    const std::vector<size_t> places =
        occurrences_of("name: " + name.name, Part::Value, text->text());
    if (places.size() == 1 &&
        (parent->tool == Tool::Helmfile || contains(parent->rendered.given_values, text->text())))
      return Origin{text->file(), text->span(places.front() + 6, name.name.size())};
  }
  return definition_of(expansion, *parent);
}

}  // namespace schedlint::project
