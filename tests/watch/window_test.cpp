// `magnetar run --watch` with a real window.

#include "picture/png.hpp"
#include "watch/watched_project.hpp"

namespace magnetar::testing {
namespace {

constexpr Rgb red{255, 0, 0};
constexpr Rgb green{0, 255, 0};

// The 3D scene is tone-mapped and dithered.
bool is_blue(Rgb color) { return color[0] < 60 && color[2] > 200; }

class WatchedWindow : public WatchedProject {
 public:
  void SetUp() override {
    if (Desktop::is_installed()) return;
    ASSERT_EQ(std::getenv("MAGNETAR_SKIP_NO_TESTS"), nullptr) << "Xvfb or xdotool is missing";
    GTEST_SKIP() << "it needs Xvfb and xdotool";
  }

  static std::string png_of(std::uint8_t red_part, std::uint8_t green_part) {
    return frame::encode_png({1, 1, {red_part, green_part, 0, 255}}).value();
  }
  // A square of two metres, which is 100 pixels.
  void write_square(int left) const {
    folder.write(
        "square.obj",
        fmt::format("v {0} -1 0\nv {1} -1 0\nv {1} 1 0\nv {0} 1 0\nf 1 2 3 4\n", left, left + 2));
  }
};

TEST_F(WatchedWindow, ShowsReloadedMediaTakesKeysAndOutlastsTheGame) {
  folder.write("magnetar.toml", "name = 'Pane'\n[window]\nwidth = 400\nheight = 200\n");
  folder.write("sign.png", png_of(255, 0));
  write_square(0);
  write_scene(R"(
    "eye": {"components": {"Transform": {"position": [0, 0, 5]},
                           "Camera": {"orthographic": true, "height": 4}}},
    "square": {"components": {"Mesh": {"model": "square"},
                              "Material": {"color": [0, 0, 0], "emissive": [0, 0, 1]}}},
    "sign": {"components": {"Widget": {"anchor": "TopLeft", "size": [10, 10]},
                            "Image": {"texture": "sign"}, "Keys": {}}})");
  const std::string keys = R"(
    begin_play
    > grow: set:Widget.size; value = [50, 50]
    key: on_input_key
    > say: print concat('key ', to_string($key.key)))";
  write_graph("Keys", keys + "\n> spin: while_loop; condition ~ $key.key == Key.H");
  const Desktop desktop;
  begin({".", "--backend", "vm", "--step-budget", "0", "--patience", "3"}, desktop.variables());
  const std::string id = desktop.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Pane$"});
  desktop.xdotool({"windowmove", "--sync", id, "0", "0", "windowfocus", "--sync", id});
  EXPECT_EQ(desktop.await_pixel(25, 25, red), red);
  desktop.xdotool({"key", "g"});
  await("key G");

  folder.write("sign.png", png_of(0, 255).substr(0, 40));
  await("sign.png is not reloaded");
  EXPECT_EQ(desktop.pixel(25, 25), red);
  folder.write("sign.png", png_of(0, 255));
  EXPECT_EQ(desktop.await_pixel(25, 25, green), green);

  EXPECT_TRUE(desktop.await_pixel_like(250, 100, is_blue));
  EXPECT_FALSE(is_blue(desktop.pixel(150, 100)));
  write_square(-2);
  EXPECT_TRUE(desktop.await_pixel_like(150, 100, is_blue));

  const Rgb foot = desktop.pixel(390, 197);
  desktop.xdotool({"key", "h"});
  await("waiting for a change");
  EXPECT_TRUE(desktop.await_pixel_like(390, 197, [&](Rgb notice) { return notice != foot; }));
  EXPECT_EQ(desktop.pixel(25, 25), green) << "as it was, and not as the next child has it";
  folder.write("sign.png", png_of(255, 0));
  write_graph("Keys", keys);
  EXPECT_EQ(desktop.await_pixel(25, 25, red), red);
  desktop.xdotool({"key", "j"});
  await("key J");
  EXPECT_EQ(interrupt(), 0) << said;
}

}  // namespace
}  // namespace magnetar::testing
