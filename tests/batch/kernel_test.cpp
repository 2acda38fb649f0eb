// Recipes, their bytecode and its running, on bare pools.

#include <gmock/gmock.h>

#include <random>

#include "batch/compound.hpp"
#include "batch/run.hpp"
#include "engine/game_world.hpp"
#include "maths/random_stream.hpp"

namespace magnetar::batch {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr Field x{0, offsetof(Transform, position), Stored::f32};
constexpr Field y{0, offsetof(Transform, position) + 4, Stored::f32};
constexpr Field z{0, offsetof(Transform, position) + 8, Stored::f32};

class Kernels : public ::testing::Test {
 protected:
  void add_entities(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto number = static_cast<float>(i);
      world_.change<Transform>(world_.create())->position = {number, -number, 0.5F};
    }
  }
  Vec3& position(std::size_t i) {
    return static_cast<Transform*>(world_.transforms.at(i))->position;
  }
  Id wide(Field field, const char* name = "") {
    return recipe_.convert(Lane::f64, recipe_.load(field, name));
  }
  std::string listing() { return disassemble(Kernel(recipe_, 1), recipe_); }
  std::size_t run_all(std::span<const Scalar> parameters = {}) {
    join_.take_all();
    return run({Kernel(recipe_, 1), join_, parameters, 2});
  }

  Catalogue catalogue_;
  GameWorld world_{catalogue_};
  Join join_{{{&world_.transforms}}};
  Recipe recipe_;
};

TEST_F(Kernels, ConstantsAreFoldedAndSharedAndWhatIsUniformIsComputedOnce) {
  const Id six = recipe_.apply(Op::multiply, recipe_.constant(2.0),
                               recipe_.apply(Op::sqrt, recipe_.constant(9.0)));
  EXPECT_EQ(six, recipe_.constant(6.0));
  const Id gain = recipe_.apply(Op::multiply, recipe_.parameter(Lane::f64, "dt"), six);
  const Id moved =
      recipe_.apply(Op::add, wide(x, "x"), recipe_.apply(Op::multiply, wide(y, "y"), gain));
  recipe_.store(x, recipe_.convert(Lane::f32, recipe_.apply(Op::min, moved, six)));
  EXPECT_EQ(listing(), R"(constant c0: f64 = 6
input dt: f64
once:
  load.f64        dt
  multiply.f64    acc, c0
  keep.f64        u0
each tile:
  load.f64        y [f32 at 4]
  multiply.f64    acc, u0
  add.f64         x [f32 at 0], acc
  min.f64         acc, c0
  store.f64       x [f32 at 0]
)");
}

TEST_F(Kernels, AMultipleOfOneVectorIsAddedToAnotherInOneInstruction) {
  add_entities(70);
  const Id dt = recipe_.parameter(Lane::f64, "dt");
  for (const Field field : {x, y, z}) {
    const Field scale{0, static_cast<std::uint32_t>(field.offset + offsetof(Transform, scale)),
                      Stored::f32};
    const Id moved = recipe_.apply(Op::subtract, wide(field, "position"),
                                   recipe_.apply(Op::multiply, dt, wide(scale, "scale")));
    recipe_.store(field, recipe_.convert(Lane::f32, moved));
  }
  EXPECT_THAT(listing(), HasSubstr("update.f64      position [f32 at 0] -= scale * dt, 3 wide"));
  run_all({{scalar(0.25)}});
  for (std::size_t i = 0; i < 70; ++i) {
    const auto number = static_cast<float>(i);
    EXPECT_EQ(position(i), (Vec3{number - 0.25F, -number - 0.25F, 0.25F}));
  }
}

TEST_F(Kernels, EveryLoadComesBeforeTheStoreToItsField) {
  add_entities(77);
  const Id old_x = recipe_.load(x);
  recipe_.store(x, recipe_.load(y));
  recipe_.store(y, recipe_.load(z));
  recipe_.store(z, recipe_.apply(Op::add, recipe_.apply(Op::abs, recipe_.load(y)), old_x));
  EXPECT_EQ(run_all(), 77);
  for (std::size_t i = 0; i < 77; ++i) {
    const auto number = static_cast<float>(i);
    EXPECT_EQ(position(i), (Vec3{-number, 0.5F, 2 * number}));
  }
}

