#include "project/origins/unmatched_patches.h"

#include "model/collections.h"
#include "project/origins/origins.h"

namespace schedlint::project {
namespace {

/// The place of one of the target's values, after a `target:` that has all of them close behind.
std::optional<size_t> offset_of(const IdleTarget& idle, std::string_view text) {
  for (const size_t start : occurrences_of("target", Part::Key, text)) {
    size_t end = start;
    for (size_t line = 0; line <= idle.target.children.size() && end < text.size(); ++line)
      end = std::min(text.find('\n', end + 1), text.size());
    const auto places_of = [&](const Document& entry) {
      return occurrences_of(entry.text, Part::Value, text.substr(start, end - start));
    };
    if (std::ranges::none_of(idle.target.children,
                             [&](auto& one) { return places_of(one).empty(); }))
      return start + places_of(idle.target[idle.key]).front();
  }
  return std::nullopt;
}

std::string describe_target(const Document& target) {
  return quote(join(
      transformed(target.children, [](const Document& one) { return one.key + ": " + one.text; }),
      ", "));
}

}  // namespace

std::vector<Correctable<UnmatchedPatch>> unmatched_patches_of(const Expansion& expansion,
                                                              const Release& release) {
  std::vector<Correctable<UnmatchedPatch>> found;
  const std::vector<IdleTarget>& all = release.rendered.idle_targets;
  if (all.empty() || !release.rendered.gaps.empty() || !release.rendered.hidden_values.empty())
    return found;
  const std::optional<Origin> definition = definition_of(expansion, release);
  for (const IdleTarget& idle : all) {
    for (const std::filesystem::path& name :
         {idle.kustomization, std::filesystem::path(definition ? definition->file : "")}) {
      if (name.empty()) continue;
      const std::filesystem::path file = expansion.files().identity(name);
      const read::SourceTextPtr text = expansion.text_of(file);
      const std::optional<size_t> offset = offset_of(idle, text->text());
      if (!offset) continue;
      const Token token{file, *offset, idle.target[idle.key].text.size()};
      found.push_back({{describe_target(idle.target), release.title, text->file(),
                        text->span(token.offset, token.length), idle.meant}});
      if (idle.meant.empty()) break;
      Release corrected = with_word_replaced(expansion, release, token, idle.meant);
      if (corrected.rendered.gaps.empty() && corrected.rendered.idle_targets.size() < all.size()) {
        found.back().fault.fix = replacing_word(expansion, token, idle.meant);
        found.back().corrected = std::move(corrected.deploy);
      }
      break;
    }
  }
  return found;
}

}  // namespace schedlint::project
