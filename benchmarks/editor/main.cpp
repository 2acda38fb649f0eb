// Times the editor on the display that it is given, and writes the figures as JSON. Each part runs
// in a process of its own, which is this program again, and is started as `magnetar edit` is.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QGraphicsSimpleTextItem>
#include <QGraphicsView>
#include <QLineEdit>
#include <QProcess>
#include <QScrollBar>
#include <QTemporaryDir>
#include <algorithm>
#include <csignal>

#include "core/files.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/adding.hpp"
#include "editor/canvas/graph_commands.hpp"
#include "editor/editor.hpp"
#include "editor/pages/page_tabs.hpp"
#include "editor/shell/main_window.hpp"
#include "editor/widgets/picker.hpp"
#include "large_class.hpp"
#include "levels.hpp"
#include "timing.hpp"

namespace magnetar::measure {
namespace {

namespace fs = std::filesystem;
using namespace editor;

constexpr std::size_t large_graph = 2010;
constexpr const char* large_file = "Large.bp.json";

int pan_step(int turn) { return turn / 30 % 2 == 0 ? -23 : 23; }

// The same boxes, titles and wires as plain items of Qt's own canvas.
double pan_in_graphics_view(const Canvas& canvas) {
  QGraphicsScene scene;
  const Sheet& sheet = canvas.graph.sheet();
  for (const NodeShape& shape : sheet.shapes()) {
    scene.addRect(shape.box, QPen(), shape.color);
    scene.addSimpleText(shape.title)->setPos(shape.box.topLeft());
  }
  for (std::size_t wire = 0; wire < sheet.diagram().wires().size(); ++wire)
    scene.addLine({sheet.curve_of(wire).start, sheet.curve_of(wire).end}, QPen(Qt::black, 2));
  QGraphicsView view(&scene);
  view.setRenderHint(QPainter::Antialiasing);
  view.setSceneRect(scene.sceneRect().adjusted(-1e5, -1e5, 1e5, 1e5));
  view.scale(canvas.zoom(), canvas.zoom());
  view.resize(canvas.size());
  view.show();
  view.centerOn(canvas.to_sheet(canvas.rect().center()));
  show_now();
  return share_of(
      repeated(120,
               [&](int turn) {
                 for (QScrollBar* bar : {view.horizontalScrollBar(), view.verticalScrollBar()})
                   bar->setValue(bar->value() + pan_step(turn) / 2);
                 show_now();
               }),
      0.95);
}

void measure_opening(MainWindow& window) {
  Times shown;
  Times checked;
  for (int turn = 0; turn < 7; ++turn) {
    window.pages->close_current();
    await_analysis(window);
    shown.push_back(milliseconds([&] {
      window.desk.show({large_file});
      show_now();
    }));
    checked.push_back(shown.back() + milliseconds([&] { await_analysis(window); }));
  }
  report("open_ms", share_of(shown, 0.5));
  report("open_checked_ms", share_of(checked, 0.5));
  const std::string text = window.pages->document()->text();
  report("parse_ms",
         share_of(repeated(7, [&](int) { std::ignore = authoring::parse_json(text); }), 0.5));
}

void measure_canvas(MainWindow& window) {
  Canvas& canvas = *window.pages->canvas();
  // Packed close, so that the view is full wherever it is.
  canvas.graph.edit("Pack", [](GraphEdit& edit) {
    Places places;
    for (const DrawnNode& node : edit.diagram().nodes()) {
      const auto [row, column] = std::div(static_cast<int>(places.size()), 50);
      places[node.id] = {{230.0 * column, 150.0 * row}};
    }
    edit.place(places);
  });
  await_analysis(window);
  const QRectF all = canvas.graph.sheet().bounds_of(canvas.graph.sheet().all());
  for (const auto& [name, zoom] : {std::pair("near", 1.0), {"middle", 0.45}, {"far", 0.0}}) {
    canvas.frame(all);
    if (zoom > 0) canvas.zoom_at(canvas.rect().center(), zoom);
    show_now();
    report(fmt::format("pan_{}_ms", name),
           share_of(repeated(120,
                             [&](int turn) {
                               canvas.pan_by(QPointF(pan_step(turn), pan_step(turn)) / 2);
                               show_now();
                             }),
                    0.95));
    report(fmt::format("redraw_{}_ms", name), share_of(repeated(15,
                                                                [&](int) {
                                                                  canvas.graph.changed();
                                                                  show_now();
                                                                }),
                                                       0.5));
    report(fmt::format("peer_pan_{}_ms", name), pan_in_graphics_view(canvas));
  }
  canvas.reveal("say60");
  Times edited;
  Times checked;
  for (int turn = 0; turn < 7; ++turn) {
    await_analysis(window);
    edited.push_back(milliseconds([&] {
      nudge(canvas.graph, {1, 0});
      show_now();
    }));
    checked.push_back(edited.back() + milliseconds([&] { await_analysis(window); }));
  }
  report("edit_ms", share_of(edited, 0.5));
  report("edit_checked_ms", share_of(checked, 0.5));
}

void measure_search(MainWindow& window) {
  Picker* picker = nullptr;
  const auto await_answer = [&] {
    await([&] { return picker->is_current(); });
    show_now();
  };
  report("palette_ms", milliseconds([&] {
           open_palette(*window.pages->canvas(), {});
           picker = dynamic_cast<Picker*>(QApplication::activePopupWidget());
           await_answer();
         }));
  QStringList names;
  for (const std::string& key : picker->keys()) names << qt(key);
  report("search_entries", static_cast<double>(names.size()));
  Times times;
  Times plain;
  for (const QString query : {"set world position", "get actor location", "frlp", "speed thing"}) {
    for (qsizetype length = 1; length <= query.size(); ++length) {
      times.push_back(milliseconds([&] {
        picker->findChild<QLineEdit*>()->setText(query.left(length));
        await_answer();
      }));
      plain.push_back(
          milliseconds([&] { names.filter(query.left(length), Qt::CaseInsensitive).sort(); }));
    }
  }
  report("search_ms", std::ranges::max(times));
  report("peer_search_ms", std::ranges::max(plain));
}

// The longest that the UI thread is away from its events while that goes on.
void report_longest_gap(std::string_view name, const std::function<void()>& work) {
  QElapsedTimer since;
  double longest = 0;
  QTimer beat;
  beat.setTimerType(Qt::PreciseTimer);
  QObject::connect(&beat, &QTimer::timeout, [&] {
    longest = std::max(longest, static_cast<double>(since.nsecsElapsed()) / 1e6);
    since.start();
  });
  since.start();
  beat.start(1);
  report(fmt::format("{}_ms", name), milliseconds(work));
  report(fmt::format("{}_gap_ms", name), longest);
}

void measure_waiting(MainWindow& window) {
  using Phase = PlaySession::Phase;
  Desk& desk = window.desk;
  const auto pass = [](int time) {
    await([end = QDeadlineTimer(time)] { return end.hasExpired(); });
  };
  report_longest_gap("idle", [&] { pass(1000); });
  report_longest_gap("build", [&] {
    desk.workspace.set_trust(true);
    await_analysis(window);
  });
  report_longest_gap("play", [&] {
    desk.play.play();
    await([&] { return desk.play.phase() == Phase::playing; });
    pass(4000);
  });
  report_longest_gap("hang", [&] {
    kill(desk.play.process_id(), SIGSTOP);
    pass(1000);
    desk.play.stop();
    await([&] { return desk.play.phase() == Phase::stopped; });
  });
}

int run_part(const std::string& part, const std::string& path) {
  if (part == "bare") {
    int count = 0;
    const QApplication application(count, nullptr);
    QMainWindow window;
    window.resize(1680, 1000);
    window.show();
    show_now();
    report("ready", 0);
    return 0;
  }
  return run(MAGNETAR_COMMAND, path, [&](MainWindow& window) {
    if (part == "editable" || part == "drawn") await_first_level(window, part == "drawn");
    await_analysis(window);
    if (part == "level") measure_large_level(window);
    if (part == "start")
      report("ready", static_cast<double>(window.pages->canvas()->graph.diagram().nodes().size()));
    if (part == "graph") {
      measure_opening(window);
      measure_canvas(window);
    }
    if (part == "search") measure_search(window);
    if (part == "waiting") measure_waiting(window);
    QTimer::singleShot(0, [] { QCoreApplication::exit(); });
  });
}

// Gives the time until its first line.
double launch(const char* part, const fs::path& path, QStringList* lines = nullptr) {
  QProcess child;
  child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  const double time = milliseconds([&] {
    child.start("/proc/self/exe", {part, qt(path.native())});
    child.waitForReadyRead(-1);
  });
  if (!child.waitForFinished(-1) || child.exitStatus() != QProcess::NormalExit ||
      child.exitCode() != 0)
    throw std::runtime_error(fmt::format("the part '{}' has failed", part));
  if (lines != nullptr) *lines += QString(child.readAll()).split('\n', Qt::SkipEmptyParts);
  return time;
}

void write(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  write_atomically(file, text).value();
}

int measure_all() {
  const QTemporaryDir scratch;
  const fs::path root = scratch.path().toStdString();
  for (const std::string kind : {"CONFIG", "STATE", "DATA"})
    setenv(("XDG_" + kind + "_HOME").c_str(), (root / kind).c_str(), 1);
  setenv("QT_XCB_GL_INTEGRATION", "none", 1);
  fs::copy(EXAMPLES_FOLDER "/arena", root / "arena", fs::copy_options::recursive);
  write(root / "large" / large_file, large_class(large_graph));
  for (int i = 0; i < 140; ++i) {
    std::vector<std::string> variables;
    for (const char* name :
         {"speed", "health", "size", "range", "damage", "weight", "cost", "delay", "angle", "heat"})
      variables.push_back(fmt::format(R"("{}": "float")", name));
    write(root / "many" / fmt::format("Thing{}.bp.json", i),
          fmt::format(R"({{"format": "blueprint/1", "variables": {{{}}}}})",
                      fmt::join(variables, ", ")));
  }

  Times editor;
  Times bare;
  for (int turn = 0; turn < 8; ++turn) {
    editor.push_back(launch("start", root / "arena/player/Player.bp.json"));
    bare.push_back(launch("bare", ""));
  }
  QStringList lines{qt(fmt::format(R"("start_ms": {}, "peer_start_ms": {})", share_of(editor, 0.5),
                                   share_of(bare, 0.5)))};
  for (const char* part : {"editable", "drawn"}) {
    Times times(8);
    for (double& time : times) time = launch(part, root / "arena/Arena.scene.json");
    lines << qt(fmt::format(R"("arena_{}_ms": {})", part, share_of(times, 0.5)));
  }
  write(root / "town/Crate.prefab.json", crate_prefab);
  write(root / "town" / large_scene_file, large_scene());
  launch("level", root / "town" / large_scene_file, &lines);
  launch("graph", root / "large", &lines);
  launch("search", root / "many/Thing0.bp.json", &lines);
  fs::copy(EXAMPLES_FOLDER "/plugin/src", root / "arena/src", fs::copy_options::recursive);
  launch("waiting", root / "arena/player/Player.bp.json", &lines);
  fmt::print("{{{}}}\n", lines.join(",\n").toStdString());
  return 0;
}

}  // namespace
}  // namespace magnetar::measure

int main(int argc, char** argv) {
  return argc == 3 ? magnetar::measure::run_part(argv[1], argv[2])
                   : magnetar::measure::measure_all();
}