TEST_F(Kernels, CostlyWorkIsSkippedInTilesThatDoNotNeedIt) {
  add_entities(200);
  const Id is_far = recipe_.apply(Op::less, recipe_.constant(99.5F), recipe_.load(x));
  recipe_.store(z,
                recipe_.select(is_far, recipe_.apply(Op::sqrt, recipe_.load(x)), recipe_.load(y)));
  EXPECT_THAT(listing(), HasSubstr("skip"));
  run_all();
  for (std::size_t i = 0; i < 200; ++i) {
    const auto number = static_cast<float>(i);
    EXPECT_EQ(position(i).z, i >= 100 ? std::sqrt(number) : -number);
  }
}

TEST_F(Kernels, CheapWorkIsNot) {
  const Id is_far = recipe_.apply(Op::less, recipe_.constant(99.5F), recipe_.load(x));
  recipe_.store(
      z, recipe_.select(is_far, recipe_.apply(Op::negate, recipe_.load(x)), recipe_.load(x)));
  EXPECT_THAT(listing(), Not(HasSubstr("skip")));
}

TEST_F(Kernels, ACallIsMadeOnlyWhereItsMaskHolds) {
  add_entities(40);
  std::vector<float> seen;
  const auto twice = [&](std::byte* record) {
    auto* numbers = reinterpret_cast<float*>(record);
    seen.push_back(numbers[0]);
    numbers[2] = numbers[0] * numbers[1];
    return numbers[0] != 38;
  };
  const Id is_late = recipe_.apply(Op::less, recipe_.constant(36.0F), recipe_.load(x));
  const std::pair<Field, Id> arguments[] = {{y, recipe_.constant(2.0F)}, {x, recipe_.load(x)}};
  const Id failed = recipe_.call({"twice", 12, twice}, arguments, is_late);
  recipe_.store(z, recipe_.result(failed, z),
                recipe_.apply(Op::both, is_late, recipe_.apply(Op::invert, failed)));
  run_all();
  EXPECT_EQ(seen, (std::vector<float>{37, 38, 39}));
  EXPECT_EQ((std::vector{position(36).z, position(37).z, position(38).z, position(39).z}),
            (std::vector{0.5F, 74.0F, 0.5F, 78.0F}));
}

TEST_F(Kernels, TilesAreFoundAnewWhenAPoolChanges) {
  add_entities(64);
  recipe_.store(z, recipe_.apply(Op::add, recipe_.load(z), recipe_.constant(1.0F)));
  EXPECT_EQ(run_all(), 64);
  world_.destroy(world_.transforms.entities[5]);
  EXPECT_EQ(run_all(), 63);
  add_entities(1);
  EXPECT_EQ(run_all(), 64);
  EXPECT_EQ((std::vector{position(5).z, position(6).z, position(64).z}),
            (std::vector{1.5F, 3.5F, 1.5F}));
}

TEST_F(Kernels, MixingIsTheGeneratorOfRandomStreams) {
  std::uint64_t state = 12345;
  maths::RandomStream stream(state);
  for (std::uint64_t i = 0; i < 3; ++i) {
    const Id mixed =
        recipe_.apply(Op::mix, recipe_.constant(i), recipe_.constant(std::uint64_t{12345}));
    EXPECT_EQ(recipe_.constant_of(mixed), stream.bits());
  }
}

TEST_F(Kernels, IntegersConvertToTheNearestFloat) {
  std::mt19937_64 dice(1);  // NOLINT(bugprone-random-generator-seed): the same each time
  for (int i = 0; i < 500; ++i) {
    // Just above a tie, where rounding twice goes wrong.
    const std::uint64_t bits =
        i % 2 == 0 ? dice() >> dice() % 64 : (dice() << 40 | 1ULL << 39 | 1) >> dice() % 2;
    const auto number = static_cast<std::int64_t>(bits);
    const auto converted = [&](Lane lane, auto value) {
      return recipe_.constant_of(recipe_.convert(lane, recipe_.constant(value)));
    };
    EXPECT_EQ(converted(Lane::f64, bits), scalar(static_cast<double>(bits)));
    EXPECT_EQ(converted(Lane::f32, bits), scalar(static_cast<float>(bits)));
    EXPECT_EQ(converted(Lane::f64, number), scalar(static_cast<double>(number)));
    EXPECT_EQ(converted(Lane::f32, number), scalar(static_cast<float>(number)));
  }
}

}  // namespace
}  // namespace magnetar::batch
