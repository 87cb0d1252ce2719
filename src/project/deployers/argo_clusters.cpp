#include "project/deployers/argo_clusters.h"

#include <cctype>

#include "model/collections.h"
#include "model/text.h"
#include "project/render/go_templates.h"
#include "project/render/stand_ins.h"
#include "read/decode/decode.h"

// Follows argoproj/argo-cd applicationset/generators/cluster.go.
namespace schedlint::project {
namespace {

/// The annotation that an action such as `.metadata.annotations.pool` only prints. Empty if the
/// action does anything else.
std::string printed_annotation(std::string_view action) {
  for (const std::string_view start :
       {"metadata.annotations.", ".metadata.annotations.", "index .metadata.annotations \""}) {
    if (!action.starts_with(start)) continue;
    std::string_view key = action.substr(start.size());
    if (key.ends_with("| quote")) key = trimmed(key.substr(0, key.rfind('|')));
    if (key.ends_with('"')) key.remove_suffix(1);
    if (!has_text(key, " ")) return std::string(key);
  }
  return {};
}

Document unknown_annotations(const Job& job) {
  Document annotations = map_of();
  Document spec = job.spec();
  for_each_text(spec, [&](const std::string& text) {
    for (const std::string_view rest : split(text, "{{")) {
      const std::string_view action = trimmed(rest.substr(0, rest.find("}}")));
      if (!has_text(rest, "}}") || !has_text(action, "annotations")) continue;
      if (const std::string key = printed_annotation(action); !key.empty()) {
        annotations.set(key, string_of(stand_in_for(key)));
      } else {
        append_unique(job.release.rendered.unfollowed,
                      "its clusters' annotations, which the settings lack");
      }
    }
  });
  return annotations;
}

}  // namespace

std::vector<Document> argo_clusters(const Job& job, const Selector& selector) {
  if (job.release.root->argo_clusters.empty()) throw Gap{Gap::kUnlistedClusters};
  std::vector<Document> sets;
  for (const policy::ClusterEntry* cluster : job.release.root->argo_clusters) {
    Labels labels = cluster->labels;
    labels[Symbol("argocd.argoproj.io/secret-type")] = Symbol("cluster");
    if (!selector.matches(labels)) continue;
    const Document annotations = cluster->annotations
                                     ? map_at(read::map_document(*cluster->annotations))
                                     : unknown_annotations(job);
    sets.push_back(map_of({{"name", cluster->target.name},
                           {"nameNormalized", normalized_name(cluster->target.name)},
                           {"server", cluster->server},
                           {"project", ""},
                           {"metadata", map_of({{"labels", read::map_document(labels)},
                                                {"annotations", annotations}})}}));
  }
  job.release.asks_for_clusters = true;
  return sets;
}

std::string normalized_name(std::string_view name) {
  std::string text = lowercase(name);
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '-');
  text.erase(text.find_last_not_of("-.") + 1);
  return text.erase(0, text.find_first_not_of("-."));
}

Selector selector_of(const Document& written) {
  const std::unique_ptr<read::Tree> tree = to_tree(written);
  read::Problems ignored(tree->root);
  return read::decode_selector(read::Field(&tree->root, ignored)).value_or(Selector());
}

}  // namespace schedlint::project
