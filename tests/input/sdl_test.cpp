#include <SDL3/SDL.h>

#include <csignal>
#include <limits>
#include <map>
#include <thread>
#include <vector>

#include "input/player.hpp"
#include "input/sources/sdl_events.hpp"

namespace magnetar::testing {
namespace {

using Events = std::vector<InputEvent>;

Events translated(std::initializer_list<SDL_Event> all) {
  input::InputQueue queue;
  for (const SDL_Event& event : all) input::push_sdl_event(event, queue);
  Events events;
  queue.take(events);
  return events;
}

SDL_Event key_down(SDL_Scancode code, bool is_repeat = false) {
  return {.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = code, .down = true, .repeat = is_repeat}};
}

SDL_Event plug(SDL_JoystickID id, SDL_EventType type = SDL_EVENT_GAMEPAD_ADDED) {
  return {.gdevice = {.type = type, .which = id}};
}

SDL_Event tilt(SDL_JoystickID id, Uint8 axis, Sint16 value) {
  return {
      .gaxis = {.type = SDL_EVENT_GAMEPAD_AXIS_MOTION, .which = id, .axis = axis, .value = value}};
}

TEST(SdlEvents, KeysGoByPlaceAndARepeatIsNoPress) {
  EXPECT_EQ(
      translated({key_down(SDL_SCANCODE_W),
                  key_down(SDL_SCANCODE_W, true),
                  key_down(SDL_SCANCODE_UNKNOWN),
                  key_down(SDL_SCANCODE_MEDIA_PLAY),
                  {.key = {.type = SDL_EVENT_KEY_UP, .scancode = SDL_SCANCODE_W, .key = SDLK_Z}},
                  {.type = SDL_EVENT_WINDOW_FOCUS_LOST},
                  {.type = SDL_EVENT_QUIT}}),
      (Events{InputEvent::press(Key::w), InputEvent::release(Key::w), InputEvent::lose_focus()}));
}

TEST(SdlEvents, EveryKeyHasTheNumberOfItsScancode) {
  const std::map<std::string_view, int> named_otherwise{
      {"Enter", SDL_SCANCODE_RETURN},
      {"Minus", SDL_SCANCODE_MINUS},
      {"Equals", SDL_SCANCODE_EQUALS},
      {"LeftBracket", SDL_SCANCODE_LEFTBRACKET},
      {"RightBracket", SDL_SCANCODE_RIGHTBRACKET},
      {"Backslash", SDL_SCANCODE_BACKSLASH},
      {"Semicolon", SDL_SCANCODE_SEMICOLON},
      {"Apostrophe", SDL_SCANCODE_APOSTROPHE},
      {"Grave", SDL_SCANCODE_GRAVE},
      {"Comma", SDL_SCANCODE_COMMA},
      {"Period", SDL_SCANCODE_PERIOD},
      {"Slash", SDL_SCANCODE_SLASH},
      {"NumpadDivide", SDL_SCANCODE_KP_DIVIDE},
      {"NumpadMultiply", SDL_SCANCODE_KP_MULTIPLY},
      {"NumpadMinus", SDL_SCANCODE_KP_MINUS},
      {"NumpadPlus", SDL_SCANCODE_KP_PLUS},
      {"NumpadPeriod", SDL_SCANCODE_KP_PERIOD},
      {"NumpadEquals", SDL_SCANCODE_KP_EQUALS},
      {"IsoBackslash", SDL_SCANCODE_NONUSBACKSLASH},
      {"Menu", SDL_SCANCODE_APPLICATION},
      {"Ro", SDL_SCANCODE_INTERNATIONAL1},
      {"Kana", SDL_SCANCODE_INTERNATIONAL2},
      {"Yen", SDL_SCANCODE_INTERNATIONAL3},
      {"Convert", SDL_SCANCODE_INTERNATIONAL4},
      {"NonConvert", SDL_SCANCODE_INTERNATIONAL5},
      {"LeftControl", SDL_SCANCODE_LCTRL},
      {"LeftShift", SDL_SCANCODE_LSHIFT},
      {"LeftAlt", SDL_SCANCODE_LALT},
      {"LeftMeta", SDL_SCANCODE_LGUI},
      {"RightControl", SDL_SCANCODE_RCTRL},
      {"RightShift", SDL_SCANCODE_RSHIFT},
      {"RightAlt", SDL_SCANCODE_RALT},
      {"RightMeta", SDL_SCANCODE_RGUI}};
  for (const auto& [name, key] : input::key_names()) {
    std::string sdl_name(name);
    if (name.starts_with("Digit")) sdl_name = name.substr(5);
    if (name.starts_with("Numpad")) sdl_name.replace(0, 6, "Keypad ");
    const int code = named_otherwise.contains(name) ? named_otherwise.at(name)
                                                    : SDL_GetScancodeFromName(sdl_name.c_str());
    EXPECT_EQ(static_cast<int>(key), code) << name;
  }
}

TEST(SdlEvents, AClickBringsItsPosition) {
  EXPECT_EQ(
      translated(
          {{.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 1, .y = 2, .xrel = 3, .yrel = 4}},
           {.button =
                {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_RIGHT, .x = 5, .y = 6}},
           {.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = 9}},
           {.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .x = 0.5, .y = -1}},
           {.button =
                {.type = SDL_EVENT_MOUSE_BUTTON_UP, .button = SDL_BUTTON_X1, .x = 7, .y = 8}}}),
      (Events{InputEvent::move({5, 6}, {3, 4}), InputEvent::press(MouseButton::right),
              InputEvent::wheel({0.5, -1}), InputEvent::move({7, 8}),
              InputEvent::release(MouseButton::back)}));
}

