// The level editor, its outliner and its inspector, by mouse and keys.

#include <QLineEdit>

#include "editor/assets/asset_browser.hpp"
#include "editor/class_panel/class_panel.hpp"
#include "editor/level_studio.hpp"
#include "editor/widgets/picker.hpp"
#include "support/variable_names.hpp"

namespace magnetar::testing {
namespace {

using authoring::EntityPaths;
using authoring::Rover;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Kind = Gizmo::Handle::Kind;

class EditorLevel : public LevelStudio {
 public:
  void open_yard() {
    write_prefab("Tower", R"("components": {"Mesh": {}, "Material": {"color": [1, 0, 0, 1]}},
      "children": {"roof": {"components": {"Transform": {"position": [0, 1, 0]}, "Mesh": {"shape": "Cone"}}}})");
    write_scene(
        R"("tower": {"prefab": "Tower", "components": {"Transform": {"position": [-3, 0.5, 0]}}},
      "ball": {"components": {"Transform": {"position": [3, 0.5, 0]}, "Mesh": {"shape": "Sphere"}, "Material": {"color": [0, 1, 0, 1]}, "Collider": {"shape": "Sphere"}}},
      "lamp": {"components": {"Transform": {"position": [0, 3, -2]}, "Light": {"kind": "Spot", "direction": [0, -1, 0]}}},
      "eye": {"components": {"Transform": {"position": [0, 1, 5]}, "Camera": {}}})");
    open("Main.scene.json");
    view().steer([](Rover& rover) { rover = {.distance = 11}; });
  }

