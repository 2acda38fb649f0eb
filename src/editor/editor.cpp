#include "editor/editor.hpp"

#include <fmt/format.h>

#include <QApplication>
#include <clocale>

#include "editor/look/icons.hpp"
#include "editor/shell/main_window.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::editor {
namespace {

constexpr int wrong_call = 2;

int refuse(const Problem& why) {
  fmt::print(stderr, "magnetar: error: {}\n  hint: {}\n", why.message, why.hint);
  return wrong_call;
}

Outcome<Target> find_project(const std::string& path) {
  if (!path.empty()) return locate(path);
  for (const std::string& tried :
       {std::string("."), Preferences().get("last_project").toString().toStdString()}) {
    if (Outcome<Target> found = locate(tried); found && found->has_settings) return found;
  }
  return problem("this folder is in no project",
                 "name one, or make one with `magnetar new FOLDER`");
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
  renderer::offer_software_driver();
  // Widgets have no use for OpenGL, whose drivers take long to load.
  qputenv("QT_XCB_GL_INTEGRATION", "none");
  QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
}

int run(const std::string& engine, const std::string& path,
        const std::function<void(MainWindow&)>& opened) {
  const Outcome<Target> target = find_project(path);
  if (!target) return refuse(target.error());
  // Under X11 the game is drawn straight to the screen.
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    const bool has_x11 = !qEnvironmentVariableIsEmpty("DISPLAY");
    if (!has_x11 && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) return refuse(no_display());
    qputenv("QT_QPA_PLATFORM", has_x11 ? "xcb" : "wayland");
  }
  prepare_process();

  std::string name = "magnetar";
  char* arguments[] = {name.data(), nullptr};
  int count = 1;
  const QtMessageHandler usual = qInstallMessageHandler(say_fatal_plainly);
  const QApplication application(count, arguments);
  qInstallMessageHandler(usual);
  std::setlocale(LC_NUMERIC, "C");

  Desk desk(*target, engine);
  use_theme(!desk.preferences.get("light_theme").toBool());
  QApplication::setWindowIcon(icon(Icon::graph, &Theme::accent));
  MainWindow window(desk);
  window.open_first_pages();
  window.show();
  if (opened) opened(window);
  return QApplication::exec();
}

}  // namespace magnetar::editor
