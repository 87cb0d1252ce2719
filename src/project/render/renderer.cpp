#include "project/render/renderer.h"

#include "model/text.h"
#include "project/layout.h"
#include "project/render/bytes.h"
#include "project/render/scratch.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// Changes when the tool is upgraded. Empty if it is not on PATH.
std::string tool_stamp(const std::string& tool) {
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "", ":")) {
    const fs::path program = fs::path(folder) / tool;
    std::error_code absent;
    const size_t size = fs::file_size(program, absent);
    if (!absent)
      return fmt::format("{} {}", size, fs::last_write_time(program).time_since_epoch().count());
  }
  return {};
}

process::Result run_staged(std::vector<std::string> words, const StagedFiles& files,
                           bool is_online) {
  const Scratch scratch;
  const std::string prefix = scratch.path() / "";
  for (const auto& [name, content] : files) scratch.write(name, content->bytes);
  for (std::string& word : words) {
    if (word.starts_with(kStage)) word.replace(0, kStage.size(), prefix);
  }
  process::Command command{std::move(words)};
  // Kustomize tries to clone any resource that it cannot load.
  if (!is_online) command.environment = {{"GIT_ALLOW_PROTOCOL", "none"}};
  process::Result result = process::run(command);
  result.err = replace_all(result.err, prefix, "");
  return result;
}

/// The tools print warnings and advice around the error, and kustomize a long chain of causes.
std::string complaint_of(const process::Result& result) {
  constexpr size_t kLongest = 400;
  std::string_view text = result.err;
  text.remove_prefix(has_text(text, "Error: ") ? text.find("Error: ") + 7 : 0);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (!line.empty() && !line.starts_with("Use --debug")) lines.emplace_back(trimmed(line));
  }
  const std::string all = lines.empty() ? result.failure : join(lines, " ");
  return all.size() > kLongest ? "..." + all.substr(all.size() - kLongest) : all;
}

}  // namespace

fs::path Renderer::resolve(const fs::path& path) const {
  fs::path resolved = identity(path);
  if (!is_trusted() && !workspace().holds(resolved))
    throw Gap{Gap::kOutside, shown_name(path.lexically_normal())};
  return resolved;
}

bool Renderer::is_file(const fs::path& path) const {
  const fs::path file = resolve(path);
  std::error_code absent;
  if (!fs::exists(file, absent)) rendered_.inputs.emplace(file, Role::Shapes);
  return fs::is_regular_file(file, absent);
}

FileContentPtr Renderer::read(const fs::path& file, Role role) const {
  const fs::path id = resolve(file);
  Role& recorded = rendered_.inputs.emplace(id, role).first->second;
  recorded = std::max(recorded, role);
  const auto edited = setup_.edits.find(id);
  return edited != setup_.edits.end() ? content_of(std::string(edited->second->text()))
                                      : workspace().read(id);
}

read::SourceTextPtr Renderer::read_text(const fs::path& file, Role role) const {
  const FileContentPtr content = read(file, role);
  return std::make_shared<const read::SourceText>(shown_name(file.lexically_normal()),
                                                  content->bytes, content);
}

Json Renderer::read_json(const fs::path& file) const {
  const read::SourceTextPtr text = read_text(file);
  return parse_document(text->text(), text->file());
}

std::vector<fs::directory_entry> Renderer::list(const fs::path& folder) const {
  rendered_.inputs.emplace(resolve(folder), Role::Listed);
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename() != ".git") entries.push_back(*entry);
  }
  if (error) throw Gap{Gap::kMissingFile, shown_name(folder)};
  std::ranges::sort(entries, {}, &fs::directory_entry::path);
  return entries;
}

Renderer Renderer::unskippable() const {
  Renderer copy = *this;
  copy.setup_.is_reached = nullptr;
  return copy;
}

void Renderer::skip_unless_needed(const StagedFiles& files) const {
  if (setup_.is_reached && !setup_.is_reached() &&
      std::ranges::none_of(files, [](const auto& file) { return file.second->bears_on_others; }))
    throw Skipped();
}

std::string Renderer::run(std::vector<std::string> words, const StagedFiles& files,
                          bool is_online) const {
  const std::string tool = words.front();
  const auto stamp_of = [&](const std::string& name) {
    return workspace().once(name, [&] { return tool_stamp(name); });
  };
  if (tool == "kustomize" && stamp_of(tool).empty()) {
    words[0] = "kubectl";
    words[1] = "kustomize";
  }
  std::string given = stamp_of(words.front());
  if (given.empty())
    throw Gap{Gap::kNoTool, tool == "helm" ? "`helm`" : "`kustomize` or `kubectl`"};
  for (const std::string& word : words) given += '\0' + word;
  for (const auto& [name, content] : files) given += '\0' + name.native() + content->digest;
  const std::string key = sha256(given);

  std::optional<process::Result> result = is_online ? std::nullopt : workspace().recall(key);
  if (!result) {
    result = run_staged(std::move(words), files, is_online);
    // A run that was cut short may succeed next time.
    if (!is_online && (result->failure.empty() || has_text(result->err, "Error: ")))
      workspace().remember(key, *result);
  }
  if (!result->failure.empty())
    throw Gap{Gap::kFailed, fmt::format("{}: {}", tool, complaint_of(*result))};
  return std::move(result->out);
}

FileContentPtr content_of(std::string text) {
  return std::make_shared<const FileContent>(std::move(text));
}

}  // namespace schedlint::project
