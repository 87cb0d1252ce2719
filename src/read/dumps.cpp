#include "read/dumps.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "model/collections.h"
#include "model/kinds.h"
#include "model/text.h"
#include "read/limits.h"
#include "read/snapshot.h"

namespace schedlint::read {
namespace {

/// An older `kubectl cluster-info dump` ends with a line of plain text.
size_t closing_line_in(std::string_view text) {
  const size_t tail = text.size() - std::min<size_t>(text.size(), 1024);
  return text.find("\nCluster info dumped to ", tail);
}

/// A support bundle's redactor writes `***HIDDEN***` with no quotes, which YAML takes for an alias.
/// Null if the text has none.
SourceTextPtr with_redactions_readable(const SourceText& text) {
  std::string bytes = replace_all(replace_all(text.text(), ": **", ": x*"), "- **", "- x*");
  return bytes != text.text() ? std::make_shared<const SourceText>(text.file(), std::move(bytes))
                              : nullptr;
}

/// `kubectl cluster-info dump` prints each container's log between two such lines. They are blanked
/// and not cut, so that an error still names the right line.
SourceTextPtr without_logs(SourceTextPtr text) {
  constexpr size_t kSmallDump = size_t{16} << 20U;
  constexpr std::string_view kStart = "\n==== START logs for ";
  // In JSON it starts with a NodeList. Any other large snapshot is spared the search.
  if (text->text().starts_with('{') && !has_text(text->text().substr(0, 4096), "NodeList") &&
      text->text().size() > kSmallDump)
    return text;
  const size_t closing_line = closing_line_in(text->text());
  if (closing_line == std::string_view::npos && !has_text(text->text(), kStart.substr(1)))
    return text;
  std::string bytes(text->text().substr(0, closing_line));
  for (size_t start = bytes.find(kStart); start != std::string::npos;
       start = bytes.find(kStart, start + 1)) {
    const size_t subject = start + kStart.size();
    // A log may quote such a line, and need not end with a line break.
    const std::string closing =
        "==== END logs for " +
        bytes.substr(subject, bytes.find_first_of("\r\n", subject) - subject);
    const size_t found = bytes.find(closing, subject);
    if (found == std::string::npos) break;  // It was cut short, which the parser reports.
    std::replace_if(
        bytes.begin() + static_cast<ptrdiff_t>(start),
        bytes.begin() + static_cast<ptrdiff_t>(found + closing.size()),
        [](char byte) { return byte != '\n'; }, ' ');
  }
  return std::make_shared<const SourceText>(text->file(), std::move(bytes));
}

/// Only such a file is worth an error if it is broken: the cluster would look smaller without it.
bool may_hold_objects(std::string_view text) {
  return has_text(text, "apiVersion") && std::ranges::any_of(all_kinds(), [&](const KindInfo& row) {
           return std::ranges::any_of(
               std::array{"kind: ", "\"kind\": \"", "\"kind\":\""},
               [&](const char* key) { return has_text(text, fmt::format("{}{}", key, row.name)); });
         });
}

/// What a redirected `kubectl get` leaves when it fails or is interrupted.
bool is_failed_capture(std::string_view text) {
  constexpr size_t kBeforeTheName = 200;
  return text.size() < 2 || lowercase(text.substr(0, 5)) == "error" ||
         (text.size() < kBeforeTheName && has_text(text.substr(0, 16), "api") &&
          !has_text(text, "metadata"));
}

bool is_one_node(std::string_view text) {
  constexpr size_t kLargestNode = size_t{1} << 20U;
  return text.size() < kLargestNode && has_text(text, "allocatable") && has_text(text, "Node") &&
         !has_text(text, "\nitems:") && !has_text(text, "\"items\"");
}

}  // namespace

std::vector<std::string> snapshot_files(const FileSystem& files, const std::string& path) {
  if (path == "-" || !files.is_folder(path)) return {path};
  std::error_code error;
  std::vector<std::string> found = files.files_below(path, error);
  if (error) throw std::system_error(error, "cannot list all of " + quote(path));
  std::erase_if(found, [](const std::filesystem::path& file) {
    return !contains(std::array{".json", ".yaml", ".yml"}, lowercase(file.extension().native()));
  });
  std::ranges::sort(found);
  return found;
}

void load_snapshot(const FileSystem& files, const std::string& path, SnapshotSink& sink,
                   std::vector<InputError>& errors,
                   const std::function<void(const std::string&)>& starts) {
  bool has_objects = false;
  std::multimap<std::string, std::string> failed_captures;  // By folder.
  std::set<std::string> node_folders;
  for (const std::string& file : snapshot_files(files, path)) {
    const Strays strays = file == path ? Strays::Refused : Strays::PassedOver;
    SourceTextPtr text = files.load(file, limits::kSnapshotBytes, errors, ReadMode::Mapped);
    const std::string folder = std::filesystem::path(file).parent_path();
    if (text && strays == Strays::PassedOver && !may_hold_objects(text->text())) {
      if (is_failed_capture(text->text())) failed_captures.emplace(folder, file);
      continue;
    }
    if (text && strays == Strays::PassedOver && is_one_node(text->text()))
      node_folders.insert(folder);
    has_objects = true;
    if (starts) starts(file);
    if (!text) continue;
    text = without_logs(text);
    std::optional<InputError> error = read_snapshot(*text, sink, strays);
    if (const SourceTextPtr readable = error ? with_redactions_readable(*text) : nullptr)
      error = read_snapshot(*readable, sink, strays);
    if (error) errors.push_back(std::move(*error));
  }
  for (const auto& [folder, file] : failed_captures) {
    if (node_folders.contains(folder))
      errors.push_back(
          {.file = file,
           .message = "is empty or cut short, and lies among files that each hold a node",
           .help = "capture it again, or delete it if it stands for no node"});
  }
  if (!has_objects)
    errors.push_back({.file = path,
                      .message = "holds no JSON or YAML file with Kubernetes objects",
                      .help = "if the bundle is an archive, unpack it first"});
}

}  // namespace schedlint::read
