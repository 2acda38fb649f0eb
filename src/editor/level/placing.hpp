#pragma once

// The ways in which new entities come into a level. With a spot, that is where in the world they
// stand. Without, they are at their parent.

#include <optional>

#include "authoring/staging/gizmo.hpp"
#include "editor/level/open_level.hpp"

class QMimeData;

namespace magnetar::editor {

// Prefabs, models, sounds and blueprints, among what is dragged from the asset browser.
std::vector<std::string> placeable_files(Desk& desk, const QMimeData& dragged);
void place_files(OpenLevel& level, const std::vector<std::string>& files, const std::string& parent,
                 std::optional<Vec3> spot);
// Offers shapes, lights and the like, and the project's files.
void ask_to_place(QWidget* owner, QPoint global, OpenLevel& level, const std::string& parent,
                  std::optional<Vec3> spot);

// As the user has set them, or the other way round.
authoring::Steps steps_of(const Desk& desk, bool is_inverted = false);
// Along the ground, if snapping is on.
Vec3 on_grid(const Desk& desk, Vec3 spot);

struct StepSetting {
  const char* key;
  double usual;
  const char* unit;
  const char* tooltip;
};
inline constexpr StepSetting step_settings[] = {{"level/metres", 0.5, "m", "The step of moving"},
                                                {"level/degrees", 15, "°", "The step of turning"},
                                                {"level/factor", 0.1, "×", "The step of scaling"}};

}  // namespace magnetar::editor
