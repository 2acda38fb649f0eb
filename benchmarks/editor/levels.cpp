#include "levels.hpp"

#include <fmt/format.h>

#include <QDockWidget>
#include <QLineEdit>

#include "authoring/staging/scenery.hpp"
#include "editor/details/form.hpp"
#include "editor/level/level_picture.hpp"
#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/outliner/outliner.hpp"
#include "editor/pages/page_tabs.hpp"
#include "json/canonical.hpp"
#include "timing.hpp"

namespace magnetar::measure {
namespace {

using namespace editor;

constexpr int entity_count = 10'000;

// Until the outliner and the inspector are on the display, and the view has its picture ready.
void await_answer(MainWindow& window, std::size_t pictures_before) {
  const Levels& levels = *window.desk.levels;
  const auto* details = static_cast<FormView*>(window.findChild<QDockWidget*>("Details")->widget());
  await([&] {
    return levels.view != nullptr && levels.view->pictures_made() > pictures_before &&
           levels.outliner != nullptr &&
           static_cast<Outliner*>(levels.outliner.get())->is_current() && details->is_current();
  });
  show_now();
}

void await_picture(MainWindow& window) {
  QTimer glance;
  glance.start(2);
  await([&] { return window.desk.levels->view->is_drawn(); });
}

}  // namespace

std::string large_scene() {
  std::string entities;
  for (int i = 0; i < entity_count; ++i) {
    const std::string place = fmt::format(
        R"("Transform": {{"position": [{}, {:.2f}, {}], "rotation": [0, 0.258819, 0, 0.965926]}})",
        i % 100 * 2.5 - 125, 0.5 + i % 7 * 0.13, std::floor(i / 100.) * 2.5 - 125);
    entities +=
        i % 2 == 0
            ? fmt::format(R"("thing {}": {{"prefab": "Crate", "components": {{{}}}}},)", i, place)
            : fmt::format(R"("thing {}": {{"components": {{{}, "Mesh": {{"shape": "Diamond"}},
                             "Material": {{"color": [{}, 0.5, 0.8, 1]}}, "Collider": {{"friction": 0.7}}}}}},)",
                          i, place, i % 10 / 10.);
  }
  return json::write_canonical(
      *authoring::parse_json(R"({"format": "scene/1", "entities": {)" + entities + "}}"));
}

void await_first_level(MainWindow& window, bool is_drawn) {
  await([&] {
    OpenLevel* level = window.desk.levels->current();
    return level != nullptr && !level->scenery().solids().empty();
  });
  await_answer(window, 0);
  if (is_drawn) await_picture(window);
  report("ready", static_cast<double>(window.desk.levels->current()->scene().entities().size()));
}

void measure_large_level(MainWindow& window) {
  Desk& desk = window.desk;
  Times shown;
  Times drawn;
  for (int turn = 0; turn < 5; ++turn) {
    window.pages->close_current();
    await_analysis(window);
    shown.push_back(milliseconds([&] {
      desk.show({large_scene_file});
      await_answer(window, 0);
    }));
    drawn.push_back(shown.back() + milliseconds([&] { await_picture(window); }));
  }
  report("level_open_ms", share_of(shown, 0.5));
  report("level_open_drawn_ms", share_of(drawn, 0.5));
  const std::string text = window.pages->document()->text();
  report("level_parse_ms",
         share_of(repeated(7, [&](int) { std::ignore = authoring::parse_json(text); }), 0.5));

  OpenLevel& level = *desk.levels->current();
  LevelView& view = *desk.levels->view;
  if (level.scenery().solids().size() != entity_count)
    throw std::runtime_error("the scene is not all there");
  Times pictures;
  const auto measure = [&](const char* name, const std::function<void(int turn)>& act) {
    Times times;
    for (int turn = 0; turn < 9; ++turn) {
      await_analysis(window);
      await_picture(window);
      times.push_back(milliseconds([&, before = view.pictures_made()] {
        act(turn);
        await_answer(window, before);
      }));
      pictures.push_back(milliseconds([&] { await_picture(window); }));
    }
    report(fmt::format("level_{}_ms", name), share_of(times, 0.5));
  };
  // Crates and the others take turns, so the inspector is made anew each time.
  measure("select", [&](int turn) {
    const std::string path = fmt::format("thing {}", 9950 - turn * 101);
    const SceneEntity* hit =
        entity_at(level, view.view(),
                  view.view().to_screen(level.scene().find(path)->world.position).value());
    level.select({hit != nullptr ? path : throw std::runtime_error("the click has missed")});
  });
  measure("set", [&](int turn) {
    auto* field = window.findChild<QLineEdit*>("Transform/position/y");
    field->setText(QString::number(turn + 3));
    field->setModified(true);
    field->editingFinished();
  });
  measure("duplicate", [&](int) {
    level.edit("Duplicate", [&](SceneEdit& edit) { return edit.duplicate(level.selection()); });
  });
  measure("delete", [&](int turn) {
    level.edit("Delete",
               [&](SceneEdit& edit) { return edit.remove({fmt::format("thing {}", turn)}); });
  });
  measure("undo", [&](int) { window.pages->current()->travel(false); });
  const EntityPaths all(std::from_range,
                        level.scene().entities() | std::views::transform(&SceneEntity::path));
  measure("select_all", [&](int turn) { level.select({all.begin() + turn, all.end()}); });
  report("level_picture_ms", share_of(pictures, 0.5));
  desk.workspace.change(large_scene_file, &Document::discard);
}

}  // namespace magnetar::measure
