#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "cli/commands.h"
#include "cli/rule_docs.h"
#include "model/collections.h"
#include "rules/registry.h"
#include "tests/support/pinned.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

namespace fs = std::filesystem;

/// `rule-id/fires-…` and `rule-id/silent-…`, without an extension.
std::vector<std::string> fixtures() {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(source_path("tests/rules"))) {
    const fs::path name = entry.path().lexically_relative(source_path("tests/rules"));
    const std::string stem = name.stem();
    // Those rules take Helm or Kustomize, so tests/e2e/test_origins.py runs their fixtures.
    if ((stem.starts_with("fires-") || stem.starts_with("silent-")) &&
        name.extension() == ".yaml" && !name.stem().has_extension() &&
        !contains(std::array{"unread-value", "unpassed-value", "unmatched-patch"},
                  name.parent_path())) {
      names.push_back(name.parent_path() / name.stem());
    }
  }
  std::ranges::sort(names);
  return names;
}

class RuleFixture : public testing::TestWithParam<std::string> {};

// A fixture's first line is the command that it is run with.
TEST_P(RuleFixture, GivesThePinnedOutput) {
  const fs::path path = source_path("tests/rules/" + GetParam());
  const std::string name = path.filename();
  fs::current_path(path.parent_path());
  const std::string text = read_file(name + ".yaml");
  const std::vector<std::string_view> words = split(split(text, "\n").front(), " ");
  std::vector<std::string> arguments(words.begin() + 2, words.end());
  arguments.insert(arguments.end(), {name + ".yaml", "--all"});

  const cli::Outcome outcome = cli::run(arguments, {});
  EXPECT_EQ(outcome.err, "");
  const std::string tag = fmt::format("[{}]", path.parent_path().filename().native());
  EXPECT_EQ(outcome.out.find(tag) != std::string::npos, name.starts_with("fires-")) << outcome.out;
  if (name == "silent-example") {
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }
  expect_pinned(name + ".out", fmt::format("{}exit {}\n", outcome.out, outcome.status));
}

INSTANTIATE_TEST_SUITE_P(Rules, RuleFixture, testing::ValuesIn(fixtures()), [](const auto& one) {
  return replaced(replaced(one.param, "-", "_"), "/", "_");
});

TEST(Rules, EachHasAnExampleThatFiresAndItsCorrection) {
  for (const rules::Rule* rule : rules::all_rules()) {
    for (const std::string_view sort : {"fires", "silent"}) {
      const std::string text =
          read_file(source_path(fmt::format("tests/rules/{}/{}-example.yaml", rule->id, sort)));
      EXPECT_TRUE(split(text, "\n").at(1).starts_with("# ")) << rule->id << " needs a caption";
    }
  }
}

TEST(Rules, TheReferenceIsCurrent) {
  expect_pinned(source_path("docs/rules.md"), cli::rule_reference());
}

}  // namespace
}  // namespace schedlint::test
