#include "editor/terminal/terminal.hpp"

#include <QFileInfo>
#include <QKeyEvent>
#include <QMenu>

#include "editor/basics/text.hpp"
#include "editor/shell.hpp"
#include "editor/terminal/pty.hpp"
#include "editor/terminal/terminal_view.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

QStringList shell_command(const Preferences& preferences) {
  for (const QString& named :
       {preferences.get("terminal/shell").toString().trimmed(), qEnvironmentVariable("SHELL")}) {
    if (QFileInfo(named).isAbsolute() && QFileInfo::exists(named)) return {named};
    if (QStringList words = QProcess::splitCommand(named); !words.isEmpty()) return words;
  }
  return {"/bin/sh"};
}

QProcessEnvironment environment_for(const Workspace& workspace) {
  QProcessEnvironment all = QProcessEnvironment::systemEnvironment();
  all.insert("PATH", QFileInfo(qt(workspace.engine())).absolutePath() + ':' +
                         all.value("PATH", "/usr/bin:/bin"));
  all.insert("PWD", qt(workspace.target().root.native()));
  all.insert("TERM", "xterm-256color");
  all.insert("COLORTERM", "truecolor");
  // Those of the terminal that started the editor, and the editor's own.
  for (const char* name :
       {"COLUMNS", "LINES", "TERM_PROGRAM", "TMUX", "STY", "QT_XCB_GL_INTEGRATION"})
    all.remove(name);
  return all;
}

class TerminalPanel final : public TerminalView {
 public:
  explicit TerminalPanel(Desk& desk)
      : TerminalView([this](std::string_view bytes) { pty_.write(bytes); }),
        desk_(desk),
        pty_({[this](std::string_view output) { feed(output); },
              [this](const QString& how) {
                note(name_ + ' ' + how + ". Press Enter to start it again.");
              }}) {
    // Once it has its size. A prompt may run what a folder tells it to, as Git's does.
    QTimer::singleShot(0, this, [this] {
      if (desk_.workspace.target().is_trusted) return start();
      note("This project is not trusted. Press Enter to start a shell in its folder all the same.");
    });
  }

 protected:
  void follow_size() override { pty_.resize(screen.grid().rows(), screen.grid().columns()); }

  void keyPressEvent(QKeyEvent* event) override {
    const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    is_enter && !pty_.is_running() ? start() : TerminalView::keyPressEvent(event);
  }

  void contextMenuEvent(QContextMenuEvent* event) override {
    if (is_for_program(*event)) return;
    QMenu* menu = passing_menu(this);
    menu->addAction("Copy\tCtrl+Shift+C", [this] { copy(); })->setEnabled(has_selection());
    menu->addAction("Paste\tCtrl+Shift+V", [this] { paste(); });
    menu->addAction("Select All", [this] { select_all(); });
    menu->addSeparator();
    menu->addAction("Clear History", [this] { forget_history(); });
    menu->addAction("Restart Shell", [this] { start(); });
    menu->popup(event->globalPos());
  }

 private:
  void begin_afresh() {
    screen.reset_modes();
    feed(screen.cursor().column == 0 ? "" : "\r\n");
  }

  void note(const QString& text) {
    begin_afresh();
    feed("\x1B[90m" + text.toStdString() + "\x1B[m\r\n");
  }

  void start() {
    const QStringList command = shell_command(desk_.preferences);
    name_ = command[0];
    begin_afresh();
    pty_.start(
        {command, qt(desk_.workspace.target().root.native()), environment_for(desk_.workspace)},
        screen.grid().rows(), screen.grid().columns());
  }

  Desk& desk_;
  Pty pty_;
  QString name_;
};

}  // namespace

void add_terminal(Shell& shell) {
  shell.add_panel({.name = "Terminal",
                   .make = [&shell] { return new TerminalPanel(shell.desk()); },
                   .keys = "Ctrl+`"});
}

}  // namespace magnetar::editor
