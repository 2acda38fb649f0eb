#include "editor/level_studio.hpp"

#include <QScreen>

#include "json/write.hpp"

namespace magnetar::testing {

void LevelStudio::write_scene(const std::string& entities) const {
  project.write("Main.scene.json", R"({"format": "scene/1", "entities": {)" + entities + "}}");
}

void LevelStudio::write_prefab(const std::string& name, const std::string& members) const {
  project.write(name + ".prefab.json", R"({"format": "prefab/1", )" + members + "}");
}

const SceneEntity& LevelStudio::entity(const std::string& path) const {
  const SceneEntity* found = level().scene().find(path);
  if (found == nullptr) throw std::runtime_error("there is no entity " + path + " in " + text());
  return *found;
}

std::string LevelStudio::value(const std::string& path, const std::string& component,
                               const std::string& field) const {
  const authoring::Scene& scene = level().scene();
  const Json values = scene.values_of(entity(path), scene.types().named(component));
  return values.find(field) != nullptr ? json::write_line(*values.find(field)) : "missing";
}

std::string LevelStudio::problems() const {
  std::string all;
  for (const Diagnostic& found : desk->workspace.analysis().diagnostics) all += to_text(found);
  return all;
}

QPoint LevelStudio::at_world(Vec3 point) const {
  const Vec2 seen = view().view().to_screen(point).value();
  return view().mapToGlobal(QPointF(seen.x, seen.y).toPoint());
}

QPoint LevelStudio::at_handle(Gizmo::Handle handle) const {
  const Gizmo gizmo = view().gizmo().value();
  const auto shape = std::ranges::find(gizmo.shapes(), handle, &Gizmo::Shape::handle);
  if (shape == gizmo.shapes().end()) throw std::runtime_error("that handle is not in view");
  const Vec2 point = shape->points[std::max<std::size_t>(shape->points.size() * 2 / 5, 1)];
  return view().mapToGlobal(QPointF(point.x, point.y).toPoint());
}

QPoint LevelStudio::at_row(const QString& text) {
  auto* tree = find<QTreeView>("outliner");
  QModelIndexList found;
  await([&] {
    found = tree->model()->match(tree->model()->index(0, 0), Qt::DisplayRole, text, 1,
                                 Qt::MatchExactly | Qt::MatchRecursive);
    return !found.isEmpty();
  });
  tree->scrollTo(found[0]);
  return tree->viewport()->mapToGlobal(tree->visualRect(found[0]).center());
}

void LevelStudio::add_component(const QString& name) {
  click(at("Add Component"));
  answer(name);
}

void LevelStudio::choose(const QString& caption) {
  const QMenu* menu = find<QMenu>();
  const QList<QAction*> actions = menu->actions();
  const auto found = std::ranges::find(actions, caption, &QAction::text);
  if (found == actions.end()) throw std::runtime_error("the menu has no " + caption.toStdString());
  xdotool({"mousemove",
           QString::number(menu->mapToGlobal(menu->actionGeometry(*found).center()).x()),
           QString::number(menu->mapToGlobal(menu->actionGeometry(*found).center()).y()), "sleep",
           "0.05", "click", "1"});
}

double LevelStudio::share_of(const QWidget& widget, const QColor& color) {
  const QPoint corner = widget.mapToGlobal(QPoint());
  const QImage picture =
      widget.screen()
          ->grabWindow(0, corner.x(), corner.y(), widget.width(), widget.height())
          .toImage()
          .scaled(80, 60);
  int count = 0;
  for (int i = 0; i < 80 * 60; ++i) {
    const QColor seen = picture.pixelColor(i % 80, i / 80);
    if (seen.saturation() > 120 && seen.value() > 60 &&
        std::abs(std::remainder(seen.hue() - color.hue(), 360)) < 15)
      ++count;
  }
  return count / (80. * 60);
}

}  // namespace magnetar::testing
