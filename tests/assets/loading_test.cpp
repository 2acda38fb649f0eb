#include <fmt/format.h>
#include <sys/wait.h>

#include <future>
#include <thread>

#include "assets/assets.hpp"
#include "cooking/cook.hpp"
#include "core/files.hpp"
#include "frame/placeholders.hpp"
#include "host/tools.hpp"
#include "import/importing.hpp"
#include "magnetar/libraries/assets.hpp"
#include "support/allocation_count.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* triangle = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
constexpr const char* importing = "importing art/ship.obj (1 of 1)\n";

class LoadingAssets : public ::testing::Test, public Stage {
 public:
  LoadingAssets() : Stage(every_mode[1]) {
    options.libraries.push_back(libraries::assets());
    folder.write("magnetar.toml", "");
    folder.write("art/ship.obj", triangle);
    paint(1);
    scene("");
  }

  void paint(int red) { folder.write("art/a.mtl", fmt::format("newmtl m\nKd {} 0 0\n", red)); }
  assets::Assets& restart() {
    game.reset();
    logged.clear();
    game = start();
    return game->world().require<assets::Assets>();
  }
  float red_in_new_game() {
    return restart().await_model({asset_id("ship")})->parts.at(0).material.color.r;
  }
  fs::path cooker_that(const std::string& commands) {
    fs::path script = saves.write("cooker", "#!/bin/sh\n" + commands + "\n");
    fs::permissions(script, fs::perms::owner_all);
    return script;
  }
  [[nodiscard]] fs::path cache() const { return cooking::cache_folder_of(folder.path()); }

  std::unique_ptr<Game> game;
};

bool has_children() { return ::waitpid(-1, nullptr, WNOHANG) != -1; }

TEST_F(LoadingAssets, LoadsEachFileOnceByAnyName) {
  folder.write("art/Sky.PNG", png_of({1, 2, 3, 4}));
  const std::string font = "OTTO" + std::string(8, '\0');
  folder.write("title.otf", font);
  assets::Assets& all = restart();
  const Asset<"model"> ship{asset_id("ship")};
  EXPECT_EQ(all.model({}), nullptr);
  EXPECT_EQ(all.progress().total, 0);
  all.model(ship);
  all.model({asset_id("art/ship.obj")});
  all.texture({asset_id("Sky")});
  all.font({asset_id("title")});
  all.await_all();
  EXPECT_THAT(all.progress(), ::testing::FieldsAre(3, 3, ""));
  EXPECT_THAT(logged,
              ::testing::MatchesRegex("importing art/ship.obj .*\nimporting art/Sky.PNG .*\n"));
  EXPECT_EQ(all.model(ship), all.model({asset_id("art/ship")}));
  EXPECT_EQ(all.model(ship)->parts.at(0).mesh->indices.size(), 3);
  EXPECT_THAT(all.texture({asset_id("Sky")})->pixels, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(all.font({asset_id("title")})->bytes, font);
  const std::size_t before = allocation_count();
  all.model(ship);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_FALSE(game->had_errors());
}

TEST_F(LoadingAssets, ImportsAgainOnlyWhatIsStaleOrDamaged) {
  const auto expect = [&](float red, const char* log) {
    EXPECT_EQ(red_in_new_game(), red);
    EXPECT_EQ(logged, log);
  };
  expect(1, importing);
  paint(1);
  expect(1, "");
  const auto written = fs::last_write_time(folder.path() / "art/a.mtl");
  paint(0);
  fs::last_write_time(folder.path() / "art/a.mtl", written);
  expect(0, importing);
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(cache()), {})) {
    std::string bytes = read_bytes(file).value();
    ++bytes.back();
    folder.write(file, bytes);
    expect(0, importing);
  }
  expect(0, "");
}

