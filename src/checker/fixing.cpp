#include "checker/fixing.h"

#include <set>

#include "checker/replace_file.h"
#include "edit/diff.h"
#include "model/text.h"

namespace schedlint::checker {
namespace {

namespace fs = std::filesystem;

struct FileFixes {
  std::string_view judged;
  std::set<Replacement> replacements;
};

}  // namespace

bool Fixer::apply(const Results& results) {
  std::map<fs::path, FileFixes> by_file;
  std::set<std::pair<std::string, size_t>> fixed_objects;
  std::set<std::pair<std::string, size_t>> held_back;
  for (const Finding& finding : results.assessment.findings) {
    if (finding.fix && finding.fix->use == Fix::Use::Unsafe && !unsafe_)
      held_back.emplace(finding.file, finding.manifest.value_or(finding.shown_span().line));
    if (!finding.fix || finding.fix->use > (unsafe_ ? Fix::Use::Unsafe : Fix::Use::Safe)) continue;
    const std::string_view judged = finding.fix->edited_text.text;
    FileFixes& file =
        by_file.try_emplace(files_.identity(finding.fix_file()), FileFixes{judged}).first->second;
    // Two targets may have read it before and after a save.
    if (file.judged.data() != judged.data() && file.judged != judged) continue;
    std::set<Replacement>& taken = file.replacements;
    // One that overlaps another waits for the next pass; so does a second for the same object.
    const auto clashes = [&](const Fix::Edit& edit) {
      const Replacement& ours = edit.replacement;
      return std::ranges::any_of(taken, [&](const Replacement& other) {
        return other.offset <= ours.offset + ours.length &&
               ours.offset <= other.offset + other.length;
      });
    };
    if (std::ranges::any_of(finding.fix->edits, clashes) ||
        (finding.manifest && !fixed_objects.emplace(finding.target, *finding.manifest).second))
      continue;
    for (const Fix::Edit& edit : finding.fix->edits) taken.insert(edit.replacement);
    ++applied_;
  }
  held_back_ = std::ssize(held_back);
  for (const auto& [id, file] : by_file) {
    originals_.emplace(id, file.judged);
    edited_[id] =
        edit::with_replacements(file.judged, {file.replacements.begin(), file.replacements.end()});
  }
  return !by_file.empty();
}

std::string Fixer::diff() const {
  std::string text;
  for (const auto& [id, after] : edited_) {
    std::string name = printable(fs::proximate(id).native());
    if (name.find(' ') != std::string::npos) name += '\t';  // Or `patch` ends it at the space.
    // `patch` takes UTF-8's byte order mark for a part of the first line.
    const read::SourceTextPtr on_disk = files_.load_if_readable(id);
    const std::string mark =
        on_disk && on_disk->encoded("") == "\xEF\xBB\xBF" ? "\xEF\xBB\xBF" : "";
    text += fmt::format("--- a/{0}\n+++ b/{0}\n{1}\n", name,
                        join(edit::patch_lines(mark + originals_.at(id), mark + after), "\n"));
  }
  return text;
}

std::vector<InputError> Fixer::write() const {
  std::vector<InputError> errors;
  for (const auto& [id, after] : edited_) {
    // The file on disk gives the encoding. If it now holds other text, the edits no longer fit.
    const read::SourceTextPtr on_disk = files_.load_if_readable(id);
    const std::string judged = on_disk ? on_disk->encoded(originals_.at(id)) : "";
    const auto is_unchanged = [&, &file = id] {
      std::error_code unread;
      return files_.read(file, judged.size(), read::ReadMode::Regular, unread).view == judged;
    };
    const std::error_code error = on_disk ? replace_file(id, on_disk->encoded(after), is_unchanged)
                                          : std::make_error_code(std::errc::operation_canceled);
    if (!error) continue;
    errors.push_back(
        {.file = fs::proximate(id),
         .message = "was not fixed: " + (error == std::errc::operation_canceled
                                             ? "it has changed meanwhile, or mixes line ends"
                                             : error.message())});
  }
  return errors;
}

std::string Fixer::tally() const {
  return fmt::format(
      "{} {} in {}{}", applied_, applied_ == 1 ? "fix" : "fixes",
      count_of(std::ssize(edited_), "file"),
      held_back_ > 0 ? fmt::format("; `--unsafe-fixes` has {} more", held_back_) : "");
}

}  // namespace schedlint::checker
