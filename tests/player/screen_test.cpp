#include "player/screen.hpp"

#include <gtest/gtest.h>

#include "player/player.hpp"
#include "support/variable_names.hpp"

namespace magnetar::testing {
namespace {

// By then the game has threads, which start children.
TEST(PlayerScreen, AddsNoVariableToTheEnvironmentOnceTheDisplayIsPrepared) {
  GameOptions options;
  player::make_display()->prepare(options);
  const std::vector<std::string> before = variable_names();
  player::Screen screen([](std::string_view) {});
  ASSERT_EQ(screen.draw_to_memory().error_or(""), "");
  EXPECT_TRUE(screen.renderer()->capture({}, 1, 16, 16));
  EXPECT_EQ(variable_names(), before);
}

}  // namespace
}  // namespace magnetar::testing
