#include <QClipboard>
#include <QLabel>

#include "editor/details/curve_plot.hpp"
#include "editor/studio.hpp"
#include "editor/widgets/hover_card.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class EditorCanvas : public Studio {
 public:
  [[nodiscard]] QRectF box(const std::string& id) const {
    return canvas().graph.sheet().shape(id)->box;
  }
  [[nodiscard]] QPoint bare() const {
    return canvas().mapToGlobal(canvas().rect().bottomRight() - QPoint(260, 120));
  }
  std::string card_at(QPoint point) {
    move_to(bare());
    await([&] {
      return std::ranges::none_of(canvas().findChildren<QLabel*>(), &QWidget::isVisible);
    });
    move_to(point);
    return find<editor::HoverCard>()->text().toStdString();
  }
};

TEST_F(EditorCanvas, PansZoomsSelectsAndDragsInOneSnappedStep) {
  draw("Main", "go: begin_play\n> first: print\n> second: print");
  open();
  const std::string before = text();
  const QPoint start = at_node("go");
  drag(bare(), bare() + QPoint(35, 60), "3");
  EXPECT_EQ(at_node("go"), start + QPoint(35, 60));
  const QImage panned = canvas().grab().toImage();
  canvas().graph.changed();
  EXPECT_EQ(canvas().grab().toImage(), panned) << "a moved picture is as one that is painted whole";
  click(at_node("go"), "4");
  EXPECT_GT(canvas().zoom(), 1);
  EXPECT_LE((at_node("go") - start - QPoint(35, 60)).manhattanLength(), 2);
  press("0");

  drag(at_sheet(box("second").bottomRight() + QPointF(30, 40)), at_sheet(box("first").center()));
  EXPECT_THAT(canvas().graph.selection(), ElementsAre("first", "second"));
  const QPointF apart = box("second").topLeft() - box("first").topLeft();
  drag(at_node("first"), at_node("first") + QPoint(23, 101));
  EXPECT_EQ(box("first").top(), 96);
  EXPECT_EQ(std::fmod(box("first").left(), 16), 0);
  EXPECT_EQ(box("second").topLeft() - box("first").topLeft(), apart);
  press("ctrl+z");
  EXPECT_EQ(text(), before);
  press("ctrl+y ctrl+a shift+w");
  EXPECT_EQ(box("first").top(), 0);
  press("shift+a l");
  EXPECT_LT(box("first").right(), box("second").left());
}

TEST_F(EditorCanvas, SaysWhyAWireIsRefusedAndOffersAConversion) {
  draw("Main",
       "var flag bool\nvar size float\nbegin_play\n> loop: for_loop\nflag: get:flag\nsize: "
       "get:size");
  open();
  drag(at_pin({"flag", "result", true}), at_pin({"loop", "end"}), "1", false);
  EXPECT_EQ(canvas().advice(), "This pin takes int, not bool.");
  let_go();
  EXPECT_FALSE(window->pages->document()->is_modified());
  drag(at_pin({"size", "result", true}), at_pin({"loop", "end"}), "1", false);
  EXPECT_EQ(canvas().advice(), "Convert with To Int");
  let_go();
  EXPECT_EQ(diagram().start_of(*diagram().wires_of({"loop", "end"}).at(0)).node, "to_int");
  drag(at_pin({"loop", "end"}), at_pin({"loop", "step"}), "1", true, "ctrl");
  EXPECT_THAT(text(), HasSubstr(R"("wires": {"step": "to_int"})"));
  click(at_pin({"loop", "step"}), "1", "alt");
  EXPECT_FALSE(diagram().pin({"loop", "step"})->is_wired);
}

TEST_F(EditorCanvas, EditsLiteralsOnThePin) {
  draw("Main", "begin_play\n> test: branch; true > glide\nglide: tween; types : {\"T\": \"vec3\"}");
  open();
  click(at_field("test", 1));
  EXPECT_THAT(text(), HasSubstr(R"("condition": true)"));
  click(at_field("glide", 2, 1));
  type("2\t3,5\tlong\t");
  EXPECT_THAT(text(), HasSubstr(R"("values": {"to": [0, 2, 3.5]})"));
  click(at_field("glide", 4));
  answer("bounce out");
  EXPECT_THAT(text(), HasSubstr(R"("easing": "BounceOut")"));
  click(at_field("glide", 3));
  type("9");
  press("Escape");
  EXPECT_THAT(text(), Not(HasSubstr("seconds")));
  click(at_field("glide", 3));
  type("4");
  press("ctrl+s");
  EXPECT_THAT(on_disk(), HasSubstr(R"("seconds": 4)")) << "what is being typed is saved too";
}

TEST_F(EditorCanvas, HasReroutesAndCommentsThatCarryTheirNodes) {
  draw("Main", "go: begin_play\n> say: print");
  open();
  drag(at_node("say"), at_node("say") + QPoint(200, 0));
  double_click((at_pin({"go", "then", true, true}) + at_pin({"say", "", false, true})) / 2);
  ASSERT_TRUE(diagram().node("reroute")->is_relay);
  drag(bare(), bare() + QPoint(0, 100), "2");
  click(at_node("say"));
  press("c");
  type("<b>Talk</b>\n");
  EXPECT_THAT(text(), HasSubstr(R"("text": "<b>Talk</b>")"));
  const QPointF inside = box("say").topLeft() - box("comment").topLeft();
  const double top = box("say").top();
  drag(at_node("comment"), at_node("comment") + QPoint(0, 128));
  EXPECT_GT(box("say").top(), top + 100);
  EXPECT_EQ(box("say").topLeft() - box("comment").topLeft(), inside);
  const QPoint grip = at_sheet(box("comment").bottomRight() - QPointF(6, 6));
  const double width = box("comment").width();
  drag(grip, grip + QPoint(64, 0));
  EXPECT_NEAR(box("comment").width(), width + 64, 8);
}

