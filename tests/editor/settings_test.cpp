// The project's settings and its build, and the user's preferences.

#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>
#include <QTabBar>

#include "core/files.hpp"
#include "editor/look/theme.hpp"
#include "editor/studio.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class EditorSettings : public Studio {
 public:
  void section(const QString& name) {
    const auto* bar = window->pages->current()->findChild<QTabBar*>();
    int index = 0;
    while (index < bar->count() && bar->tabText(index) != name) ++index;
    ASSERT_LT(index, bar->count());
    click(bar->mapToGlobal(bar->tabRect(index).center()));
  }
  [[nodiscard]] QAction* action(const QString& name) const {
    return window->findChild<QAction*>(name);
  }
};

TEST_F(EditorSettings, FormsEditTheProjectFileAndKeepWhatItsAuthorWrote) {
  const std::string original = R"(# Lantern.
name = 'Old'  # shown

[permissions]
files = true

[input.actions]
jump = ["Space"] # up
)";
  project.write("magnetar.toml", original);
  draw("Main", "begin_play");
  open();
  command("project settings");
  fill("name", "New");
  fill("window/width", "800");
  section("Physics");
  fill("physics/gravity/y", "-2");
  section("Audio");
  click(at("audio/volumes/add"));
  fill("audio/volumes/0/0", "music");
  fill("audio/volumes/0/1", "0.5");
  section("Permissions");
  click(at("permissions/files/write"));
  answer("no folders");

  section("Input Map");
  fill("input/actions/jump/.name", "leap");
  click(at("input/actions/leap/.add"));
  press("F5");
  click(at("input/actions/leap/.add"));
  click(at("pad"), "3");
  click(at("input/actions/leap/Space"));
  fill("input/axes/.add", "walk");
  click(at("input/axes/walk/negative/.add"));
  click(at_button("Choose from All, with Gamepads…"));
  answer("dpad left");
  EXPECT_EQ(desk->play.phase(), Phase::stopped) << "F5 was only bound";
  EXPECT_EQ(on_disk("magnetar.toml"), original);
  press("ctrl+s");
  EXPECT_EQ(on_disk("magnetar.toml"), R"(# Lantern.
name = 'New'  # shown

[permissions]
files = { read = true }

[input.actions]
leap = ["F5", "MouseRight"] # up

[input.axes.walk]
negative = ["GamepadDpadLeft"]

[window]
width = 800

[physics]
gravity = [0.0, -2, 0.0]

[audio.volumes]
music = 0.5
)");
  EXPECT_EQ(run_magnetar(project.path(), {"check", "."}).err, "");

  fill("input/axes/walk/dead_zone", "3");
  press("ctrl+s");
  await([&] { return banners().contains("dead_zone must be"); });
  while (!window->pages->document()->undo_label().empty()) action("Undo")->trigger();
  EXPECT_EQ(text(), original);
  section("As Text");
  click(window->pages->mapToGlobal(QPoint(300, 400)));
  press("ctrl+End");
  type("=");
  EXPECT_THAT(banners().toStdString(), HasSubstr("Line 9: "));
}

