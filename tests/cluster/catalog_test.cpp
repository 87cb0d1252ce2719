#include "cluster/catalog.h"

#include <gtest/gtest.h>

namespace schedlint::test {
namespace {

TEST(Catalog, AVolumeIsFoundByTheClaimOfItsLatestForm) {
  const auto reserved = [](const char* claim) {
    return share(Volume{.meta = {.kind = Volume::kKind, .name = "disk"}, .claim = claim});
  };
  Catalog live;
  live.put(reserved("shop/old"));
  live.put(reserved(""));
  Catalog later(&live);
  later.put(reserved("shop/data-0"));

  EXPECT_EQ(live.volumes_reserved_for("").size(), 1U);
  EXPECT_EQ(live.volumes_reserved_by_prefix("shop/").size(), 0U);
  EXPECT_EQ(later.volumes_reserved_for("").size(), 0U);
  EXPECT_EQ(later.volumes_reserved_for("shop/data").size(), 0U);
  EXPECT_EQ(later.volumes_reserved_by_prefix("shop/data").size(), 1U);
  live.erase(Volume::kKind, "", "disk");
  EXPECT_EQ(live.volumes_reserved_for("").size(), 0U);
}

}  // namespace
}  // namespace schedlint::test
