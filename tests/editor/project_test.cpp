// The shell round the canvas: files, definitions, problems and trust.

#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QStatusBar>

#include "editor/assets/asset_browser.hpp"
#include "editor/class_panel/class_panel.hpp"
#include "editor/look/theme.hpp"
#include "editor/messages/problems.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class EditorProject : public Studio {
 public:
  [[nodiscard]] QTreeWidget* assets() const { return window->assets->findChild<QTreeWidget*>(); }
  [[nodiscard]] QTreeWidget* problems() const {
    return window->problems->findChild<QTreeWidget*>();
  }
  void create(const QString& kind, const QString& name) {
    command("new " + kind);
    answer(name);
  }
};

TEST_F(EditorProject, ShowsErrorsOnTheNodeAsOneEditsAndAClickGoesToThem) {
  draw("Main",
       "var speed float\nbegin_play\n> say: print; value < sum\nsum: formula; text : \"speed\"");
  draw("Broken", "begin_play\nfn far\nentry\n> wait: delay; seconds = \"soon\"");
  open();
  const auto errors = [&] {
    return canvas().graph.marks().nodes[*diagram().index_of("sum")].diagnostics;
  };
  double_click(at_node("sum"));
  type("sped\n");
  ASSERT_EQ(errors().size(), 1);
  EXPECT_THAT(errors()[0].hint, HasSubstr("speed"));
  press("ctrl+z");
  EXPECT_THAT(errors(), IsEmpty());

  click(at_item(problems(), "soon"));
  EXPECT_EQ(canvas().graph.name_of("wait"), (live::NodeName{"Broken.bp.json", "far", "wait"}));
  EXPECT_THAT(canvas().graph.selection(), ElementsAre("wait"));
  EXPECT_EQ(canvas().pointed()->pin, "seconds");
  press("F5");
  await([&] { return banners().contains("cannot start"); });
}

TEST_F(EditorProject, FollowsTheDiskAndAsksWhereThereAreEdits) {
  draw("Main", "one: begin_play");
  open();
  draw("deep/New", "");
  std::ignore = at_item(assets(), "New");
  remove(project.path() / "deep/New.bp.json");
  await([&] { return !text_in(assets()).contains("New"); });
  draw("Main", "two: begin_play");
  await([&] { return diagram().node("two") != nullptr; });

  click(at_node("two"));
  press("Down");
  const std::string mine = text();
  draw("Main", "three: begin_play");
  await([&] { return banners().contains("changed on disk"); });
  press("ctrl+s");
  EXPECT_THAT(on_disk(), HasSubstr("three"));
  click(at_button("Keep My Edits"));
  EXPECT_EQ(banners(), "");
  press("ctrl+s");
  EXPECT_EQ(on_disk(), mine);
}

TEST_F(EditorProject, OpensWithDamagedAssetsWhichCanBeRepaired) {
  project.write("magnetar.toml", "name = [");
  project.write("Main.bp.json",
                R"({"format": "blueprint/1", "nodes": {"go": {"type": "begin_play"}})");
  project.write("Noise.struct.json", std::string("\x80\0\xFF", 3));
  project.write(
      "Odd.bp.json",
      R"({"format": "blueprint/1", "variables": [1], "functions": {"f": 3}, "macros": 1, "layout": {"a": [1e308, "x"]},
    "nodes": {"a": 1, "b": {"type": 2, "wires": [], "next": {"then": "b"}}, "c": {"type": "print", "wires": {"value": "gone"}, "values": 1}}})");
  open();
  EXPECT_THAT(banners().toStdString(), HasSubstr("Main.bp.json:1:"));
  click(find<QPlainTextEdit>()->mapToGlobal(QPoint(200, 200)));
  press("ctrl+End");
  type("}");
  click(at_button("Back to Its Editor"));
  EXPECT_NE(diagram().node("go"), nullptr);

  double_click(at_item(assets(), "Noise"));
  EXPECT_TRUE(find<QPlainTextEdit>()->isReadOnly());
  double_click(at_item(assets(), "Odd"));
  for (const char* node : {"a", "b", "c"}) click(at_node(node));
  press("ctrl+a l ctrl+d Delete");
  EXPECT_EQ(diagram().nodes().size(), 3);
}

