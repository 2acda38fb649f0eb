#include <atomic>
#include <latch>
#include <thread>

#include "core/files.hpp"
#include "engine/lit_stage.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class Registry : public ::testing::Test, public LitStage {
 public:
  Registry() { scene(""); }

  detail::SubsystemDeclaration& declared(std::string_view id) {
    return *std::ranges::find(options.libraries.back().subsystems, id,
                              &detail::SubsystemDeclaration::name);
  }
};

MAGNETAR_LIT_ON_EVERY_BACKEND(SubsystemsAndGraphs);

TEST_F(Registry, StartsInOrderOfNeedAndShutsDownInReverse) {
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  EXPECT_EQ(noted(true),
            "power init, lights init, sensors init, sensors tick, power tick, lights tick, "
            "sensors shutdown, lights shutdown, power shutdown");
}

TEST_F(Registry, ShutsDownAGameThatIsDroppedUnfinished) {
  start();
  EXPECT_THAT(noted(), ::testing::EndsWith("sensors shutdown, lights shutdown, power shutdown"));
}

TEST_F(Registry, NamesACycleAndAMissingNeed) {
  declared("power").needs = {"lights"};
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("these subsystems need one another in a cycle: lights, power"));
  declared("power").needs = {"sensor"};
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("the subsystem 'power' needs 'sensor', which is missing"));
  EXPECT_THAT(logged, HasSubstr("'sensors'"));
  EXPECT_EQ(noted(), "");
}

TEST_F(Registry, AFailedStartShutsDownThoseThatHadStarted) {
  declared("sensors").is_optional = false;
  journal.throws_at = {"sensors init"};
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("error: the subsystem 'sensors' did not start: a fuse blew"));
  EXPECT_EQ(noted(), "power init, lights init, sensors init, lights shutdown, power shutdown");
}

TEST_F(Registry, TheGameRunsWithoutAnOptionalOne) {
  journal.throws_at = {"sensors init"};
  EXPECT_TRUE(play("Main.scene.json", 1));
  EXPECT_THAT(logged, HasSubstr("warning: the subsystem 'sensors' did not start"));
  EXPECT_THAT(noted(true),
              ::testing::EndsWith("power tick, lights tick, lights shutdown, power shutdown"));
}

TEST_F(Registry, AnEarlierLibraryKeepsItsId) {
  detail::SubsystemDeclaration rival = declared("sensors");
  rival.name = "power";
  rival.header = "rival.hpp";
  options.libraries.push_back({.name = "rival", .subsystems = {rival}});
  EXPECT_TRUE(play("Main.scene.json"));
  EXPECT_THAT(logged, HasSubstr("rival.hpp: warning: the subsystem 'power' is left out"));
  EXPECT_THAT(noted(),
              ::testing::StartsWith("power init, lights init, sensors init, sensors shutdown"));
}

TEST_F(Registry, AThrowingShutdownIsAnErrorAndStopsNoOther) {
  journal.throws_at = {"lights shutdown"};
  EXPECT_FALSE(play("Main.scene.json"));
  EXPECT_THAT(logged, HasSubstr("'lights' failed while shutting down"));
  EXPECT_THAT(noted(), ::testing::EndsWith("lights shutdown, power shutdown"));
}

TEST_F(Registry, ABusyOneKeepsARunGoing) {
  scene(R"("a": {"components": {"Glow": {}}})");
  const std::unique_ptr<Game> game = start();
  EXPECT_FALSE(game->is_busy());
  game->world().require<sample::Lights>().fuel = 3;
  while (game->is_busy()) game->tick();
  EXPECT_EQ(game->world().tick_count(), 3);
}

