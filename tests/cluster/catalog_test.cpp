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

  EXPECT_EQ(live.unreserved_volumes("").size(), 1U);
  EXPECT_EQ(live.volumes_reserved_by_prefix("shop/").size(), 0U);
  EXPECT_EQ(later.unreserved_volumes("").size(), 0U);
  EXPECT_EQ(later.volumes_reserved_for("shop/data").size(), 0U);
  EXPECT_EQ(later.volumes_reserved_by_prefix("shop/data").size(), 1U);
  live.erase(Volume::kKind, "", "disk");
  EXPECT_EQ(live.unreserved_volumes("").size(), 0U);
}

TEST(Catalog, AServiceSelectsByItsLatestForm) {
  const auto service = [](const char* name, const char* app) {
    return share(Service{{.kind = Service::kKind, .ns = Symbol("shop"), .name = name},
                         Selector::from({{Symbol("app"), Symbol(app)}})});
  };
  const auto names = [](const Catalog& objects, const char* ns) {
    return transformed(objects.selecting<Service>(Symbol(ns), {{Symbol("app"), Symbol("web")}}),
                       [](const Service* one) { return one->meta.name; });
  };
  Catalog live;
  live.put(service("b", "web"));
  live.put(service("c", "web"));
  Catalog later(&live);
  later.put(service("a", "web"));
  later.put(service("c", "api"));

  EXPECT_EQ(names(later, "shop"), (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(names(later, "other"), std::vector<std::string>());
  live.erase(Service::kKind, "shop", "b");
  EXPECT_EQ(names(live, "shop"), std::vector<std::string>{"c"});
}

}  // namespace
}  // namespace schedlint::test
