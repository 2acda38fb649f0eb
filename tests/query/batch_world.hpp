#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "magnetar/batch.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing {

struct Fuel {
  bool is_lit = false;
  float litres = 0;
};

// Three fields of each type, and one of each kind of the others.
struct Row {
  double x = 0, y = 0, z = 0;
  float p = 0, q = 0, r = 0;
  std::int64_t i = 0, j = 0, k = 0;
  std::int32_t a = 0, b = 0, c = 0;
  std::uint32_t l = 0, m = 0, n = 0;
  std::uint64_t u = 0, v = 0, w = 0;
  bool e = false, f = false, g = false;
  Vec3 heading;
  Color tint;
  Fuel fuel;
  std::int16_t small = 0;
  String label;
};

// Watched.
struct Beacon {
  double power = 0;
};

struct Frozen {
  bool is_solid = true;
};

class BatchWorld : public ::testing::Test, public Stage {
 public:
  BatchWorld();

  // Starts the game when it is first asked for, with Main.scene.json if there is one.
  World& world();
  // New entities, each with a Row whose `i` is its number among them.
  std::vector<Entity> add_rows(std::size_t count);
  Row& row(Entity entity) { return *world().change<Row>(entity); }
  void use_threads(std::size_t count);

  // Of every Row, with an alias for each field.
  static batch::View rows(const batch::Code& filter = {});
  // Throws the error, if there is one.
  batch::Program compile(const batch::Code& code, const batch::View& view = rows(),
                         const batch::Options& with = {});
  // Empty if it compiles.
  std::string error_in(const batch::Code& code, const batch::View& view = rows(),
                       const batch::Options& with = {});

  template <class T>
  static std::vector<T> collect(batch::Program& program, batch::Inputs inputs = {}) {
    std::vector<T> values;
    const auto make_room = [&](std::size_t count) {
      values.resize(count * program.type()->size() / sizeof(T));
      return values.data();
    };
    program.collect(make_room, inputs).value();
    return values;
  }
  template <class T>
  std::vector<T> collect(const batch::Code& code, const batch::View& view = rows(),
                         const batch::Options& with = {}) {
    batch::Program program = compile(code, view, with);
    return collect<T>(program);
  }

  std::unique_ptr<Game> game;
};

}  // namespace magnetar::testing
