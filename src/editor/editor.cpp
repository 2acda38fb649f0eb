#include "editor/editor.hpp"

#include <fmt/format.h>

#include <QUrl>
#include <clocale>

#include "core/terminal.hpp"
#include "core/utf8.hpp"
#include "editor/desktop/link.hpp"
#include "editor/launcher/launcher.hpp"
#include "editor/look/icons.hpp"
#include "editor/profiler/timed_application.hpp"
#include "editor/shell/main_window.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::editor {
namespace {

constexpr int wrong_call = 2;

int refuse(const Problem& why) {
  terminal::log(fmt::format("magnetar: error: {}\n  hint: {}\n", why.message, why.hint));
  return wrong_call;
}

Outcome<Target> follow(const std::string& path) {
  if (is_link(path)) return follow_link(path);
  // As a desktop names a file.
  if (path.starts_with("file://")) return locate(QUrl(path.c_str()).toLocalFile().toStdString());
  if (!path.empty()) return locate(path);
  if (Outcome<Target> found = locate("."); found && found->has_settings) return found;
  return problem("this folder is in no project",
                 "name one, or make one with `magnetar new FOLDER`");
}

// Qt would hand git, clangd and the terminal another path.
Outcome<Target> find_project(const std::string& path) {
  Outcome<Target> found = follow(path);
  if (!found || !utf8::find_invalid(found->root.native())) return found;
  return problem("the project's path is not UTF-8, which the editor needs",
                 "rename or move its folder");
}

void dress(const Preferences& preferences) {
  use_theme(!preferences.get("light_theme").toBool());
  QApplication::setWindowIcon(icon(Icon::graph, &Theme::accent));
  QApplication::setDesktopFileName("magnetar");
}

// Nothing if the user closes it instead.
std::optional<Target> ask_for_project(const std::string& engine, const std::string& path,
                                      const Outcome<Target>& found) {
  std::filesystem::path chosen;
  Launcher launcher(engine, [&](const std::filesystem::path& project) { chosen = project; });
  if (!path.empty()) found ? launcher.ask_to_open(*found) : launcher.tell(found.error());
  launcher.show();
  QApplication::exec();
  const Outcome<Target> target = locate(chosen);
  return target ? std::optional(*target) : std::nullopt;
}

// Qt would abort.
Problem no_display() {
  return {"there is no display for the editor",
          "`magnetar run --headless` and `magnetar check` need none"};
}

void say_fatal_plainly(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  if (type == QtFatalMsg)
    std::_Exit(refuse(
        {no_display().message + ": " + text.section('\n', 0, 0).toStdString(), no_display().hint}));
}

}  // namespace

void prepare_process() {
  renderer::reserve_variables();
  // Widgets have no use for OpenGL, whose drivers take long to load.
  qputenv("QT_XCB_GL_INTEGRATION", "none");
  QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
}

int run(const std::string& engine, const std::string& path,
        const std::function<void(MainWindow&)>& opened) {
  const Outcome<Target> found = find_project(path);
  // Whoever has clicked on a link has no terminal to read an error in.
  if (!found && !path.empty() && !is_link(path)) return refuse(found.error());
  // Under X11 the game is drawn straight to the screen.
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    const bool has_x11 = !qEnvironmentVariableIsEmpty("DISPLAY");
    if (!has_x11 && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
      return refuse(found ? no_display() : found.error());
    qputenv("QT_QPA_PLATFORM", has_x11 ? "xcb" : "wayland");
  }
  prepare_process();

  std::string name = "magnetar";
  char* arguments[] = {name.data(), nullptr};
  int count = 1;
  const QtMessageHandler usual = qInstallMessageHandler(say_fatal_plainly);
  const TimedApplication application(count, arguments);
  qInstallMessageHandler(usual);
  std::setlocale(LC_NUMERIC, "C");

  // A link must not be enough to have a project's code run.
  const bool asks = !found || (is_link(path) && Preferences().trusts(*found));
  if (asks) dress(Preferences());
  const std::optional<Target> target = asks ? ask_for_project(engine, path, found) : *found;
  if (!target) return 0;

  Desk desk(*target, engine);
  if (!asks) dress(desk.preferences);
  MainWindow window(desk);
  window.open_first_pages();
  window.show();
  if (opened) opened(window);
  return QApplication::exec();
}

}  // namespace magnetar::editor