TEST_P(SubsystemsAndGraphs, OneThatThrowsStopsWithItsDependentsAndCanBeRestarted) {
  blueprint("Main", sketch(R"(
    on_tick
    > print is_subsystem_running('lights')
    > ask: print lights_lit()
    event:mend
    > restart_subsystem; id = "power"
    event:typo
    > restart_subsystem; id = "powr")"));
  scene(R"("a": {"components": {"Glow": {}, "Main": {}}})");
  const std::unique_ptr<Game> game = start();
  noted();
  journal.throws_at = {"power tick"};
  game->tick();
  EXPECT_EQ(noted(true), "sensors tick, power tick, lights shutdown, power shutdown");
  EXPECT_THAT(logged,
              HasSubstr("the subsystem 'power' failed while ticking, and is stopped: a fuse blew"));
  EXPECT_THAT(logged, HasSubstr("'lights' is stopped too"));
  EXPECT_TRUE(game->had_errors());

  game->tick();
  EXPECT_THAT(logged, HasSubstr("node 'ask_value': the subsystem 'lights' is not running"));
  journal.throws_at.clear();
  EXPECT_TRUE(game->world().call(game->world().find("a"), "Main.mend"));
  game->tick();
  EXPECT_EQ(noted(), "power init, lights init, lights put a, lights after_sync");
  EXPECT_EQ(printed, lines("true 1 false true 1"));

  EXPECT_FALSE(game->world().call(game->world().find("a"), "Main.typo"));
  EXPECT_THAT(logged, HasSubstr("there is no subsystem 'powr'; did you mean 'power'"));
}

TEST_F(Registry, StateIsSavedAndHashedWithTheWorld) {
  scene(R"("a": {"components": {"Glow": {}}}, "b": {"components": {"Glow": {}}})");
  const std::filesystem::path file = saves.path() / "game.json";
  const std::unique_ptr<Game> game = start();
  for (int tick = 0; tick < 3; ++tick) game->tick();
  ASSERT_TRUE(game->save(file));
  const std::uint64_t hash = game->world_hash();
  auto& lights = game->world().require<sample::Lights>();
  lights.burnt = 1;
  EXPECT_NE(game->world_hash(), hash);

  noted();
  ASSERT_TRUE(game->load_save(file));
  EXPECT_EQ(noted(),
            "lights drop a, lights drop b, lights after_sync, lights load, lights put a, "
            "lights put b, lights after_sync");
  EXPECT_EQ(lights.burnt, 6);
  EXPECT_EQ(game->world_hash(), hash);
  game->finish();
  EXPECT_EQ(game->world_hash(), hash) << "a state still counts after its shutdown";
}

TEST_F(Registry, NoStateIsLostToASubsystemThatIsDownOrCannotSave) {
  scene(R"("a": {"components": {"Glow": {}}})");
  const std::filesystem::path file = saves.path() / "game.json";
  std::unique_ptr<Game> game = start();
  game->tick();
  ASSERT_TRUE(game->save(file));
  const std::string saved = *read_bytes(file);

  game->world().require<sample::Lights>().burnt = -1;
  EXPECT_THAT(game->save(file).error_or(""), HasSubstr("'lights' could not save its state"));
  EXPECT_EQ(read_bytes(file), saved);

  journal.throws_at = {"lights init"};
  declared("lights").is_optional = true;
  game = start();
  ASSERT_TRUE(game->load_save(file).and_then([&] { return game->save(file); }));
  EXPECT_EQ(read_bytes(file), saved);
}

TEST_F(Registry, WhatAGameDoesNotKnowSurvivesItsLoadAndSave) {
  asset("Lamp", "prefab", R"("components": {"Glow": {"watts": 3, "shade": null}})");
  scene(
      R"("a": {"prefab": "Lamp", "components": {"Glow": {"watts": 5}}}, "b": {"prefab": "Lamp"})");
  const std::filesystem::path file = saves.path() / "game.json";
  std::unique_ptr<Game> game = start();
  game->tick();
  ASSERT_TRUE(game->save(file));
  const std::uint64_t hash = game->world_hash();

  options.libraries.pop_back();
  game = start();
  EXPECT_THAT(logged, HasSubstr("warning: entity 'a': unknown component 'Glow', which is kept"));
  const std::filesystem::path from_scene = saves.path() / "scene.json";
  ASSERT_TRUE(game->save(from_scene));
  ASSERT_TRUE(game->load_save(file));
  EXPECT_THAT(logged, HasSubstr("lights: the game has no such subsystem"));
  ASSERT_TRUE(game->save(file));
  EXPECT_FALSE(game->had_errors());

  options.libraries.push_back(libraries::test_subsystems());
  game = start();
  ASSERT_TRUE(game->load_save(file));
  EXPECT_EQ(game->world_hash(), hash);
  ASSERT_TRUE(game->load_save(from_scene));
  World& world = game->world();
  EXPECT_EQ(world.get<sample::Glow>(world.find("a"))->watts, 5);
  EXPECT_EQ(world.get<sample::Glow>(world.find("b"))->watts, 3);
}

TEST_F(Registry, TheContextDescribesTheProjectToAnyThread) {
  folder.write("magnetar.toml",
               "name = 'Lantern'\nversion = '2.1'\n[window]\nwidth = 640\n"
               "[lights]\nbrightness = 2\ntints.dusk = [1, 0.5, 0]\n");
  folder.write("art/Paper.PNG", "");
  options.arguments = {"--hard"};
  options.workers = 2;
  const std::unique_ptr<Game> game = start();
  EngineContext& context = game->context();
  EXPECT_EQ(context.project().folder, folder.path());
  EXPECT_EQ(context.project().version, "2.1");
  EXPECT_EQ(context.project().window.title, "Lantern");
  EXPECT_EQ(context.project().window.width, 640);
  EXPECT_THAT(context.launch().arguments, ::testing::ElementsAre("--hard"));
  EXPECT_EQ(context.option<int>(), nullptr);
  EXPECT_TRUE(std::ranges::contains(context.types(), "Glow", &Type::type_name));
  EXPECT_EQ(context.settings<sample::LightSettings>().brightness, 2);
  EXPECT_EQ(*context.settings<sample::LightSettings>().tints.find("dusk"), (Vec3{1, 0.5, 0}));
  EXPECT_EQ(context.file_of(Asset<"picture">{asset_id("Paper")}), folder.path() / "art/Paper.PNG");
  EXPECT_EQ(context.file_of(Asset<"picture">{asset_id("Silk")}), "");

  struct Errand {
    EngineContext& context;
    std::latch both_running{2};
    std::latch done{2};
  } errand{context};
  ASSERT_EQ(context.worker_count(), 2);
  for (int job = 0; job < 2; ++job) {
    context.run_on_worker(
        [](void* data) {
          Errand& own = *static_cast<Errand*>(data);
          own.both_running.arrive_and_wait();
          for (int i = 0; i < 1000; ++i) {
            own.context.windows.change([](auto& windows) { windows.emplace_back(); });
            own.context.log("x");
          }
          own.done.count_down();
        },
        &errand);
  }
  errand.done.wait();
  game->finish();
  EXPECT_EQ(context.windows.get().size(), 2000);
  EXPECT_EQ(logged.size(), 4000);
}

}  // namespace
}  // namespace magnetar::testing
