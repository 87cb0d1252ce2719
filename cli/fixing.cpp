#include "cli/fixing.h"

#include <cstdlib>
#include <fstream>
#include <set>

#include "cli/replace_file.h"
#include "edit/diff.h"
#include "model/text.h"
#include "project/layout.h"
#include "read/files.h"

namespace schedlint::cli {
namespace {

namespace fs = std::filesystem;

bool holds_exactly(const fs::path& file, const std::string& bytes) {
  std::ifstream stream(file, std::ios::binary);
  return std::equal(std::istreambuf_iterator<char>(stream), {}, bytes.begin(), bytes.end());
}

}  // namespace

bool Fixer::apply(const report::Results& results) {
  std::map<fs::path, std::set<Replacement>> by_file;
  std::set<std::pair<std::string, size_t>> fixed_objects;
  std::set<std::pair<std::string, size_t>> held_back;
  for (const Finding& finding : results.assessment.findings) {
    if (finding.fix && finding.fix->use == Fix::Use::Unsafe && !unsafe_)
      held_back.emplace(finding.file, finding.manifest.value());
    if (!finding.fix || finding.fix->use > (unsafe_ ? Fix::Use::Unsafe : Fix::Use::Safe)) continue;
    std::set<Replacement>& taken = by_file[project::identity(finding.fix_file())];
    // One that overlaps another waits for the next pass; so does a second for the same object.
    const auto clashes = [&](const Fix::Edit& edit) {
      const Replacement& ours = edit.replacement;
      return std::ranges::any_of(taken, [&](const Replacement& other) {
        return other.offset <= ours.offset + ours.length &&
               ours.offset <= other.offset + other.length;
      });
    };
    if (std::ranges::any_of(finding.fix->edits, clashes) ||
        !fixed_objects.emplace(finding.target, finding.manifest.value()).second)
      continue;
    for (const Fix::Edit& edit : finding.fix->edits) taken.insert(edit.replacement);
    ++applied_;
  }
  held_back_ = std::ssize(held_back);
  for (const auto& [id, replacements] : by_file) {
    const std::string file = fs::proximate(id);
    const read::SourceTextPtr text =
        edited_.contains(id) ? edited_[id] : read::load_if_readable(file);
    if (!text || replacements.empty() ||
        replacements.rbegin()->offset + replacements.rbegin()->length > text->text().size())
      continue;
    originals_.emplace(id, text);
    edited_[id] = std::make_shared<const read::SourceText>(
        file, edit::with_replacements(text->text(), {replacements.begin(), replacements.end()}));
  }
  return !by_file.empty();
}

std::string Fixer::diff() const {
  std::string text;
  for (const auto& [id, after] : edited_) {
    std::string name = printable(fs::proximate(id).native());
    if (name.find(' ') != std::string::npos) name += '\t';  // Or `patch` ends it at the space.
    text += fmt::format("--- a/{0}\n+++ b/{0}\n{1}\n", name,
                        join(edit::diff_lines(originals_.at(id)->text(), after->text(), 3), "\n"));
  }
  return text;
}

std::vector<InputError> Fixer::write() const {
  std::vector<InputError> errors;
  for (const auto& [id, after] : edited_) {
    const read::SourceText& before = *originals_.at(id);
    std::string failure;
    if (!holds_exactly(id, before.encoded(std::string(before.text())))) {
      failure = "it has changed meanwhile, or mixes line ends";
    } else if (const auto error = replace_file(id, before.encoded(std::string(after->text())))) {
      failure = error.message();
    }
    if (!failure.empty())
      errors.push_back({.file = after->file(), .message = "was not fixed: " + failure});
  }
  return errors;
}

std::string Fixer::tally() const {
  return fmt::format(
      "{} {} in {}{}", applied_, applied_ == 1 ? "fix" : "fixes",
      count_of(std::ssize(edited_), "file"),
      held_back_ > 0 ? fmt::format("; `--unsafe-fixes` has {} more", held_back_) : "");
}

}  // namespace schedlint::cli
