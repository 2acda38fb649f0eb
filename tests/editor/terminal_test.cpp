// The terminal, with a real shell.

#include <QClipboard>
#include <QScrollBar>
#include <random>

#include "core/files.hpp"
#include "editor/studio.hpp"
#include "editor/terminal/terminal_view.hpp"

namespace magnetar::testing {
namespace {

using editor::Ink;
using editor::Screen;
using ::testing::HasSubstr;

std::string text_of(const Screen& screen, bool has_history = true) {
  const editor::Grid& grid = screen.grid();
  std::string text = screen.text({has_history ? -grid.history() : 0, 0}, {grid.rows(), 0});
  return text.erase(text.find_last_not_of('\n') + 1);
}

class EditorTerminal : public Studio {
 public:
  void open_terminal(const QString& shell, bool is_trusted = true) {
    open("");
    desk->preferences.set("terminal/shell", shell);
    desk->workspace.set_trust(is_trusted);
    press("ctrl+grave");
    view = find<editor::TerminalView>();
    await([&] { return view->hasFocus() && !text_of(view->screen).empty(); });
  }
  void await_text(const std::string& part,
                  std::source_location where = std::source_location::current()) {
    await([&] { return text_of(view->screen, false).contains(part); }, where);
  }
  // Of the line that starts so.
  [[nodiscard]] int row_of(const std::string& start) const {
    for (int row = 0; row < view->screen.grid().rows(); ++row) {
      if (view->screen.text({row, 0}, {row + 1, 0}).starts_with(start)) return row;
    }
    throw std::runtime_error(start + " is not in " + text_of(view->screen));
  }

