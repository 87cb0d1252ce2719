#include "project/origins/tracer.h"

#include "edit/diff.h"
#include "model/collections.h"
#include "model/text.h"
#include "project/layout.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDigits = "0123456789";
constexpr size_t kMostMarks = 2000;

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// The likeliest places are tried first, since a mark in a template breaks it more easily.
enum class Tier : uint8_t { WholeInData, WholeInTemplates, PartsInData };

/// What a template may have joined: `4096` and `Mi`, or `batch` and `pool`.
std::vector<std::string> parts_of(const std::string& text) {
  const size_t digits = text.find_first_not_of(kDigits);
  if (digits == std::string::npos) return {};
  if (digits > 0) return {text.substr(0, digits)};
  std::vector<std::string> parts;
  for (size_t at = 0; (at = text.find_first_of("-/", at + 1)) != std::string::npos;)
    parts.insert(parts.end(), {text.substr(0, at), text.substr(at + 1)});
  return parts;
}

class Tracer {
 public:
  explicit Tracer(const Expansion& expansion) : expansion_(expansion) {}

  void run(std::deque<Probe>& probes, Tier tier) {
    std::vector<Search> open;
    for (Probe& probe : probes) {
      if (probe.origin) continue;
      if (std::vector<Token> tokens = candidates_for(probe, tier); !tokens.empty())
        open.push_back({&probe, std::move(tokens)});
    }
    renders_left_ = 16 + std::ssize(open);
    search(open);
  }

 private:
  struct Search {
    Probe* probe;
    std::vector<Token> tokens;
  };
  using Marks = std::map<Token, std::string>;

  std::vector<Token> candidates_for(const Probe& probe, Tier tier) const {
    std::vector<Token> tokens;
    for (const fs::path& file : expansion_.files_behind(*probe.release, &probe.object)) {
      if (is_chart_template(expansion_.files(), file) != (tier == Tier::WholeInTemplates) ||
          file.filename() == "Chart.yaml" || file.extension() == ".tgz" ||
          file.extension() == ".md" || file.native().ends_with(".schema.json"))
        continue;
      const read::SourceTextPtr text = expansion_.text_of(file);
      for (const std::string& needle :
           tier == Tier::PartsInData ? parts_of(probe.text) : std::vector{probe.text}) {
        for (const size_t offset : occurrences_of(needle, probe.part, text->text()))
          tokens.push_back({file, offset, needle.size()});
      }
    }
    return tokens;
  }

  /// A number stays a number, and a quantity a quantity.
  Edits with_marks(const std::vector<Search>& searches, Marks& marks) const {
    std::set<Token> tokens;
    for (const Search& one : searches) tokens.insert(one.tokens.begin(), one.tokens.end());
    std::map<fs::path, std::vector<Replacement>> by_file;
    read::SourceTextPtr text;
    for (const Token& token : tokens) {
      std::vector<Replacement>& replacements = by_file[token.file];
      if (replacements.empty()) text = expansion_.text_of(token.file);
      const std::string_view word = text->text().substr(token.offset, token.length);
      const size_t digits = std::min(word.find_first_not_of(kDigits), word.size());
      const Replacement mark =
          digits > 0
              ? Replacement{token.offset, digits, std::to_string(7001 + marks.size())}
              : Replacement{token.offset + token.length, 0, fmt::format("-q{}q", marks.size())};
      if (marks.size() >= kMostMarks ||
          (!replacements.empty() &&
           mark.offset < replacements.back().offset + replacements.back().length))
        continue;
      replacements.push_back(mark);
      marks[token] = mark.text;
    }
    Edits edits;
    for (const auto& [file, replacements] : by_file)
      edits[file] = edit::with_replacements(expansion_.text_of(file)->text(), replacements);
    return edits;
  }

