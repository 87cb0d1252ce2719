#include "project/origins/unread_values.h"

#include "model/text.h"
#include "project/layout.h"
#include "project/origins/origins.h"
#include "project/origins/tracer.h"
#include "project/render/renderer.h"

namespace schedlint::project {
namespace {

/// Also with a typo in it, which is the usual reason why a chart does not read it.
bool is_placing_key(std::string_view key, const Document& value) {
  if (key == "resources")
    return !map_at(value, "requests").children.empty() || !map_at(value, "limits").children.empty();
  return std::ranges::any_of(
      std::array{"affinity", "nodeSelector", "priorityClassName", "runtimeClassName", "tolerations",
                 "topologySpreadConstraints"},
      [&](std::string_view known) { return edit_distance(key, known) <= 1; });
}

Document merged_values(const std::vector<std::string>& texts) try {
  Document all = map_of();
  for (const std::string& text : texts) merge(all, map_at(parse_document(text, "")));
  return all;
} catch (const Gap&) {
  return {};
}

class UnreadSearch {
 public:
  UnreadSearch(const Expansion& expansion, const Release& release)
      : expansion_(expansion), release_(release) {}

  std::vector<UnreadValue> found;

  void visit(const Document& given, const Document& defaults, const FieldPath& path) {
    // A part of the chart that is switched off reads none of its values.
    if (either(text_at(given, "enabled"), text_at(defaults, "enabled")) == "false") return;
    for (const Document& value : map_at(given).children) {
      const std::string& key = value.key;
      if (!is_placing_key(key, value)) {
        visit(value, defaults[key], path / key);
      } else if (const std::string word = missing_word(value); !word.empty()) {
        add(path / key, word);
      }
    }
  }

 private:
  /// One of its strings that nothing rendered has.
  std::string missing_word(const Document& value) const {
    std::string missing;
    for_each_string(value, [&](const std::string& word) {
      if (missing.empty() && !has_text(word, "{{") && !has_text(word, "\n") &&
          std::ranges::none_of(release_.rendered.texts,
                               [&](const auto& text) { return has_text(text->text(), word); }))
        missing = word;
    });
    return missing;
  }

  void add(const FieldPath& path, const std::string& word) {
    UnreadValue value{path, release_.title};
    for (const std::filesystem::path& file : expansion_.files_behind(release_, nullptr)) {
      const read::SourceTextPtr text = expansion_.text_of(file);
      const std::vector<size_t> words = occurrences_of(word, Part::Value, text->text());
      if (is_chart_template(expansion_.files(), file) || words.empty() ||
          text->text() == release_.rendered.default_values)
        continue;
      for (const size_t key :
           occurrences_of(path.last_key(), Part::Key, text->text().substr(0, words.front()))) {
        value.file = text->file();
        value.span = text->span(key, path.last_key().size());
      }
      if (!value.file.empty()) break;
    }
    if (!value.file.empty()) found.push_back(std::move(value));
  }

  const Expansion& expansion_;
  const Release& release_;
};

}  // namespace

std::vector<UnreadValue> unread_values_of(const Expansion& expansion, const Release& release) {
  if (release.rendered.given_values.empty() ||
      std::ranges::all_of(release.deploy.manifests,
                          [](const Manifest& one) { return one.pod_sets().empty(); }))
    return {};
  UnreadSearch search(expansion, release);
  search.visit(merged_values(release.rendered.given_values),
               merged_values({release.rendered.default_values}), {});
  return std::move(search.found);
}

}  // namespace schedlint::project
