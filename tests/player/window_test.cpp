// The command, with real windows and screenshots.

#include <gmock/gmock.h>
#include <png.h>

#include "player/desktop.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr Rgb black{0, 0, 0};
constexpr Rgb red{255, 0, 0};
constexpr Rgb green{0, 255, 0};

// A screen of 400 by 200, with a red panel at its top left that G turns green, and a cube right of
// the middle.
class Shown : public ::testing::Test {
 public:
  Shown() {
    folder.write("magnetar.toml", "name = 'Pane'\n[window]\nwidth = 400\nheight = 200\n");
    folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
      "eye": {"components": {"Transform": {"position": [0, 0, 5]},
                             "Camera": {"orthographic": true, "height": 4}}},
      "cube": {"components": {"Transform": {"position": [2, -1, 0]}, "Mesh": {},
                              "Material": {"color": [0, 0, 0], "emissive": [0, 0, 1]}}},
      "panel": {"components": {"Widget": {"anchor": "TopLeft", "size": [100, 50]},
                               "Image": {"color": [1, 0, 0]}, "Panel": {}}}}})");
    folder.write("Panel.bp.json", R"({"format": "blueprint/1", )" + sketch(R"(
      key: on_input_key
      > down: branch; condition < key.pressed; true > say
      say: print; value < key.key
      > quits: branch; condition ~ $key.key == Key.Escape; true > quit; false > paint
      quit: quit
      paint: set:Image.color; value = [0, 1, 0]
      mouse: on_input_mouse
      > click: branch; condition < mouse.pressed; true > where
      where: print; value < mouse.position
      begin_play
      > hello: print 'begun'
      end_play
      > bye: print 'ended')") + "}");
  }

  [[nodiscard]] Running start(Words flags, const Environment& variables) const {
    flags.insert(flags.begin(), {MAGNETAR_COMMAND, "run", "."});
    return {folder.path(), flags, variables};
  }

  TemporaryFolder folder;
};

class Window : public Shown {
 public:
  void SetUp() override {
    if (Desktop::is_installed()) return;
    ASSERT_EQ(std::getenv("MAGNETAR_SKIP_NO_TESTS"), nullptr) << "Xvfb or xdotool is missing";
    GTEST_SKIP() << "it needs Xvfb and xdotool";
  }
};

// With no GPU, the first line says so. Anything more would be a complaint.
void expect_quiet(const Finished& run) {
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, ::testing::AnyOf("", ::testing::MatchesRegex("[^\n]*lavapipe[^\n]*\n")));
}

TEST_F(Window, TakesRealKeysAndClicksAtAnySizeAndReplaysThemWithout) {
  const Desktop desktop;
  Environment variables = desktop.variables();
  variables["MAGNETAR_VALIDATE_GPU"] = "1";
  Running game = start({"--record", "run.json", "--print-hash"}, variables);
  ASSERT_EQ(game.next_line(), "begun");
  const std::string id = desktop.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Pane$"});
  desktop.xdotool({"windowmove", "--sync", id, "0", "0", "windowfocus", "--sync", id});
  EXPECT_EQ(desktop.await_pixel(90, 40, red), red);

  desktop.xdotool({"key", "g"});
  EXPECT_EQ(game.next_line(), "G");
  EXPECT_EQ(desktop.await_pixel(90, 40, green), green);

  // Twice the size, between bars of 100.
  desktop.xdotool({"windowsize", "--sync", id, "800", "600"});
  EXPECT_EQ(desktop.await_pixel(190, 190, green), green);
  EXPECT_EQ(desktop.pixel(90, 40), black);
  desktop.xdotool({"mousemove", "--sync", "600", "160", "click", "1"});
  EXPECT_EQ(game.next_line(), "(300, 30)");

  desktop.xdotool({"key", "Escape"});
  const Finished live = game.finish();
  expect_quiet(live);
  EXPECT_THAT(live.out, ::testing::MatchesRegex("Escape\nended\n[0-9a-f]{16}\n"));
  const Finished replay =
      start({"--headless", "--replay", "run.json", "--print-hash"}, {}).finish();
  EXPECT_EQ(replay.out, "begun\nG\n(300, 30)\n" + live.out);
}

TEST_F(Window, StaysOpenThoughNothingTicksAndEndsInGoodOrder) {
  const Desktop desktop;
  Running game = start({"--screenshot", "last.png"}, desktop.variables());
  ASSERT_EQ(game.next_line(), "begun");
  EXPECT_EQ(desktop.await_pixel(210, 210, red), red) << "in the middle of the desktop";
  game.terminate();
  const Finished run = game.finish();
  expect_quiet(run);
  EXPECT_EQ(run.out, "ended\n");
  EXPECT_TRUE(exists(folder.path() / "last.png"));
}

TEST_F(Shown, InAScreenshotWithNoDisplayAndTheSameHash) {
  const Words flags{"--headless", "--ticks", "2", "--print-hash"};
  Words with_picture = flags;
  with_picture.append_range(Words{"--screenshot", "a picture.png"});
  const Finished run = start(with_picture, {{"MAGNETAR_VALIDATE_GPU", "1"}}).finish();
  expect_quiet(run);
  EXPECT_EQ(run.out, start(flags, {}).finish().out);

  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_file(&image, (folder.path() / "a picture.png").c_str()));
  image.format = PNG_FORMAT_RGB;
  std::vector<std::array<std::uint8_t, 3>> pixels(std::size_t{image.width} * image.height);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  ASSERT_EQ(std::pair(image.width, image.height), std::pair(400U, 200U));
  const auto at = [&](int x, int y) {
    const auto [r, g, b] = pixels[y * 400 + x];
    return Rgb{r, g, b};
  };
  const auto is_blue = [&](int x, int y) { return at(x, y)[2] > 200 && at(x, y)[0] < 100; };
  EXPECT_EQ(at(97, 47), red);
  EXPECT_NE(at(103, 47), red);
  EXPECT_TRUE(is_blue(300, 150)) << "a metre is 50 pixels";
  EXPECT_FALSE(is_blue(100, 150));
  EXPECT_FALSE(is_blue(300, 50));
}

TEST_F(Shown, OrElseNoVulkanIsLoaded) {
  const Environment lists_libraries{{"LD_DEBUG", "files"}};
  const Finished unseen = start({"--headless", "--ticks", "2"}, lists_libraries).finish();
  EXPECT_EQ(unseen.status, 0);
  EXPECT_THAT(unseen.err, Not(HasSubstr("vulkan")));

  const Finished seen =
      start({"--headless", "--ticks", "0", "--screenshot", "no/such.png"}, lists_libraries)
          .finish();
  EXPECT_TRUE(seen.err.contains("vulkan"));
  EXPECT_TRUE(seen.err.contains("no/such.png: error: the file cannot be"));
  EXPECT_EQ(seen.status, 1);
}

TEST_F(Shown, OrSaysWhyNot) {
  const Finished blind = start({"--ticks", "1"}, {}).finish();
  EXPECT_EQ(blind.status, 0);
  EXPECT_THAT(blind.err, HasSubstr("warning: there is no display"));

  const Finished no_driver = start({"--headless", "--ticks", "1", "--screenshot", "x.png"},
                                   {{"VK_DRIVER_FILES", "missing.json"}})
                                 .finish();
  EXPECT_EQ(no_driver.status, 1);
  EXPECT_THAT(no_driver.err, HasSubstr("error: no screenshot can be taken"));
  EXPECT_EQ(no_driver.out, "begun\nended\n");
}

}  // namespace
}  // namespace magnetar::testing