  /// What now stands in the probe's place. Nothing if the object or the field is gone.
  static std::optional<std::string> observe(const Probe& probe, const Expansion& marked) {
    const Release* release = marked.find(probe.release->key);
    const ObjectInText object =
        release != nullptr ? find_rendered(release->rendered.texts, probe.object) : ObjectInText();
    const read::Value* value =
        object ? read::value_at(*object.value,
                                probe.part == Part::Key ? probe.field.parent() : probe.field)
               : nullptr;
    if (value == nullptr) return std::nullopt;
    if (probe.part == Part::Value) return std::string(value->text);
    // Two files that set one key now set two, so the value tells which had won.
    std::optional<std::string> key;
    for (const read::Value& entry : value->children()) {
      if (entry.key.starts_with(probe.text) && (!key || entry.text == probe.value) &&
          (entry.key == probe.text || entry.key.ends_with('q')))
        key = entry.key;
    }
    return key;
  }

  /// False if the marks leave it unclear.
  static bool settle(const Search& search, const Marks& marks,
                     const std::optional<std::string>& seen) {
    Probe& probe = *search.probe;
    const auto is_marked = [&](const Token& token) { return marks.contains(token); };
    if (seen == probe.text) return std::ranges::all_of(search.tokens, is_marked);
    for (const Token& token : search.tokens) {
      // With a single mark, any change shows that the template computes the field from it.
      if (seen && is_marked(token) && (marks.size() == 1 || has_text(*seen, marks.at(token))))
        probe.origin = token;
    }
    return probe.origin.has_value();
  }

  void search(std::vector<Search> searches) {
    std::erase_if(searches, [](const Search& one) { return one.probe->origin.has_value(); });
    if (searches.empty() || --renders_left_ < 0) return;
    Marks marks;
    std::set<const Release*> releases;
    for (const Search& one : searches) releases.insert(one.probe->release);
    const std::unique_ptr<Expansion> marked =
        expansion_.again(releases, with_marks(searches, marks));
    const size_t asked = searches.size();
    std::erase_if(searches, [&](const Search& one) {
      return settle(one, marks, observe(*one.probe, *marked));
    });
    if (searches.size() < asked) {
      search(searches);
    } else if (asked > 1) {
      const auto middle = searches.begin() + std::ssize(searches) / 2;
      search({searches.begin(), middle});
      search({middle, searches.end()});
    } else if (const auto& [probe, tokens] = searches.front(); tokens.size() > 1) {
      const auto middle = tokens.begin() + std::ssize(tokens) / 2;
      search({{probe, {tokens.begin(), middle}}});
      search({{probe, {middle, tokens.end()}}});
    }
  }

  const Expansion& expansion_;
  int64_t renders_left_ = 0;
};

}  // namespace

void trace(const Expansion& expansion, std::deque<Probe>& probes) {
  for (const Tier tier : {Tier::WholeInData, Tier::WholeInTemplates, Tier::PartsInData})
    Tracer(expansion).run(probes, tier);
}

std::vector<size_t> occurrences_of(std::string_view needle, Part part, std::string_view text) {
  std::vector<size_t> offsets;
  const auto continues_word = [](char c) { return is_word_character(c) || c == '.' || c == '-'; };
  for (size_t at = 0; !needle.empty() && (at = text.find(needle, at)) != std::string_view::npos;
       ++at) {
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + needle.size());
    // `${POOL:-web}`, and the key at the end of a JSON patch's path.
    const bool starts =
        before.empty() || before.ends_with(":-") ||
        (!continues_word(before.back()) && (before.back() != '/' || part == Part::Key));
    if (!starts || (!after.empty() && (continues_word(after[0]) || after[0] == '/'))) continue;
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const bool is_key =
        after.starts_with(": ") || after.starts_with(":\n") || after.starts_with(":\r");
    if (!trimmed(line).starts_with('#') && !line.ends_with("indent ") &&
        (part == Part::Key || !is_key))
      offsets.push_back(at);
  }
  return offsets;
}

}  // namespace schedlint::project
