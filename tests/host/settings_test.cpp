#include "engine/lit_stage.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class SettingsFiles : public ::testing::Test, public LitStage {
 public:
  SettingsFiles() { scene(""); }
};

TEST_F(SettingsFiles, TheProjectsComeOnTopOfTheUsersAndOptionsOnTopOfBoth) {
  saves.write(
      "config/settings.toml",
      "\xEF\xBB\xBFworkers = 3\r\n[window]\r\nwidth = 800\r\nheight = 600.0\r\nvsync = false\r\n");
  folder.write(
      "magnetar.toml",
      "engine_version = '0.1'\nbuild_target = 'linux-x86_64'\n[window]\nwidth = 1920\ntitle = 'Ö'");
  options.workers.reset();
  std::unique_ptr<Game> game = start();
  const WindowSettings window = game->context().project().window;
  EXPECT_EQ(std::tuple(window.title, window.width, window.height, window.vsync),
            std::tuple("Ö", 1920, 600, false));
  EXPECT_EQ(game->context().worker_count(), 3);
  options.workers = 0;
  EXPECT_EQ(start()->context().worker_count(), 0);
  EXPECT_EQ(logged, "");
}

TEST_F(SettingsFiles, TheUsersCannotStopOrChangeAGame) {
  const std::pair<const char*, const char*> cases[] = {
      {"workers = -1", "settings.toml:1:1: warning: workers must be a whole number from 0 to 256"},
      {"\ntick_rate = 5", "settings.toml:2:1: warning: unknown setting 'tick_rate'"},
      {"[permissions]\nprocesses = true", "warning: unknown setting 'permissions'"},
      {"workers = ", "settings.toml:1:11: warning: "}};
  for (const auto& [text, message] : cases) {
    saves.write("config/settings.toml", text);
    EXPECT_EQ(start()->delta_time(), 1.0 / 60);
    EXPECT_THAT(std::exchange(logged, {}), HasSubstr(message));
  }
  options.config_folder = saves.path() / "config/settings.toml";
  EXPECT_TRUE(play("Main.scene.json"));
  EXPECT_THAT(logged, HasSubstr("warning: the start-up task 'config folders' failed"));
}

TEST_F(SettingsFiles, WhatIsWrongInTheProjectsIsNamedWithItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"name = 5", ":1:1: error: name must be text"},
      {"engine_version = 'new'", "error: engine_version must be a version"},
      {"engine_version = '99.1'", "warning: the project was made with Magnetar 99.1"},
      {"build_target = 'amiga'", "warning: Magnetar cannot build for 'amiga'"},
      {"plugins = 'one'", "error: plugins must list names"},
      {"[$window]", ":1:2: error: "},
      {"[Größe]", ":1:4: error: "},
      {"name = Été", ":1:8: error: "},
      {"plugins = [}", ":1:12: error: "},
      {"window = 3", "error: window must be a table"},
      {"[window]\nwidth = 0", ":2:1: error: width must be a whole number from 1 to 16384"},
      {"[window]\nfullscren = true", "did you mean 'fullscreen'"},
      {"[light]", "warning: unknown setting 'light'\n  hint: did you mean 'lights'"},
      {"lights = 1", "error: lights: expected LightSettings"},
      {"[lights]\nbrightnes = 1", ":2:1: warning: unknown setting 'lights.brightnes'"},
      {"[lights]\nbrightness = -1", "error: lights: brightness is negative"},
      {"[lights.tints]\nday = [1, 1, 1]\ndusk = [1]",
       ":3:1: error: lights.tints.dusk: expected vec3"}};
  for (const auto& [text, message] : cases) {
    folder.write("magnetar.toml", text);
    const bool loads = load("Main.scene.json") != nullptr;
    EXPECT_THAT(logged, HasSubstr(message));
    EXPECT_EQ(loads, !std::exchange(logged, {}).contains("error:")) << text;
  }
}

}  // namespace
}  // namespace magnetar::testing
