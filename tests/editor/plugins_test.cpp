// Plugins' editor libraries: what they add, when they are loaded, and what follows a crash.

#include <QAction>
#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QSlider>
#include <QStatusBar>
#include <csignal>

#include "core/elf_file.hpp"
#include "editor/level/levels.hpp"
#include "editor/studio.hpp"
#include "plugins/plugin_stage.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class EditorPlugins : public Studio {
 public:
  [[nodiscard]] InstalledPlugin install(const std::string& name) const {
    project.write("magnetar.toml", "plugins = [\"" + name + "\"]\n");
    return {name, project.path()};
  }
  void trust() const { editor::Preferences().set_trust(locate(project.path()).value(), true); }
  [[nodiscard]] bool offers(const QString& command) const {
    const auto* action = window->findChild<QAction*>(command);
    return action != nullptr && action->isVisible();
  }
  [[nodiscard]] std::string status() const {
    return window->statusBar()->currentMessage().toStdString();
  }
  // An editor in a process of its own, whose plugin has that fault.
  [[nodiscard]] Running start_editor(const char* fault) const {
    Environment all = variables();
    all["GLITCH"] = fault;
    return {project.path(), {MAGNETAR_COMMAND, "edit"}, all};
  }
  [[nodiscard]] fs::path crash_record() const {
    return home.path() / "STATE/magnetar/plugin-crashes" / locate(project.path())->key() / "glitch";
  }
};

TEST_F(EditorPlugins, TheExampleAddsAPanelAFileTypeAndPropertyEditorsWhileItIsTrusted) {
  std::ignore = install("weather");
  project.write("Week.forecast",
                "\xEF\xBB\xBF"
                "50\r\n100\r\n");
  project.write("Main.bp.json", R"({"format": "blueprint/1", "variables": {
    "barrel": {"type": "Water", "default": {"litres": 2.50 /* by eye */}}}})");
  open();
  desk->show({"Week.forecast"});
  EXPECT_THAT(desk->workspace.analysis().editor_libraries, IsEmpty());
  EXPECT_FALSE(offers("New Forecast"));

  // The tab that was text becomes the plugin's.
  click(at_button("Trust This Project"));
  EXPECT_EQ(find<QSlider>("weather/day2")->value(), 100);
  EXPECT_THAT(window->tabifiedDockWidgets(window->findChild<QDockWidget*>("Problems")),
              ::testing::Contains(window->findChild<QDockWidget*>("Weather")));
  command("show weather");
  const auto summary = [&] { return find<QListWidget>("weather/forecasts")->item(0)->text(); };
  EXPECT_EQ(summary(), "Week.forecast: 1.5 days of rain");
  find("weather/day3")->setFocus();
  press("End");
  EXPECT_EQ(text(), "50\n100\n100\n");
  EXPECT_EQ(summary(), "Week.forecast: 2.5 days of rain");
  press("ctrl+z");
  EXPECT_EQ(find<QSlider>("weather/day3")->value(), 0);
  press("ctrl+y ctrl+s");
  EXPECT_EQ(on_disk("Week.forecast"), "\uFEFF50\r\n100\r\n100\r\n");
  project.write("Week.forecast", "7\n");
  await([&] { return find<QSlider>("weather/day1")->value() == 7; });

  command("new forecast");
  answer("later/May");
  EXPECT_EQ(window->pages->current()->key(), "later/May.forecast");
  await([&] { return find<QListWidget>("weather/forecasts")->count() == 2; });

  desk->show({"Main.bp.json"});
  desk->set_subject({"Main.bp.json", {}, "", editor::Member{{"variables"}, "barrel"}});
  EXPECT_EQ(find<QSlider>("weather/litres")->value(), 25);
  find("weather/litres")->setFocus();
  press("Right Right");
  EXPECT_THAT(text(), HasSubstr(R"("litres": 2.7 /* by eye */)"));
  press("ctrl+s");

  // A component's editor, for two entities at once.
  project.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "big": {"components": {"Cloud": {"size": 3}}}, "usual": {"components": {"Cloud": {}}}}})");
  desk->show({"Main.scene.json"});
  desk->levels->current()->select({"big", "usual"});
  auto* gauge = find<QSlider>("weather/size");
  EXPECT_EQ(gauge->parentWidget()->findChild<QLabel*>()->text(), "Several");
  EXPECT_EQ(gauge->value(), 10) << "the default that C++ gives it";
  gauge->setFocus();
  press("Right Right ctrl+s");
  EXPECT_EQ(qt(text()).count(R"("Cloud": {"size": 1.2})"), 2) << text();

  command("trust this project");
  EXPECT_FALSE(offers("New Forecast"));
  EXPECT_FALSE(desk->property_editors.contains("Water"));
  EXPECT_EQ(window->findChild<QSlider*>("weather/day1"), nullptr);
  command("trust this project");
  desk->show({"Week.forecast"});
  EXPECT_EQ(find<QSlider>("weather/day1")->value(), 7);
}

