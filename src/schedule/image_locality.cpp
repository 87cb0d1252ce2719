// Mirrors pkg/scheduler/framework/plugins/imagelocality/image_locality.go.

#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

constexpr int64_t kLeastBytes = int64_t{23} << 20;
constexpr int64_t kMostBytesPerContainer = int64_t{1000} << 20;

FoldedDigest name_with_tag(const Symbol& image) {
  const size_t last = image.view().find_last_of(":/");
  const bool tagged = last != std::string_view::npos && image.view()[last] == ':';
  return Digest() / (tagged ? image.str() : image.str() + ":latest");
}

}  // namespace

Scores score_image_locality(const ClusterOverlay& overlay, const Pod& pod,
                            const Feasible& feasible) {
  const std::vector<NodeId>& nodes = feasible.ids;
  const std::vector<const Container*> containers = pod.spec->all_containers();
  const auto all_nodes = static_cast<double>(overlay.nodes().all().count());
  std::vector<std::pair<FoldedDigest, int64_t>> held;
  int64_t total = 0;
  for (const Container* container : containers) {
    const ImageIndex::Image* image = overlay.nodes().images().find(name_with_tag(container->image));
    if (image == nullptr) continue;
    const double spread = static_cast<double>(image->nodes) / all_nodes;
    const auto size = static_cast<double>(std::clamp<int64_t>(image->size, 0, int64_t{1} << 48));
    total += held.emplace_back(image->name, static_cast<int64_t>(size * spread)).second;
  }
  if (total <= kLeastBytes) return {};  // Even a node with all of them would score 0.

  Scores scores(nodes.size());
  for (size_t at = 0; at < nodes.size(); ++at) {
    for (const auto& [name, bytes] : held) {
      if (std::ranges::binary_search(overlay.nodes()[nodes[at]].images, name, {}, &NodeImage::name))
        scores[at] += bytes;
    }
  }
  const int64_t most = kMostBytesPerContainer * std::ssize(containers);
  for (int64_t& score : scores) {
    score =
        kBestScore * (std::clamp(score, kLeastBytes, most) - kLeastBytes) / (most - kLeastBytes);
  }
  return scores;
}

}  // namespace schedlint::schedule
