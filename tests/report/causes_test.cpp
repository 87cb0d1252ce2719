#include <gmock/gmock.h>

#include "model/text.h"
#include "report/causes.h"
#include "report/report.h"

namespace schedlint::test {
namespace {

Finding said_of(const std::string& name, std::string predicate,
                Severity severity = Severity::Warning) {
  return {.rule = "a-rule",
          .ground = Advice{severity},
          .predicate = std::move(predicate),
          .object = {"Deployment", "shop", name},
          .file = name + ".yaml",
          .marks = {{.span = {.line = 3, .marked = "x"}}},
          .is_failure = true};
}

std::vector<size_t> sizes_of_causes(const std::vector<Finding>& findings) {
  std::vector<size_t> sizes;
  for (const report::Cause& cause : report::group_by_cause(findings))
    sizes.push_back(cause.findings.size());
  return sizes;
}

TEST(Causes, NumbersAndOwnNamesDoNotPartThem) {
  EXPECT_THAT(sizes_of_causes({said_of("web", "gets no node: 1 pod holds `data-web-0`"),
                               said_of("api", "would place 2 of 3: 12 pods hold `data-api-2`")}),
              testing::ElementsAre(2));
}

TEST(Causes, AClassThatIsNamedAsItsWorkloadIsNoOwnName) {
  EXPECT_THAT(sizes_of_causes({said_of("kata", "fails: no class `kata`"),
                               said_of("gvisor", "fails: no class `gvisor`")}),
              testing::ElementsAre(1, 1));
}

TEST(Causes, OtherLabelsDoAndErrorsComeBeforeLargerOnes) {
  EXPECT_THAT(
      sizes_of_causes({said_of("a", "fails: no `pool=a`"), said_of("b", "fails: no `pool=b`"),
                       said_of("c", "fails: no `pool=b`"),
                       said_of("d", "fails: no `pool=b`", Severity::Error)}),
      testing::ElementsAre(1, 2, 1));
}

TEST(Causes, TextNamesEachOfManyAndFoldsNotes) {
  std::vector<Finding> findings{said_of("quiet", "is odd", Severity::Note)};
  for (char name = 'a'; name <= 'z'; ++name)
    findings.push_back(said_of({name}, fmt::format("fails: no `pool={}`", name)));
  const std::string text = report::render_findings(findings, {});
  for (char name = 'a'; name <= 'z'; ++name)
    EXPECT_THAT(text, testing::HasSubstr(fmt::format("`pool={}`", name)));
  EXPECT_LT(std::ranges::count(text, '\n'), 100);
  EXPECT_THAT(text, testing::Not(testing::HasSubstr("is odd")));
  EXPECT_EQ(report::render_notes(findings, {}),
            "note[a-rule]: quiet.yaml:3: Deployment `shop/quiet` is odd\n");
  EXPECT_THAT(report::render_findings(findings, {.shows_all = true}), testing::HasSubstr("is odd"));
}

TEST(Markdown, StaysWithinGitHubsLimitAndSaysWhatItLeftOut) {
  Results results{.changes = std::vector<WorkloadChange>()};
  for (int index = 0; index < 3000; ++index) {
    const Finding& finding = results.assessment.findings.emplace_back(
        said_of(fmt::format("app-{}", index), fmt::format("fails: no `pool={}`", index)));
    results.changes->push_back({finding.object,
                                {},
                                Standing{.pod_requests = {.cpu = 1}},
                                Standing{.pod_requests = {.cpu = 99}}});
  }
  results.assessment.not_checked.push_back(NotChecked("the last thing").as_gap());
  const std::string text = report::render_markdown(results);
  EXPECT_LT(text.size(), 65'000);
  EXPECT_THAT(text,
              testing::AllOf(testing::HasSubstr("did not fit in this comment"),
                             testing::HasSubstr("`pool=0`"), testing::HasSubstr("the last thing")));
}

TEST(Markdown, UsersTextIsNoMarkup) {
  Results results;
  results.assessment.findings = {said_of("web", "has <img src=x> [a](b) @team ```` `odd")};
  const std::string text = report::render_markdown(results);
  const std::string headline = text.substr(0, text.find("<details"));
  for (const char* markup : {"<img", "[a]", "@team"})
    EXPECT_THAT(headline, testing::Not(testing::HasSubstr(markup)));
  EXPECT_THAT(text, testing::HasSubstr("\n``````text\n"));
}

TEST(Markdown, SaysWhatAChangeDoes) {
  const Standing before{.replicas = 2,
                        .pod_requests = {.cpu = 500},
                        .requests = {.cpu = 1000},
                        .pools = {"general"},
                        .guarantees = {"a disruption budget"}};
  const Standing after{.replicas = 4,
                       .pod_requests = {.cpu = 1000},
                       .requests = {.cpu = 4000},
                       .pools = {"spot"},
                       .nodes_added = 2};
  EXPECT_THAT(
      report::render_markdown({.changes = {{{{"Deployment", "shop", "web"}, {}, before, after}}}}),
      testing::AllOf(
          testing::HasSubstr(
              "| 2 → 4 | 500m → 1 CPU | `general` → `spot` | +2 | a disruption budget |"),
          testing::HasSubstr("request 3 CPU more; autoscalers would add 2 more nodes")));
}

TEST(Markdown, TheHeadlineAgreesWithTheExitStatus) {
  const auto headline = [](Results results) {
    results.assessment.findings = {said_of("web", "is odd")};
    return std::string(split(report::render_markdown(results), "schedlint: ").at(1));
  };
  EXPECT_THAT(headline({}), testing::StartsWith("Accepted, with warnings"));
  EXPECT_THAT(headline({.fails_from = Severity::Warning}), testing::StartsWith("Rejected for"));
  EXPECT_THAT(headline({.is_audit = true}), testing::StartsWith("Audit: 1 warning"));
  EXPECT_THAT(headline({.is_what_if = true}), testing::StartsWith("What-if"));
}

}  // namespace
}  // namespace schedlint::test
