#include <map>

#include <span>
#include "model/collections.h"
#include "model/text.h"
#include "model/well_known.h"
#include "report/html/markup.h"
#include "report/report.h"
#include "report/wording.h"

namespace schedlint::report {
namespace {

constexpr size_t kMostBars = 8;

std::string bar_html(std::string_view level, int64_t part, int64_t whole) {
  return fmt::format("<span class=\"bar {}\"><span style=\"width:{:.1f}%\"></span></span>", level,
                     std::min(100.0, 100 * static_cast<double>(part) / static_cast<double>(whole)));
}

std::string panel_html(std::string_view id, std::string_view title, std::string_view content) {
  return content.empty() ? ""
                         : fmt::format("<div class=panel id={}><h3>{}</h3>{}</div>\n", id,
                                       prose(title), content);
}

std::string more_html(size_t all, std::string_view noun, std::string_view anchor) {
  return all <= kMostBars ? ""
                          : fmt::format("<p><a href=#{}>and {}</a></p>", anchor,
                                        count_of(all - kMostBars, noun));
}

std::string causes_panel(const std::vector<Cause>& causes) {
  size_t largest = 0;
  for (const Cause& cause : causes) largest = std::max(largest, cause.findings.size());
  std::string rows;
  for (const Cause& cause : std::span(causes).first(std::min(causes.size(), kMostBars))) {
    const Finding& first = cause.first();
    const std::string_view level = name_of(cause.severity());
    rows += fmt::format("<li><strong>{}</strong>{}<a href=\"#{}\">{} {}<small>{}{}</small></a>",
                        cause.findings.size(),
                        bar_html(level, std::ssize(cause.findings), static_cast<int64_t>(largest)),
                        anchor_of(first), badge_html(level, level), html(first.rule),
                        cause.findings.size() > 1 ? "For example, " : "", prose(first.message()));
  }
  return panel_html("causes", "Causes",
                    causes.empty()
                        ? "<p>There are no findings.</p>"
                        : fmt::format("<ol class=bars>{}</ol>{}", rows,
                                      more_html(causes.size(), "more cause", "findings")));
}

/// In percent, of the resource that is fullest.
std::pair<int64_t, Symbol> fullness_of(const PoolRoom& pool, const std::vector<Symbol>& resources) {
  std::pair<int64_t, Symbol> most{0, known::kCpu};
  for (const Symbol& name : resources) {
    const int64_t all = pool.allocatable.get(name);
    const int64_t percent = all > 0 ? pool.requested.get(name) * 100 / all : 0;
    if (percent > most.first) most = {percent, name};
  }
  return most;
}

std::string pools_panel(const Results& results) {
  constexpr int64_t kNearlyFull = 85;
  const Assessment& assessment = results.assessment;
  std::vector<PoolRoom> room = assessment.plans.empty() ? assessment.room : std::vector<PoolRoom>();
  for (const Plan& plan : assessment.plans) {
    for (const PoolRoom& pool : plan.room) room.emplace_back(pool).target = plan.target;
  }
  const std::vector<Symbol> resources = resources_in(room);
  std::ranges::stable_sort(room, std::greater(),
                           [&](const PoolRoom& one) { return fullness_of(one, resources).first; });
  std::string rows;
  for (const PoolRoom& pool : std::span(room).first(std::min(room.size(), kMostBars))) {
    const auto [percent, name] = fullness_of(pool, resources);
    rows += fmt::format(
        "<li><strong>{}%</strong>{}<span>{} {}<small>{}; {} of {} {} requested</small></span>",
        percent, bar_html(percent >= kNearlyFull ? "warning" : "plain", percent, 100),
        prose(either(pool.pool, "Nodes with no pool") + in_target(pool.target)),
        percent >= kNearlyFull ? badge_html("warning", "nearly full") : "",
        count_of(pool.nodes, "node"), rounded_amount(name, pool.requested.get(name)),
        rounded_amount(name, pool.allocatable.get(name)), html(name.view()));
  }
  return room.empty() ? ""
                      : panel_html("pools", "How full each pool is" + moment_of_room(results),
                                   fmt::format("<ol class=bars>{}</ol>{}", rows,
                                               more_html(room.size(), "more pool", "room")));
}

struct DomainLoss {
  std::vector<std::string> down;  ///< Left with no pod.
  std::vector<std::string> interrupted;
};

std::string loss_rows(const std::map<std::string, DomainLoss>& losses,
                      std::string_view interrupted) {
  auto ordered = transformed(losses, [](const auto& one) { return &one; });
  const auto size_of = [](const auto* one) {
    return std::ssize(one->second.down) + std::ssize(one->second.interrupted);
  };
  std::ranges::stable_sort(ordered, std::greater(), [&](const auto* one) {
    return std::pair(one->second.down.size(), size_of(one));
  });
  ordered.resize(std::min(ordered.size(), kMostBars));
  int64_t largest = 1;
  for (const auto* one : ordered) largest = std::max(largest, size_of(one));
  std::string rows;
  for (const auto* one : ordered) {
    const auto& [domain, loss] = *one;
    const auto list = [](const std::vector<std::string>& names, std::string_view what) {
      return names.empty() ? ""
                           : fmt::format("<small>{} {}: {}</small>", names.size(), what,
                                         prose(sample(names)));
    };
    rows += fmt::format("<li><strong>{}</strong>{}<span>{}{}{}</span>", size_of(one),
                        bar_html(loss.down.empty() ? "plain" : "warning", size_of(one), largest),
                        prose(domain), list(loss.down, "left with no pod"),
                        size_of(one) > 0 ? list(loss.interrupted, interrupted)
                                         : "<small>Every workload keeps a pod running.</small>");
  }
  return fmt::format("<ol class=bars>{}</ol>", rows);
}

/// With `--survive` the losses have been tried. A plain audit knows only where the pods are.
std::string losses_panel(const Results& results) {
  const Assessment& assessment = results.assessment;
  std::map<std::string, DomainLoss> losses;
  for (const Survival& survival : assessment.survivals) {
    for (const std::string& domain : survival.domains)
      losses[quote(domain) + in_target(survival.target)];
    for (const Survival::Row& row : survival.rows) {
      for (const auto& [domain, loss] : row.losses) {
        if (!goes_down(loss) && loss.left > 0) continue;
        DomainLoss& all = losses[quote(domain) + in_target(survival.target)];
        (loss.left == 0 ? all.down : all.interrupted)
            .push_back(quote(row.workload.qualified_name()));
      }
    }
  }
  if (!assessment.survivals.empty()) {
    const std::string& key = assessment.survivals.front().key;
    return panel_html("losses", fmt::format("What a lost {} takes down", domain_noun(key)),
                      loss_rows(losses, "down until placed again") +
                          more_html(losses.size(), "more domain", "what-if"));
  }
  for (const WorkloadAssessment& one : assessment.workloads) {
    if (!one.only_zone.empty())
      losses[quote(one.only_zone) + in_target(one.target)].interrupted.push_back(
          quote(one.meta.qualified_name()));
  }
  if (!results.is_audit || results.is_what_if || losses.empty()) return {};
  return panel_html("losses", "What a lost zone takes down",
                    loss_rows(losses, "with all their pods here") +
                        paragraph_html("`--survive topology.kubernetes.io/zone` tells which of "
                                       "them could start elsewhere."));
}

}  // namespace

std::string moment_of_room(const Results& results) {
  return !results.assessment.plans.empty() ? ", after the what-if"
         : results.is_audit                ? ""
                                           : ", before this deploy";
}

std::string overview_html(const Results& results, const std::vector<Cause>& causes) {
  return fmt::format("<div class=panels>{}<div>{}{}</div></div>", causes_panel(causes),
                     pools_panel(results), losses_panel(results));
}

}  // namespace schedlint::report
