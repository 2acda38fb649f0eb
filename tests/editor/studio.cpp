#include "editor/studio.hpp"

#include <QAbstractButton>
#include <QDockWidget>
#include <QProcess>
#include <QScreen>
#include <QScrollArea>
#include <QThread>
#include <QThreadPool>

#include "core/files.hpp"
#include "editor/echo.hpp"
#include "editor/editor.hpp"
#include "editor/look/theme.hpp"
#include "editor/messages/console.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/picker.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

// MAGNETAR_TEST_PATIENCE gives it in seconds, for a quicker failure.
const std::chrono::seconds patience(
    qEnvironmentVariableIntegerValue("MAGNETAR_TEST_PATIENCE").value_or(120));

QStringList moving(QPoint to) {
  return {"mousemove", QString::number(to.x()), QString::number(to.y())};
}

QStringList clicking(const QString& button) { return {"mousedown", button, "mouseup", button}; }

QStringList holding(const QString& key, const QStringList& words) {
  return key.isEmpty() ? words : QStringList{"keydown", key} + words + QStringList{"keyup", key};
}

}  // namespace

Environment Studio::variables() const {
  Environment all = desktop->variables();
  for (const std::string kind : {"CONFIG", "STATE", "DATA", "CACHE"})
    all["XDG_" + kind + "_HOME"] = home.path() / kind;
  // So that no test reaches the user's own Discord.
  all["XDG_RUNTIME_DIR"] = home.path();
  return all;
}

void Studio::SetUp() {
  if (!Desktop::is_installed()) {
    ASSERT_EQ(std::getenv("MAGNETAR_SKIP_NO_TESTS"), nullptr) << "Xvfb and xdotool are needed";
    GTEST_SKIP() << "Xvfb or xdotool is missing";
  }
  desktop.emplace("1500x900");
  for (const auto& [name, value] : variables()) setenv(name.c_str(), value.c_str(), 1);
  setenv("QT_QPA_PLATFORM", "xcb", 1);
  editor::prepare_process();
  project.write("magnetar.toml", "");
}

void Studio::TearDown() {
  if (const char* folder = std::getenv("MAGNETAR_SCREENSHOTS"); folder != nullptr && window)
    window->screen()->grabWindow().save(
        QString(folder) + '/' + ::testing::UnitTest::GetInstance()->current_test_info()->name() +
        ".png");
  close();
}

void Studio::draw(const std::string& name, std::string_view text) const {
  project.write(name + ".bp.json", R"({"format": "blueprint/1", )" + sketch(text) + "}");
}

void Studio::open(const std::string& file) {
  static int count = 1;
  static std::string name = "editor_tests";
  static char* arguments[] = {name.data(), nullptr};
  application.emplace(count, arguments);
  desk.emplace(locate(project.path() / file).value(), MAGNETAR_COMMAND);
  desk->play.wish([](editor::DebugWishes& wishes) { wishes.uses_native = false; });
  editor::use_theme(!desk->preferences.get("light_theme").toBool());
  window.emplace(*desk);
  window->open_first_pages();
  window->show();
  await([&] {
    window->activateWindow();
    return window->isActiveWindow() && !desk->workspace.files().empty();
  });
  settle();
  window->repaint();
}

void Studio::close() {
  if (!application) return;
  window.reset();
  desk.reset();
  QThreadPool::globalInstance()->waitForDone();
  application.reset();
}

void Studio::await(const std::function<bool()>& holds, std::source_location where) {
  for (const QDeadlineTimer deadline(patience); !holds();) {
    if (deadline.hasExpired())
      throw std::runtime_error(
          fmt::format("waited in vain at {}:{}", where.file_name(), where.line()));
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QThread::msleep(1);
  }
}

void Studio::settle() {
  if (!application) return;
  for (int round = 0; round < 3; ++round) {
    const Echo echo;
    await([&] { return echo.is_back(); });
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    await([&] {
      const auto* picker = dynamic_cast<editor::Picker*>(QApplication::activePopupWidget());
      return desk->workspace.is_analysed() && (picker == nullptr || picker->is_current());
    });
  }
}

// The editor runs meanwhile, as it must for a drag between widgets.
void Studio::xdotool(const QStringList& words) {
  QProcess tool;
  tool.start("/usr/bin/xdotool", words);
  application ? await([&] { return tool.state() == QProcess::NotRunning; })
              : void(tool.waitForFinished());
  if (tool.error() == QProcess::FailedToStart || tool.exitCode() != 0) {
    const QString why = tool.errorString() + ". " + tool.readAllStandardError();
    throw std::runtime_error(("xdotool " + words.join(' ') + ": " + why).toStdString());
  }
  settle();
}

void Studio::press(const QString& keys) {
  for (const QString& key : keys.split(' ')) xdotool({"key", "--delay", "2", key});
}

void Studio::type(const QString& text) {
  xdotool({"type", "--delay", "2", "--", QString(text).replace('\n', '\r')});
}
void Studio::move_to(QPoint global) { xdotool(moving(global)); }

