#include "policy/known_findings.h"

#include <algorithm>
#include <map>
#include "model/collections.h"
#include "model/text.h"
#include "policy/settings_reader.h"

namespace schedlint::policy {
namespace {

constexpr int64_t kBaselineVersion = 1;

}  // namespace

KnownFindings::Entry KnownFindings::Entry::of(const Finding& finding) {
  return {valid_utf8(finding.target), valid_utf8(finding.object.str()), finding.rule,
          valid_utf8(finding.marks.front().field.without_positions()), finding.severity()};
}

KnownFindings::KnownFindings(const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) entries_.insert(Entry::of(finding));
}

KnownFindings KnownFindings::read(const read::SourceText& baseline,
                                  std::vector<InputError>& errors) {
  KnownFindings known;
  if (baseline.text().empty())
    errors.push_back({.file = baseline.file(),
                      .message = "is empty, so it is no baseline",
                      .help = "write one with `--write-baseline`"});
  read_settings_file(baseline, errors, [&](read::Field root) {
    const read::Field version = root.require("schedlintBaseline");
    if (version.int64().value_or(kBaselineVersion) != kBaselineVersion) {
      version.refuse(fmt::format("this schedlint reads baselines of version {}", kBaselineVersion),
                     "upgrade schedlint");
    }
    // Not `items()`, whose limit is for lists that bear on scheduling.
    if (const read::Field gaps = root["gaps"]) {
      for (const read::Value& gap : gaps.value()->children())
        known.gaps.insert(root.beside(gap).str());
    }
    const read::Field objects = root["objects"];
    if (!objects) return;
    for (const read::Value& value : objects.value()->children()) {
      const read::Field object = root.beside(value);
      for (const read::Field one : object.require("findings").items()) {
        const auto severity = one.require("severity").one_of({"note", "warning", "error"});
        known.entries_.insert({object["target"].str(), object.require("object").str(),
                               one.require("rule").str(), one["field"].str(),
                               static_cast<Severity>(severity.value_or(0))});
      }
    }
  });
  return known;
}

std::string KnownFindings::text() const {
  std::vector<std::string> objects;
  for (auto at = entries_.begin(); at != entries_.end();) {
    const Entry& first = *at;
    std::vector<std::string> lines;
    for (; at != entries_.end() && at->target == first.target && at->object == first.object; ++at) {
      lines.push_back(fmt::format(R"(    {{"rule": "{}", "severity": "{}", "field": {}}})",
                                  at->rule, name_of(at->severity), json_string(at->field)));
    }
    objects.push_back(fmt::format(
        "\n  {{{}\"object\": {}, \"findings\": [\n{}\n  ]}}",
        first.target.empty() ? "" : fmt::format(R"("target": {}, )", json_string(first.target)),
        json_string(first.object), join(lines, ",\n")));
  }
  const std::string gap_list =
      gaps.empty()
          ? ""
          : fmt::format(", \"gaps\": [\n  {}\n]", join(transformed(gaps, json_string), ",\n  "));
  return fmt::format("{{\"schedlintBaseline\": {}, \"objects\": [{}\n]{}}}\n", kBaselineVersion,
                     join(objects, ","), gap_list);
}

void KnownFindings::drop_judged(const Assessment& run) {
  const bool has_gap = std::ranges::any_of(run.not_checked, &NotChecked::is_gap);
  std::map<std::pair<std::string, std::string>, bool> is_judged;
  for (const Finding& finding : run.findings)
    is_judged[{finding.target, finding.object.str()}] = true;
  for (const WorkloadAssessment& workload : run.workloads)
    is_judged[{workload.target, workload.meta.id().str()}] =
        workload.verdict != Verdict::Unknown || !has_gap;
  std::erase_if(entries_, [&](const Entry& entry) {
    const auto seen = is_judged.find({entry.target, entry.object});
    // An object that the run did not meet has been deleted, unless it lies in a gap.
    return seen != is_judged.end() ? seen->second : !has_gap;
  });
}

void KnownFindings::include(const KnownFindings& other) {
  std::multiset<Entry> both;
  std::ranges::set_union(entries_, other.entries_, std::inserter(both, both.end()));
  entries_ = std::move(both);
}

void KnownFindings::copy_untargeted_to(const std::string& target) {
  // Entries with no target sort first, so the copies come after them.
  for (auto at = entries_.begin(); !target.empty() && at != entries_.end() && at->target.empty();
       ++at) {
    Entry copy = *at;
    copy.target = valid_utf8(target);
    entries_.insert(std::move(copy));
  }
}

bool KnownFindings::take(const Finding& finding) {
  Entry wanted = Entry::of(finding);
  const auto found = entries_.lower_bound(wanted);
  if (found == entries_.end()) return false;
  wanted.severity = found->severity;
  if (*found != wanted) return false;
  entries_.erase(found);
  return true;
}

}  // namespace schedlint::policy
