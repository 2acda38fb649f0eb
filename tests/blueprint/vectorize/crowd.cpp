#include "blueprint/vectorize/crowd.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "batch/fields.hpp"

namespace magnetar::testing {
namespace {

// The world's hash takes 0 and -0 as one.
std::string text_of(const std::byte* number, batch::Stored stored) {
  const auto as = [&]<class T>(T value) {
    std::memcpy(&value, number, size_of(stored));
    return std::isnan(static_cast<double>(value)) ? "nan" : fmt::format("{}", value);
  };
  if (stored == batch::Stored::f32) return as(0.0F);
  return stored == batch::Stored::f64 ? as(0.0) : as(std::int64_t{0});
}

void describe(GameWorld& world, std::vector<std::string>& lines) {
  for (const TypeInfo& type : world.catalogue.types.all()) {
    if (!type.has_instances()) continue;
    Pool& pool = world.pool_of(type);
    for (const FieldInfo& field : type.fields) {
      for (const batch::Part& part : batch::parts_of(field).value_or(std::vector<batch::Part>())) {
        std::string& line = lines.emplace_back(
            fmt::format("tick {}, {}.{}{}:", world.ticks, type.name, field.name, part.path));
        for (std::size_t i = 0; i < pool.count; ++i)
          line +=
              ' ' + text_of(static_cast<const std::byte*>(pool.at(i)) + part.offset, part.stored);
      }
    }
    std::vector<Entity> changed;
    pool.take_changes(changed);
    std::string& line = lines.emplace_back(type.name + " is marked in");
    for (const Entity entity : changed) line += fmt::format(" {}", world.name_of(entity));
  }
  lines.push_back(std::to_string(world.hash()));
}

}  // namespace

std::string crowd(std::size_t count, const std::function<std::string(std::size_t)>& components) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text +=
        fmt::format(R"({}"e{}": {{"components": {{{}}}}})", i == 0 ? "" : ",\n", i, components(i));
  return text;
}

vectorize::Statistics play_both_ways(Stage& stage, int ticks,
                                     const std::function<void(World&)>& prepare) {
  vectorize::Statistics statistics;
  const auto play = [&](bool vectorises) {
    stage.options.vectorise = vectorises;
    stage.printed = stage.logged = "";
    const std::unique_ptr<Game> game = stage.start();
    if (prepare) prepare(game->world());
    std::vector<std::string> lines;
    for (int tick = 0; tick < ticks; ++tick) {
      game->tick();
      describe(whole(&game->world()), lines);
    }
    statistics = vectorize::statistics_of(runtime::Runtime::of({game->world(), Entity::none}));
    game->finish();
    lines.insert(lines.end(), {stage.printed, stage.logged});
    return lines;
  };
  const std::vector<std::string> expected = play(false);
  EXPECT_EQ(statistics.vectorised, 0);
  const std::vector<std::string> found = play(true);
  const auto [wanted, got] = std::ranges::mismatch(expected, found);
  if (wanted != expected.end() && got != found.end()) EXPECT_EQ(*got, *wanted);
  EXPECT_EQ(found.size(), expected.size());
  return statistics;
}

std::string listing(Stage& stage, host::Listing kind) {
  Diagnostics diagnostics;
  return host::check(stage.folder.path(), stage.options.libraries, kind, stage.options.optimise,
                     diagnostics) +
         diagnostics.text();
}

}  // namespace magnetar::testing