TEST(SdlEvents, AGamepadTakesTheLowestFreeNumberAndItsSticksCountUpwards) {
  EXPECT_EQ(
      translated({plug(40),
                  plug(41),
                  plug(40, SDL_EVENT_GAMEPAD_REMOVED),
                  plug(7, SDL_EVENT_GAMEPAD_REMOVED),
                  plug(42),
                  {.gbutton = {.type = SDL_EVENT_GAMEPAD_BUTTON_DOWN,
                               .which = 41,
                               .button = SDL_GAMEPAD_BUTTON_DPAD_LEFT}},
                  {.gbutton = {.type = SDL_EVENT_GAMEPAD_BUTTON_DOWN,
                               .which = 41,
                               .button = SDL_GAMEPAD_BUTTON_MISC2}},
                  tilt(42, SDL_GAMEPAD_AXIS_LEFTY, -32768),
                  tilt(42, SDL_GAMEPAD_AXIS_LEFTX, -32768),
                  tilt(41, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767),
                  tilt(41, 200, 5)}),
      (Events{InputEvent::connect(0), InputEvent::connect(1), InputEvent::disconnect(0),
              InputEvent::connect(0), InputEvent::press(GamepadButton::dpad_left, 1),
              InputEvent::tilt(GamepadAxis::left_y, 1), InputEvent::tilt(GamepadAxis::left_x, -1),
              InputEvent::tilt(GamepadAxis::right_trigger, 1, 1)}));
  EXPECT_EQ(
      translated({plug(1), plug(2), plug(3), plug(4), plug(5), plug(6), plug(7), plug(8), plug(9)})
          .size(),
      8);
}

TEST(InputQueue, RefusesWhatNoDeviceCouldDo) {
  input::InputQueue queue;
  EXPECT_FALSE(queue.push(InputEvent::move({std::numeric_limits<float>::quiet_NaN(), 0})));
  EXPECT_FALSE(queue.push(InputEvent::tilt(GamepadAxis::left_trigger, -1)));
  EXPECT_FALSE(queue.push(InputEvent::connect(input::most_gamepads)));
  EXPECT_FALSE(queue.push(InputEvent::press(Key{255})));
}

TEST(InputQueue, LosesNothingBetweenThreads) {
  input::InputQueue queue;
  const auto scroll = [&] {
    for (int i = 0; i < 2000; ++i) queue.push(InputEvent::wheel({0, 1}));
  };
  std::size_t count = 0;
  Events events;
  {
    const std::jthread first(scroll);
    const std::jthread second(scroll);
    for (int i = 0; i < 100; ++i, count += events.size()) queue.take(events);
  }
  queue.take(events);
  EXPECT_EQ(count + events.size(), 4000);
}

class LiveGamepads : public Played {
 protected:
  LiveGamepads() {
    options.mode = RunMode::game;
    // Those of whoever runs the tests.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");
  }

  static SDL_JoystickID attach() {
    SDL_VirtualJoystickDesc pad;
    SDL_INIT_INTERFACE(&pad);
    pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    pad.vendor_id = 0x1209;
    pad.product_id = 0x0001;
    pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
    pad.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    return SDL_AttachVirtualJoystick(&pad);
  }
};

TEST_F(LiveGamepads, AVirtualOneIsHeardFromPluggingToUnplugging) {
  ASSERT_TRUE(begin()) << logged;
  struct sigaction handler{};
  ::sigaction(SIGTERM, nullptr, &handler);
  EXPECT_EQ(handler.sa_handler, SIG_DFL);

  const SDL_JoystickID id = attach();
  ASSERT_NE(id, 0) << SDL_GetError();
  EXPECT_EQ(tick(), "pad0:true");
  SDL_Joystick* pad = SDL_GetJoystickFromID(id);
  tick();
  SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
  EXPECT_EQ(tick(), "South0:true jump:true");
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  EXPECT_EQ(tick(), "LeftStickUp0:true");
  SDL_DetachVirtualJoystick(id);
  const std::string unplugged = tick();
  EXPECT_THAT(unplugged, HasSubstr("South0:false jump:false"));
  EXPECT_THAT(unplugged, HasSubstr("LeftStickUp0:false"));
  EXPECT_TRUE(unplugged.ends_with("pad0:false")) << unplugged;
  game->finish();
  EXPECT_EQ(SDL_WasInit(0), 0);
  EXPECT_EQ(logged, "");
}

TEST_F(LiveGamepads, SdlStartsOnlyForAGameThatAsks) {
  for (const RunMode mode : {RunMode::headless, RunMode::preview}) {
    options.mode = mode;
    ASSERT_TRUE(begin()) << logged;
    tick();
    EXPECT_EQ(SDL_WasInit(0), 0);
  }
  options.mode = RunMode::game;
  blueprint("Main", sketch("on_input_key\n> print is_gamepad_connected()"));
  ASSERT_TRUE(begin()) << logged;
  tick();
  EXPECT_EQ(SDL_WasInit(0), 0);
  EXPECT_EQ(tick({InputEvent::press(Key::a)}), "false");
  tick();
  EXPECT_NE(SDL_WasInit(SDL_INIT_GAMEPAD), 0);
}

}  // namespace
}  // namespace magnetar::testing
