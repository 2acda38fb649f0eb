#include <QLineEdit>
#include <QToolTip>
#include <csignal>

#include "core/files.hpp"
#include "editor/profiler/flame_graph.hpp"
#include "editor/profiler/trace.hpp"
#include "editor/studio.hpp"
#include "json/read.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using editor::Capture;
using editor::read_capture;
using ::testing::HasSubstr;

const Capture::Scope& scope_in(const Capture& capture, std::string_view name) {
  const auto found = std::ranges::find(capture.scopes, name, &Capture::Scope::name);
  if (found == capture.scopes.end()) throw std::runtime_error(fmt::format("there is no {}", name));
  return *found;
}

// A line for each row.
std::string outline_of(const Capture& capture) {
  std::string text;
  for (const Capture::Track& track : capture.tracks) {
    text += fmt::format("{}/{}\n", track.process, track.thread);
    for (const auto& row : track.rows) {
      for (const Capture::Span& span : row)
        text += fmt::format(" {}:{}+{}", capture.scopes[span.scope].name, span.start, span.length);
      text += '\n';
    }
  }
  return text;
}

constexpr const char* sample = R"({"other": {"a": [1]}, "traceEvents": [ // by hand
  {"name": "inner", "ph": "X", "pid": 7, "tid": 1, "ts": 1002, "dur": 3.001},
  {"name": "twin", "ph": "X", "pid": 7, "tid": 1, "ts": 1002, "dur": 3.001},
  {"name": "outer", "ph": "B", "pid": 7, "tid": 1, "ts": 1000},
  {"ph": "E", "pid": 7, "tid": 1, "ts": 1010},
  {"name": "inner", "ph": "X", "pid": 7, "tid": 1, "ts": 1010, "dur": 5},
  {"name": "<b>\"job\"", "ph": "X", "pid": 7, "tid": "w", "ts": 1001, "dur": 18},
  {"name": "process_name", "ph": "M", "pid": 7.0, "args": {"name": "Tool"}},
]})";