  editor::TerminalView* view = nullptr;
};

TEST_F(EditorTerminal, RunsARealShellInTheProject) {
  open_terminal("env HISTFILE=/dev/null INPUTRC=/dev/null bash --norc");
  type(
      "PS1='$ '; clear; pwd; command -v magnetar; printf '\\e[1;31mred\\e[m "
      "\\346\\274\\242x\\n'\n");
  await_text(project.path().string() + "\n" MAGNETAR_COMMAND "\nred 漢x\n");
  const int row = row_of("red");
  const editor::Grid& grid = view->screen.grid();
  EXPECT_EQ(grid.cell({row, 0}).pen.text, (Ink{Ink::Kind::indexed, 1}));
  EXPECT_EQ(grid.cell({row, 6}).codes[0], 'x') << "the character before it is wide";

  const auto before = [&](int column) {
    return view->viewport()->mapToGlobal(view->box_of({row, column}).topLeft().toPoint() +
                                         QPoint(0, 5));
  };
  drag(before(0), before(7));
  press("ctrl+shift+c");
  EXPECT_EQ(QApplication::clipboard()->text(), "red 漢x");

  // Neither its line end nor its escape has it run. Ctrl+W is the shell's, and takes a word back.
  QApplication::clipboard()->setText("echo one\x1B[201~\necho $((1+1)) three");
  press("ctrl+shift+v");
  await_text("$ echo one[201~\necho $((1+1)) three");
  press("ctrl+w Return");
  await_text("\none[201~\n2\n");

  const int columns = grid.columns();
  window->resize(window->width() - 200, window->height());
  await([&] { return grid.columns() < columns; });
  type("stty size\n");
  await_text(fmt::format("\n{} {}\n", grid.rows(), grid.columns()));

  type("printf '\\e[?1049h\\e[Hfull'; read -r key; printf '\\e[?1049l%q\\n' \"$key\"\n");
  await([&] { return text_of(view->screen) == "full"; });
  press("F5 Return");
  await_text("E[15~");
  EXPECT_EQ(desk->play.phase(), Phase::stopped);

  type("yes flood\n");
  await([&] { return grid.scrolled() > 30'000; });
  press("ctrl+c");
  type("echo calm$?\n");
  await_text("calm130");
  EXPECT_EQ(grid.history(), 10'000);
  press("shift+Prior");
  EXPECT_EQ(view->verticalScrollBar()->value(), -grid.rows());

  type("exit 3\n");
  await_text("has ended with status 3");
  press("Return");
  type("echo again$((1+1))\n");
  await_text("again2");
}

TEST_F(EditorTerminal, TwoClicksTakeAWordAndThreeItsLineThoughTheHandShakes) {
  open_terminal("/bin/sh");
  type("printf '\\n%s ./src/a-b.cpp:12\\n' see\n");
  await_text("\nsee ./src/a-b.cpp:12\n");
  const auto copied = [&] {
    press("ctrl+shift+c");
    return QApplication::clipboard()->text();
  };
  const auto at_column = [&](int column) {
    return view->viewport()->mapToGlobal(view->box_of({row_of("see"), column}).center().toPoint());
  };
  // So that no pause of a busy machine parts the clicks.
  QApplication::setDoubleClickInterval(60'000);
  double_click(at_column(8));
  EXPECT_EQ(copied(), "./src/a-b.cpp");
  xdotool({"mousemove_relative", "1", "1", "click", "1"});
  EXPECT_EQ(copied(), "see ./src/a-b.cpp:12");

  double_click(at_column(1));
  EXPECT_EQ(copied(), "see");
  click(at_column(12));
  EXPECT_FALSE(view->has_selection()) << "a click elsewhere is no third one";
}

TEST_F(EditorTerminal, WaitsInAnUntrustedProjectAndEndsItsJobsWithTheEditor) {
  open_terminal("/no/such/shell", false);
  EXPECT_THAT(text_of(view->screen), HasSubstr("not trusted"));
  press("Return");
  await_text("/no/such/shell cannot be started");
  desk->preferences.set("terminal/shell", "/bin/sh");
  press("Return");
  type("sleep 600 & echo $$ $! > ids\n");
  await([&] { return on_disk("ids").ends_with('\n'); });
  const auto count_alive = [ids = qt(on_disk("ids")).trimmed().split(' ')] {
    return std::ranges::count_if(ids, [](const QString& id) {
      return !read_bytes("/proc/" + id.toStdString() + "/stat").value_or(") Z").contains(") Z");
    });
  };
  ASSERT_EQ(count_alive(), 2);
  window.reset();
  await([&] { return count_alive() == 0; });
}

TEST(EditorScreen, WrapsItsHistoryAnewAndComesBackFromAFullScreenProgram) {
  Screen screen([](std::string_view) {});
  screen.resize(3, 10);
  screen.feed("a line that is longer than the whole screen\r\n123456789漢字\r\n$ ");
  const std::string text = "a line that is longer than the whole screen\n123456789漢字\n$";
  for (const auto [rows, columns] : {std::pair(3, 10), {2, 8}, {9, 60}, {4, 11}}) {
    screen.resize(rows, columns);
    EXPECT_EQ(text_of(screen), text) << columns;
    EXPECT_EQ(screen.text({screen.cursor().row, 0}, screen.cursor()), "$ ") << columns;
  }
  screen.feed("\x1B[?1049hother");
  screen.resize(2, 30);
  screen.feed("\x1B[?1049lls");
  EXPECT_EQ(text_of(screen), text + " ls");
}

TEST(EditorScreen, StillWorksAfterAnyOutputAndResizing) {
  constexpr const char* pieces[] = {"\x1B[?1049h", "\x1B[?1049l", "\x1B[?69h",  "\x1B[?6h", "\0337",
                                    "\0338",       "\x1B#6",      "\x1B#8",     "\x1BH",    "\x1BM",
                                    "\x1B[4h",     "\t",          "\r\n",       "\b",       "漢",
                                    "\u0301",      "\xC2\x85",    "some words "};
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    Screen screen([](std::string_view) {});
    for (int step = 0; step < 300; ++step) {
      if (below(8) == 0) screen.resize(below(40), below(100));
      std::string output = pieces[below(std::size(pieces))] + std::string("\x1B[");
      for (int count = below(8) == 0 ? below(30) : below(3); count > 0; --count)
        output += std::to_string(below(8) == 0 ? random() : below(50)) + (count > 1 ? ";" : "");
      output += static_cast<char>('@' + below(63));
      for (int count = below(4) == 0 ? 40 : 0; count > 0; --count)
        output += static_cast<char>(random());
      screen.feed(output);
    }
    screen.feed(
        "\x18 \x1B"
        "c");
    screen.feed("well");
    EXPECT_EQ(text_of(screen, false), "well") << seed;
  }
}

}  // namespace
}  // namespace magnetar::testing
