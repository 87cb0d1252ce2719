#include "read/document.h"

#include <gtest/gtest.h>

#include "read/syntax/json_text.h"
#include "read/syntax/parsers.h"

namespace schedlint::test {
namespace {

read::Document document_of(std::string_view yaml) {
  return read::Document::copy_of(read::parse_yaml(yaml, 0, yaml.size())->root);
}

std::string merged(std::string_view base, std::string_view over, const read::MergeRules& rules) {
  read::Document result = document_of(base);
  merge(result, document_of(over), rules);
  return json_of(result);
}

TEST(Document, EachMergeRuleChangesOneThing) {
  const char* base = "{a: [1], b: {c: [1], d: x}, e: x}";
  const char* over = "{a: [2], b: {c: [2], d: null}, e: ''}";
  EXPECT_EQ(merged(base, over, {}), R"({"a":[2],"b":{"c":[2],"d":null},"e":""})");
  EXPECT_EQ(merged(base, over, {.joins_lists = true}),
            R"({"a":[1,2],"b":{"c":[2],"d":null},"e":""})");
  EXPECT_EQ(merged(base, over, {.skips_blanks = true}),
            R"({"a":[2],"b":{"c":[2],"d":"x"},"e":"x"})");
  EXPECT_EQ(merged(base, over, {.null_is_absent = true}),
            R"({"a":[2],"b":{"c":[2],"d":"x"},"e":""})");
  const std::array<std::string_view, 1> named{"a"};
  EXPECT_EQ(
      merged("{a: [{name: p, b: 1}]}", "{a: [{name: q}, {name: p, c: 2}]}", {.by_name = named}),
      R"({"a":[{"name":"p","b":1,"c":2},{"name":"q"}]})");
}

TEST(Document, OnlyTheOrderOfAListCounts) {
  EXPECT_TRUE(document_of("{a: 1, b: [1, 2]}") == document_of("{b: [1, 2], a: 1.0}"));
  for (const char* other : {"{a: 1, b: [2, 1]}", "{a: '1', b: [1, 2]}", "{c: 1, b: [1, 2]}"})
    EXPECT_FALSE(document_of("{a: 1, b: [1, 2]}") == document_of(other)) << other;
}

}  // namespace
}  // namespace schedlint::test
