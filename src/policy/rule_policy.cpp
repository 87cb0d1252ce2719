#include "policy/rule_policy.h"

#include <ranges>
#include "model/collections.h"
#include "model/text.h"

namespace schedlint::policy {
namespace {

bool applies(const Override& one, const Manifest& manifest) {
  const Meta& meta = manifest.meta();
  return (one.namespaces.empty() || matches_any(one.namespaces, meta.ns.view())) &&
         (!one.selector || one.selector->matches(meta.labels)) &&
         (one.paths.patterns.empty() ||
          (manifest.source && one.paths.covers(manifest.source->file())));
}

bool covers(const InlineWaiver& waiver, const Finding& finding) {
  return waiver.rule == finding.rule && finding.traits.is_waivable() &&
         (waiver.line == 0 || std::ranges::any_of(finding.marks, [&](const Mark& mark) {
            return mark.span.line == waiver.line;
          }));
}

std::string name_of(const Manifest& manifest, const InlineWaiver& waiver) {
  return fmt::format("{} {} {} {}", manifest.source ? manifest.source->file() : "",
                     manifest.meta().kind_name(), waiver.rule, &waiver - manifest.waivers.data());
}

std::string name_of(const Waiver& waiver) { return waiver.rule + " " + waiver.object; }

IdleWaiver idle(const Waiver& waiver, IdleWaiver::Why why) {
  return {why, name_of(waiver), waiver.rule, {{}, {}, waiver.object}, waiver.file, waiver.span};
}

/// False if the rule is off.
bool set_level(const Severities& levels, Finding& finding) {
  const auto set = levels.find(finding.rule);
  if (set != levels.end()) finding.level = set->second;
  return set == levels.end() || finding.level;
}

}  // namespace

bool PathPatterns::covers(const std::filesystem::path& file) const {
  if (patterns.empty()) return false;
  std::error_code no_working_folder;
  const std::string relative = std::filesystem::absolute(file, no_working_folder)
                                   .lexically_normal()
                                   .lexically_relative(base);
  return std::ranges::any_of(patterns, [&](const std::string& written) {
    std::string pattern = std::filesystem::path(written).lexically_normal();
    if (pattern.ends_with('/')) pattern.pop_back();
    return matches_pattern(pattern, relative) || matches_pattern(pattern + "/*", relative);
  });
}

void RulePolicy::set_levels(std::vector<Finding>& findings) const {
  std::erase_if(findings, [&](Finding& one) { return !set_level(severities, one); });
}

std::vector<IdleWaiver> RulePolicy::stray_waivers(const std::vector<std::string>& named) const {
  const std::set<std::string_view> names(named.begin(), named.end());
  std::vector<IdleWaiver> strays;
  for (const Waiver& waiver : waivers) {
    if (!names.contains(name_of(waiver))) strays.push_back(idle(waiver, IdleWaiver::Why::NoObject));
  }
  return strays;
}

const Severities& FindingFilter::levels_for(const Manifest& manifest,
                                            const std::string& rule) const {
  for (const Override& one : policy_.overrides | std::views::reverse) {
    if (one.severities.contains(rule) && applies(one, manifest)) return one.severities;
  }
  return policy_.severities;
}

bool FindingFilter::is_waived_by_policy(Finding& finding) {
  for (const Waiver& waiver : policy_.waivers) {
    if (waiver.rule != finding.rule || !matches_pattern(waiver.object, finding.object.str()))
      continue;
    used_.insert(name_of(waiver));
    if (waiver.expires.empty() || today_ <= waiver.expires) return true;
    finding.notes.push_back(fmt::format("its waiver ran out on {}", waiver.expires));
  }
  return false;
}

std::vector<IdleWaiver> FindingFilter::visit(const Manifest& manifest, bool fully_judged,
                                             const std::vector<Finding>& findings) {
  const ObjectId id = policy_.waivers.empty() ? ObjectId() : manifest.meta().id();
  for (const Waiver& waiver : policy_.waivers) {
    if (!matches_pattern(waiver.object, id.str())) continue;
    named_.insert(name_of(waiver));
    if (fully_judged) reached_.insert(&waiver);
  }
  std::vector<IdleWaiver> unused;
  for (const InlineWaiver& waiver : manifest.waivers) {
    const auto add = [&](IdleWaiver::Why why, std::string name) {
      unused.push_back({why, std::move(name), waiver.rule, manifest.meta().id(),
                        manifest.source ? manifest.source->file() : "", waiver.span, &manifest});
    };
    if (!policy_.allows_inline_waivers || contains(rules_.unwaivable, waiver.rule) ||
        contains(policy_.unwaivable, waiver.rule)) {
      add(IdleWaiver::Why::Forbidden, {});
    } else if (std::ranges::any_of(findings,
                                   [&](const Finding& one) { return covers(waiver, one); })) {
      used_.insert(name_of(manifest, waiver));
    } else if (fully_judged) {
      add(IdleWaiver::Why::NoFinding, name_of(manifest, waiver));
    }
  }
  return unused;
}

void FindingFilter::apply(const Manifest& manifest, std::vector<Finding>& findings) {
  for (Finding& finding : std::exchange(findings, {})) {
    const bool waived_inline = policy_.allows_inline_waivers &&
                               std::ranges::any_of(manifest.waivers, [&](const InlineWaiver& one) {
                                 return covers(one, finding);
                               });
    const bool waived = is_waived_by_policy(finding) || waived_inline;
    if (!set_level(levels_for(manifest, finding.rule), finding)) continue;
    waived_ += waived ? 1 : 0;
    if (!waived) findings.push_back(std::move(finding));
  }
}

std::vector<IdleWaiver> FindingFilter::unused_waivers() const {
  std::vector<IdleWaiver> unused;
  for (const Waiver& waiver : policy_.waivers) {
    if (reached_.contains(&waiver) && !used_.contains(name_of(waiver)))
      unused.push_back(idle(waiver, IdleWaiver::Why::NoFinding));
  }
  return unused;
}

}  // namespace schedlint::policy
