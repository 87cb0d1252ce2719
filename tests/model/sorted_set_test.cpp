#include <gtest/gtest.h>

#include <random>
#include <set>

#include "model/sorted_set.h"

namespace schedlint::test {
namespace {

uint64_t number_itself(const uint64_t& number) { return number; }

TEST(SortedSet, AgreesWithAStandardSetAndLeavesItsCopiesAlone) {
  using Numbers = SortedSet<uint64_t, number_itself>;
  std::seed_seq seed{31};
  std::mt19937_64 random(seed);
  Numbers ours;
  std::set<uint64_t> theirs;
  std::vector<std::pair<Numbers, std::set<uint64_t>>> copies;
  for (int step = 0; step < 5000; ++step) {
    const uint64_t number = random() % 700;
    ASSERT_EQ(ours.find(number) != nullptr, theirs.contains(number));
    if (theirs.insert(number).second) {
      ours.insert(number);
    } else {
      theirs.erase(number);
      ours.erase(number);
    }
    if (step % 500 == 0) copies.emplace_back(ours, theirs);
  }
  for (const auto& [copy, wanted] : copies) EXPECT_TRUE(std::ranges::equal(copy, wanted));
}

}  // namespace
}  // namespace schedlint::test