TEST_F(LoadingAssets, ReloadsWhatRestsOnAFileAndKeepsTheOldOneOverDamage) {
  const std::string font = "OTTO" + std::string(8, '\0');
  folder.write("title.otf", font);
  assets::Assets& all = restart();
  const auto ship = [&] { return all.await_model({asset_id("ship")}); };
  const auto reload = [&](const char* file) {
    logged.clear();
    const auto before = ship();
    all.reload(std::vector<std::string>{file});
    all.await_all();
    EXPECT_EQ(ship(), before) << "nothing changes until it is taken";
    all.take_reloads();
  };
  const std::weak_ptr<const frame::Model> first = ship();
  all.font({asset_id("title")});
  all.await_all();

  paint(0);
  reload("art/a.mtl");
  EXPECT_EQ(ship()->parts.at(0).material.color.r, 0);
  EXPECT_THAT(logged, ::testing::EndsWith("reloaded art/ship.obj\n"));
  EXPECT_TRUE(first.expired());
  reload("art/a.mtl");
  EXPECT_EQ(logged, "");

  const auto second = ship();
  folder.write("art/ship.obj", "v 0 0 0\nf 1 2 3\n");
  reload("art/ship.obj");
  EXPECT_EQ(ship(), second);
  EXPECT_THAT(logged, HasSubstr("art/ship.obj is not reloaded, so the old one stays"));

  folder.write("title.otf", font.substr(0, 6));
  reload("title.otf");
  EXPECT_EQ(all.font({asset_id("title")})->bytes, font);
  folder.write("title.otf", font + "new");
  reload("title.otf");
  EXPECT_EQ(all.font({asset_id("title")})->bytes, font + "new");
}

TEST_F(LoadingAssets, NeedsNoCacheThatItCanWrite) {
  folder.write(".magnetar", "in the way");
  EXPECT_EQ(red_in_new_game(), 1);
  EXPECT_EQ(logged, importing);
}

TEST_F(LoadingAssets, CooksForShippingAndSharesACacheSafely) {
  const auto cook = [&] { return cooking::cook(folder.path() / "art/ship.obj", cache()).value(); };
  auto other = std::async(std::launch::async, cook);
  const fs::path file = cook().file;
  EXPECT_EQ(other.get().file, file);
  EXPECT_FALSE(cook().was_imported);
  EXPECT_EQ(red_in_new_game(), 1);
  EXPECT_EQ(logged, "");
  const auto refused = cooking::cook(folder.write("bad.glb", "glTF"), cache());
  EXPECT_THAT(to_text(refused.error()), HasSubstr("bad.glb: error: is damaged: it is cut short"));
}

TEST_F(LoadingAssets, ReportsEachBadFileOnceAndGivesAPlaceholder) {
  folder.write("a.glb", "glTF");
  folder.write("b.png", "text");
  folder.write("c.ttf", "text");
  assets::Assets& all = restart();
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(all.await_model({asset_id("a")}), frame::placeholder_model());
    EXPECT_EQ(all.await_model({asset_id("shp")}), frame::placeholder_model());
    all.texture({asset_id("b")});
    all.font({asset_id("c")});
    all.await_all();
    EXPECT_EQ(all.texture({asset_id("b")}), frame::placeholder_texture());
    EXPECT_EQ(all.font({asset_id("c")}), nullptr);
  }
  for (const char* error : {"a.glb: error: is damaged", "error: unknown model 'shp'",
                            "b.png: error: is neither a PNG", "c.ttf: error: is not a TrueType"}) {
    EXPECT_THAT(logged, HasSubstr(error));
    EXPECT_EQ(logged.find(error), logged.rfind(error));
  }
  EXPECT_TRUE(game->had_errors());
  const frame::Mesh& cube = *frame::placeholder_model()->parts.at(0).mesh;
  for (std::size_t i = 0; i < 12; ++i) {
    const frame::Vertex& corner = cube.vertices[cube.indices[3 * i]];
    const Vec3 out = facing(cube, i);
    EXPECT_EQ(out.x * corner.position.x + out.y * corner.position.y + out.z * corner.position.z,
              0.5);
  }
}

