#pragma once

#include <gmock/gmock.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "core/files.hpp"
#include "input/input.hpp"
#include "input/options.hpp"
#include "magnetar/libraries/input.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {

using input::GamepadAxis;
using input::GamepadButton;
using input::InputEvent;
using input::Key;
using input::MouseButton;
using ::testing::HasSubstr;

inline constexpr const char* usual_bindings = R"([input.actions]
jump = ["Space", "GamepadSouth"]
fire = ["MouseLeft", "GamepadRightTrigger"]
[input.axes.move_x]
negative = ["A"]
positive = ["D"]
analog = ["GamepadLeftX"]
dead_zone = 0.5
[input.axes.move_y]
positive = ["W"]
analog = ["GamepadLeftY"]
invert = true
[input.axes.throttle]
negative = ["GamepadLeftTrigger"]
positive = ["GamepadRightTrigger"]
dead_zone = 0
)";

// Prints each event as a word, such as "Space:true".
inline constexpr const char* listener = R"(
  key: on_input_key
  > print concat(concat(to_string($key.key), ':'), to_string($key.pressed))
  mouse: on_input_mouse
  > print concat(concat(to_string($mouse.button), ':'), to_string($mouse.pressed))
  > print $mouse.position == mouse_position()
  pad: on_input_gamepad
  > print concat(concat(to_string($pad.button), to_string($pad.gamepad)), concat(':', to_string($pad.pressed)))
  action: on_input_action
  > print concat(concat($action.action, ':'), to_string($action.pressed))
  plug: on_gamepad_connection
  > print concat(concat('pad', to_string($plug.gamepad)), concat(':', to_string($plug.connected)))
)";

// Plays the game on a stage, which it gives the input library and a project file.
class Player {
 public:
  explicit Player(Stage& stage) : stage_(stage) {
    stage.options.libraries.push_back(libraries::input());
    stage.folder.write("magnetar.toml", usual_bindings);
  }

  // Ends the last game, and loads one. Relative paths are in the project.
  [[nodiscard]] bool open(input::InputOptions tapes = {}) {
    game.reset();
    for (std::filesystem::path* path : {&tapes.record, &tapes.replay}) {
      if (!path->empty()) *path = file(*path);
    }
    stage_.options.subsystem_options = {tapes};
    stage_.printed.clear();
    stage_.logged.clear();
    game = stage_.load();
    return game != nullptr;
  }
  [[nodiscard]] bool begin(input::InputOptions tapes = {}) {
    if (!open(std::move(tapes))) return false;
    game->start();
    return true;
  }

  [[nodiscard]] input::Input& subsystem() const { return game->world().require<input::Input>(); }
  [[nodiscard]] std::filesystem::path file(const std::filesystem::path& name) const {
    return stage_.folder.path() / name;
  }
  [[nodiscard]] std::string text_of(const char* name) const {
    return read_bytes(file(name)).value();
  }

  // Runs a tick with these events, and gives what was printed, with spaces for line ends.
  std::string tick(std::initializer_list<InputEvent> events = {}) {
    for (const InputEvent& event : events) EXPECT_TRUE(subsystem().queue()->push(event));
    game->tick();
    std::string words = std::exchange(stage_.printed, {});
    std::ranges::replace(words, '\n', ' ');
    if (!words.empty()) words.pop_back();
    return words;
  }
  void tick_until(std::int64_t count) {
    while (game->world().tick_count() < count) game->tick();
  }

  std::unique_ptr<Game> game;

 private:
  Stage& stage_;
};

class PlayedOnEveryBackend : public OnEveryBackend, public Player {
 protected:
  PlayedOnEveryBackend() : Player(static_cast<Stage&>(*this)) {}
};

// For what no back end has a part in.
class Played : public ::testing::Test, public Stage, public Player {
 protected:
  Played() : Stage(every_mode[1]), Player(static_cast<Stage&>(*this)) {
    blueprint("Main", sketch(listener));
  }
};

}  // namespace magnetar::testing