  QString shown(const QString& field) {
    const QLineEdit* line = find<QLineEdit>(field);
    return line->text().isEmpty() ? line->placeholderText() : line->text();
  }
};

// A child that another thread was starting at that moment would fail to.
TEST_F(EditorLevel, DrawingAddsNoVariableToTheEnvironment) {
  const std::vector<std::string> before = variable_names();
  open_yard();
  await([&] { return share_of(view(), Qt::red) > 0.001; });
  EXPECT_EQ(variable_names(), before);
}

TEST_F(EditorLevel, SelectsByClickAndBoxAndMovesTurnsAndScalesByGizmo) {
  open_yard();
  await([&] { return share_of(view(), Qt::red) > 0.001 && share_of(view(), Qt::green) > 0.001; });
  click(at_world({-3, 1.4F, 0}));
  EXPECT_THAT(level().selection(), ElementsAre("tower"));
  click(at_world({-3.25F, 1.1F, 0.2F}));
  EXPECT_THAT(level().selection(), ElementsAre("tower/roof"))
      << "a second click goes into the prefab";
  click(at_world({0, 3, -2}), "1", "shift");
  EXPECT_THAT(level().selection(), ElementsAre("tower/roof", "lamp"));
  click(view().mapToGlobal(QPoint(20, 20)));
  EXPECT_THAT(level().selection(), ElementsAre());
  drag(view().mapToGlobal(QPoint(20, 20)), at_world({3, 0.5F, 0}) + QPoint(30, 10));
  EXPECT_THAT(level().selection(), ::testing::IsSupersetOf({"tower", "ball", "lamp"}));
  click(view().mapToGlobal(QPoint(20, 20)));
  click(at_world({3, 0.5F, 0}));

  const std::string original = text();
  const auto along = [&](Vec3 way) {
    return at_world({3 + way.x, 0.5F + way.y, way.z}) - at_world({3, 0.5F, 0});
  };
  QPoint grip = at_handle({Kind::axis, 0});
  drag(grip, grip + along({-2, 0, 0}), "1", false);
  EXPECT_LT(entity("ball").world.position.x, 2);
  press("Escape");
  let_go();
  EXPECT_EQ(entity("ball").world.position.x, 3);
  EXPECT_EQ(text(), original);

  press("s");
  fill("level/metres", "2");
  grip = at_handle({Kind::axis, 1});
  drag(grip, grip + along({0, 1.6F, 0}));
  EXPECT_EQ(value("ball", "Transform", "position"), "[3, 2, 0]");
  EXPECT_EQ(shown("Transform/position/y"), "2");
  press("e");
  grip = at_handle({Kind::ring, 1});
  drag(grip, grip + QPoint(60, 0));
  const double yaw = shown("Transform/rotation/y").toDouble();
  EXPECT_GT(yaw, 0);
  EXPECT_EQ(std::fmod(yaw, 15), 0);
  press("r");
  grip = at_handle({Kind::axis, 1});
  drag(grip, grip + (grip - at_world({3, 2, 0})));
  EXPECT_THAT(value("ball", "Transform", "scale"), ::testing::MatchesRegex(R"(\[1, 1\.[89], 1\])"))
      << "twice as far on the screen is a little less in the world";
  press("ctrl+z ctrl+z ctrl+z");
  EXPECT_EQ(text(), original) << "a drag is one step";

  const Rover before = view().rover();
  const QPoint middle = view().mapToGlobal(view().rect().center());
  drag(middle, middle + QPoint(80, 0), "2");
  EXPECT_LT(view().rover().yaw, before.yaw);
  EXPECT_THAT(view().rover().focus.vec3(), is_near(before.focus.vec3()));
  const Vec3 eye = view().rover().eye().vec3();
  drag(middle, middle + QPoint(0, 60), "3", false);
  EXPECT_THAT(view().rover().eye().vec3(), is_near(eye)) << "looking round turns on the spot";
  xdotool({"keydown", "e"});
  await([&] { return view().rover().eye().y > eye.y + 1; });
  xdotool({"keyup", "e", "mouseup", "3"});
  press("f");
  EXPECT_THAT(view().rover().focus.vec3(), is_near(Vec3{3, 0.5F, 0}));

  click(at("Split Viewport"));
  click(at("Split Viewport"));
  click(at("New Viewport Window"));
  std::vector<editor::LevelView*> views;
  for (QWidget* widget : QApplication::allWidgets()) {
    if (auto* one = dynamic_cast<editor::LevelView*>(widget)) views.push_back(one);
  }
  ASSERT_EQ(views.size(), 5);
  for (editor::LevelView* one : views) {
    await([&] { return one->pictures_drawn() > 0; });
    if (one->isWindow()) one->close();
  }
  click(at("Split Viewport"));
  await([&] { return share_of(view(), Qt::green) > 0.05; });
}

TEST_F(EditorLevel, PlacesFindsReparentsAndMakesPrefabs) {
  project.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  open_yard();
  auto* assets = window->assets->findChild<QTreeWidget*>();
  drag(at_item(assets, "Tower"), at_world({0, 0, 2}));
  EXPECT_LT(length(maths::widen(entity("Tower").world.position) - maths::Vec4d{0, 0.5, 2}), 0.1)
      << "it stands on the ground";
  drag(at_item(assets, "wedge"), at_world({3, 1, 0}));
  EXPECT_EQ(value("wedge", "Mesh", "model"), R"("wedge")");
  EXPECT_GT(entity("wedge").world.position.y, 0.8) << "on the ball";

  drag(at_row("lamp"), at_row("ball"));
  EXPECT_THAT(entity("ball/lamp").local.position, is_near(Vec3{-3, 2.5F, -2}));
  fill("outliner/search", "light");
  const QAbstractItemModel* rows = find<QTreeView>("outliner")->model();
  ASSERT_EQ(rows->rowCount(), 1);
  click(at_row("ball/lamp"));
  press("F2");
  answer("torch");
  EXPECT_THAT(level().selection(), ElementsAre("ball/torch"));
  click(at("outliner/search"));
  press("ctrl+a BackSpace");

  click(at_row("ball"), "3");
  choose("Make Prefab…");
  answer("Buoy");
  await([&] { return entity("ball").base != nullptr; });
  EXPECT_THAT(
      text(),
      HasSubstr(
          R"("ball": {"prefab": "Buoy", "components": {"Transform": {"position": [3, 0.5, 0]}}})"));
  EXPECT_TRUE(entity("ball/torch").is_inherited);
  click(at_row("ball"));
  press("ctrl+d ctrl+c Delete ctrl+v");
  EXPECT_EQ(entity("ball_2").prefab_name, "Buoy");
  click(at("Open the prefab"));
  EXPECT_EQ(level().file(), "Buoy.prefab.json");
  drag(at_item(assets, "Buoy"), view().mapToGlobal(view().rect().center()));
  EXPECT_FALSE(window->pages->document()->is_modified()) << "a prefab cannot contain itself";

  click(at("Open the prefab's own event graph"));
  drag(at_item(find<editor::ClassPanel>(), "Light"), at_sheet({100, 100}));
  answer("set intensity");
  EXPECT_THAT(text(), HasSubstr(R"("type": "set:Light.intensity", "values": {"target": "torch"})"));
  EXPECT_THAT(problems(), Not(HasSubstr("error")));
}

TEST_F(EditorLevel, PlacesWidgetsOnTheScreenAndNotInTheWorld) {
  open_yard();
  for (const char* kind : {"text", "button"}) {
    move_to(at_world({1, 0, 2}));
    view().setFocus();
    press("shift+a");
    answer(kind);
    EXPECT_THAT(entity(kind).world.position, is_near(Vec3{}));
  }
  EXPECT_EQ(value("text", "Widget", "anchor"), R"("Top")");
  EXPECT_EQ(problems(), "");
}

TEST_F(EditorLevel, TheInspectorShowsWhatItAddsAndGivesAnEntityANewBlueprint) {
  open_yard();
  click(at_row("ball"));
  add_component("RigidBody");
  await([&] { return !find("RigidBody/mass")->visibleRegion().isEmpty(); });
  click(at_row("tower"));
  await([&] { return !find("Add Component")->visibleRegion().isEmpty(); });
  click(at_row("ball"));

  click(at("New Blueprint"));
  answer("Mesh");
  EXPECT_FALSE(std::filesystem::exists(project.path() / "Mesh.bp.json")) << "it would hide ours";
  press("Escape");
  click(at("New Blueprint"));
  answer("Roller");
  EXPECT_EQ(window->pages->document()->file(), "Roller.bp.json");
  EXPECT_THAT(desk->workspace.find("Main.scene.json")->text(),
              HasSubstr(R"("RigidBody": {}, "Roller": {})"));
}

TEST_F(EditorLevel, TheInspectorEditsEveryKindOfValueOfSeveralEntities) {
  project.write(
      "Loot.struct.json",
      R"({"format": "struct/1", "fields": {"gold": {"type": "int", "min": 0, "max": 50}, "label": "string"}})");
  project.write("Guard.bp.json", R"({"format": "blueprint/1", "variables": {
    "sight": {"type": "float", "default": 1, "angle": true, "category": "Senses", "doc": "How <wide> it sees."},
    "loot": "Loot", "rounds": "array<vec2>", "watches": "ref<Light>", "drops": "asset<prefab>"}})");
  open_yard();
  click(at_row("ball"));
  click(at_row("tower"), "1", "ctrl");
  EXPECT_EQ(shown("Transform/position/x"), "—");
  EXPECT_EQ(shown("Transform/position/y"), "0.5");
  fill("Transform/position/z", "4");
  EXPECT_EQ(value("ball", "Transform", "position"), "[3, 0.5, 4]");
  EXPECT_EQ(value("tower", "Transform", "position"), "[-3, 0.5, 4]");
  click(at("Material/metallic/slider"));
  EXPECT_NEAR(std::stod(value("tower", "Material", "metallic")), 0.5, 0.03);
  fill("Material/roughness", "7");
  EXPECT_EQ(value("ball", "Material", "roughness"), "1.0");
  click(at("fold/Material"));

