// A user's whole way, from an empty project to a saved graph, and through the worst that can
// happen.

#include <csignal>

#include "core/files.hpp"
#include "editor/assets/asset_browser.hpp"
#include "editor/canvas/tooltips.hpp"
#include "editor/class_panel/class_panel.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

class EditorJourney : public Studio {
 public:
  // The children of any editor of this project that run that command.
  [[nodiscard]] std::vector<int> children(const std::string& verb) const {
    std::vector<int> ids;
    for (const fs::path& process : fs::directory_iterator("/proc")) {
      const int id = QString(process.filename().c_str()).toInt();
      std::string words;
      std::getline(std::ifstream(process / "cmdline"), words);
      if (id != 0 && words.contains('\0' + verb + '\0' + project.path().native()))
        ids.push_back(id);
    }
    return ids;
  }

  [[nodiscard]] std::string journals() const {
    std::string all;
    std::error_code ignored;
    for (const fs::path& file : fs::recursive_directory_iterator(home.path() / "STATE", ignored))
      all += read_bytes(file).value_or("");
    return all;
  }
};

TEST_F(EditorJourney, MakesAGraphFromNothingPlaysDebugsEditsLiveAndSaves) {
  open("");
  click(at_button("New Blueprint…"));
  answer("Counter");
  click(at("Add to Variables"));
  answer("count");
  click(at("variables/count/type"));
  answer("int");
  fill("variables/count/default", "10");

  click(at_sheet({40, 40}), "3");
  answer("event tick");
  drag(at_pin({"on_tick", "then", true, true}), at_sheet({400, 80}));
  answer("set count");
  drag(at_item(find<editor::ClassPanel>(), "count"), at_sheet({20, 220}), "1", true, "ctrl");
  drag(at_pin({"get_count", "result", true}), at_sheet({200, 230}));
  answer("+");
  click(at_field("add", 1));
  type("1\n");
  drag(at_pin({"add", "result", true}), at_pin({"set_count", "value"}));
  click(at_node("set_count"));
  press("Tab");
  answer("print string");
  drag(at_pin({"get_count", "result", true}), at_node("print"));
  ASSERT_THAT(desk->workspace.analysis().diagnostics, ::testing::IsEmpty()) << text();

  click(at_node("print"));
  press("F9 F5");
  await([&] { return desk->play.phase() == Phase::halted; });
  settle();
  EXPECT_TRUE(canvas().graph.marks().nodes[*diagram().index_of("print")].is_current);
  EXPECT_THAT(text_in(find<QTreeWidget>("stack")).toStdString(),
              HasSubstr("On Tick|Counter  ›  print"));
  EXPECT_THAT(text_in(find<QTreeWidget>("values")).toStdString(), HasSubstr("count|11|int"));
  EXPECT_FALSE(has_printed("11"));

  press("F9 F5");
  await([&] { return has_printed("11") && has_printed("13"); });
  const int game = desk->play.process_id();
  click(at_field("add", 1));
  type("1000000\n");
  const auto count = [&] {
    const live::NamedValue* value =
        desk->play.debug().value_of_variable("Counter.bp.json", event_graph, "count");
    return value != nullptr ? std::stoll(value->value) : 0;
  };
  await([&] { return count() > 1'000'000; });
  EXPECT_GT(count() % 1'000'000, 12) << "it has gone on from where it was";
  EXPECT_EQ(desk->play.process_id(), game);

  EXPECT_THAT(on_disk("Counter.bp.json"), Not(HasSubstr("on_tick")));
  press("shift+F5 ctrl+s");
  await([&] { return desk->play.phase() == Phase::stopped; });
  EXPECT_EQ(run_magnetar(project.path(), {"run", ".", "--headless", "--ticks", "2"}).out,
            "1000010\n2000010\n");
  EXPECT_EQ(run_magnetar(project.path(), {"fmt", ".", "--check"}).status, 0);
}