TEST_F(EditorProject, MakesStructsEnumsAliasesAndInterfacesThatGraphsCanUse) {
  draw("Main", "begin_play");
  open();
  create("enum", "Mood");
  fill("values/.add", "Angry");
  fill("values/None/.name", "Calm");
  create("struct", "Face");
  fill("fields/.add", "mood");
  click(at("fields/mood/type"));
  answer("Mood");
  click(at("fields/mood/default"));
  answer("Angry");
  create("alias", "Crowd");
  click(at("type"));
  answer("Face");
  click(at("type/container"));
  press("Down Down Return");
  EXPECT_THAT(text(), HasSubstr("array<Face>"));
  create("interface", "Usable");
  fill("functions/.add", "use");
  fill("functions/use/params/.add", "force");

  double_click(at_item(assets(), "Main"));
  click(at("implements"));
  answer("Usable");
  EXPECT_THAT(text(), HasSubstr(R"("params": {"force": "float"})"));
  click(at("Add to Variables"));
  answer("all");
  click(at("variables/all/type"));
  answer("Crowd");
  click(at("variables/all/default/add"));
  click(at_node(diagram().nodes()[0].id));
  press("Tab");
  answer("print");
  drag(at_item(find<editor::ClassPanel>(), "all"), at_pin({"print", "value"}));
  press("ctrl+shift+s");
  EXPECT_THAT(run_magnetar(project.path(), {"run", "Main.bp.json", "--headless"}).out,
              HasSubstr("Angry"));
}

TEST_F(EditorProject, GivesAClassAParentFunctionsAndDispatchers) {
  draw("Base", "var speed float = 2\nfn greet\nentry\n> print speed");
  draw("Main", "begin_play");
  open();
  click(at("extends"));
  answer("Base");
  fill("defaults/speed", "5");
  click(at("Add to Dispatchers"));
  answer("opened");
  fill("dispatchers/opened/params/.add", "by");
  EXPECT_EQ(diagram().scope().find("broadcast:opened")->inputs.at(0).name, "by");
  click(at_node(diagram().nodes()[0].id));
  press("Tab");
  answer("greet");
  click(at("Add to Functions"));
  press("Down Down Return");
  EXPECT_EQ(diagram().node("parent")->type, "call_parent:greet");
  click(at("Add to Macros"));
  answer("a.b");
  EXPECT_THAT(text(), Not(HasSubstr("macros")));
  press("ctrl+a");
  answer("twice");
  fill("macros/twice/.name", "thrice");
  EXPECT_EQ(canvas().graph.name.name, "thrice");
  press("ctrl+s");
  EXPECT_EQ(run_magnetar(project.path(), {"run", "Main.bp.json", "--headless"}).out, "5\n");
}

TEST_F(EditorProject, RemembersItsLayoutThemeAndTabsAndAsksBeforeDroppingEdits) {
  draw("Main", "go: begin_play");
  open();
  window->findChild<QDockWidget*>("Class")->close();
  command("light theme");
  click(at_node("go"));
  press("Delete ctrl+q");
  click(at_button("Cancel"));
  EXPECT_TRUE(window->isVisible());
  window->close();
  click(at_button("Discard"));
  EXPECT_FALSE(window->isVisible());
  close();

  open("");
  EXPECT_FALSE(editor::theme().is_dark);
  EXPECT_FALSE(window->findChild<QDockWidget*>("Class")->isVisible());
  EXPECT_NE(diagram().node("go"), nullptr);
  EXPECT_EQ(banners(), "");
}

TEST_F(EditorProject, ShowsNamesAsTextNeverAsMarkup) {
  project.write(
      "<b>A&B.bp.json",
      R"({"format": "blueprint/1", "doc": "<b>x", "variables": {"<b>v": {"type": "<b>t", "doc": "<b>d"}},
    "nodes": {"<b>n": {"type": "<b>type"}}})");
  open("<b>A&B.bp.json");
  click(at_item(find<editor::ClassPanel>(), "<b>v"));
  std::size_t labels = 0;
  for (const QWidget* widget : QApplication::allWidgets()) {
    EXPECT_THAT(widget->toolTip().toStdString(), Not(HasSubstr("<b>")));
    if (const auto* label = qobject_cast<const QLabel*>(widget);
        label != nullptr && label->text().contains("<b>")) {
      EXPECT_EQ(label->textFormat(), Qt::PlainText);
      ++labels;
    }
    const auto* tree = qobject_cast<const QTreeWidget*>(widget);
    if (tree == nullptr) continue;
    for (QTreeWidgetItemIterator item(const_cast<QTreeWidget*>(tree)); *item != nullptr; ++item)
      EXPECT_THAT(((*item)->toolTip(0) + (*item)->toolTip(1)).toStdString(), Not(HasSubstr("<b>")));
  }
  EXPECT_GT(labels, 0);
  EXPECT_EQ(window->pages->findChild<QTabWidget*>()->tabText(0), "<b>A&&B");
}