  add_component("Guard");
  EXPECT_EQ(shown("Guard/sight"), "57.3");
  find("fold/Guard/Senses");
  fill("Guard/sight", "90");
  EXPECT_EQ(value("ball", "Guard", "sight"), "1.5707963");
  fill("Guard/loot/gold", "80");
  EXPECT_THAT(text(), HasSubstr(R"("loot": {"gold": 50})"));
  click(at("Guard/rounds/add"));
  fill("Guard/rounds/0/y", "6");
  EXPECT_EQ(value("tower", "Guard", "rounds"), "[[0, 6]]");
  click(at("Guard/watches"));
  EXPECT_THAT(find<editor::Picker>()->keys(), ElementsAre("", "lamp"));
  answer("lamp");
  click(at("Guard/drops"));
  answer("Tower");
  EXPECT_THAT(text(), HasSubstr(R"("watches": "lamp", "drops": "Tower")"));
  fill("Guard/sight", "wide");
  EXPECT_EQ(shown("Guard/sight"), "90");
  EXPECT_EQ(problems(), "");

  click(at_row("tower"));
  click(at("Guard/more"));
  choose("Remove");
  EXPECT_FALSE(level().scene().has(entity("tower"), level().scene().types().named("Guard")));
  while (!window->pages->document()->undo_label().empty()) press("ctrl+z");
  EXPECT_EQ(text(), on_disk("Main.scene.json"));

