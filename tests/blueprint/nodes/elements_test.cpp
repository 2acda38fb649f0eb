#include "blueprint/nodes/containers/elements.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "reflect/types.hpp"
#include "support/seeded.hpp"

namespace magnetar::nodes {
namespace {

constexpr int rounds = 5000;

TEST(EditedElements, BehaveAsAVectorWhileSharedAndGivenTheirOwnElements) {
  Types types;
  const TypeInfo& type = types.array_of(types.string);
  auto random = testing::seeded(1);
  std::array<Array<String>, 2> ours;
  std::array<std::vector<String>, 2> models;
  for (int round = 0; round < rounds; ++round) {
    const std::size_t which = random() % 2;
    std::vector<String>& model = models[which];
    EditedElements elements = edit_elements(AnyPlace<"array<T>">{type, &ours[which]});
    const auto any_index = [&] { return static_cast<std::int64_t>(random() % model.size()); };
    const std::int64_t a = model.empty() ? 0 : any_index();
    const std::int64_t b = model.empty() ? 0 : any_index();
    switch (model.empty() ? 0 : random() % 7) {
      case 0:
        model.emplace_back(std::string_view(fmt::format("text that needs a block {}", round)));
        elements.push(&model.back());
        break;
      case 1:
        model.insert(model.begin() + a, String(model[b]));
        elements.insert(a, elements[b]);
        break;
      case 2:
        model.erase(model.begin() + a);
        elements.erase(a);
        break;
      case 3:
        std::swap(model[a], model[b]);
        elements.swap(a, b);
        break;
      case 4:
        for (std::int64_t i = a; i < b; ++i) model.push_back(String(model[i]));
        elements.append(elements, a, b);
        break;
      case 5:
        if (random() % 4 != 0) break;
        model.resize(a);
        elements.truncate(a);
        break;
      default: models[1 - which] = model; ours[1 - which] = ours[which];
    }
    ASSERT_TRUE(std::ranges::equal(ours[0], models[0]) && std::ranges::equal(ours[1], models[1]))
        << round;
  }
}

TEST(RemoveKey, LeavesEveryOtherKeyFindableAndInOrder) {
  constexpr std::int64_t key_count = 60;
  Types types;
  const TypeInfo& type = types.map_of(types.integer, types.integer);
  auto random = testing::seeded(2);
  std::array<Map<std::int64_t, std::int64_t>, 2> ours;
  std::array<std::vector<std::int64_t>, 2> models;
  for (int round = 0; round < rounds; ++round) {
    const std::size_t which = random() % 2;
    const auto key = static_cast<std::int64_t>(random() % key_count);
    if (random() % 20 == 0) {
      models[1 - which] = models[which];
      ours[1 - which] = ours[which];
    } else if (random() % 2 == 0) {
      if (!std::ranges::contains(models[which], key)) models[which].push_back(key);
      ours[which].set(key, -key);
    } else {
      ASSERT_EQ(remove_key(type, &ours[which], &key), std::erase(models[which], key) == 1);
    }
    for (std::size_t i = 0; i < 2; ++i) {
      ASSERT_TRUE(std::ranges::equal(ours[i].keys(), models[i])) << round;
      for (std::int64_t sought = 0; sought < key_count; ++sought) {
        const std::int64_t* value = ours[i].find(sought);
        ASSERT_EQ(value != nullptr && *value == -sought, std::ranges::contains(models[i], sought));
      }
    }
  }
}

}  // namespace
}  // namespace magnetar::nodes
