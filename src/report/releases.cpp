#include "model/text.h"
#include "report/json_values.h"
#include "report/report.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

std::string release_line(const ReleaseRow& row, const Style& style) {
  const std::string indent(2 * row.depth, ' ');
  std::vector<std::string> facts{
      row.depth == 0
          ? row.why
          : fmt::format("{}{}", row.file, row.line == 0 ? "" : fmt::format(":{}", row.line))};
  if (!row.cluster.empty()) facts.push_back("cluster " + quote(row.cluster));
  if (!row.workloads.empty()) facts.push_back(count_of(std::ssize(row.workloads), "workload"));
  if (!row.why_off.empty()) facts.push_back(row.why_off);
  std::string lines =
      fmt::format("{}{}: {}\n", indent, paint(printable(row.title), Ink::Bold, style),
                  printable(join(facts, "; ")));
  for (const std::string& gap : row.gaps)
    lines += fmt::format("{}  {} {}\n", indent, paint("not checked:", Ink::Warning, style),
                         printable(gap));
  return lines;
}

}  // namespace

std::string render_releases(const ReleaseList& list, const Style& style) {
  std::string lines;
  for (const ReleaseRow& row : list.rows) lines += release_line(row, style);
  if (!list.not_deployed.empty()) lines += "\nnothing deploys:\n";
  for (const std::string& path : list.not_deployed) lines += fmt::format("  {}\n", printable(path));
  return lines + render_settings_to_add(list.settings_to_add);
}

std::string render_releases_json(const ReleaseList& list) {
  const auto row_json = [](const ReleaseRow& row) {
    return json::object{{"release", text(row.title)},
                        {"cluster", text(row.cluster)},
                        {"file", text(row.file)},
                        {"line", row.line},
                        {"depth", row.depth},
                        {"why", text(row.why)},
                        {"whyOff", text(row.why_off)},
                        {"workloads", array_of(row.workloads, text)},
                        {"gaps", array_of(row.gaps, text)}};
  };
  return json::serialize(json::object{{"version", 1},
                                      {"releases", array_of(list.rows, row_json)},
                                      {"notDeployed", array_of(list.not_deployed, text)},
                                      {"settingsToAdd", text(join(list.settings_to_add, "\n"))}}) +
         '\n';
}

}  // namespace schedlint::report