  desk->show({"Guard.bp.json"});
  desk->set_subject({"Guard.bp.json", {}, "", editor::Member{{"variables"}, "sight"}});
  fill("variables/sight/max", "45");
  fill("variables/sight/default", "170");
  EXPECT_THAT(text(), HasSubstr(R"("default": 0.7853982)"));
}

TEST_F(EditorLevel, OverridesAreMarkedRevertedAndAppliedAndOneUndoTakesBothFilesBack) {
  open_yard();
  click(at_row("roof"));
  const auto is_marked = [&] {
    return find("Mesh/shape")
        ->parentWidget()
        ->findChild<QWidget*>("Mesh/shape/override")
        ->isVisible();
  };
  EXPECT_FALSE(is_marked());
  for (const char* action : {"Revert to the Prefab's", "Apply to the Prefab"}) {
    click(at("Mesh/shape"));
    answer("Gem");
    EXPECT_TRUE(is_marked());
    click(at("Mesh/shape/override"));
    choose(action);
    EXPECT_FALSE(is_marked());
    EXPECT_THAT(text(), Not(HasSubstr("roof")));
    EXPECT_EQ(value("tower/roof", "Mesh", "shape"), action[0] == 'A' ? R"("Gem")" : R"("Cone")");
  }
  const authoring::Document& prefab = *desk->workspace.find("Tower.prefab.json");
  EXPECT_THAT(prefab.text(), HasSubstr("Gem"));
  press("ctrl+z");
  EXPECT_FALSE(prefab.is_modified());
  EXPECT_TRUE(is_marked());
  press("ctrl+y");
  EXPECT_THAT(prefab.text(), HasSubstr("Gem"));

  click(at_row("tower"));
  add_component("RigidBody");
  fill("RigidBody/mass", "9");
  click(at("Apply all overrides to the prefab"));
  EXPECT_THAT(prefab.text(), HasSubstr(R"("RigidBody": {"mass": 9})"));
  EXPECT_THAT(prefab.text(), Not(HasSubstr("-3"))) << "an instance keeps its place to itself";
  EXPECT_THAT(
      text(),
      HasSubstr(
          R"("tower": {"prefab": "Tower", "components": {"Transform": {"position": [-3, 0.5, 0]}}})"));
}

TEST_F(EditorLevel, DuringPlayTheInspectorShowsAndEditsTheGameAndStoppingRestoresTheScene) {
  draw("Clock", "var ticks int\nvar mate entity\non_tick\n> set:ticks ticks + 1");
  open_yard();
  level().assign("Add", {{"ball", "Clock", "mate", Json::string("tower/roof")}});
  click(at_row("ball"));
  const std::string edited = text();
  press("F5");
  await([&] { return level().is_running() && level().selection() == EntityPaths{"ball"}; });
  await([&] { return shown("Clock/ticks").toInt() > 30; });
  EXPECT_EQ(find<QPushButton>("Clock/mate")->text(), "tower/roof");
  click(at("Clock/mate"));
  answer("lamp");
  await([&] { return find<QPushButton>("Clock/mate")->text() == "lamp"; });
  command("undo");
  await([&] { return find<QPushButton>("Clock/mate")->text() == "tower/roof"; });
  fill("Transform/scale/y", "6");
  await([&] { return share_of(view(), Qt::green) > 0.015; });
  const QPoint grip = at_handle({Kind::axis, 1});
  drag(grip, grip - QPoint(0, 60));
  await([&] { return shown("Transform/position/y").toDouble() > 1; });
  click(at_world({-3, 1.4F, 0}));
  await([&] { return level().selection() == EntityPaths{"tower"}; });
  EXPECT_EQ(text(), edited);

  press("shift+F5");
  await([&] { return !level().is_running(); });
  settle();
  EXPECT_EQ(shown("Clock/ticks"), "0");
  EXPECT_EQ(entity("ball").world, (Transform{{3, 0.5F, 0}}));
  await([&] { return share_of(view(), Qt::green) < 0.015; });
}

}  // namespace
}  // namespace magnetar::testing
