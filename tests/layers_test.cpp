#include <gtest/gtest.h>

#include <map>
#include <set>

#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

struct Layer {
  std::string folder;
  std::set<std::string> may_use;
};

/// From the `schedlint_layer` lines, with what each used layer may use in turn.
std::map<std::string, Layer> declared_layers() {
  std::map<std::string, Layer> layers;
  const std::string cmake = read_file(source_path("CMakeLists.txt"));
  for (std::string_view line : split(cmake, "\n")) {
    if (!line.starts_with("schedlint_layer(")) continue;
    line = line.substr(line.find('(') + 1);
    const std::vector<std::string_view> words = split(line.substr(0, line.find(')')), " ");
    Layer layer{std::string(words.at(1)), {std::string(words.at(0))}};
    for (size_t at = 3; at < words.size() && words[2] == "USES" && words[at] != "LIBRARIES"; ++at) {
      const std::set<std::string>& inherited = layers.at(std::string(words[at])).may_use;
      layer.may_use.insert(inherited.begin(), inherited.end());
    }
    layers[std::string(words[0])] = layer;
  }
  return layers;
}

std::vector<std::string> includes_of(const std::filesystem::path& file) {
  std::vector<std::string> headers;
  const std::string text = read_file(file);
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with("#include \"")) headers.emplace_back(split(line, "\"")[1]);
  }
  return headers;
}

/// The headers that a folder of `src` includes, directly or not.
std::set<std::string> headers_reached_from(const std::string& folder) {
  std::vector<std::filesystem::path> unread;
  for (const auto& file : std::filesystem::recursive_directory_iterator(source_path(folder))) {
    if (!file.is_directory()) unread.push_back(file);
  }
  std::set<std::string> reached;
  for (size_t at = 0; at < unread.size(); ++at) {
    for (const std::string& header : includes_of(unread[at])) {
      if (reached.insert(header).second) unread.push_back(source_path("src/" + header));
    }
  }
  return reached;
}

// The catalog gives null both for an absent object and for an unknown one, and an outcome holds
// where one predicted run put the pods. No proof may read either.
TEST(Layers, AProofSeesTheClusterOnlyThroughTheFacts) {
  const std::set<std::string> by_facts = headers_reached_from("src/facts");
  const std::set<std::string> by_proofs = headers_reached_from("src/prove");
  for (const char* header : {"cluster/catalog.h", "cluster/cluster.h", "cluster/overlay.h",
                             "predict/apply/applied_state.h", "predict/outcome.h"}) {
    EXPECT_TRUE(by_facts.contains(header)) << header;
    EXPECT_FALSE(by_proofs.contains(header)) << header;
  }
}

TEST(Layers, TheFactsFindAnObjectOnlyThroughALookup) {
  for (const auto& file : std::filesystem::directory_iterator(source_path("src/facts"))) {
    if (file.path().filename() == "facts.cpp") continue;
    EXPECT_FALSE(has_text(read_file(file), "objects().find")) << file.path();
  }
}

TEST(Layers, IncludeOnlyWhatTheyLink) {
  const std::map<std::string, Layer> layers = declared_layers();
  ASSERT_TRUE(layers.contains("prove"));
  for (const auto& [name, layer] : layers) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(source_path(layer.folder))) {
      if (file.is_directory() || file.path().filename() == "main.cpp") continue;
      for (const std::string& header : includes_of(file.path())) {
        EXPECT_TRUE(layer.may_use.contains(std::string(split(header, "/")[0])))
            << file.path() << ": " << header;
      }
    }
  }
}

}  // namespace
}  // namespace schedlint::test
