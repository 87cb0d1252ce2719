#include <gtest/gtest.h>

#include <map>

#include "project/deployers/substitution.h"
#include "project/render/stand_ins.h"

namespace schedlint::test {
namespace {

std::string substituted(std::string_view text) {
  const std::map<std::string, std::string> set{{"A", "web-eu-1"}, {"EMPTY", ""}};
  return project::substitute(text, [&](const std::string& name) {
    return set.contains(name) ? std::optional(set.at(name)) : std::nullopt;
  });
}

TEST(Substitution, HasFluxsForms) {
  const std::map<std::string, std::string> forms{{"${A}", "web-eu-1"},
                                                 {"$A $$ $${A}", "$A $ ${A}"},
                                                 {"${B:=d}", "d"},
                                                 {"${EMPTY:-d}", "d"},
                                                 {"${B=${A}}", "web-eu-1"},
                                                 {"${B:+d}", "d"},
                                                 {"${A:=d}", "web-eu-1"},
                                                 {"${#A}", "8"},
                                                 {"${A^}", "Web-eu-1"},
                                                 {"${A^^}", "WEB-EU-1"},
                                                 {"${A:4}", "eu-1"},
                                                 {"${A:4:2}", "eu"},
                                                 {"${A#*-}", "eu-1"},
                                                 {"${A##*-}", "1"},
                                                 {"${A%-*}", "web-eu"},
                                                 {"${A%%-*}", "web"},
                                                 {"${A/-/.}", "web.eu-1"},
                                                 {"${A//-/.}", "web.eu.1"},
                                                 {"${A/#eu/x}", "web-eu-1"},
                                                 {"${A/%1/2}", "web-eu-2"},
                                                 {"${A", "${A"}};
  for (const auto& [text, result] : forms) EXPECT_EQ(substituted(text), result) << text;
}

TEST(Substitution, AnUnsetVariableIsUnknownAndNotEmpty) {
  EXPECT_TRUE(project::may_hold_unknown_field(substituted("${B}")));
  EXPECT_EQ(substituted("${EMPTY}"), "");
}

}  // namespace
}  // namespace schedlint::test
