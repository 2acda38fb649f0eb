#include "query/batch_world.hpp"

#include <fmt/format.h>

#include "engine/game_world.hpp"
#include "magnetar/declare.hpp"

namespace magnetar::testing {
namespace {

Library rows_library() {
  using namespace declare;
  auto row = component<Row>("Row", "");
#define MAGNETAR_FIELDS(a, b, c) \
  row = std::move(row).field<&Row::a>(#a).field<&Row::b>(#b).field<&Row::c>(#c)
  MAGNETAR_FIELDS(x, y, z);
  MAGNETAR_FIELDS(p, q, r);
  MAGNETAR_FIELDS(i, j, k);
  MAGNETAR_FIELDS(a, b, c);
  MAGNETAR_FIELDS(l, m, n);
  MAGNETAR_FIELDS(u, v, w);
  MAGNETAR_FIELDS(e, f, g);
  MAGNETAR_FIELDS(heading, tint, fuel);
#undef MAGNETAR_FIELDS
  row = std::move(row).field<&Row::small>("small").field<&Row::label>("label");
  return {.name = "rows",
          .types = {
              structure<Fuel>("Fuel", "")
                  .field<&Fuel::is_lit>("is_lit")
                  .field<&Fuel::litres>("litres")
                  .declaration,
              row.declaration,
              component<Beacon>("Beacon", "").watched().field<&Beacon::power>("power").declaration,
              component<Frozen>("Frozen", "").field<&Frozen::is_solid>("is_solid").declaration}};
}

}  // namespace

BatchWorld::BatchWorld() : Stage(every_mode[1]) {
  options.libraries.push_back(rows_library());
  scene("");
}

World& BatchWorld::world() {
  if (game == nullptr) game = start();
  return game->world();
}

std::vector<Entity> BatchWorld::add_rows(std::size_t count) {
  std::vector<Entity> entities(count);
  for (std::int64_t number = 0; Entity& entity : entities) {
    entity = world().create();
    world().add<Row>(entity)->i = number++;
  }
  return entities;
}

void BatchWorld::use_threads(std::size_t count) { whole(&world()).batch_threads = count; }

batch::View BatchWorld::rows(const batch::Code& filter) {
  batch::View view{.filter = filter};
  for (const char name : std::string_view("xyzpqrijkabclmnuvwefg")) {
    view.with.push_back(fmt::format("{0} = Row.{0}", name));
  }
  return view;
}

batch::Program BatchWorld::compile(const batch::Code& code, const batch::View& view,
                                   const batch::Options& with) {
  auto program = batch::Program::compile(world(), view, code, with);
  if (!program) throw std::runtime_error(code.text() + ": " + program.error().text());
  return std::move(*program);
}

std::string BatchWorld::error_in(const batch::Code& code, const batch::View& view,
                                 const batch::Options& with) {
  const auto program = batch::Program::compile(world(), view, code, with);
  return program ? "" : program.error().text();
}

}  // namespace magnetar::testing
