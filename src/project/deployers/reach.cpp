#include "model/collections.h"
#include "project/deployers/expansion.h"
#include "project/focus.h"
#include "project/layout.h"
#include "project/origins/rendered_object.h"

// Which files bear on which objects.
namespace schedlint::project {

namespace fs = std::filesystem;

bool Expansion::defines(const Release& release, const fs::path& file,
                        const ObjectName& object) const {
  const std::lock_guard lock(names_mutex_);
  const auto [known, is_new] = names_.try_emplace({&release, file});
  if (is_new) {
    // A template is known by what it gave.
    std::vector<read::SourceTextPtr> texts = release.rendered.texts;
    std::erase_if(texts, [&, name = shown_name(file)](const auto& text) {
      return text->file() != name || !text->text().starts_with(read::kSourceComment);
    });
    if (texts.empty()) texts = {text_of(file)};
    for (const read::SourceTextPtr& text : texts) append(known->second, names_in(text));
  }
  return known->second.empty() ||
         std::ranges::any_of(
             known->second, [&](const ObjectName& written) { return may_become(written, object); });
}

read::SourceTextPtr Expansion::text_of(const fs::path& file) const try {
  const FileContentPtr content = repository_.workspace->read(file);
  return std::make_shared<const read::SourceText>(shown_name(file), content->bytes, content);
} catch (const Gap&) {
  return std::make_shared<const read::SourceText>(shown_name(file), "");
}

void Expansion::add_files_behind(const Release& release, const ObjectName* object,
                                 std::set<std::pair<std::string, ObjectName>>& seen,
                                 std::vector<fs::path>& found) const {
  for (const auto& [file, role] : release.rendered.inputs) {
    if (role == Role::Shapes ||
        (role == Role::Defines && (object == nullptr || defines(release, file, *object))))
      found.push_back(file);
  }
  for (const Definition& need : release.needs) {
    const Release* giver = find(need.release);
    if (giver != nullptr && seen.emplace(need.release, need.object).second)
      add_files_behind(*giver, &need.object, seen, found);
  }
}

std::vector<fs::path> Expansion::files_behind(const Release& release,
                                              const ObjectName* object) const {
  std::set<std::pair<std::string, ObjectName>> seen;
  std::vector<fs::path> found;
  add_files_behind(release, object, seen, found);
  std::set<fs::path> listed;
  std::erase_if(found, [&](const fs::path& file) { return !listed.insert(file).second; });
  return found;
}

bool Expansion::is_reached(const Release& release, const Focus& changed) const {
  for (const auto& [folder, role] : release.rendered.inputs) {
    if (role == Role::Listed && changed.has_deleted_in(folder)) return true;
  }
  return changed.touches(files_behind(release, nullptr));
}

}  // namespace schedlint::project
