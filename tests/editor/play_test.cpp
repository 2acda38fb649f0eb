#include <QDockWidget>
#include <QLabel>
#include <QPlainTextEdit>
#include <csignal>

#include "editor/canvas/tooltips.hpp"
#include "editor/messages/problems.hpp"
#include "editor/play/viewport.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class EditorPlay : public Studio {
 public:
  void scene(const std::string& entities) const {
    project.write("Main.scene.json", R"({"format": "scene/1", "entities": {)" + entities + "}}");
  }
  void await_phase(Phase phase) {
    await([&] { return desk->play.phase() == phase; });
    settle();
  }
  void await_stop_at(const std::string& graph, const std::string& node) {
    await([&] {
      return desk->play.debug().frame() != nullptr && desk->play.debug().frame()->at.node == node;
    });
    settle();
    EXPECT_EQ(canvas().graph.name.name, graph);
    EXPECT_TRUE(canvas().graph.marks().nodes.at(diagram().index_of(node).value()).is_current);
  }
  [[nodiscard]] std::string tooltip_of(const PinName& pin) const {
    return tooltip_for(canvas().graph,
                       canvas().graph.sheet().hit(canvas().graph.sheet().centre_of(pin), 1))
        .toStdString();
  }
};

TEST_F(EditorPlay, ShowsTheGameGivesItTheKeysAndMouseAndPausesStepsAndStops) {
  scene(
      R"("panel": {"components": {"Widget": {"size": [1280, 720]}, "Image": {"color": [1, 0, 0]}, "Main": {}}})");
  draw("Main", R"(var ticks int
    on_tick
    > set:ticks ticks + 1
    key: on_input_key
    > print; value < key.key
    > set:Image.color; value = [0, 1, 0]
    mouse: on_input_mouse
    > print round(break_vec2($mouse.position).x / 100))");
  open();
  press("F5");
  await_phase(Phase::playing);
  const auto shows = [&](Rgb color) {
    await([&] {
      const auto* viewport = find<editor::Viewport>();
      const QPoint corner =
          viewport->mapToGlobal(QPoint(viewport->width() * 3 / 4, viewport->height() * 5 / 8));
      return desktop->pixel(corner.x(), corner.y()) == color;
    });
  };
  shows({255, 0, 0});
  press("Escape semicolon");
  await([&] { return has_printed("Escape") && has_printed("Semicolon"); });
  press("F8");
  shows({0, 255, 0});
  click(find<editor::Viewport>()->mapToGlobal(find<editor::Viewport>()->rect().center()));
  await([&] { return has_printed("6"); });

  press("F8 F6");
  await_phase(Phase::paused);
  const auto ticks = [&] {
    const live::NamedValue* value =
        desk->play.debug().value_of_variable("Main.bp.json", event_graph, "ticks");
    return value != nullptr ? std::stoi(value->value) : 0;
  };
  await([&] { return ticks() > 0; });
  const int paused_at = ticks();
  press("F7");
  await([&] { return ticks() == paused_at + 1; });
  EXPECT_EQ(desk->play.phase(), Phase::paused);
  const int game = desk->play.process_id();
  press("shift+F5");
  await([&] { return desk->play.phase() == Phase::stopped && kill(game, 0) != 0; });
  press("F5");
  shows({255, 0, 0});
}

TEST_F(EditorPlay, DrawsToMemoryWhereThereIsNoX11) {
  scene(
      R"("panel": {"components": {"Widget": {"size": [1280, 720]}, "Image": {"color": [0, 0, 1]}}})");
  setenv("QT_QPA_PLATFORM", "offscreen", 1);
  open("");
  desk->play.play();
  await([&] {
    const QImage picture = find<editor::Viewport>()->grab().toImage();
    return picture.pixelColor(picture.rect().center()) == Qt::blue;
  });
}

TEST_F(EditorPlay, StepsThroughFunctionsAndMacrosForOneInstanceAndShowsValues) {
  scene(
      R"("left": {"components": {"Main": {"size": 1}}}, "right": {"components": {"Main": {"size": 20}}})");
  draw("Main", R"(var size int
    tick: on_tick
    > use: call:report; n < size
    > after: set:size; value < size
    size: get:size
    fn report
    param n int
    entry
    > loud: macro:shout; text ~ n * 2
    macro shout
    param text int
    in: entry
    > say: print; value < in.text
    > return)");
  open();
  press("F5");
  await([&] {
    return desk->play.debug().instances.size() == 2 &&
           std::ranges::max(canvas().graph.marks().glows) > 0;
  });
  EXPECT_EQ(find<QLabel>("tier")->text(), "VM, debugged");
  click(at("instance"));
  answer("right");
  await([&] { return tooltip_of({"size", "result", true}).contains(">20<"); });
  click(at_pin({"size", "result", true}), "3");
  press("Up Return");
  click(at_node("use"));
  press("F9");
  await_stop_at(event_graph, "use");
  EXPECT_THAT(tooltip_of({"use", "n"}), HasSubstr(">20<"));
  EXPECT_THAT(text_in(find<QTreeWidget>("values")).toStdString(),
              HasSubstr("Watches|||\nsize|20|int"));

  while (desk->play.debug().stop->stack.size() < 3) {
    const live::NodeName last = desk->play.debug().frame()->at;
    press("F11");
    await([&] {
      return desk->play.debug().frame() != nullptr && desk->play.debug().frame()->at != last;
    });
  }
  await_stop_at("shout", "say");
  EXPECT_THAT(tooltip_of({"say", "value"}), HasSubstr(">40<"));
  click(at_item(find<QTreeWidget>("stack"), "Report"));
  await_stop_at("report", "loud");
  press("shift+F11");
  await_stop_at(event_graph, "after");

  QTreeWidget* values = find<QTreeWidget>("values");
  double_click(
      values->viewport()->mapToGlobal(values->visualItemRect(values->topLevelItem(3)).center()));
  answer("21");
  press("ctrl+shift+F9 F5");
  await([&] { return has_printed("42"); });
}

