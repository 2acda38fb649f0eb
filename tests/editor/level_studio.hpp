#pragma once

#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {

using authoring::Gizmo;
using authoring::Json;
using authoring::SceneEntity;

// A studio for scenes and prefabs.
class LevelStudio : public Studio {
 public:
  // Each takes the members of its JSON object.
  void write_scene(const std::string& entities) const;
  void write_prefab(const std::string& name, const std::string& members) const;

  [[nodiscard]] editor::OpenLevel& level() const { return *desk->levels->current(); }
  [[nodiscard]] editor::LevelView& view() const { return *desk->levels->view; }
  // It throws if there is none.
  [[nodiscard]] const SceneEntity& entity(const std::string& path) const;
  // As JSON.
  [[nodiscard]] std::string value(const std::string& path, const std::string& component,
                                  const std::string& field) const;
  [[nodiscard]] std::string problems() const;

  [[nodiscard]] QPoint at_world(Vec3 point) const;
  [[nodiscard]] QPoint at_handle(Gizmo::Handle handle) const;
  QPoint at_row(const QString& text);
  void add_component(const QString& name);
  // Of the menu that is open.
  void choose(const QString& caption);
  // The share of that widget's pixels, as the display has them, that are mostly of that colour.
  static double share_of(const QWidget& widget, const QColor& color);
};

MATCHER_P(is_near, wanted, "") {
  *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
  return length(maths::widen(arg) - maths::widen(wanted)) < 0.02;
}

}  // namespace magnetar::testing
