#include "host/new_project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <sstream>

#include "core/files.hpp"
#include "core/toml.hpp"
#include "core/utf8.hpp"
#include "host/git_setup.hpp"
#include "host/settings.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view settings = R"(name = {}
version = "0.1.0"
engine_version = "{}"
start_scene = "Main"
tick_rate = 60

[window]
width = 1280
height = 720

[input.actions]
jump = ["Space", "GamepadSouth"]

# Along the world's X and Z, so that up on the keys or the stick is forward.
[input.axes.move_x]
negative = ["A", "Left"]
positive = ["D", "Right"]
analog = ["GamepadLeftX"]

[input.axes.move_z]
negative = ["W", "Up"]
positive = ["S", "Down"]
analog = ["GamepadLeftY"]
invert = true
)";

constexpr std::string_view blank_scene = R"({
  "format": "scene/1",
  "entities": {
    "camera": {"components": {"Transform": {"position": [0, 2.5, 5], "rotation": [-0.15, 0, 0, 0.989]}, "Camera": {}}},
    "sun": {"components": {"Light": {"kind": "Directional", "direction": [0.6, -1, -0.45]}}}
  }
}
)";

constexpr std::string_view scene = R"({
  "format": "scene/1",
  "entities": {
    "camera": {"components": {"Transform": {"position": [0, 2.5, 5], "rotation": [-0.15, 0, 0, 0.989]}, "Camera": {}}},
    "sky": {"components": {"Sky": {}}},
    "sun": {"components": {"Light": {"kind": "Directional", "direction": [0.6, -1, -0.45]}}},
    "ground": {"components": {"Transform": {"position": [0, -0.25, 0], "scale": [14, 0.5, 14]}, "Mesh": {}, "Material": {"color": [0.12, 0.25, 0.1, 1]}, "Collider": {}}},
    "crate": {"components": {"Transform": {"position": [-2, 0.5, -1]}, "Mesh": {}, "Material": {"color": [0.1, 0.25, 0.8, 1]}, "Collider": {}}},
    "greeter": {
      "components": {
        "Greeter": {}
      },
      "children": {
        "body": {"components": {"Transform": {"position": [0, 1, 0]}, "Mesh": {"shape": "Capsule"}, "Material": {"color": [0.9, 0.3, 0.05, 1]}}}
      }
    }
  }
}
)";

constexpr std::string_view greeter = R"({
  "format": "blueprint/1",
  "doc": "Says hello, and walks a few steps.",
  "variables": {
    "greeting": {"type": "string", "default": "Hello from Magnetar"}
  },
  "nodes": {
    "start": {"type": "begin_play", "next": {"then": "greet"}},
    "greeting": {"type": "get:greeting"},
    "greet": {"type": "print", "wires": {"value": "greeting"}, "next": {"then": "walk"}},
    "walk": {"type": "move_to", "values": {"destination": [0, 0, -3], "speed": 3}, "next": {"then": "report"}},
    "here": {"type": "world_position"},
    "news": {"type": "format", "text": "I have walked to {place}", "wires": {"place": "here"}},
    "report": {"type": "print", "wires": {"value": "news"}}
  }
}
)";

constexpr std::string_view header = R"(#pragma once

#include <magnetar/node.hpp>
#include <magnetar/world.hpp>
#include <string>

namespace game {

// A component. Scenes and the inspector set its fields, and graphs get a node for each.
struct Bob {
  double height = 0.5;
  double period = 2;
  double time = 0;

  void tick(const magnetar::Context& context, double delta_time);
};
MAGNETAR_DECLARE(component<Bob>("Bob", "Floats up and down.")
                     .field<&Bob::height>("height", "How far it rises, in metres.")
                     .field<&Bob::period>("period", "The seconds until it is down again.")
                     .field<&Bob::time>("time", "The seconds since it began.")
                     .on<&Bob::tick>(magnetar::events::on_tick));

// A node.
std::string exclaim(const std::string& text);
MAGNETAR_DECLARE(
    data_node<exclaim>("exclaim", "Ends a text with a bang.").inputs("text").effects(Effects::none));

}  // namespace game
)";

constexpr std::string_view source = R"(#include "game.hpp"

#include <cmath>
#include <numbers>

namespace game {

void Bob::tick(const magnetar::Context& context, double delta_time) {
  auto* transform = context.world.change<magnetar::Transform>(context.self);
  if (transform == nullptr || period <= 0) return;
  const auto rise = [&] { return height * (1 - std::cos(2 * std::numbers::pi * time / period)) / 2; };
  const double before = rise();
  time += delta_time;
  transform->position.y += static_cast<float>(rise() - before);
}

std::string exclaim(const std::string& text) { return text + "!"; }

}  // namespace game
)";

std::string settings_for(const fs::path& folder) {
  std::error_code unused;
  std::string name = fs::canonical(folder, unused).filename().string();
  if (name.empty() || utf8::find_invalid(name)) name = "Game";
  std::ostringstream spelt;
  spelt << toml::toml_formatter(toml::value(name), toml::format_flags::allow_unicode_strings);
  return fmt::format(settings, spelt.str(), MAGNETAR_VERSION);
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  return std::string(text).replace(text.find(part), part.size(), by);
}

using Files = std::vector<std::pair<const char*, std::string>>;

Files files_of(Template kind) {
  if (kind == Template::blank) return {{"Main.scene.json", std::string(blank_scene)}};
  if (kind == Template::graphs)
    return {{"Main.scene.json", std::string(scene)}, {"Greeter.bp.json", std::string(greeter)}};
  return {{"Main.scene.json",
           replaced(scene, R"(-1]}, "Mesh": {},)", R"(-1]}, "Mesh": {}, "Bob": {},)")},
          {"Greeter.bp.json",
           replaced(greeter, R"("greet": {"type": "print", "wires": {"value": "greeting"})",
                    R"("loud": {"type": "exclaim", "wires": {"text": "greeting"}},
    "greet": {"type": "print", "wires": {"value": "loud"})")},
          {"src/game.hpp", std::string(header)},
          {"src/game.cpp", std::string(source)}};
}

}  // namespace

void create_project(const fs::path& folder, Template kind, Diagnostics& diagnostics) {
  std::error_code error;
  const auto is_there = [&](const char* name) {
    return fs::exists(fs::symlink_status(folder / name, error));
  };
  // The settings come last, so that half a project does not pass for one.
  Files files = files_of(kind);
  files.emplace_back(settings_file, "");
  for (const char* name : files | std::views::keys | std::views::reverse) {
    if (!is_there(name)) continue;
    return diagnostics.error({(folder / name).string()},
                             "it is there already, so nothing was written", "choose a new folder");
  }
  if (fs::create_directories(folder, error); error) {
    return diagnostics.error({folder.string()}, "the folder cannot be made: " + error.message(),
                             "choose another");
  }
  files.back().second = settings_for(folder);
  if (!add_git_files(folder, diagnostics)) return;
  for (const auto& [name, text] : files) {
    fs::create_directories((folder / name).parent_path(), error);
    const auto written = write_atomically(folder / name, text);
    if (!written) return diagnostics.error({(folder / name).string()}, written.error());
  }
}

}  // namespace magnetar::host
