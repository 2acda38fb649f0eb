// From an empty folder to a game that runs by itself, all within the editor.

#include <QDockWidget>

#include "editor/assets/asset_browser.hpp"
#include "editor/class_panel/class_panel.hpp"
#include "editor/launcher/launcher.hpp"
#include "editor/level_studio.hpp"
#include "editor/messages/console.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;

class EditorWholeGame : public LevelStudio {
 public:
  fs::path make_project() {
    open("");
    fs::path made;
    editor::Launcher launcher(MAGNETAR_COMMAND, [&](const fs::path& chosen) { made = chosen; });
    launcher.show();
    await([&] {
      launcher.activateWindow();
      return launcher.isActiveWindow();
    });
    click(at("launcher/template/blank"));
    fill("launcher/location", qt(home.path().native()));
    await([&] { return !made.empty(); });
    return made;
  }

  // It says where it is when it lands.
  void make_crate() {
    command("new prefab");
    answer("Crate");
    for (const char* component : {"Mesh", "Collider", "RigidBody"}) add_component(component);
    click(at("Open the prefab's own event graph"));
    click(at_sheet({40, 40}), "3");
    answer("collision enter");
    drag(at_pin({"on_collision_enter", "then", true, true}), at_sheet({460, 60}));
    answer("print");
    drag(at_item(find<editor::ClassPanel>(), "Transform"), at_sheet({120, 260}));
    answer("get position");
    drag(at_pin({"get_position", "result", true}), at_pin({"print", "value"}));
  }

  [[nodiscard]] QStringList printed_places() const {
    auto* console =
        static_cast<editor::Console*>(window->findChild<QDockWidget*>("Console")->widget());
    return console->lines().filter(QRegularExpression(R"(^\W\d)"));
  }
};

TEST_F(EditorWholeGame, IsMadePlayedAndBuiltWithoutLeavingTheEditor) {
  const fs::path game = make_project();
  close();
  open(game);
  await([&] { return desk->levels->view != nullptr; });
  EXPECT_EQ(level().file(), "Main.scene.json");
  click(at("Add Entity"));
  answer("floor");
  make_crate();

  press("ctrl+p");
  answer("Main.scene");
  view().steer([](authoring::Rover& rover) { rover = {}; });
  press("s");
  drag(at_item(window->assets->findChild<QTreeWidget*>(), "Crate"), at_world({2, 0, 1}));
  EXPECT_EQ(value("Crate", "Transform", "position"), "[2, 0.5, 1]");
  const QPoint grip = at_handle({Gizmo::Handle::Kind::axis, 1});
  drag(grip, grip + (at_world({2, 3.5F, 1}) - at_world({2, 1.5F, 1})));
  EXPECT_EQ(value("Crate", "Transform", "position"), "[2, 2.5, 1]");
  press("ctrl+z");
  EXPECT_EQ(value("Crate", "Transform", "position"), "[2, 0.5, 1]");
  press("ctrl+y");
  EXPECT_EQ(value("Crate", "Transform", "position"), "[2, 2.5, 1]");
  EXPECT_EQ(problems(), "");

  press("F5");
  await([&] { return !printed_places().isEmpty(); });
  const std::string landing = printed_places()[0].toStdString();
  await([&] {
    return level().is_running() && level().scene().find("Crate") != nullptr &&
           std::abs(entity("Crate").world.position.y - 0.5) < 0.05;
  });
  press("shift+F5");
  await([&] { return !level().is_running(); });
  EXPECT_EQ(entity("Crate").world.position.y, 2.5);

  const fs::path shipped = home.path() / "to hand out";
  press("ctrl+b");
  click(at("build/folder"));
  press("ctrl+a");
  type(qt(shipped.native()));
  click(at_button("Build"));
  at_button("Run");
  close();
  fs::remove_all(game);
  const Finished run = run_program("/", {shipped / "my-game", "--headless", "--ticks", "120"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out, landing + '\n');
}

}  // namespace
}  // namespace magnetar::testing
