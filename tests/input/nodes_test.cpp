#include <fmt/format.h>

#include "host/tools.hpp"
#include "input/nodes.hpp"
#include "input/player.hpp"
#include "support/allocation_count.hpp"

namespace magnetar::testing {
namespace {

class InputNodes : public PlayedOnEveryBackend {
 protected:
  void print_each_tick(std::initializer_list<const char*> formulas) {
    std::string text = "on_tick";
    for (const char* formula : formulas) text += fmt::format("\n> print {}", formula);
    blueprint("Main", sketch(text));
  }
};
INSTANTIATE_TEST_SUITE_P(, InputNodes, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

constexpr auto press = [](input::Button button, int pad = 0) {
  return InputEvent::press(button, pad);
};
constexpr auto release = [](input::Button button, int pad = 0) {
  return InputEvent::release(button, pad);
};

TEST_P(InputNodes, EventsComeInOrderAndAnActionIsPressedOnce) {
  blueprint("Main", sketch(listener));
  ASSERT_TRUE(begin()) << logged;
  EXPECT_EQ(tick({press(Key::q), release(Key::q), release(Key::q)}), "Q:true Q:false");
  EXPECT_EQ(tick({press(Key::space), press(Key::space)}), "Space:true jump:true");
  EXPECT_EQ(tick({press(GamepadButton::south, 2)}), "pad2:true South2:true");
  EXPECT_EQ(tick({release(Key::space)}), "Space:false");
  EXPECT_EQ(tick({InputEvent::disconnect(2)}), "South2:false jump:false pad2:false");
  EXPECT_EQ(tick({InputEvent::move({3, 4}), press(MouseButton::left), press(Key::left_shift)}),
            "Left:true true fire:true LeftShift:true");
  EXPECT_EQ(tick({InputEvent::tilt(GamepadAxis::left_x, 1)}), "pad0:true LeftStickRight0:true");
  EXPECT_EQ(tick({InputEvent::tilt(GamepadAxis::left_x, -1)}),
            "LeftStickRight0:false LeftStickLeft0:true");
  EXPECT_EQ(tick({InputEvent::lose_focus()}),
            "LeftShift:false Left:false true fire:false LeftStickLeft0:false");

  const auto pull = [](float value) { return InputEvent::tilt(GamepadAxis::right_trigger, value); };
  EXPECT_EQ(tick({pull(0.45F)}), "");
  EXPECT_EQ(tick({pull(0.5F), pull(0.45F), pull(0.55F)}), "RightTrigger0:true fire:true");
  EXPECT_EQ(tick({pull(0.3F)}), "RightTrigger0:false fire:false");
  EXPECT_EQ(logged, "");
}

TEST_P(InputNodes, ButtonsArePolledAndATapWithinOneTickIsSeen) {
  print_each_tick(
      {"is_key_down(Key.Q)", "is_key_just_pressed(Key.Q)", "is_key_just_released(Key.Q)",
       "is_mouse_button_down(MouseButton.Right)", "is_mouse_button_just_pressed(MouseButton.Right)",
       "is_mouse_button_just_released(MouseButton.Right)",
       "is_gamepad_button_down(GamepadButton.North)",
       "is_gamepad_button_just_pressed(GamepadButton.North, 1)",
       "is_gamepad_button_just_released(GamepadButton.North, 1)", "is_action_down('jump')",
       "is_action_just_pressed('jump')", "is_action_just_released('jump')"});
  ASSERT_TRUE(begin()) << logged;
  const input::Button buttons[] = {Key::q, MouseButton::right, GamepadButton::north, Key::space};
  for (const input::Button button : buttons) {
    const auto only = [&](const char* phases) {
      std::string all;
      for (const input::Button other : buttons) {
        all += fmt::format("{}{}", all.empty() ? "" : " ",
                           other == button ? phases : "false false false");
      }
      return all;
    };
    EXPECT_EQ(tick({press(button, 1)}), only("true true false"));
    EXPECT_EQ(tick(), only("true false false"));
    EXPECT_EQ(tick({release(button, 1)}), only("false false true"));
    EXPECT_EQ(tick({press(button, 1), release(button, 1)}), only("false true true"));
    EXPECT_EQ(tick(), only("false false false"));
  }
}

TEST_P(InputNodes, MotionAddsUpOverATickAndGamepadsAreToldApart) {
  print_each_tick({"mouse_position().x", "mouse_motion().y", "mouse_wheel().y",
                   "gamepad_axis(GamepadAxis.RightY)", "gamepad_axis(GamepadAxis.RightY, 0)",
                   "gamepad_axis(GamepadAxis.RightY, 99)", "is_gamepad_connected()",
                   "is_gamepad_connected(3)"});
  ASSERT_TRUE(begin()) << logged;
  EXPECT_EQ(tick({InputEvent::move({5, 0}, {0, 2}), InputEvent::move({7, 0}, {0, 1}),
                  InputEvent::wheel({0, 1}), InputEvent::move({8, 0}, {0, 1}),
                  InputEvent::wheel({0, 0.5})}),
            "8 4 1.5 0 0 0 false false");
  EXPECT_EQ(tick({InputEvent::tilt(GamepadAxis::right_y, 0.125),
                  InputEvent::tilt(GamepadAxis::right_y, -0.25, 3)}),
            "8 0 0 -0.25 0.125 0 true true");
  EXPECT_EQ(tick({InputEvent::disconnect(3)}), "8 0 0 0.125 0.125 0 true false");
}

TEST_P(InputNodes, NamedAxesFollowTheStrongestBinding) {
  print_each_tick(
      {"input_axis('move_x')", "input_axis('throttle')", "input_vector('move_x', 'move_y').x"});
  ASSERT_TRUE(begin()) << logged;
  const auto tilt = [](GamepadAxis axis, float value) { return InputEvent::tilt(axis, value); };
  EXPECT_EQ(tick({tilt(GamepadAxis::left_x, 0.5)}), "0 0 0");
  EXPECT_EQ(tick({tilt(GamepadAxis::left_x, 0.75)}), "0.5 0 0.5");
  EXPECT_EQ(tick({press(Key::a), tilt(GamepadAxis::right_trigger, 0.25)}), "-1 0.25 -1");
  EXPECT_EQ(tick({press(Key::d), tilt(GamepadAxis::left_trigger, 1)}), "0.5 -0.75 0.5");
  // The float just below the root of a half.
  EXPECT_EQ(tick({release(Key::a), press(Key::w)}), "1 -0.75 0.7071067690849304");
  tick({release(Key::w), tilt(GamepadAxis::left_y, 1)});
  EXPECT_EQ(input::input_axis({game->world()}, "move_y"), -1);
}

TEST_P(InputNodes, AnUnknownNameIsAnErrorWithASuggestion) {
  blueprint("Main", sketch(R"(
    main
    > print is_action_down('jmup')
    begin_play
    > print input_axis('steer'))"));
  EXPECT_FALSE(play());
  EXPECT_THAT(logged, HasSubstr("there is no input action 'jmup'; did you mean 'jump'?"));
  EXPECT_THAT(logged, HasSubstr("there is no input axis 'steer'; add it to [input.axes]"));
  EXPECT_EQ(printed, "");
}

using InputState = Played;

TEST_F(InputState, AVectorIsNeverLongerThanOne) {
  ASSERT_TRUE(begin()) << logged;
  for (int step = 0; step <= 500; ++step) {
    tick({press(Key::w),
          InputEvent::tilt(GamepadAxis::left_x, 0.5F + static_cast<float>(step) / 1000)});
    const Vec2 vector = input::input_vector({game->world()}, "move_x", "move_y");
    const double square = double{vector.x} * vector.x + double{vector.y} * vector.y;
    ASSERT_LE(square, 1);
    ASSERT_GT(square, 0.999999);
  }
}

TEST_F(InputState, APausedGameStillHearsInTheClassesThatTickThen) {
  blueprint("Main", sketch(std::string("with ticks_when_paused true") + listener));
  ASSERT_TRUE(begin()) << logged;
  game->world().set_paused(true);
  EXPECT_EQ(tick({press(Key::escape)}), "Escape:true");
}

TEST_F(InputState, ASteadyTickAllocatesNothing) {
  blueprint("Main", sketch(R"(
    var total float
    on_input_action
    > set:total total + input_axis('move_x'))"));
  ASSERT_TRUE(begin()) << logged;
  input::InputQueue& queue = *subsystem().queue();
  std::size_t before = 0;
  for (int count = 0; count < 20; ++count) {
    if (count == 10) before = allocation_count();
    queue.push(press(Key::space));
    queue.push(InputEvent::move({1, 2}, {3, 4}));
    queue.push(release(Key::space));
    game->tick();
  }
  EXPECT_EQ(allocation_count(), before);
}

TEST_F(InputState, AtRestItAddsNothingToTheHash) {
  folder.write("magnetar.toml", "");
  blueprint("Main", sketch("var gold int"));
  ASSERT_TRUE(begin()) << logged;
  tick({press(Key::w)});
  tick();
  const std::uint64_t while_held = game->world_hash();
  tick({release(Key::w)});
  tick();
  const std::uint64_t at_rest = game->world_hash();

  options.libraries.pop_back();
  ASSERT_TRUE(begin()) << logged;
  tick_until(2);
  EXPECT_NE(game->world_hash(), while_held);
  tick_until(4);
  EXPECT_EQ(game->world_hash(), at_rest);
}

using InputSettings = Played;

TEST_F(InputSettings, MistakesAreNamedWithTheirLines) {
  folder.write("magnetar.toml", R"([input.actions]
jump = ["Space", "GamepadSuoth"]
[input.axes.turn]
analog = ["GamepadLeftZ"]
[input.axes.walk]
dead_zone = 1
)");
  EXPECT_FALSE(open());
  EXPECT_THAT(logged, HasSubstr("magnetar.toml:2:18: error: input.actions.jump"));
  EXPECT_THAT(logged, HasSubstr("did you mean 'GamepadSouth'?"));
  EXPECT_THAT(logged, HasSubstr("magnetar.toml:4:11: error: input.axes.turn.analog"));
  EXPECT_THAT(logged, HasSubstr("did you mean 'GamepadLeftX'?"));
  EXPECT_THAT(logged, HasSubstr(":5:13: error: input.axes.walk: dead_zone must be at least 0"));

  Diagnostics checked;
  host::check(folder.path(), options.libraries, {}, true, checked);
  EXPECT_EQ(checked.error_count(), 3) << checked.text();
}

}  // namespace
}  // namespace magnetar::testing
