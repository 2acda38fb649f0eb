#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "input/input.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/ui.hpp"
#include "magnetar/libraries/visuals.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"
#include "ui/publish.hpp"
#include "visuals/publish.hpp"

namespace magnetar::testing {

using input::InputEvent;

// Plays a stage's scene with the UI, on a screen of 1280 by 720.
class Screen {
 public:
  explicit Screen(Stage& stage) : stage_(stage) {
    stage.options.libraries.append_range(std::initializer_list<Library>{
        libraries::assets(), libraries::input(), libraries::visuals(), libraries::ui()});
    stage.options.subsystem_options = {visuals::Watched{}};
  }

  void begin() {
    game.reset();
    stage_.printed.clear();
    game = stage_.start();
  }
  [[nodiscard]] World& world() const { return game->world(); }
  template <class C>
  [[nodiscard]] C& change(std::string_view path) const {
    return *world().change<C>(world().find(path));
  }

  // Runs a tick with these events, and gives what was printed, with spaces for line ends.
  std::string tick(std::initializer_list<InputEvent> events = {}) {
    for (const InputEvent& event : events) world().require<input::Input>().queue()->push(event);
    game->tick();
    std::string words = std::exchange(stage_.printed, {});
    std::ranges::replace(words, '\n', ' ');
    if (!words.empty()) words.pop_back();
    return words;
  }
  std::string tap(input::Button button) {
    return tick({InputEvent::press(button), InputEvent::release(button)});
  }

  const std::vector<frame::Widget>& publish() {
    frame.clear();
    visuals::publish(world(), frame);
    ui::publish(world(), frame);
    return frame.widgets;
  }
  [[nodiscard]] std::string text_of(const frame::Widget& widget) const {
    return frame.letters.substr(widget.text.start, widget.text.length);
  }
  // Each widget's text, or "box", with its corner and size.
  std::vector<std::string> outline() {
    std::vector<std::string> lines;
    for (const frame::Widget& widget : publish()) {
      lines.push_back(fmt::format("{} {},{} {}x{}", widget.is_text ? text_of(widget) : "box",
                                  widget.corner.x, widget.corner.y, widget.size.x, widget.size.y));
    }
    return lines;
  }

  std::unique_ptr<Game> game;
  frame::Frame frame;

 private:
  Stage& stage_;
};

// For what no back end has a part in.
class OnScreen : public ::testing::Test, public Stage, public Screen {
 protected:
  OnScreen() : Stage(every_mode[1]), Screen(static_cast<Stage&>(*this)) {}
};

}  // namespace magnetar::testing