// This keeps two clicks on one spot from being a double one. The editor has to see it before the
// pointer goes on, since of moves that wait in a row Qt takes only the last.
void Studio::come_near(QPoint global) { move_to(global + QPoint(30, 30)); }

void Studio::click(QPoint global, const QString& button, const QString& held) {
  come_near(global);
  xdotool(holding(held, moving(global) + clicking(button)));
}

// To Qt, two presses in the same millisecond are no double click. The server stamps each as it gets
// to it, so the pause starts once it has answered a question that follows the first.
void Studio::double_click(QPoint global) {
  come_near(global);
  xdotool(moving(global) + clicking("1") + QStringList{"getmouselocation", "sleep", "0.005"} +
          clicking("1"));
}

void Studio::drag(QPoint from, QPoint to, const QString& button, bool lets_go,
                  const QString& held) {
  come_near(from);
  QStringList words = moving(from) + QStringList{"mousedown", button};
  for (int step = 1; step <= 5; ++step)
    words += QStringList{"sleep", "0.03"} + moving(from + (to - from) * step / 5);
  xdotool(holding(
      held,
      lets_go ? words + QStringList{"sleep", "0.05", "mouseup", button, "sleep", "0.05"} : words));
}

void Studio::answer(const QString& text) {
  await([] { return QApplication::activePopupWidget() != nullptr; });
  type(text);
  press("Return");
}

void Studio::command(const QString& name) {
  press("ctrl+shift+p");
  answer(name);
}

void Studio::fill(const QString& name, const QString& text) {
  click(at(name));
  press("ctrl+a");
  type(text);
  press("Return");
}

QPoint Studio::at(const QString& widget) {
  QWidget* found = find(widget);
  for (QWidget* above = found; above != nullptr; above = above->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(above)) area->ensureWidgetVisible(found);
  }
  settle();
  found = find(widget);
  return found->mapToGlobal(found->rect().center());
}

QPoint Studio::at_button(const QString& caption) {
  QPoint point;
  await([&] {
    for (const QWidget* widget : QApplication::allWidgets()) {
      const auto* button = qobject_cast<const QAbstractButton*>(widget);
      if (button != nullptr && button->isVisible() && button->text().remove('&') == caption &&
          !button->inherits("QToolButton"))
        point = button->mapToGlobal(button->rect().center());
    }
    return !point.isNull();
  });
  return point;
}

QPoint Studio::at_item(QTreeWidget* tree, const QString& text) {
  const auto items = [&] {
    return tree->findItems(text, Qt::MatchContains | Qt::MatchRecursive | Qt::MatchCaseSensitive);
  };
  await([&] { return !items().isEmpty(); });
  tree->scrollToItem(items()[0]);
  const QRect box = tree->visualItemRect(items()[0]);
  return tree->viewport()->mapToGlobal(QPoint(box.left() + 40, box.center().y()));
}

QPoint Studio::at_sheet(QPointF point) const {
  return canvas().mapToGlobal(canvas().to_view(point).toPoint());
}

QPoint Studio::at_node(const std::string& id) const {
  const editor::NodeShape* shape = canvas().graph.sheet().shape(id);
  if (shape == nullptr) throw std::runtime_error("there is no node " + id + " in " + text());
  return at_sheet(shape->box.topLeft() + QPointF(20, 12));
}

QPoint Studio::at_pin(const PinName& pin) const {
  if (diagram().pin(pin) == nullptr)
    throw std::runtime_error("there is no pin " + pin.node + "." + pin.pin + " in " + text());
  return at_sheet(canvas().graph.sheet().centre_of(pin));
}

QPoint Studio::at_field(const std::string& node, std::size_t pin, std::size_t field) const {
  std::ignore = at_node(node);
  const editor::NodeShape& shape = *canvas().graph.sheet().shape(node);
  return at_sheet(shape.box.topLeft() + shape.inputs.at(pin).fields.at(field).box.center());
}

QString Studio::banners() const {
  QString all;
  for (const QWidget* widget : window->findChildren<QWidget*>("banner")) {
    if (widget->isVisible()) all += static_cast<const editor::Banner*>(widget)->text();
  }
  return all;
}

QString Studio::text_in(const QTreeWidget* tree) {
  QString all;
  for (QTreeWidgetItemIterator item(const_cast<QTreeWidget*>(tree)); *item != nullptr; ++item) {
    for (int column = 0; column < tree->columnCount(); ++column)
      all += (*item)->text(column).trimmed() + '|';
    all += '\n';
  }
  return all;
}

Canvas& Studio::canvas() const {
  Canvas* shown = window->pages->canvas();
  if (shown == nullptr) throw std::runtime_error("no graph is in front");
  return *shown;
}

bool Studio::has_printed(const QString& line) const {
  return static_cast<editor::Console*>(window->findChild<QDockWidget*>("Console")->widget())
      ->lines()
      .contains(line);
}

std::string Studio::on_disk(const std::string& file) const {
  return read_bytes(project.path() / file).value_or("");
}

}  // namespace magnetar::testing