TEST_F(EditorSettings, KeysAndThemesAreTheUsersAndLast) {
  draw("Main", "begin_play");
  open();
  command("key bindings");
  const auto listed = [&] { return text_in(find<QTreeWidget>("keys/list")); };
  EXPECT_FALSE(listed().contains("Changed") || listed().contains("Conflict"))
      << listed().toStdString();
  type("reset layout\n");
  press("ctrl+shift+s");
  EXPECT_THAT(listed().toStdString(),
              HasSubstr("Save All|File|Ctrl+Shift+S|Conflict with Reset Layout|"));
  click(at_button("Take Them Over"));
  EXPECT_TRUE(action("Save All")->shortcuts().isEmpty());
  EXPECT_FALSE(listed().contains("Conflict"));

  int waves = 0;
  const auto add_late = [&] {
    window->shell->add_command({"Mine", "Wave/Bow", "", [&] { ++waves; }});
    settle();
  };
  add_late();
  fill("keys/search", "wave");
  press("ctrl+alt+j");
  section("Tools");
  fill("terminal/shell", " /bin/sh ");
  EXPECT_EQ(desk->preferences.get("terminal/shell"), "/bin/sh");

  command("start a theme");
  answer("Plum");
  fill("theme/accent", "#c0f");
  EXPECT_EQ(editor::theme().accent, QColor("#cc00ff"));
  const std::string file = "CONFIG/magnetar/themes/Plum.theme.json";
  home.write(file,
             "{\"format\": \"theme/1\", \"base\": \"light\", \"colors\": {\n"
             "\"panel\": \"#fef\",\n\"text\": \"blue-ish\"}}");
  await([&] { return editor::theme().panel == QColor("#ffeeff"); });
  EXPECT_THAT(banners().toStdString(), HasSubstr("Plum.theme.json:3:1: error: 'blue-ish'"));
  EXPECT_EQ(editor::theme().text, editor::built_in_theme(false).text);
  close();

  open();
  EXPECT_EQ(editor::theme().panel, QColor("#ffeeff"));
  add_late();
  press("ctrl+alt+j");
  EXPECT_EQ(waves, 1);
  command("light theme");
  EXPECT_EQ(editor::theme().panel, editor::built_in_theme(true).panel);
  EXPECT_EQ(desk->preferences.get("theme"), "");
  command("key bindings");
  click(at_button("Reset All"));
  click(at_button("Reset Them"));
  EXPECT_EQ(action("Save All")->shortcut(), QKeySequence("Ctrl+Shift+S"));
}

using EditorBuild = Studio;

TEST_F(EditorBuild, SavesFirstLeadsToErrorsAndCanBeCancelledWithAllItsChildren) {
  // A compiler that never ends, and says who it is.
  const fs::path compiler = home.write(
      "compiler", "#!/bin/sh\ntrap '' TERM\nsleep 600 &\necho $! $TMPDIR > \"$0.ran\"\nwait\n");
  permissions(compiler, fs::perms::owner_all);
  setenv("MAGNETAR_CXX", compiler.c_str(), 1);
  const auto restore = qScopeGuard([] { unsetenv("MAGNETAR_CXX"); });
  project.write("out/.magnetar-build", "game");
  project.write("out/game", "the last one");
  draw("Main", "begin_play\nwrong: no_such_node");
  open();
  const auto log = [&] { return find<QTreeWidget>("build/log"); };
  const auto status = [&] { return find<QLabel>("build/status")->text(); };
  press("ctrl+b");
  fill("build/folder", "out");
  click(at_button("Build"));
  await([&] { return status().contains("failed"); });
  click(at_item(log(), "no_such_node"));
  EXPECT_TRUE(canvas().graph.selection().contains("wrong"));

  click(at_node("wrong"));
  press("Delete ctrl+b");
  click(at_button("Build"));
  const auto said = [&] { return qt(read_bytes(home.path() / "compiler.ran").value_or("")); };
  await([&] { return said().endsWith('\n') && status().startsWith("Compiling: 0 of 2"); });
  EXPECT_GT(find<QProgressBar>()->value(), 0);
  click(at_button("Cancel"));
  await([&] { return status().contains("cancelled"); });
  const auto has_ended = [&] {
    const std::string process = "/proc/" + said().section(' ', 0, 0).toStdString();
    return read_bytes(process + "/cmdline").value_or("").empty();
  };
  await(has_ended);
  await([&] { return !fs::exists(said().section(' ', 1).trimmed().toStdString()); });
  EXPECT_EQ(on_disk("out/game"), "the last one");
  EXPECT_FALSE(exists(project.path() / ".magnetar")) << "the project is not trusted";

  fs::remove(home.path() / "compiler.ran");
  desk->workspace.set_trust(true);
  click(at_button("Build"));
  await([&] { return said().endsWith('\n'); });
  desk->workspace.set_trust(false);
  EXPECT_TRUE(status().contains("cancelled")) << "withdrawing trust ends a build";

  project.write("magnetar.toml", "[permissions]\nprocesses = true");
  await([&] { return banners().contains("can be built only once you trust it"); });
  EXPECT_THAT(run_magnetar(project.path(), {"build", ".", "--out", "out", "--untrusted"}).err,
              HasSubstr("the project would run any program"));

  // It has been asked to end, and the editor is gone before it is made to.
  close();
  await(has_ended);
}

}  // namespace
}  // namespace magnetar::testing
