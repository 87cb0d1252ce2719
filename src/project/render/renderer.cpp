#include "project/render/renderer.h"

#include <random>
#include <set>
#include "model/collections.h"
#include "model/text.h"
#include "project/layout.h"
#include "project/render/bytes.h"
#include "project/render/scratch.h"
#include "read/syntax/documents.h"
#include "read/syntax/json_text.h"
#include "read/syntax/redaction.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// Empty if it is not on PATH.
fs::path find_tool(const std::string& tool) {
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "", ":")) {
    if (read::disk().is_file(fs::path(folder) / tool)) return fs::path(folder) / tool;
  }
  return {};
}

/// Changes when the tool does. A version manager's shim stays the same file, so the tool is asked
/// too. Empty if it is not on PATH.
std::string tool_stamp(const std::string& tool) {
  const fs::path program = find_tool(tool);
  if (program.empty()) return {};
  process::Command ask{{tool, "version"}};
  if (tool == "kubectl") ask.words.emplace_back("--client");
  const process::Result version = process::run(ask);
  // Nothing that a tool of unknown version prints is used by a later command.
  return fmt::format(
      "{} {} {}", fs::file_size(program), fs::last_write_time(program).time_since_epoch().count(),
      version.failure.empty() ? version.out : std::to_string(std::random_device()()));
}

process::Result run_staged(std::vector<std::string> words, const StagedFiles& files, bool is_online,
                           bool is_trusted) {
  const Scratch scratch;
  const std::string prefix = scratch.path() / "";
  for (const auto& [name, content] : files) scratch.write(name, content->bytes);
  for (std::string& word : words) {
    if (word.starts_with(kStage)) word.replace(0, kStage.size(), prefix);
  }
  process::Command command{.words = std::move(words),
                           .environment = {{"TMPDIR", scratch.path()}},
                           .may_prompt = is_online};
  // Kustomize tries to clone any resource that it cannot load.
  if (!is_online || !is_trusted)
    command.environment["GIT_ALLOW_PROTOCOL"] = is_online ? "http:https:ssh" : "none";
  process::Result result = process::run(command);
  result.err = replace_all(result.err, prefix, "");
  return result;
}

/// The tools print warnings and advice around the error, and kustomize a long chain of causes.
std::string complaint_of(std::string_view text, const std::string& failure) {
  constexpr size_t kLongest = 400;
  text.remove_prefix(has_text(text, "Error: ") ? text.find("Error: ") + 7 : 0);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (!line.empty() && !line.starts_with("Use --debug")) lines.emplace_back(trimmed(line));
  }
  const std::string all = lines.empty() ? failure : join(lines, " ");
  return all.size() > kLongest ? "..." + all.substr(all.size() - kLongest) : all;
}

}  // namespace

fs::path Renderer::resolve(const fs::path& path) const {
  fs::path resolved = files().identity(path);
  if (!is_trusted() && !workspace().holds(resolved))
    throw Gap{Gap::kOutside, shown_name(path.lexically_normal())};
  return resolved;
}

bool Renderer::is_file(const fs::path& path) const {
  const fs::path file = resolve(path);
  const read::FileType type = files().type_of(file);
  if (type == read::FileType::Missing) rendered_.inputs.emplace(file, Role::Shapes);
  return type == read::FileType::File;
}

FileContentPtr Renderer::read(const fs::path& file, Role role) const {
  const fs::path id = resolve(file);
  Role& recorded = rendered_.inputs.emplace(id, role).first->second;
  recorded = std::max(recorded, role);
  return workspace().read(id);
}

read::SourceTextPtr Renderer::read_text(const fs::path& file, Role role) const {
  const FileContentPtr content = read(file, role);
  return std::make_shared<const read::SourceText>(shown_name(file.lexically_normal()),
                                                  content->bytes, content);
}

Document Renderer::read_document(const fs::path& file) const {
  const FileContentPtr content = read(file);
  const std::scoped_lock lock(content->document_mutex);
  if (!content->document)
    content->document = parse_document(content->bytes, shown_name(file.lexically_normal()));
  return *content->document;
}

