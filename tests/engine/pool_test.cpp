#include "engine/pool.hpp"

#include <gmock/gmock.h>

#include <map>

#include "support/nodes/sample_types.hpp"
#include "support/seeded.hpp"

namespace magnetar {
namespace {

using sample::Parcel;

TEST(Pool, NeverMovesAnInstanceWhenItGrows) {
  const TypeInfo type(TypeKind::component, "Slab", detail::lifetime_of<sample::Slab>);
  Pool pool(type);
  std::vector<void*> addresses;
  for (std::uint64_t i = 1; i <= 1000; ++i) addresses.push_back(pool.add(Entity{i}, nullptr));
  for (std::uint64_t i = 1; i <= 1000; ++i) {
    ASSERT_EQ(pool.get(Entity{i}), addresses[i - 1]);
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(addresses[i - 1]) % alignof(sample::Slab), 0U);
  }
  EXPECT_EQ(pool.get(Entity::none), nullptr);
  EXPECT_EQ(pool.get(Entity{std::uint64_t{1} << 32 | 1}), nullptr) << "a later generation";
}

TEST(Pool, KeepsValuesAndMarksWithTheirEntitiesThroughRemovals) {
  struct Model {
    std::int32_t count;
    bool is_changed, is_leaving;
  };
  const std::int64_t alive = sample::Census::alive;
  {
    TypeInfo type(TypeKind::component, "Parcel", detail::lifetime_of<Parcel>);
    type.is_watched = true;
    Pool pool(type);
    std::map<Entity, Model> models;
    auto random = testing::seeded(1);
    for (std::int32_t round = 0; round < 5000; ++round) {
      const Entity entity{1 + random() % 400};
      if (!models.contains(entity)) {
        ASSERT_EQ(pool.get(entity), nullptr);
        const Parcel original{.count = round};
        pool.add(entity, &original);
        models[entity] = {round, true, false};
      }
      Model& model = models[entity];
      ASSERT_EQ(static_cast<Parcel*>(pool.get(entity))->count, model.count);
      ASSERT_EQ(pool.is_leaving(entity), model.is_leaving);
      if (model.is_leaving) {
        pool.remove(entity);
        models.erase(entity);
      } else if (random() % 4 == 0) {
        pool.mark_leaving(entity);
        model.is_leaving = true;
      } else if (random() % 4 == 0) {
        static_cast<Parcel*>(pool.change(entity))->count = round;
        model = {round, true, false};
      }
      if (round % 100 != 0) continue;
      std::vector<Entity> taken, expected;
      pool.take_changes(taken);
      for (auto& [key, each] : models) {
        if (std::exchange(each.is_changed, false)) expected.push_back(key);
      }
      std::ranges::sort(taken);
      ASSERT_EQ(taken, expected);
    }
  }
  EXPECT_EQ(sample::Census::alive, alive);
  EXPECT_EQ(sample::Census::misplaced, 0);
}

}  // namespace
}  // namespace magnetar
