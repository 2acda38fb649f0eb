#include "host/new_project.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <ranges>
#include <sstream>

#include "core/files.hpp"
#include "core/utf8.hpp"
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
)";

constexpr std::string_view scene = R"({
  "format": "scene/1",
  "entities": {
    "camera": {"components": {"Transform": {"position": [0, 2.5, 5], "rotation": [-0.15, 0, 0, 0.989]}, "Camera": {}}},
    "sky": {"components": {"Sky": {}}},
    "sun": {"components": {"Light": {"kind": "Directional", "direction": [0.6, -1, -0.45]}}},
    "ground": {"components": {"Transform": {"scale": [14, 1, 14]}, "Mesh": {"shape": "Plane"}, "Material": {"color": [0.12, 0.25, 0.1, 1]}}},
    "crate": {"components": {"Transform": {"position": [-2, 0.5, -1]}, "Mesh": {}, "Material": {"color": [0.1, 0.25, 0.8, 1]}}},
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

constexpr std::string_view ignored[] = {".magnetar/", ".saves/"};

std::string settings_for(const fs::path& folder) {
  std::error_code unused;
  std::string name = fs::canonical(folder, unused).filename().string();
  if (name.empty() || utf8::find_invalid(name)) name = "Game";
  std::ostringstream spelt;
  spelt << toml::toml_formatter(toml::value(name), toml::format_flags::allow_unicode_strings);
  return fmt::format(settings, spelt.str(), MAGNETAR_VERSION);
}

std::string with_ignored(std::string text) {
  for (const std::string_view pattern : ignored) {
    const auto has_it = [&](const auto& line) {
      return std::string_view(line) == pattern ||
             std::string_view(line) == std::string(pattern) + '\r';
    };
    if (std::ranges::any_of(text | std::views::split('\n'), has_it)) continue;
    text += fmt::format("{}{}\n", text.empty() || text.ends_with('\n') ? "" : "\n", pattern);
  }
  return text;
}

}  // namespace

void create_project(const fs::path& folder, Diagnostics& diagnostics) {
  std::error_code error;
  const auto is_there = [&](const char* name) {
    return fs::exists(fs::symlink_status(folder / name, error));
  };
  for (const char* name : {settings_file, "Main.scene.json", "Greeter.bp.json"}) {
    if (!is_there(name)) continue;
    return diagnostics.error({(folder / name).string()},
                             "it is there already, so nothing was written", "choose a new folder");
  }
  const auto old_ignored = is_there(".gitignore") ? read_bytes(folder / ".gitignore") : "";
  if (!old_ignored)
    return diagnostics.error({(folder / ".gitignore").string()}, old_ignored.error());
  if (fs::create_directories(folder, error); error) {
    return diagnostics.error({folder.string()}, "the folder cannot be made: " + error.message(),
                             "choose another");
  }
  // The settings come last, so that half a project does not pass for one.
  const std::pair<const char*, std::string> files[] = {{".gitignore", with_ignored(*old_ignored)},
                                                       {"Greeter.bp.json", std::string(greeter)},
                                                       {"Main.scene.json", std::string(scene)},
                                                       {settings_file, settings_for(folder)}};
  for (const auto& [name, text] : files) {
    const auto written = write_atomically(folder / name, text);
    if (!written) return diagnostics.error({(folder / name).string()}, written.error());
  }
}

}  // namespace magnetar::host
