#include <gmock/gmock.h>

#include <limits>

#include "magnetar/libraries/standard.hpp"
#include "reflect/catalogue.hpp"
#include "reflect/value.hpp"
#include "support/on_every_backend.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

double awkward_number(std::mt19937_64& random) {
  using Limits = std::numeric_limits<double>;
  constexpr double edges[] = {0,
                              -0.0,
                              1,
                              -1,
                              0.5,
                              1e-30,
                              3e38,
                              Limits::infinity(),
                              -Limits::infinity(),
                              Limits::quiet_NaN()};
  return random() % 3 == 0 ? edges[random() % std::size(edges)]
                           : std::uniform_real_distribution(-3.0, 3.0)(random);
}

void fill(Value& value, std::mt19937_64& random) {
  if (value.type().kind == TypeKind::integer)
    *static_cast<std::int64_t*>(value.data()) = static_cast<std::int64_t>(random() % 9) - 4;
  if (value.type().kind == TypeKind::real)
    *static_cast<double*>(value.data()) = awkward_number(random);
  for (std::size_t lane = 0; lane < value.type().lanes.size(); ++lane)
    static_cast<float*>(value.data())[lane] = static_cast<float>(awkward_number(random));
}

// Each slot as text, which tells -0 from 0 and is alike for every NaN.
std::string outcome(const NodeInfo& node, std::vector<Value> slots, World& world) {
  std::vector<void*> places;
  std::vector<const Type*> types;
  for (Value& slot : slots) {
    places.push_back(slot.data());
    types.push_back(&slot.type());
  }
  node.thunk({world, Entity::none}, places.data(), types.data());
  std::string text;
  for (Value& slot : slots) text += std::string(slot.type().to_string(slot.data()).view()) + " ";
  return text;
}

TEST(SpecialisedNodes, GiveWhatTheGenericOnesDo) {
  Stage stage(every_mode[0]);
  stage.blueprint("Main", "");
  const auto game = stage.load();
  ASSERT_NE(game, nullptr) << stage.logged;
  Catalogue catalogue;
  Diagnostics diagnostics;
  catalogue.add(libraries::standard(), diagnostics);

  std::mt19937_64 random = seeded(1);
  int compared = 0;
  for (const NodeInfo& node : catalogue.nodes()) {
    for (const NodeInfo& one : node.specialised) {
      std::vector<Value> slots;
      std::vector<const Type*> types;
      types.reserve(one.slots.size());
      for (const Slot& slot : one.slots) types.push_back(&slots.emplace_back(*slot.type).type());
      ASSERT_EQ(&node.for_types(types), &one) << one.cpp_name;
      for (int turn = 0; turn < 300; ++turn, ++compared) {
        for (Value& slot : slots) fill(slot, random);
        ASSERT_EQ(outcome(one, slots, game->world()), outcome(node, slots, game->world()))
            << one.cpp_name;
      }
    }
  }
  EXPECT_GT(compared, 0);
}

}  // namespace
}  // namespace magnetar::testing