TEST_F(EditorCanvas, CopiesAsTextBetweenGraphsAndCollapsesAndEachFileUndoesByItself) {
  draw("Main", "begin_play\n> one: print; value = 1\n> two: print; value = 2");
  draw("Other", "end_play");
  open();
  const std::string before = text();
  click(at_node("one"));
  click(at_node("two"), "1", "shift");
  press("ctrl+c ctrl+g");
  answer("count");
  EXPECT_THAT(text(), HasSubstr("call:count"));
  double_click(at_node("count"));
  EXPECT_EQ(canvas().graph.name.name, "count");
  EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
              HasSubstr(R"("one": {"type": "print")"));

  press("ctrl+p");
  answer("other");
  press("ctrl+v ctrl+d");
  EXPECT_EQ(diagram().nodes().size(), 5);
  press("ctrl+x ctrl+Prior ctrl+z");
  EXPECT_EQ(text(), before);
  press("ctrl+Next");
  EXPECT_EQ(diagram().nodes().size(), 3);
}

TEST_F(EditorCanvas, CanBeUsedByKeyboardAlone) {
  project.write("Main.bp.json", R"({"format": "blueprint/1"})");
  open();
  for (const char* name : {"begin play", "for loop"}) {
    press("Tab");
    answer(name);
  }
  press("F2");
  type("1\t3\n");
  press("Tab");
  EXPECT_THAT(find<editor::Picker>()->keys(),
              AllOf(::testing::Contains("print"), Not(::testing::Contains("add"))));
  // Enter comes before the search has answered.
  type("print\n");
  press("ctrl+Left");
  EXPECT_THAT(canvas().graph.selection(), ElementsAre("for_loop"));
  press("ctrl+s");
  EXPECT_EQ(run_magnetar(project.path(), {"run", ".", "--headless"}).out, "Hello\nHello\n");
  EXPECT_EQ(desk->preferences.picks().at("print"), 1);
}

TEST_F(EditorCanvas, AFormulaGrowsAwayFromThePinThatItFeeds) {
  project.write("Main.bp.json", R"({"format": "blueprint/1",
    "nodes": {"far": {"type": "self"}, "say": {"type": "print"}},
    "layout": {"far": [0, 0], "say": [500, 100]}})");
  open();
  drag(at_pin({"say", "value"}), at_pin({"say", "value"}) + QPoint(-70, 0));
  answer("formula");
  const QPoint output = at_pin({"formula", "result", true});
  type("'a text that is far longer than the gap'\n");
  EXPECT_THAT(text(), HasSubstr("far longer"));
  EXPECT_NEAR(at_pin({"formula", "result", true}).x(), output.x(), 2);
  press("ctrl+z");
  EXPECT_EQ(at_pin({"formula", "result", true}), output);
}

TEST_F(EditorCanvas, AGenericNodeIsPlacedByTheWidthThatItsWireGivesIt) {
  project.write("Main.bp.json", R"({"format": "blueprint/1",
    "nodes": {"far": {"type": "self"}, "go": {"type": "move_to"}},
    "layout": {"far": [0, 0], "go": [500, 100]}})");
  open();
  const PinName destination{"go", "destination"};
  drag(at_pin(destination), at_pin(destination) + QPoint(-70, 0));
  answer("lerp");
  await([&] { return diagram().pin({"lerp", "from"})->type.text() == "vec3"; });
  EXPECT_NEAR(at_pin({"lerp", "result", true}).x(), at_pin(destination).x() - 70, 16);
}

TEST_F(EditorCanvas, TooltipsHaveTheDocTheSignatureAndItsSourceAndShowTextAsText) {
  draw("Main", "begin_play\n> make: spawn; comment : \"<img src=x>\"");
  open();
  EXPECT_THAT(card_at(at_node("make")),
              AllOf(HasSubstr("Adds a prefab"), HasSubstr("Entity spawn(const Context&amp;"),
                    HasSubstr("Unlike in Unreal"), HasSubstr("&lt;img src=x&gt;"),
                    HasSubstr("entities.hpp:")));
  const QWidget* card = find<editor::HoverCard>();
  click(card->mapToGlobal(QPoint(30, card->height() - 18)));
  EXPECT_EQ(window->pages->current()->title(), "entities.hpp");
}

TEST_F(EditorCanvas, EditsATimelinesCurve) {
  draw("Main", "begin_play\n> play: timeline; update > say\nsay: print; value < play.value");
  open();
  click(at_node("play"));
  const auto at_curve = [&](double time, double value) {
    const auto* plot = find<editor::CurvePlot>();
    return plot->mapToGlobal(plot->to_view({time, value}).toPoint());
  };
  for (const double time : {0.8, 0.2, 0.5}) double_click(at_curve(time, 0.5));
  press("Delete");
  drag(at_curve(0.8, 0.5), at_curve(0.9, 1));
  fill("nodes/play/values/curve/value", "7");
  const authoring::Json& keys = *diagram().pin({"play", "curve"})->value->find("keys");
  ASSERT_EQ(keys.items.size(), 2);
  EXPECT_NEAR(*keys.items[1].find("time")->to_real(), 0.9, 0.02);
  press("ctrl+s");
  EXPECT_THAT(run_magnetar(project.path(), {"run", ".", "--headless"}).out,
              ::testing::EndsWith("\n7\n"));
}

}  // namespace
}  // namespace magnetar::testing
