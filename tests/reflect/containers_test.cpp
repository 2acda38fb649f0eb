#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <string>
#include <vector>

#include "abi/raw_map.hpp"
#include "core/past_limit.hpp"
#include "reflect/container_limits.hpp"
#include "reflect/types.hpp"
#include "support/nodes/sample_types.hpp"
#include "support/seeded.hpp"

namespace magnetar {
namespace {

constexpr int rounds = 5000;

TEST(String, BehavesAsAStandardOneWhileSharedAndJoinedToItself) {
  auto random = testing::seeded(1);
  std::array<String, 4> ours;
  std::array<std::string, 4> models;
  for (int round = 0; round < rounds; ++round) {
    const std::size_t to = random() % 4, a = random() % 4, b = random() % 4;
    if (random() % 3 == 0 || models[a].size() + models[b].size() > 300) {
      models[to].resize(random() % 20);
      for (char& letter : models[to]) letter = "\0a\xff"[random() % 3];
      ours[to] = std::string_view(models[to]);
    } else if (random() % 3 == 0) {
      models[to] = models[a];
      ours[to] = ours[a];
    } else {
      models[to] = models[a] + models[b];
      ASSERT_TRUE(ours[to].join(ours[a], ours[b]));
    }
    for (std::size_t i = 0; i < 4; ++i) {
      ASSERT_EQ(ours[i].view(), models[i]);
      ASSERT_EQ(ours[i].empty(), models[i].empty());
      ASSERT_EQ(ours[i].hash(), String(std::string_view(models[i])).hash());
      ASSERT_EQ(ours[i] == ours[to], models[i] == models[to]);
      ASSERT_EQ(ours[i] < ours[to], models[i] < models[to]);
    }
  }
}

TEST(String, SpellsIntegersOfEveryLength) {
  for (std::int64_t power = 1; power <= INT64_MAX / 10; power *= 10) {
    for (const std::int64_t number : {power - 1, power, -power, INT64_MIN, INT64_MAX}) {
      EXPECT_EQ(String::from_integer(number).view(), std::to_string(number));
    }
  }
}

TEST(Array, BehavesAsAVectorWhileShared) {
  const std::int64_t alive = sample::Census::alive;
  {
    auto random = testing::seeded(2);
    std::array<Array<sample::Parcel>, 3> ours;
    std::array<std::vector<std::int32_t>, 3> models;
    for (int round = 0; round < rounds; ++round) {
      const std::size_t to = random() % 3, from = random() % 3, choice = random() % 8;
      if (choice == 0) {
        ours[to] = models[from].size() > 40 ? Array<sample::Parcel>() : ours[from];
        models[to] = ours[to].empty() ? std::vector<std::int32_t>() : models[from];
      } else if (choice < 3 || models[to].empty()) {
        ours[to].push({.count = round});
        models[to].push_back(round);
      } else if (choice < 5) {
        ours[to].push(ours[to][0]);
        models[to].push_back(models[to][0]);
      } else {
        const std::size_t at = random() % models[to].size();
        ours[to].change(static_cast<std::int64_t>(at)).count = models[to][at] = round;
      }
      for (std::size_t i = 0; i < 3; ++i) {
        ASSERT_TRUE(std::ranges::equal(ours[i], models[i], {}, &sample::Parcel::count));
      }
    }
  }
  EXPECT_EQ(sample::Census::alive, alive);
  EXPECT_EQ(sample::Census::misplaced, 0);
}

TEST(Map, RefusesOneKeyTooMany) {
  detail::KeyIndex index;
  index.add(1, most_keys - 1);
  EXPECT_THROW(index.add(2, most_keys), PastLimit);
  EXPECT_EQ(index.find(1, [](std::int64_t) { return true; }), most_keys - 1);
  EXPECT_EQ(index.find(2, [](std::int64_t) { return true; }), -1);
}

TEST(Map, KeepsInsertionOrderWhetherChangedFromCppOrThroughItsDescriptor) {
  Types types;
  const TypeInfo& type = types.map_of(types.string, types.integer);
  auto random = testing::seeded(3);
  std::array<Map<String, std::int64_t>, 2> ours;
  std::array<std::vector<std::pair<String, std::int64_t>>, 2> models;
  for (std::int64_t round = 0; round < 1000; ++round) {
    const std::size_t to = random() % 2;
    if (random() % 50 == 0) {
      ours[to] = ours[1 - to];
      models[to] = models[1 - to];
    }
    const String key(std::string_view(std::string(random() % 100, 'k')));
    const auto known = std::ranges::find(models[to], key, [](auto& pair) { return pair.first; });
    ASSERT_EQ(ours[to].find(key) != nullptr, known != models[to].end());
    (known == models[to].end() ? models[to].emplace_back(key, 0) : *known).second = round;
    random() % 2 == 0 ? ours[to].set(key, round)
                      : detail::set_in_map(type, &ours[to], &key, &round);
    for (std::size_t i = 0; i < 2; ++i) {
      ASSERT_TRUE(std::ranges::equal(ours[i].keys(), models[i] | std::views::keys));
      ASSERT_TRUE(std::ranges::equal(ours[i].values(), models[i] | std::views::values));
    }
  }
}

}  // namespace
}  // namespace magnetar
