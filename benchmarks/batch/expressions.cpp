// Batch expressions, beside loops in C++ over the very same pools.

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>

#include "blueprint/nodes/movement/moving.hpp"
#include "cases.hpp"
#include "engine/game_world.hpp"
#include "health.hpp"
#include "magnetar/batch.hpp"

namespace magnetar::measure {
namespace {

using nodes::Velocity;

// Each kind of work has one input, `a`. `apply` computes in the type of that.
struct MoveX {
  using Other = Velocity;
  static constexpr const char* name = "move_x";
  static constexpr const char* alias = "vel = Velocity.linear";
  static constexpr const char* text = "pos.x = pos.x + vel.x * a";
  static constexpr double input = 1.0 / 60;
  static constexpr float tolerance = 0;

  static void apply(Vec3& pos, const Velocity& vel, auto a) {
    pos.x = static_cast<float>(pos.x + vel.linear.x * a);
  }
};

struct MoveXyz : MoveX {
  static constexpr const char* name = "move_xyz";
  static constexpr const char* text = "pos = pos + vel * a";

  static void apply(Vec3& pos, const Velocity& vel, auto a) {
    pos.x = static_cast<float>(pos.x + vel.linear.x * a);
    pos.y = static_cast<float>(pos.y + vel.linear.y * a);
    pos.z = static_cast<float>(pos.z + vel.linear.z * a);
  }
};

struct Wave {
  using Other = Health;
  static constexpr const char* name = "wave";
  static constexpr const char* alias = "h = Health.value";
  static constexpr const char* text =
      "pos.y = where(h > 0, sin(pos.x) * a + sqrt(abs(pos.z)), pos.y * 0.5)";
  static constexpr double input = 1.5;
  // The C library's sine may differ from ours in its last bit.
  static constexpr float tolerance = 4e-6F;

  template <class Real>
  static void apply(Vec3& pos, const Health& health, Real a) {
    pos.y = static_cast<float>(health.value > 0
                                   ? std::sin(Real{pos.x}) * a + std::sqrt(std::abs(Real{pos.z}))
                                   : pos.y * Real{0.5});
  }
};

// Which entities have the other component, and in what order they got it.
enum class Pools : std::uint8_t { aligned, shuffled, half };

// Transform is watched, so these loops mark what they write, as they would have to in a game.
template <class Work, class Real>
void walk_in_step(Pool& transforms, const Pool& others, Real a) {
  for (std::size_t first = 0; first < others.count; first += Pool::page_length) {
    const std::size_t length = std::min(Pool::page_length, others.count - first);
    auto* __restrict transform = static_cast<Transform*>(transforms.at(first));
    const auto* __restrict other = static_cast<const Work::Other*>(others.at(first));
    for (std::size_t i = 0; i < length; ++i) Work::apply(transform[i].position, other[i], a);
    std::fill_n(transforms.changed + first, length, detail::Mark::set);
    transforms.mark_changed(first);
  }
}

template <class Work, class Real>
void look_each_up(Pool& transforms, const Pool& others, Real a) {
  for (std::size_t first = 0; first < others.count; first += Pool::page_length) {
    const std::size_t length = std::min(Pool::page_length, others.count - first);
    const auto* other = static_cast<const Work::Other*>(others.at(first));
    for (std::size_t i = 0; i < length; ++i) {
      const std::size_t index = transforms.position_of(others.entities[first + i]);
      Work::apply(static_cast<Transform*>(transforms.at(index))->position, other[i], a);
      transforms.mark_changed(index);
    }
  }
}

template <class Other>
void populate(World& world, std::size_t count, Pools pools) {
  std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed): every run is to be the same
  const auto number = [&] { return std::uniform_real_distribution<float>(-100, 100)(dice); };
  std::vector<Entity> entities(count);
  for (Entity& entity : entities) {
    entity = world.create();
    world.change<Transform>(entity)->position = {number(), number(), number()};
  }
  if (pools == Pools::shuffled) std::ranges::shuffle(entities, dice);
  for (const Entity entity : entities) {
    if (pools == Pools::half && number() < 0) continue;
    if constexpr (std::is_same_v<Other, Health>) {
      world.add<Health>(entity)->value = number();
    } else {
      world.add<Velocity>(entity)->linear = {number(), number(), number()};
    }
  }
}

// The positions that one pass gives. It leaves them as they were.
std::vector<Vec3> positions_after(const std::function<void()>& pass, const Pool& transforms) {
  const auto position = [&](std::size_t i) -> Vec3& {
    return static_cast<Transform*>(transforms.at(i))->position;
  };
  std::vector<Vec3> kept(transforms.count);
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = position(i);
  pass();
  for (std::size_t i = 0; i < kept.size(); ++i) std::swap(kept[i], position(i));
  return kept;
}

bool agree(const std::vector<Vec3>& ours, const std::vector<Vec3>& theirs, float tolerance) {
  return std::ranges::equal(ours, theirs, [&](Vec3 a, Vec3 b) {
    return a.x == b.x && std::abs(a.y - b.y) <= tolerance && a.z == b.z;
  });
}

template <class Work, class Real>
Race race_expression(std::size_t entities, Pools pools, std::size_t workers) {
  const std::unique_ptr<Game> game = empty_game({.workers = workers});
  GameWorld& world = whole(&game->world());
  populate<typename Work::Other>(world, entities, pools);
  const Pool& others = *world.declared_pool(detail::cpp_name<typename Work::Other>());

  auto program = batch::Program::compile(
      world, {.with = {"pos = Transform.position", Work::alias}}, Work::text,
      {.inputs = {{"a", 0.0}},
       .precision = std::is_same_v<Real, float> ? batch::Precision::f32 : batch::Precision::f64});
  if (!program) throw std::runtime_error(program.error().text());
  const std::function<void()> ours = [&] { program->run({{"a", Work::input}}).value(); };
  const auto loop = pools == Pools::aligned ? walk_in_step<Work, Real> : look_each_up<Work, Real>;
  const std::function<void()> cpp = [&] {
    loop(world.transforms, others, static_cast<Real>(Work::input));
  };

  if (!agree(positions_after(ours, world.transforms), positions_after(cpp, world.transforms),
             Work::tolerance)) {
    throw std::runtime_error(std::string(Work::name) + " and its C++ do not agree");
  }
  return race(entities, ours, cpp);
}

template <class Real>
void add_cases(std::vector<Case>& cases, const char* variant, Pools pools, std::size_t workers) {
  const auto add = [&]<class Work>(Work) {
    cases.emplace_back(Work::name, variant, [=](std::size_t entities) {
      return race_expression<Work, Real>(entities, pools, workers);
    });
  };
  add(MoveX{});
  add(MoveXyz{});
  add(Wave{});
}

}  // namespace

std::vector<Case> expression_cases() {
  std::vector<Case> cases;
  add_cases<double>(cases, "f64", Pools::aligned, 0);
  add_cases<float>(cases, "f32", Pools::aligned, 0);
  add_cases<double>(cases, "two_threads", Pools::aligned, 1);
  add_cases<double>(cases, "shuffled", Pools::shuffled, 0);
  add_cases<double>(cases, "half", Pools::half, 0);
  return cases;
}

}  // namespace magnetar::measure
