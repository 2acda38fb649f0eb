#pragma once

#include <string>

#include "editor/shell/main_window.hpp"

namespace magnetar::measure {

inline constexpr const char* large_scene_file = "Town.scene.json";
inline constexpr const char* crate_prefab = R"({"format": "prefab/1", "components":
  {"Mesh": {}, "Material": {"color": [0.6, 0.4, 0.2, 1]}, "Collider": {}, "RigidBody": {}}})";

// 10,000 entities: half of them crates, and half with a mesh, a material and a collider of their
// own.
std::string large_scene();

// Writes a line once the scene in front can be edited, or once the renderer has also drawn it.
void await_first_level(editor::MainWindow& window, bool is_drawn);
void measure_large_level(editor::MainWindow& window);

}  // namespace magnetar::measure