TEST_F(LoadingAssets, NamesAnImporterThatCrashesHangsOrIsMissing) {
  const auto expect = [&](const cooking::Cooker& cooker, const char* error) {
    options.subsystem_options = {cooker};
    EXPECT_EQ(restart().await_model({asset_id("ship")}), frame::placeholder_model());
    EXPECT_THAT(logged, ::testing::ContainsRegex(
                            std::string("art/ship.obj: error: cannot be imported: ") + error));
    EXPECT_FALSE(has_children());
  };
  expect({cooker_that("kill -9 $$")}, "the importer crashed with signal 9");
  expect({cooker_that("echo no library >&2; exit 3")},
         "the importer ended with status 3: no library");
  expect({cooker_that("echo nonsense")}, "the importer's answer is damaged");
  expect({cooker_that("exec sleep 600"), std::chrono::milliseconds(50)},
         "the importer had not finished after 0.05 s");
  expect({saves.path() / "none"}, ".*/none did not start");
}

TEST_F(LoadingAssets, TellsAnotherThreadWhatTheGameWaitsFor) {
  const std::string gate = saves.path() / "gate";
  options.subsystem_options = {
      cooking::Cooker{cooker_that("until [ -e '" + gate + "' ]; do sleep 0.01; done")}};
  assets::Assets& all = restart();
  const auto shared = all.shared_progress();
  std::jthread watcher([&] {
    while (shared->get().file.empty()) std::this_thread::yield();
    EXPECT_THAT(shared->get(), ::testing::FieldsAre(0, 1, "art/ship.obj"));
    saves.write("gate", "");
  });
  all.await_model({asset_id("ship")});
  watcher.join();
  EXPECT_THAT(shared->get(), ::testing::FieldsAre(1, 1, ""));
}

TEST_F(LoadingAssets, PlaysOnWhileItImportsAndQuitsWithoutWaiting) {
  options.subsystem_options = {
      cooking::Cooker{cooker_that("exec sleep 600"), std::chrono::hours(1)}};
  assets::Assets& all = restart();
  EXPECT_EQ(all.model({asset_id("ship")}), nullptr);
  while (all.progress().file.empty() || !has_children()) std::this_thread::yield();
  game->tick();
  EXPECT_THAT(all.progress(), ::testing::FieldsAre(0, 1, "art/ship.obj"));
  game.reset();
  EXPECT_FALSE(has_children());
  EXPECT_EQ(logged, importing);
}

MAGNETAR_ON_EVERY_BACKEND(MissingAssets);

TEST_P(MissingAssets, AreErrorsWithTheirPlacesButTheGameRuns) {
  options.libraries.push_back(libraries::assets());
  blueprint("Main", sketch(R"(var look asset<model>
    begin_play
    > choose: set:look; value = "ship"
    > print look)"));
  const std::string error = "node 'choose', pin 'value': unknown model 'ship'";
  for (const bool is_there : {false, true, true, false, false}) {
    if (!is_there) fs::remove(folder.path() / "ship.obj");
    if (is_there) folder.write("ship.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    logged = printed = "";
    EXPECT_EQ(play(), is_there);
    EXPECT_EQ(printed, "ship\n");
    EXPECT_EQ(logged.contains(error), !is_there) << logged;
  }
  const std::unique_ptr<Game> game = load();
  const std::string at_start = logged;
  EXPECT_EQ(game->world().require<assets::Assets>().model({asset_id("ship")}),
            frame::placeholder_model());
  EXPECT_EQ(logged, at_start);

  Diagnostics checked;
  host::check(folder.path(), options.libraries, host::Listing::none, true, checked);
  EXPECT_TRUE(checked.has_errors());
  EXPECT_THAT(checked.text(), HasSubstr(error));
}

}  // namespace
}  // namespace magnetar::testing
