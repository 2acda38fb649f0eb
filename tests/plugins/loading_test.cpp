#include "magnetar/detail/spelling.hpp"
#include "plugins/plugin_stage.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

class Plugin : public ::testing::TestWithParam<Mode>, public PluginStage {
 protected:
  Plugin() : PluginStage(GetParam()) {}

  void use_example() {
    fs::remove(folder.path() / "magnetar.toml");
    fs::remove(folder.path() / "Main.bp.json");
    copy_example_assets(folder.path());
  }
};
INSTANTIATE_TEST_SUITE_P(, Plugin, ::testing::Values(every_mode[1], every_mode[2]),
                         [](const auto& test) { return test.param.name; });

void run_to_the_end(Game& game) {
  while (game.world().tick_count() < 150) game.tick();
}

std::ptrdiff_t open_files() {
  return std::distance(fs::directory_iterator("/proc/self/fd"), fs::directory_iterator());
}

TEST_P(Plugin, InTheProjectRunsTheExampleAndIsSavedInTheMiddleOfItsLoop) {
  use_example();
  replace_in(folder.path() / "magnetar.toml", "[weather]", "plugins = [\"weather\"]\n[weather]");
  auto game = load("");
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  while (game->world().tick_count() < 100) game->tick();
  ASSERT_TRUE(game->save(saves.path() / "game.json"));
  run_to_the_end(*game);
  EXPECT_EQ(std::exchange(printed, ""), example_output);
  const std::uint64_t hash = game->world_hash();
  game.reset();

  options.backend = Backend::vm;
  game = load("");
  ASSERT_TRUE(game->load_save(saves.path() / "game.json"));
  run_to_the_end(*game);
  EXPECT_EQ(printed, "pouring 8.5 litres\nin all it rained 133.5 litres\n");
  EXPECT_EQ(game->world_hash(), hash);
  EXPECT_EQ(logged, "");
}

TEST_P(Plugin, InTheConfigFolderRunsTheExample) {
  use_example();
  fs::remove_all(folder.path() / "plugins");
  const InstalledPlugin users("weather", options.config_folder);
  saves.write("config/settings.toml", R"(plugins = ["weather"])");
  EXPECT_TRUE(play("", 150)) << logged;
  EXPECT_EQ(printed, example_output);
}

TEST_P(Plugin, UsesWhatItNeedsAndLeavesNothingBehind) {
  blueprint("Main", sketch(R"(begin_play
      > print forecast(2.5)
      > count_page
      > count_page
      > print pages_counted()
      > print spell_color())"));
  const std::ptrdiff_t files = open_files();
  for (int game = 0; game < 2; ++game) {
    EXPECT_TRUE(play()) << logged;
    EXPECT_EQ(std::exchange(printed, ""), "expect 2.5 litres\n2\n{magnetar::Color}\n");
    EXPECT_EQ(std::exchange(logged, ""), "almanac is up\n");
  }
  EXPECT_EQ(open_files(), files);
  EXPECT_THAT(read_bytes("/proc/self/maps").value(), Not(HasSubstr("magnetar-library")));
  EXPECT_EQ(detail::spelling<Color>(), "{magnetar::Color}");
}

// The second and third games take the first's code from the cache.
TEST_P(Plugin, IsNotMistakenForAnotherBuildOfItself) {
  blueprint("Main", sketch("on_tick\n> print edition()"));
  const auto start = [&] {
    std::unique_ptr<Game> game = load();
    if (game == nullptr) throw std::runtime_error(logged);
    game->start();
    return game;
  };
  auto first = start();
  almanac.patch("edition-1", "edition-2");
  const auto second = start();
  first->tick();
  second->tick();
  first.reset();
  almanac.patch("edition-2", "edition-3");
  start()->tick();
  second->tick();
  EXPECT_EQ(printed, lines("edition-1 edition-2 edition-3 edition-2"));
}

TEST_P(Plugin, ThatChangesHasGraphsCompiledAgain) {
  blueprint("Main", sketch(R"(begin_play
      > print; value < text
      text: water_to_text; water < yes
      yes: not; value = false)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, "1 litres\n");
  almanac.patch("converts:y", "converts:n");
  EXPECT_THAT(refusal(), HasSubstr("expected Water, got bool"));
}

TEST(Plugins, OfTheProjectWinOverTheUsersButNotBesideALooseFile) {
  PluginStage stage;
  const InstalledPlugin weather("weather", stage.options.config_folder);
  InstalledPlugin("almanac", stage.options.config_folder).patch("edition-1", "edition-U");
  stage.saves.write("config/settings.toml", R"(plugins = ["almanac"])");
  EXPECT_TRUE(stage.play()) << stage.logged;
  fs::remove(stage.folder.path() / "magnetar.toml");
  EXPECT_TRUE(stage.play()) << stage.logged;
  EXPECT_EQ(stage.printed, lines("edition-1 edition-U"));
}

TEST(Plugins, LoseASubsystemWhoseIdIsTaken) {
  PluginStage stage;
  stage.almanac.patch("id:almanac", "id:weather");
  stage.blueprint("Main", sketch("begin_play\n> print water_to_text(rainfall())"));
  EXPECT_TRUE(stage.play()) << stage.logged;
  EXPECT_EQ(stage.printed, "0 litres\n");
  EXPECT_THAT(stage.logged,
              HasSubstr("almanac/almanac.hpp: warning: the subsystem 'weather' is left "
                        "out, since weather/weather.hpp has one"));
  EXPECT_THAT(stage.logged, Not(HasSubstr("almanac is up")));
}

TEST(Plugins, ThatAreNotEnabledAreNotRead) {
  PluginStage stage;
  stage.enable(R"("weather")");
  stage.folder.write("plugins/almanac/plugin.json", "not a manifest");
  stage.blueprint("Main", sketch("begin_play\n> print water_to_text(rainfall())"));
  EXPECT_TRUE(stage.play());
  EXPECT_EQ(stage.logged, "");
}

}  // namespace
}  // namespace magnetar::testing
