#include "project/origins/corrections.h"

#include "edit/diff.h"
#include "project/deployers/release_manifests.h"

namespace schedlint::project {

Release with_word_replaced(const Expansion& expansion, const Release& release, const Token& token,
                           const std::string& text) {
  const std::unique_ptr<Expansion> edited = expansion.again(
      {&release}, {{token.file, edit::with_replacements(expansion.text_of(token.file)->text(),
                                                        {{token.offset, token.length, text}})}});
  const Release* found = edited->find(release.key);
  if (found == nullptr) return {.rendered = {.gaps = {Gap(Gap::kFailed)}}};
  Release copy = *found;
  read_release_manifests(edited->files(), copy, edited->repository().config);
  return copy;
}

Fix replacing_word(const Expansion& expansion, const Token& token, const std::string& text) {
  const read::SourceTextPtr before = expansion.text_of(token.file);
  const std::string_view word = before->text().substr(token.offset, token.length);
  const std::string after =
      edit::with_replacements(before->text(), {{token.offset, token.length, text}});
  const bool is_piped = expansion.repository().workspace->options().piped.contains(token.file);
  return {.title = fmt::format("write {} in place of {}", quote(text), quote(word)),
          .use = is_piped                    ? Fix::Use::Manual
                 : is_plain_slip(word, text) ? Fix::Use::Safe
                                             : Fix::Use::Unsafe,
          .why_manual = is_piped ? "the text came from a pipe" : "",
          .edits = edit::edits_between({before->text(), 0, before->text().size()}, after),
          .edited_text = {before, before->text()},
          .diff = edit::diff_lines(before->text(), after)};
}

}  // namespace schedlint::project