TEST_F(EditorPlugins, ABadLibraryIsRefusedBeforeItRunsAndNeverStopsAGame) {
  const InstalledPlugin glitch = install("glitch");
  const fs::path library = glitch.folder / "libglitch_editor.so";
  const std::string sound = read_bytes(library).value();
  const std::string manifest = read_bytes(glitch.manifest).value();
  draw("Main", "begin_play\n> print 7");
  trust();
  write_atomically(library, sound + "x").value();
  open();
  const auto expect_banner = [&](const char* words) {
    await([&] { return banners().contains(words); });
    EXPECT_EQ(run_magnetar(project.path(), {"run", "Main.bp.json", "--headless"}).out, "7\n");
  };
  const auto rebuild_as = [&](std::string bytes, std::string_view from, std::string_view to) {
    bytes.replace(bytes.find(from), from.size(), to);
    write_atomically(library, bytes).value();
    std::string changed = manifest;
    write_atomically(glitch.manifest,
                     changed.replace(changed.find(sha256(sound)), 64, sha256(bytes)))
        .value();
  };
  expect_banner("its SHA-256 is not the one");
  const std::uint64_t abi = elf::number_in_section(sound, ".magnetar.editor").value();
  rebuild_as(sound, {reinterpret_cast<const char*>(&abi), sizeof abi}, "12345678");
  expect_banner("it was built for ABI 3837363534333231");
  fs::remove(library);
  write_atomically(glitch.manifest, manifest).value();
  expect_banner("its editor library does not exist");
  replace_in(glitch.manifest, "libglitch_editor", "../libglitch_editor");
  await([&] { return desk->workspace.analysis().diagnostics.size() == 1; });
  EXPECT_THAT(desk->workspace.analysis().diagnostics[0].message,
              HasSubstr("within the plugin's folder"));
  EXPECT_EQ(run_magnetar(project.path(), {"check", "."}).err, "");
  EXPECT_EQ(std::getenv("GLITCH_LOADED"), nullptr);

  write_atomically(glitch.manifest, manifest).value();
  expect_banner("its editor library does not exist");
  setenv("GLITCH", "throw", 1);
  write_atomically(library, sound).value();
  expect_banner("its entry point failed: not today");
  EXPECT_FALSE(offers("Glitch Throws"));
  unsetenv("GLITCH");
  command("use glitch");
  command("use glitch");
  command("glitch throws");
  EXPECT_EQ(status(), "The plugin 'glitch': out of order.");
  command("glitch strays");
  EXPECT_THAT(status(), HasSubstr("'../outside.txt' is no file of the project"));
}

TEST_F(EditorPlugins, AfterACrashWithEvidenceTheNextStartOffersToLeaveItOut) {
  std::ignore = install("glitch");
  trust();
  for (const int signal : {SIGKILL, SIGABRT}) {
    Running editor = start_editor("hang");
    ASSERT_EQ(kill(std::stoi(editor.next_line()), signal), 0);
    EXPECT_EQ(editor.finish().status, 128 + signal);
    EXPECT_FALSE(fs::exists(crash_record())) << signal;
  }
  EXPECT_NE(start_editor("elsewhere").finish().status, 0);
  EXPECT_FALSE(fs::exists(crash_record()));
  for (const char* fault : {"load", "call", "stack", "abort"}) {
    fs::remove(crash_record());
    EXPECT_NE(start_editor(fault).finish().status, 0) << fault;
    EXPECT_TRUE(fs::exists(crash_record())) << fault;
  }

  open("");
  EXPECT_THAT(banners().toStdString(), HasSubstr("The plugin 'glitch' crashed the editor"));
  click(at_button("Leave It Out"));
  close();
  open("");
  EXPECT_EQ(banners(), "");
  EXPECT_EQ(std::getenv("GLITCH_LOADED"), nullptr);
  command("use glitch");
  EXPECT_TRUE(offers("Glitch Throws"));
}

TEST_F(EditorPlugins, AProjectsOwnIsBuiltForTheEditorAloneAndFollowsItsSource) {
  fs::remove(project.path() / "magnetar.toml");
  ASSERT_EQ(run_magnetar(project.path(), {"new", ".", "--template", "cpp"}).status, 0);
  const auto write_tool = [&](const std::string& body) {
    project.write("src/tool.cpp",
                  "#include <QString>\n#include <magnetar/editor_plugin.hpp>\n"
                  "MAGNETAR_EDITOR_PLUGIN(editor) { " +
                      body + "; }\n");
  };
  write_tool("editor.add_comand()");
  const Finished run = run_magnetar(project.path(), {"run", ".", "--headless", "--ticks", "2"});
  EXPECT_EQ(run.out, "Hello from Magnetar!\n");
  EXPECT_EQ(run.err, "building the C++ in src/\n");
  EXPECT_EQ(run_magnetar(project.path(), {"check", "."}).err, "");
  EXPECT_EQ(run_magnetar(project.path(), {"fmt", ".", "--check"}).err, "");

  trust();
  open("");
  const auto& problems = desk->workspace.analysis().diagnostics;
  ASSERT_THAT(problems, Not(IsEmpty()));
  EXPECT_EQ(problems[0].location.file, "src/tool.cpp");
  EXPECT_NE(desk->workspace.vocabulary()->component("Bob"), nullptr);
  write_tool(R"(editor.add_command("First", [] {}))");
  await([&] { return offers("First"); });
  EXPECT_THAT(problems, IsEmpty());
  write_tool(R"(editor.add_command("Second", [&editor] { editor.say("Said"); }))");
  await([&] { return offers("Second"); });
  EXPECT_FALSE(offers("First"));
  command("second");
  EXPECT_EQ(status(), "Said");
}

}  // namespace
}  // namespace magnetar::testing
