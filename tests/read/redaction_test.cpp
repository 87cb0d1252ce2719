#include "read/syntax/redaction.h"

#include <gmock/gmock.h>

#include "edit/diff.h"
#include "model/text.h"
#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

/// The last line of the text, as a report would show it.
std::string last_line_shown(std::string_view text) {
  const size_t begin = text.rfind('\n') + 1;
  return read::redacted(text, begin, text.size(), read::private_values(text, begin, text.size()));
}

TEST(Redaction, ALineKeepsItsKeysAndWhatBearsOnScheduling) {
  for (const auto& [line, shown] : std::vector<std::pair<std::string, std::string>>{
           {"  password: hunter2", "  password: ..."},
           {"password: a: b # c", "password: ... # ..."},
           {"password hunter2", "password ..."},
           {"- --token=hunter2", "- ..."},
           {"  replicas: 3", "  replicas: 3"},
           {"{db: {password: 'a, b'}, nodeSelector: {pool: web}, pin: 1234}",
            "{db: {password: ...}, nodeSelector: {pool: web}, pin: ...}"},
           {R"("env":[{"name":"P","value":"a\"b"}],"resources":{"requests":{"cpu":"1"}})",
            R"("env":[{"name":"P","value":...}],"resources":{"requests":{"cpu":"1"}})"},
           {"tolerations:\n- key: a\n  value: b", "  value: b"},
           {"tolerations: []\nenv:\n- name: a\n  value: b", "  value: ..."},
           {"resources:\n- kind: Secret\n  stringData:\n    key: b", "    key: ..."}})
    EXPECT_EQ(last_line_shown(line), shown);
}

TEST(Redaction, AUrlLosesItsCredentials) {
  for (const auto& [url, shown] : std::vector<std::pair<std::string, std::string>>{
           {"see https://me:p@ss@example.com/a?ref=v1 now", "see https://example.com/a?ref=v1 now"},
           {"https://me:a/b@example.com/a", "https://example.com/a"},
           {"https://token@example.com/a?private_token=b&ref=c", "https://example.com/a?...&ref=c"},
           {"oci://example.com:5000/chart@sha256:1", "oci://example.com:5000/chart@sha256:1"}})
    EXPECT_EQ(without_credentials(url), shown);
}

TEST(Redaction, AToolsMessageLosesTheValuesThatItWasGiven) {
  EXPECT_EQ(
      read::without_values_of("pin: hunter2hunter2\nliterals: [A=swordfish]\nname: storefront\n",
                              "`hunter2...` or swordfish in storefront"),
      "`...` or ... in storefront");
}

TEST(Redaction, AToolsMessageLosesTheWordsOfAnEscapedSecretAndKeepsItsOwn) {
  EXPECT_EQ(read::without_values_of(R"(password: "swordfish\nHunter2")",
                                    "anchor swordfish, line Hunter2"),
            "anchor ..., line ...");
  const std::string message = "database.password is required in production";
  EXPECT_EQ(
      read::without_values_of("env: production\nssl: required\npasswordKey: password\n", message),
      message);
}

TEST_F(Repository, TheValueOfAMisplacedKeyIsNotQuoted) {
  folder.write("app.yaml",
               workload("Deployment", "", "", "image: app, env: [{name: A}], value: hunter2"));
  EXPECT_THAT(cli::run({"lint", "app.yaml"}, {}).out, testing::HasSubstr("value: ..."));
}

TEST(Redaction, APatchsContextStopsShortOfASecret) {
  const std::string before = "token: a\nname: b\npool: Web\nreplicas: 1\ntoken: c\n";
  EXPECT_THAT(edit::patch_lines(before, replaced(before, "Web", "web")),
              testing::ElementsAre("@@ -2,3 +2,3 @@", " name: b", "-pool: Web", "+pool: web",
                                   " replicas: 1"));
}

TEST_F(Repository, NoFormatQuotesAValueBesideTheFaultOrOnABrokenLine) {
  folder.write("cluster.yaml", header() + node("a", "pool: web"));
  folder.write("app.yaml", workload("Deployment", "", "nodeSelector: {pool: Web}",
                                    "image: app, env: [{name: PASSWORD, value: hunter2}]"));
  folder.write("secret.yaml",
               "apiVersion: v1\nkind: Secret\nstringData:\n  password: hunter2: x\n");
  for (const std::string& format : cli::Output::formats(cli::View::Findings)) {
    const cli::Outcome outcome = cli::run(
        {"lint", "--snapshot", "cluster.yaml", "app.yaml", "secret.yaml", "-o", format}, {});
    EXPECT_THAT(outcome.out, testing::HasSubstr("no-matching-node")) << format;
    EXPECT_THAT(outcome.out + outcome.err, testing::Not(testing::HasSubstr("hunter2"))) << format;
  }
}

}  // namespace
}  // namespace schedlint::test
