#pragma once

#include <gmock/gmock.h>

#include <QApplication>
#include <QTreeWidget>
#include <optional>
#include <source_location>

#include "editor/basics/text.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/pages/page_tabs.hpp"
#include "editor/profiler/timed_application.hpp"
#include "editor/shell/main_window.hpp"
#include "player/desktop.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
inline void PrintTo(const QString& text, std::ostream* out) {
  *out << '"' << text.toStdString() << '"';
}

namespace magnetar::testing {

using authoring::PinName;
using editor::Canvas;
using editor::qt;
using Phase = editor::PlaySession::Phase;

// The editor in this process, on an X server of the test's own. Every click and key comes from that
// server, so it takes the way that a user's does.
class Studio : public ::testing::Test {
 public:
  void SetUp() override;
  void TearDown() override;

  // Writes a blueprint from a sketch.
  void draw(const std::string& name, std::string_view text) const;
  // Opens the project with that file in front, and waits for its analysis.
  void open(const std::string& file = "Main.bp.json");
  void close();

  // Runs the editor until that holds, or throws after two minutes.
  static void await(const std::function<bool()>& holds,
                    std::source_location where = std::source_location::current());
  void settle();
  void xdotool(const QStringList& words);
  void press(const QString& keys);  // apart by spaces, such as "ctrl+a Delete"
  void type(const QString& text);
  void click(QPoint global, const QString& button = "1", const QString& held = {});
  void double_click(QPoint global);
  void move_to(QPoint global);
  // With `lets_go` false the button stays down, until `let_go`.
  void drag(QPoint from, QPoint to, const QString& button = "1", bool lets_go = true,
            const QString& held = {});
  void let_go() { xdotool({"mouseup", "1"}); }
  // In the popup that is open or about to be.
  void answer(const QString& text);
  void command(const QString& name);
  // Replaces the text of a field.
  void fill(const QString& name, const QString& text);

  // The one that is in view, once there is one.
  template <class Widget = QWidget>
  Widget* find(const QString& name = {}) {
    Widget* found = nullptr;
    await([&] {
      for (QWidget* widget : QApplication::allWidgets()) {
        auto* typed = dynamic_cast<Widget*>(widget);
        if (typed != nullptr && typed->isVisible() &&
            (name.isEmpty() || typed->objectName() == name))
          found = typed;
      }
      return found != nullptr;
    });
    return found;
  }
  QPoint at(const QString& widget);
  QPoint at_button(const QString& caption);
  QPoint at_item(QTreeWidget* tree, const QString& text);
  [[nodiscard]] QPoint at_sheet(QPointF point) const;
  [[nodiscard]] QPoint at_node(const std::string& id) const;
  [[nodiscard]] QPoint at_pin(const PinName& pin) const;
  [[nodiscard]] QPoint at_field(const std::string& node, std::size_t pin,
                                std::size_t field = 0) const;
  // The texts of the banners that are in view.
  [[nodiscard]] QString banners() const;
  [[nodiscard]] static QString text_in(const QTreeWidget* tree);
  [[nodiscard]] bool has_printed(const QString& line) const;

  [[nodiscard]] Canvas& canvas() const;
  [[nodiscard]] const authoring::Diagram& diagram() const { return canvas().graph.diagram(); }
  [[nodiscard]] const std::string& text() const { return window->pages->document()->text(); }
  [[nodiscard]] std::string on_disk(const std::string& file = "Main.bp.json") const;
  [[nodiscard]] Environment variables() const;

  TemporaryFolder project;
  TemporaryFolder home;
  std::optional<Desktop> desktop;
  std::optional<editor::TimedApplication> application;
  std::optional<editor::Desk> desk;
  std::optional<editor::MainWindow> window;

 private:
  void come_near(QPoint global);
};

}  // namespace magnetar::testing