TEST_F(EditorProject, BuildsItsCppAndGrantsItsPermissionsOnlyOnceItIsTrusted) {
  project.write("magnetar.toml", "[permissions]\nenvironment = ['DISPLAY']");
  project.write("src/luck.hpp", R"(#pragma once
#include <magnetar/node.hpp>
inline double lucky_number() { return 7; }
MAGNETAR_DECLARE(data_node<lucky_number>("lucky_number", "Seven."));
)");
  draw("Main",
       "begin_play\n> ask: get_env; name = \"DISPLAY\"; failed > no\n> print 'granted'\nno: print "
       "'refused'");
  open();
  EXPECT_THAT(banners().toStdString(),
              HasSubstr("build and run its C++; read the variables DISPLAY"));
  press("F5");
  await([&] { return has_printed("refused"); });
  EXPECT_EQ(desk->workspace.vocabulary()->node("lucky_number"), nullptr);
  EXPECT_FALSE(exists(project.path() / ".magnetar"))
      << "nothing is built there, or taken from there";

  click(at_button("Trust This Project"));
  EXPECT_EQ(banners(), "");
  click(canvas().mapToGlobal(QPoint(60, 400)), "3");
  answer("lucky");
  EXPECT_EQ(diagram().node("lucky_number")->entry->doc, "Seven.");
  press("F5");
  await([&] { return has_printed("granted"); });

  project.write("src/luck.hpp", "this is no C++\n" + on_disk("src/luck.hpp"));
  await([&] { return text_in(problems()).contains("luck.hpp:1"); });
  EXPECT_NE(diagram().node("lucky_number")->entry, nullptr)
      << "what was known of the last build stays";
  draw("Late", "");
  await([&] { return desk->workspace.vocabulary()->component("Late") != nullptr; });
}

TEST_F(EditorProject, AnHeirsDefaultsFollowARenameAndOneThatIsLeftOverCanBeRemoved) {
  project.write("Base.bp.json", R"({"format": "blueprint/1",
    "variables": {"life": {"type": "int", "was": ["health"]}}})");
  draw("Main", R"(with extends "Base"
                  with defaults {"health": 110, "armour": 1})");
  open();
  EXPECT_EQ(find<QLineEdit>("defaults/life")->text(), "110");
  fill("defaults/life", "500");
  click(at("defaults/armour/.remove"));
  EXPECT_THAT(text(), HasSubstr("{\n    \"health\": 500\n  }"));
  EXPECT_EQ(text_in(problems()), "");
}

TEST_F(EditorProject, WhatIsBeingTypedOutlastsARenameAnAnalysisAndClosingTheTab) {
  draw("Main", "var speed float\nbegin_play\n> say: print; value = 1");
  open();
  click(at_item(find<editor::ClassPanel>(), "speed"));
  click(at("variables/speed/.name"));
  press("ctrl+a");
  type("pace");
  click(at("variables/speed/private"));
  EXPECT_THAT(text(), HasSubstr(R"("private": true)"));
  click(at("variables/pace/was/speed"));
  EXPECT_THAT(text(), Not(HasSubstr("speed")));

  click(at("variables/pace/doc"));
  type("How");
  draw("Other", "");
  await([&] { return desk->workspace.vocabulary()->component("Other") != nullptr; });
  settle();
  type(" fast\n");
  EXPECT_THAT(text(), HasSubstr(R"("How fast")"));

  press("ctrl+s");
  click(at_field("say", 1));
  type("42");
  const auto* tabs = window->pages->findChild<QTabWidget*>()->tabBar();
  const QWidget* cross = tabs->tabButton(0, QTabBar::RightSide);
  click(cross->mapToGlobal(cross->rect().center()));
  click(at_button("Save"));
  EXPECT_THAT(on_disk(), HasSubstr("42"));
}

TEST_F(EditorProject, KeepsAFunctionsEntryAndAMapsKeysApart) {
  draw("Main", "var prices map<string,int>\nfn go\nstart: entry\n> print; value = 1");
  open();
  for (int i = 0; i < 2; ++i) click(at("variables/prices/default/add"));
  EXPECT_THAT(window->statusBar()->currentMessage().toStdString(), HasSubstr("that key already"));
  EXPECT_EQ(authoring::find(*window->pages->document()->json(), {"variables", "prices", "default"})
                ->items.size(),
            1);
  click(at_item(find<editor::ClassPanel>(), "go"));
  click(at_node("start"));
  press("ctrl+a Delete");
  ASSERT_EQ(diagram().nodes().size(), 1);
  EXPECT_EQ(diagram().nodes()[0].id, "start");
}

TEST_F(EditorProject, ALongPermissionHidesNoOtherFromTheQuestionOfTrust) {
  project.write("magnetar.toml", "[permissions]\nprocesses = true\nfiles.read = [\"a\\n" +
                                     std::string(700, 'b') + "\"]");
  draw("Main", "");
  open();
  EXPECT_THAT(banners().toStdString(), HasSubstr("(see magnetar.toml); run any program"));
}

}  // namespace
}  // namespace magnetar::testing