TEST(Captures, AreNestedAndTotalledAndSurviveWritingAndDamage) {
  const TemporaryFolder folder;
  const auto read = [&](std::string_view text) {
    return read_capture(folder.write("t.json", text));
  };
  const Capture capture = read(std::string("\xEF\xBB\xBF") + sample).value();
  EXPECT_EQ(outline_of(capture),
            "Tool/outer\n outer:0+10000 inner:10000+5000\n twin:2000+3001\n inner:2000+3001\n"
            "Tool/<b>\"job\"\n <b>\"job\":1000+18000\n");
  EXPECT_EQ(capture.length, 19000);
  EXPECT_EQ(capture.note, "");
  EXPECT_EQ(scope_in(capture, "outer").self, 6999);
  EXPECT_EQ(scope_in(capture, "inner").total, 8001);
  EXPECT_EQ(scope_in(capture, "inner").longest.start, 10000);
  ASSERT_TRUE(editor::write_capture(capture, folder.path() / "again.json"));
  EXPECT_EQ(outline_of(read_capture(folder.path() / "again.json").value()), outline_of(capture));

  for (std::string_view cut = sample; cut.remove_suffix(1), !cut.empty();) {
    const Outcome<Capture> part = read(cut);
    EXPECT_THAT(part ? part->note : part.error().message, HasSubstr("line ")) << cut;
    EXPECT_EQ(part.has_value(), cut.contains("3.001}")) << cut;
  }
  EXPECT_THAT(read("{}").error().message, HasSubstr("no \"traceEvents\""));
  EXPECT_THAT(read(R"({"format": "profile/2"})").error().message, HasSubstr("newer"));
  EXPECT_THAT(read(std::string(100'000, '[')).error().message, HasSubstr("too deeply"));
  EXPECT_THAT(
      read(R"([{"ph": "X", "ts": 1e300, "dur": 1}, {"ph": "X", "ts": 1, "dur": -1}, 3])")->note,
      HasSubstr("no sound time"));
  std::string tower = "[";
  for (int i = 0; i < 70; ++i) tower += R"({"ph": "X", "ts": 0, "dur": 1},)";
  EXPECT_THAT(read(tower + "]")->note, HasSubstr("6 spans are left out"));
  fs::resize_file(folder.path() / "t.json", 513 << 20);
  EXPECT_THAT(read_capture(folder.path() / "t.json").error().message,
              HasSubstr("larger than 512 MB"));
}

class EditorProfiler : public Studio {
 public:
  [[nodiscard]] std::vector<fs::path> kept() const {
    std::error_code ignored;
    std::vector<fs::path> files;
    for (const fs::path& file :
         fs::directory_iterator(desk->workspace.target().cache_folder() / "profiles", ignored)) {
      if (file.extension() == ".json") files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
  }
  Capture stop_recording() {
    const std::vector before = kept();
    press("ctrl+F7");
    await([&] { return kept() != before && find("Export as a Chrome trace")->isEnabled(); });
    return read_capture(kept().back()).value();
  }
  void play() {
    desk->play.play("Main.bp.json");
    await([&] { return desk->play.phase() == Phase::playing; });
  }
};

TEST_F(EditorProfiler, PutsTheGameAndTheEditorOnOneClock) {
  draw("Main", "on_tick\n> say: print; value = \"tick\"");
  editor::Preferences().set_trust(locate(project.path()).value(), true);
  open();
  press("ctrl+F7");
  {
    const ProfileScope scope("before");
  }
  play();
  await([&] { return has_printed("tick"); });
  press("F7");
  await([&] { return desk->play.phase() == Phase::paused; });
  {
    const ProfileScope scope("after");
  }
  press("shift+F5");
  await([&] { return desk->play.phase() == Phase::stopped; });
  const Capture both = stop_recording();
  EXPECT_EQ(both.note, "");
  EXPECT_EQ(kept().back().parent_path(), project.path() / ".magnetar/profiles");
  const Capture::Scope& tick = scope_in(both, "tick");
  EXPECT_EQ(tick.process, "Game");
  EXPECT_GT(tick.longest.start, scope_in(both, "before").longest.start);
  EXPECT_LT(tick.longest.end(), scope_in(both, "after").longest.start);
  EXPECT_EQ(scope_in(both, "paint Canvas").process, "Editor");

  command("show profiler");
  click(at("List the time of each node"));
  double_click(at_item(find<QTreeWidget>("profiler/totals"), "say"));
  EXPECT_THAT(canvas().graph.selection(), ::testing::ElementsAre("say"));
  click(at("List the time of each node"));

  play();
  press("ctrl+F7");
  ASSERT_EQ(kill(desk->play.process_id(), SIGKILL), 0);
  await([&] { return desk->play.phase() == Phase::crashed; });
  EXPECT_THAT(stop_recording().note, HasSubstr("The game crashed"));
  press("ctrl+F7");
  play();
  press("F7");
  EXPECT_GE(scope_in(stop_recording(), "tick").count, 1);
}

TEST_F(EditorProfiler, RecordsWithNoGameAndIsZoomedSearchedAndExported) {
  draw("Main", "begin_play");
  open();
  const fs::path folder = desk->workspace.target().cache_folder() / "profiles";
  for (int day = 1; day <= 21; ++day)
    home.write(folder / fmt::format("2020-01-{:02}_10-00-00.000.trace.json", day), sample);
  home.write(folder / "1 mine.trace.json", "{");
  press("ctrl+F7");
  EXPECT_EQ(stop_recording().tracks.at(0).thread, "windows");
  await([&] { return kept().size() == 21; });
  EXPECT_EQ(kept()[1].filename(), "2020-01-03_10-00-00.000.trace.json");
  EXPECT_FALSE(fs::exists(project.path() / ".magnetar")) << "it is not trusted";

  click(at("profiler/captures"));
  press("Up Up Return");
  await([&] { return banners().contains("1 mine.trace.json cannot be read as a trace: line 1"); });
  click(at("profiler/captures"));
  press("Down Down Return");
  auto* graph = find<editor::FlameGraph>();
  await([&] { return graph->time_in_view() == 19000; });
  const QPoint outer = graph->viewport()->mapToGlobal(QPoint(graph->viewport()->width() / 4, 46));
  move_to(outer);
  EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("10.0 µs"));
  double_click(outer);
  EXPECT_EQ(graph->time_in_view(), 12500);
  drag(outer, outer - QPoint(graph->viewport()->width() / 5, 0));
  EXPECT_NEAR(graph->first_time(), 2500, 50);
  click(outer, "4");
  EXPECT_NEAR(graph->time_in_view(), 12500 / 1.4, 1);
  press("Home");
  EXPECT_EQ(graph->time_in_view(), 19000);
  fill("profiler/search", "INNER");
  EXPECT_EQ(text_in(find<QTreeWidget>("profiler/totals")), "Tool  ›  inner|8.00 µs|8.00 µs|2|\n");
  EXPECT_EQ(graph->first_time(), 9375);

  click(at("Export as a Chrome trace"));
  find<QLineEdit>("fileNameEdit")->setText(qt((home.path() / "out").native()));
  click(at_button("Save"));
  await([&] { return fs::exists(home.path() / "out.json"); });
  Diagnostics ignored;
  const auto exported = json::parse(read_bytes(home.path() / "out.json").value(), "", ignored);
  EXPECT_EQ(exported.value().find("traceEvents")->items.size(), 8);
}

}  // namespace
}  // namespace magnetar::testing