TEST_F(EditorJourney, LosesNothingWhenTheGameAndThenTheEditorAreKilled) {
  draw("Main", "begin_play\n> say: print; value = \"saved\"");
  const std::string saved = on_disk();
  Running editor(project.path(), {MAGNETAR_COMMAND, "edit", "Main.bp.json"}, variables());
  const QString id =
      qt(desktop->xdotool({"search", "--sync", "--onlyvisible", "--name", "Magnetar"}));
  // Nothing here can see into that process, so each step is tried until the journal shows it.
  const auto set_message = [&](const QString& message) {
    await([&] {
      xdotool({"windowfocus", id, "key", "Escape", "Escape", "ctrl+f", "sleep", "0.2", "type",
               "say\r"});
      xdotool({"sleep", "0.2", "key", "F2", "sleep", "0.1", "type", message + '\r'});
      xdotool({"sleep", "0.1"});
      return journals().contains('"' + message.toStdString() + "\\\"");
    });
  };
  set_message("1.");
  press("F5");
  await([&] { return !children("serve").empty(); });
  const int game = children("serve")[0];
  ASSERT_EQ(kill(game, SIGKILL), 0);
  await([&] { return !std::ranges::contains(children("serve"), game); });
  set_message("2.");
  editor.kill();
  EXPECT_EQ(editor.finish().status, 128 + SIGKILL);
  await([&] { return children("serve").empty() && children("analyse").empty(); });
  EXPECT_EQ(on_disk(), saved);

  open("");
  EXPECT_THAT(banners().toStdString(), HasSubstr("Main.bp.json have been restored"));
  EXPECT_THAT(text(), HasSubstr("\"2.\""));
  press("ctrl+z");
  EXPECT_THAT(text(), HasSubstr("\"1.\""));
  press("ctrl+y ctrl+s");
  EXPECT_EQ(run_magnetar(project.path(), {"run", ".", "--headless"}).out, "2.\n");
  EXPECT_EQ(journals(), "");
}

TEST_F(EditorJourney, ShowsAllOfArenaWithNoNodeUnknownOrOnAnother) {
  fs::copy(MAGNETAR_SOURCE_FOLDER "/examples/arena", project.path(),
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  open("");
  std::size_t nodes = 0;
  std::size_t wires = 0;
  std::size_t hidden_wires = 0;
  for (const std::string& file : std::vector(desk->workspace.files())) {
    if (asset_kind_of(file) != AssetKind::blueprint && asset_kind_of(file) != AssetKind::library)
      continue;
    desk->show({file});
    settle();
    for (const authoring::GraphName& graph :
         authoring::graphs_of(*window->pages->document()->json())) {
      desk->show({.file = file, .graph = graph.name});
      for (const authoring::DrawnNode& node : diagram().nodes()) {
        SCOPED_TRACE(file + " " + node.id);
        EXPECT_NE(node.entry, nullptr);
        EXPECT_FALSE(std::ranges::any_of(node.inputs, &authoring::DrawnPin::is_orphan));
        EXPECT_EQ(
            canvas().graph.sheet().nodes_in(canvas().graph.sheet().shape(node.id)->box).size(), 1);
        ++nodes;
      }
      const editor::Sheet& sheet = canvas().graph.sheet();
      for (QPolygonF points; const auto [index, wire] : diagram().wires() | std::views::enumerate) {
        sheet.curve_of(index).flatten(1, points);
        std::set<std::string> passed{diagram().nodes()[wire.from].id,
                                     diagram().nodes()[wire.to].id};
        const std::size_t ends = passed.size();
        for (qsizetype i = 1; i < points.size(); ++i)
          passed.insert_range(sheet.nodes_in(
              QRectF(points[i - 1], points[i]).normalized().adjusted(0, 0, 0.1, 0.1)));
        hidden_wires += passed.size() > ends ? 1 : 0;
        ++wires;
      }
    }
  }
  EXPECT_GT(nodes, 500);
  EXPECT_LT(hidden_wires * 50, wires) << hidden_wires << " pass behind a node";
  EXPECT_THAT(desk->workspace.analysis().diagnostics, ::testing::IsEmpty());
  EXPECT_THAT(desk->workspace.unsaved(), ::testing::IsEmpty());
}

TEST(EditCommand, SaysWhatItLacks) {
  const TemporaryFolder folder;
  EXPECT_THAT(run_magnetar(folder.path(), {"edit"}).err, HasSubstr("magnetar new"));
  const Finished blind = run_magnetar(folder.path(), {"edit", "."});
  EXPECT_THAT(blind.err, HasSubstr("there is no display"));
  EXPECT_EQ(blind.status, 2);
  folder.write("T\xFCr/magnetar.toml", "");
  EXPECT_THAT(run_magnetar(folder.path(), {"edit", "T\xFCr"}).err, HasSubstr("path is not UTF-8"));
}

}  // namespace
}  // namespace magnetar::testing