std::vector<read::FolderEntry> Renderer::list(const fs::path& folder) const {
  rendered_.inputs.emplace(resolve(folder), Role::Listed);
  std::error_code error;
  std::vector<read::FolderEntry> entries = files().list(folder, error);
  if (error) throw Gap{Gap::kMissingFile, shown_name(folder)};
  std::erase_if(entries,
                [](const read::FolderEntry& one) { return one.path.filename() == ".git"; });
  return entries;
}

Renderer Renderer::unskippable() const {
  Renderer copy = *this;
  copy.setup_.is_reached = nullptr;
  return copy;
}

void Renderer::skip_unless_needed(const StagedFiles& staged) const {
  if (setup_.is_reached && !setup_.is_reached() &&
      std::ranges::none_of(staged, [](const auto& file) { return file.second->bears_on_others; }))
    throw Skipped();
}

/// A tool's message may quote the values, a patch or a whole object.
std::string Renderer::without_secrets(std::string message, const std::vector<std::string>& words,
                                      const StagedFiles& staged) const {
  std::set<FileContentPtr> given;
  const auto add = [&](const fs::path& name, const FileContentPtr& content) {
    if (!contains(name, "templates") && name.filename() != "Chart.yaml" &&
        name.extension() != ".tgz" && name.extension() != ".md" &&
        name.filename() != "values.schema.json")
      given.insert(content);
  };
  for (const auto& [name, content] : staged) add(name, content);
  for (const auto& [file, role] : rendered_.inputs) {
    if (role != Role::Listed && files().is_file(file))
      add(file.lexically_relative(workspace().repository()), workspace().read(file));
  }
  message = without_credentials(message);
  for (const FileContentPtr& content : given)
    message = read::without_values_of(content->bytes, message);
  for (const std::string& word : words) {
    if (word.starts_with("--set"))
      message = read::without_values_of(word.substr(word.find('=') + 1), message);
  }
  return message;
}

std::string Renderer::run(std::vector<std::string> words, const StagedFiles& staged,
                          bool is_online) const {
  const std::string tool = words.front();
  const auto stamp_of = [&](const std::string& name) {
    return workspace().cache().once(name, [&] { return tool_stamp(name); });
  };
  if (tool == "kustomize" && stamp_of(tool).empty()) {
    words[0] = "kubectl";
    words[1] = "kustomize";
  }
  std::string given = stamp_of(words.front());
  if (given.empty())
    throw Gap{Gap::kNoTool, tool == "helm" ? "`helm`" : "`kustomize` or `kubectl`"};
  for (const std::string& word : words) given += '\0' + word;
  for (const auto& [name, content] : staged) given += '\0' + name.native() + content->digest();
  std::optional<process::Result> result =
      is_online ? std::nullopt : workspace().cache().find(given);
  if (!result) {
    result = run_staged(words, staged, is_online, is_trusted());
    if (!is_online) workspace().cache().keep(given, *result);
  }
  if (!result->failure.empty())
    throw Gap{Gap::kFailed, fmt::format("{}: {}", tool,
                                        complaint_of(without_secrets(result->err, words, staged),
                                                     result->failure))};
  return std::move(result->out);
}

FileContentPtr content_of(std::string text) {
  return std::make_shared<const FileContent>(std::move(text));
}

FileContentPtr content_of(const Document& values) { return content_of(json_of(values)); }

std::vector<Document> parse_documents(std::string_view bytes, const std::string& file) {
  const read::SourceText source(file, bytes, nullptr);
  std::vector<Document> documents;
  const auto add = [&](const auto& tree) { documents.push_back(Document::copy_of(tree->root)); };
  const auto refuse = [&](const read::SyntaxError& error) {
    const auto line = std::ranges::count(source.text().substr(0, error.offset), '\n') + 1;
    throw Gap{Gap::kBrokenFile, fmt::format("{}:{}: {}", file, line, error.what())};
  };
  read::read_documents(source.text(), {.document = add, .error = refuse});
  return documents;
}

Document parse_document(std::string_view bytes, const std::string& file) {
  std::vector<Document> documents = parse_documents(bytes, file);
  return documents.empty() ? Document() : std::move(documents.front());
}

}  // namespace schedlint::project