TEST_F(EditorPlay, ShowsTimeAsHeatHowEachClassRunsAndItsCpp) {
  std::string entities = R"("main": {"components": {"Main": {}}})";
  for (int i = 0; i < 64; ++i)
    entities += fmt::format(R"(, "bee{}": {{"components": {{"Bee": {{}}}}}})", i);
  scene(entities);
  draw("Bee", "var age float\ntick: on_tick\n> set:age age + $tick.delta_time");
  draw("Main",
       "var text string\non_tick\n> cold: set:text; value = \"\"\n> hot: set:text "
       "string_upper(string_repeat('abc', 9000 + tick_count()))");
  open();
  press("F5 ctrl+h ctrl+8");
  const auto heat = [&](const char* node) {
    return canvas().graph.marks().nodes[*diagram().index_of(node)].heat;
  };
  await([&] { return heat("hot_value") == 1 && heat("cold") < 0.5; });
  const auto lists = [&](const char* row) {
    await([&] { return text_in(find<QTreeWidget>("classes")).contains(row); });
  };
  lists("Bee|VM, vectorised|");
  press("ctrl+h");
  command("light up wires");
  command("native code");
  lists("Main|Native|");
  lists("Bee|Native, vectorised|");
  press("ctrl+u");
  await([&] { return find<QPlainTextEdit>()->toPlainText().contains("string_upper"); });
}

TEST_F(EditorPlay, AnErrorInPlayGoesToItsPinAndAnEditWithErrorsLeavesTheGameRunning) {
  draw("Other", "");
  draw("Main",
       "var all array<int>\non_tick\n> say: print; value < pick\npick: array_get; array < all; "
       "index = 3\nall: get:all");
  open("Other.bp.json");
  press("F5");
  await([&] { return window->problems->count(Severity::error) == 1; });
  press("ctrl+5");
  click(at_item(window->problems->findChild<QTreeWidget*>(), "ndex"));
  EXPECT_THAT(canvas().graph.selection(), ElementsAre("pick"));
  EXPECT_EQ(canvas().pointed()->pin, "index");
  EXPECT_NE(canvas().graph.marks().nodes[*diagram().index_of("pick")].worst(), nullptr);
  click(at_node("pick"));
  press("Delete Tab");
  answer("array push");
  await([&] { return desk->play.is_behind(); });
  press("ctrl+z");
  await([&] { return !desk->play.is_behind() && window->problems->count(Severity::error) == 0; });
}

TEST_F(EditorPlay, ACrashCostsABannerAndARestart) {
  draw("Main", "begin_play\n> say: print; value = \"old\"");
  open();
  press("F5");
  await([&] { return has_printed("old"); });
  ASSERT_EQ(kill(desk->play.process_id(), SIGSEGV), 0);
  await_phase(Phase::crashed);
  EXPECT_THAT(banners().toStdString(), HasSubstr("Your work is safe"));
  click(at_field("say", 1));
  type("new\n");
  click(at_button("Restart"));
  await([&] { return has_printed("new"); });
  EXPECT_EQ(banners(), "");

  // One that answers nothing holds nothing up.
  ASSERT_EQ(kill(desk->play.process_id(), SIGSTOP), 0);
  click(at_field("say", 1));
  type("newer\n");
  EXPECT_THAT(text(), HasSubstr("newer"));
  press("shift+F5");
  await_phase(Phase::stopped);
}

TEST_F(EditorPlay, AStopLeavesTheKeysWithTheGameAndGoesOnThroughARestart) {
  scene(R"("one": {"components": {"Main": {}}})");
  draw("Main", "on_tick\n> say: print 'tick'");
  open();
  click(at_node("say"));
  press("F9 F5");
  await_stop_at(event_graph, "say");
  const std::string before = text();
  press("Right BackSpace c");
  EXPECT_EQ(text(), before);

  // Its successor asks for the world, which it cannot give from within a tick.
  const int first = desk->play.process_id();
  project.write("magnetar.toml", "seed = 2");
  await([&] {
    if (desk->play.phase() == Phase::halted) desk->play.play();
    return desk->play.process_id() != first;
  });
  await_phase(Phase::halted);
  press("F9 F5");
  await_phase(Phase::playing);
  EXPECT_TRUE(desk->play.wishes().breakpoints.empty());
}

TEST_F(EditorPlay, ClosingTheEnlargedGameBringsTheRestBack) {
  draw("Main", "begin_play");
  open();
  press("F8");
  EXPECT_FALSE(canvas().isVisible());
  window->findChild<QDockWidget*>("Game")->close();
  await([&] { return canvas().isVisible(); });
}

TEST_F(EditorPlay, AnUntrustedProjectsMediaAreCookedOutsideIt) {
  project.write("slab.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  scene(R"("slab": {"components": {"Mesh": {"model": "slab"}}})");
  draw("Main", "");
  open();
  press("F5");
  const std::filesystem::path cooked = desk->workspace.target().cache_folder() / "cooked";
  await([&] { return exists(cooked) && !is_empty(cooked); });
  EXPECT_FALSE(exists(project.path() / ".magnetar"));
}

}  // namespace
}  // namespace magnetar::testing
