#include "model/pod_fields.h"

#include <gmock/gmock.h>

#include <set>

#include "facts/pod_range.h"
#include "model/footprint.h"
#include "tests/support/support.h"
#include "webhook/exemptions.h"

namespace schedlint::test {
namespace {

struct AnyValue {
  template <typename T>
  operator T() const {
    return {};
  }
};

/// The most values that the aggregate can be initialised from.
template <typename T, typename... Values>
constexpr size_t member_count() {
  if constexpr (requires { T{Values()..., AnyValue()}; }) {
    return member_count<T, Values..., AnyValue>();
  } else {
    return sizeof...(Values);
  }
}

Workload workload_with(const std::string& pod_spec) {
  return *parse(workload("Deployment", "", pod_spec)).deploy.manifests.at(0).as<Workload>();
}

const char* const kClaim = "resourceClaims: [{name: gpu, resourceClaimName: missing}]";

TEST(PodFields, EveryMemberHasARow) {
  const PodTemplate pod;
  std::set<const void*> members;
  for_each_pod_field([&](const auto& field) { members.insert(&field.in(pod)); });
  // `labels` is metadata, `footprint` is derived, and `spec` and `terms` only hold other members.
  EXPECT_EQ(members.size(),
            member_count<PodTemplate>() + member_count<PodSpec>() + member_count<PodTerms>() - 4);
}

TEST(PodFields, SayWhoReadsAKey) {
  EXPECT_EQ(reader_of_pod_field("resourceClaims"), ReadBy::Scheduler);
  EXPECT_EQ(reader_of_pod_field("securityContext"), ReadBy::PodSecurity);
  EXPECT_EQ(reader_of_pod_field("dnsConfig"), std::nullopt);
}

TEST(PodFields, AFieldWithNoDirectionStopsTheProof) {
  const auto is_unbounded = [](PodSpec other) {
    facts::PodRange range(Pod{.spec = seal({})});
    range.include(Pod{.spec = seal(std::move(other))});
    return range.is_unbounded();
  };
  EXPECT_TRUE(is_unbounded({.gated = true}));
  EXPECT_TRUE(is_unbounded({.scheduler = Symbol("other")}));
  EXPECT_FALSE(is_unbounded({.priority = 1, .os = Symbol("linux")}));
}

TEST(PodFields, AnApplyMayKeepLiveSchedulingGates) {
  const auto verdict_over = [](const std::string& live) {
    return assess(full_header() + node("a") + live_deployment("", live),
                  workload("Deployment", "", "", "image: next"))
        .workloads.at(0)
        .verdict;
  };
  EXPECT_EQ(verdict_over(""), Verdict::Fits);
  EXPECT_EQ(verdict_over("schedulingGates: [{name: queue}]"), Verdict::Unknown);
}

TEST(PodFields, APodWithoutTheTemplatesClaimOrRuntimeCameFromAnother) {
  for (const char* field : {kClaim, "runtimeClassName: gvisor"}) {
    const PodSpec with = workload_with(field).pod_set().pod.spec;
    EXPECT_FALSE(keeps_written_fields({}, with)) << field;
    EXPECT_TRUE(keeps_written_fields(with, {})) << field;
  }
}

TEST(PodFields, AnUpdateChangesOnlyTheMarkedFieldsThatDiffer) {
  const auto changes = [](const std::string& from, const std::string& to, const char* key) {
    Finding finding;
    finding.marks.push_back({customary::kPodSpec / key});
    return webhook::changes_marked_field(workload_with(from), workload_with(to), finding);
  };
  EXPECT_FALSE(changes(kClaim, kClaim, "resourceClaims"));
  EXPECT_TRUE(changes("", kClaim, "resourceClaims"));
  EXPECT_TRUE(changes("", "", "securityContext"));  // The model does not show it.
}

TEST(PodFields, ResourceClaimsCountAsRulesAndAsADifference) {
  const PodTemplate plain = workload_with("").pod_set().pod;
  const PodTemplate claiming = workload_with(kClaim).pod_set().pod;
  EXPECT_EQ(count_rules(claiming), count_rules(plain) + 1);
  EXPECT_THAT(diff(plain, claiming),
              testing::ElementsAre(testing::Field(&PodFieldInfo::key, "resourceClaims")));
}

}  // namespace
}  // namespace schedlint::test
