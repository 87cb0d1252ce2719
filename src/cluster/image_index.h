#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "cluster/shared_containers.h"
#include "model/node.h"

namespace schedlint {

/// How many nodes hold each image.
class ImageIndex {
 public:
  struct Image {
    FoldedDigest name;
    int32_t nodes = 0;
    int64_t size = 0;  ///< As the first of them reported it.
  };

  void count(const NodeImage& image, int32_t change) {
    std::vector<Image>& shard = shards_[image.name.value % kShards].edit();
    auto at = std::ranges::lower_bound(shard, image.name, {}, &Image::name);
    if (at == shard.end() || at->name != image.name)
      at = shard.insert(at, {image.name, 0, image.size});
    at->nodes += change;
    if (at->nodes == 0) shard.erase(at);
  }

  const Image* find(FoldedDigest name) const {
    const std::vector<Image>& shard = *shards_[name.value % kShards];
    const auto at = std::ranges::lower_bound(shard, name, {}, &Image::name);
    return at != shard.end() && at->name == name ? &*at : nullptr;
  }

 private:
  static constexpr size_t kShards = 64;
  std::array<CopyOnWrite<std::vector<Image>>, kShards> shards_;
};

}  // namespace schedlint
