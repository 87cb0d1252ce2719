#include "project/origins/unread_values.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/layout.h"
#include "project/origins/chart_values.h"

namespace schedlint::project {
namespace {

/// Also with a typo in it, which is the usual reason why a chart does not read it.
bool is_placing_key(std::string_view key, const Document& value) {
  if (key == "resources")
    return !map_at(value, "requests").children.empty() || !map_at(value, "limits").children.empty();
  return std::ranges::any_of(
      kPlacingKeys, [&](std::string_view known) { return edit_distance(key, known) <= 1; });
}

/// Without Secrets and checksums, which charts fill at random or from all their values.
std::string steady_text(const Release& release) {
  std::string steady;
  for (const read::SourceTextPtr& text : release.rendered.texts) {
    for (const std::string_view document : split(text->text(), "\n---\n")) {
      if (has_text(document, "\nkind: Secret")) continue;
      for (const std::string_view line : split(document, "\n"))
        steady += has_text(line, "checksum") ? "" : line;
    }
  }
  return steady;
}

class UnreadSearch {
 public:
  UnreadSearch(const Expansion& expansion, const Release& release)
      : expansion_(expansion),
        release_(release),
        defaults_(merged_values({release.rendered.default_values})) {}

  std::vector<Correctable<UnreadValue>> run() && {
    if (release_.rendered.given_values.empty()) {
      visit(defaults_, {}, {});
    } else {
      visit(merged_values(release_.rendered.given_values), defaults_, {});
    }
    return std::move(found_);
  }

 private:
  void visit(const Document& given, const Document& defaults, const FieldPath& path) {
    // A part of the chart that is switched off reads none of its values, but the switch may be
    // what is misspelt.
    const bool is_off = either(text_at(given, "enabled"), text_at(defaults, "enabled")) == "false";
    if (is_off && given["enabled"]) return;
    for (const Document& value : map_at(given).children) {
      const std::string& key = value.key;
      if (defaults.find(key) == nullptr && add_if_misspelt(path / key, given, defaults)) continue;
      if (is_off) continue;
      if (!is_placing_key(key, value)) {
        visit(value, defaults[key], path / key);
      } else if (!release_.rendered.given_values.empty()) {
        add_if_absent(path / key, value);
      }
    }
  }

  bool is_rendered(std::string_view word) const {
    return std::ranges::any_of(release_.rendered.texts,
                               [&](const auto& text) { return has_text(text->text(), word); });
  }

  const std::set<std::string>& named() {
    return named_ ? *named_ : named_.emplace(values_named_by(expansion_, release_));
  }

  /// The keys that the chart may read in one map of its values.
  std::vector<std::string> keys_read_in(const FieldPath& map, const Document& defaults) {
    std::vector<std::string> keys = transformed(map_at(defaults).children, &Document::key);
    keys.insert(keys.end(), kPlacingKeys.begin(), kPlacingKeys.end());
    const std::string start = map.empty() ? "" : map.str() + '.';
    for (auto at = named().lower_bound(start); at != named().end() && at->starts_with(start); ++at)
      keys.push_back(at->substr(start.size(), at->find('.', start.size()) - start.size()));
    return keys;
  }

  /// Where the repository's files have the key, nearest first.
  std::vector<Token> places_of(std::string_view key) const {
    const Workspace& workspace = *expansion_.repository().workspace;
    std::vector<Token> tokens;
    for (const std::filesystem::path& file : expansion_.files_behind(release_, nullptr)) {
      if (is_chart_template(expansion_.files(), file) ||
          (!lies_in(file, workspace.repository()) && workspace.holds(file)))
        continue;
      for (const size_t offset : occurrences_of(key, Part::Key, expansion_.text_of(file)->text()))
        tokens.push_back({file, offset, key.size()});
    }
    return tokens;
  }

  /// The chart does not read a key if any other word does as well in its place. It reads one that
  /// changes what it renders.
  bool add_if_misspelt(const FieldPath& path, const Document& given, const Document& defaults) {
    constexpr size_t kMostPlaces = 8;
    const std::string key(path.last_key());
    const std::vector<std::string> known = keys_read_in(path.parent(), defaults);
    const std::optional<std::string> meant =
        contains(known, key) ? std::nullopt : nearest(key, known);
    if (!meant || is_rendered(' ' + key + ':') ||
        (given.find(*meant) != nullptr && !release_.rendered.given_values.empty()))
      return false;
    const std::string as_it_is = steady_text(release_);
    std::vector<Token> tokens = places_of(key);
    tokens.resize(std::min(tokens.size(), kMostPlaces));
    for (const Token& token : tokens) {
      Release corrected = with_word_replaced(expansion_, release_, token, *meant);
      if (steady_text(corrected) == as_it_is) continue;
      if (steady_text(with_word_replaced(expansion_, release_, token, key + "Unread")) != as_it_is)
        return false;
      auto& [value, deploy] = add(path, token);
      value.meant = *meant;
      if (corrected.rendered.gaps.empty()) {
        value.fix = replacing_word(expansion_, token, *meant);
        deploy = std::move(corrected.deploy);
      }
      return true;
    }
    return false;
  }

  /// For a value with a string that nothing rendered has.
  void add_if_absent(const FieldPath& path, const Document& value) {
    std::string missing;
    for_each_string(value, [&](const std::string& word) {
      if (missing.empty() && !has_text(word, "{{") && !has_text(word, "\n") && !is_rendered(word))
        missing = word;
    });
    // A template may read it in a branch that these values do not take.
    if (missing.empty() || named().contains(path.str()) ||
        std::ranges::all_of(release_.deploy.manifests,
                            [](const Manifest& one) { return one.pod_sets().empty(); }))
      return;
    std::optional<Token> place;
    for (const Token& token : places_of(path.last_key())) {
      const read::SourceTextPtr text = expansion_.text_of(token.file);
      const std::vector<size_t> words = occurrences_of(missing, Part::Value, text->text());
      if (!words.empty() && token.offset < words.front() && (!place || place->file == token.file) &&
          text->text() != release_.rendered.default_values)
        place = token;
    }
    if (!place) return;
    std::vector<std::string>& others = add(path, *place).fault.read_at;
    for (const FieldPath& other : paths_of_keys(
             defaults_, [&](const Document& one) { return one.key == path.last_key(); })) {
      if (other != path) others.push_back(other.str());
    }
  }

  Correctable<UnreadValue>& add(const FieldPath& path, const Token& token) {
    const read::SourceTextPtr text = expansion_.text_of(token.file);
    found_.push_back(
        {{path, release_.title, text->file(), text->span(token.offset, token.length)}});
    return found_.back();
  }

  const Expansion& expansion_;
  const Release& release_;
  Document defaults_;
  std::optional<std::set<std::string>> named_;  ///< By the templates.
  std::vector<Correctable<UnreadValue>> found_;
};

}  // namespace

std::vector<Correctable<UnreadValue>> unread_values_of(const Expansion& expansion,
                                                       const Release& release) {
  // A chart's own values are looked at where it is judged by itself.
  if (release.rendered.texts.empty() ||
      (release.rendered.given_values.empty() && release.tool != Tool::Chart))
    return {};
  return UnreadSearch(expansion, release).run();
}

}  // namespace schedlint::project
