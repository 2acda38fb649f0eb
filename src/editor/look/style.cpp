#include "editor/look/style.hpp"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

#include "editor/look/icons.hpp"

namespace magnetar::editor {
namespace {

class Style final : public QProxyStyle {
 public:
  Style() : QProxyStyle("Fusion") {}

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                     const QWidget* widget) const override {
    switch (which) {
      case SP_TitleBarCloseButton:
      case SP_DockWidgetCloseButton:
      case SP_TabCloseButton:
      case SP_LineEditClearButton: return icon(Icon::close);
      case SP_TitleBarNormalButton: return icon(Icon::window);
      default: return QProxyStyle::standardIcon(which, option, widget);
    }
  }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    const QRect& box = option->rect;
    const QRect middle(box.center() - QPoint(6, 6), QSize(14, 14));
    if (element == PE_IndicatorCheckBox) {
      draw_check_box(*painter, box, option->state.testFlag(State_On));
    } else if (element == PE_IndicatorTabClose) {
      const bool is_hot = option->state.testFlag(State_MouseOver);
      draw_icon(*painter, Icon::close, middle, is_hot ? theme().text : theme().faint);
    } else if (element == PE_IndicatorBranch) {
      if (!option->state.testFlag(State_Children)) return;
      const bool is_open = option->state.testFlag(State_Open);
      draw_icon(*painter, is_open ? Icon::down : Icon::right, middle, theme().faint);
    } else if (element != PE_FrameFocusRect && element != PE_FrameTabBarBase) {
      QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* returned) const override {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_UnderlineShortcut ||
        hint == SH_ItemView_ActivateItemOnSingleClick || hint == SH_EtchDisabledText)
      return 0;
    return QProxyStyle::styleHint(hint, option, widget, returned);
  }
};

constexpr const char* sheet = R"(
QMainWindow::separator { background: @window; width: 4px; height: 4px; }
QMainWindow::separator:hover { background: @accent; }
QMenuBar, QToolBar, QStatusBar { background: @window; border: none; }
QMenuBar::item { padding: 5px 9px; background: none; }
QMenuBar::item:selected { background: @hover; }
QToolBar { padding: 2px 4px; spacing: 2px; }
QToolBar::separator { background: @line; width: 1px; margin: 6px; }
QStatusBar { color: @faint; }
QStatusBar[alarms="true"] { background: @alarm; color: @text; }
QStatusBar::item { border: none; }
QMenu { background: @panel; border: 1px solid @line; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: @selection; color: @text; }
QMenu::item:disabled { color: @dim; }
QMenu::icon, QMenu::indicator { left: 5px; }
QMenu::separator { height: 1px; background: @line; margin: 4px 6px; }
QDockWidget { color: @faint; }
QDockWidget::title { background: @window; padding: 5px 8px; }
QDockWidget::close-button, QDockWidget::float-button { border: none; background: none; }
QTabWidget::pane { border: none; }
QTabBar { background: @window; }
QTabBar::tab { color: @faint; padding: 6px 12px; border: none; border-top: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { background: @panel; color: @text; border-top-color: @accent; }
QTabBar#graphs, #strip { background: @panel; }
QTabBar#graphs::tab { border: none; border-bottom: 2px solid transparent; padding: 6px 10px; }
QTabBar#graphs::tab:selected { border-bottom-color: @accent; }
QTabBar QToolButton { background: @panel; border-radius: 0; padding: 0; }
QToolButton { border: none; border-radius: 4px; padding: 3px; }
QToolBar QToolButton { padding: 4px 7px; }
QToolButton:hover { background: @hover; }
QToolButton:checked, QToolButton:pressed { background: @selection; }
QToolButton::menu-indicator { image: none; }
QPushButton { background: @hover; border: 1px solid @line; border-radius: 4px; padding: 4px 12px; }
QPushButton:hover, QPushButton:focus { border-color: @accent; }
QPushButton[chooses="true"] { background: @field; text-align: left; padding: 3px 6px; }
QLineEdit, QTextEdit { background: @field; border: 1px solid @line; border-radius: 4px; padding: 3px 4px; }
QLineEdit:focus, QTextEdit:focus { border-color: @accent; }
QLineEdit#on_pin { padding: 0 2px; border-radius: 3px; }
QAbstractItemView, QScrollArea, #form, #panel { background: @panel; border: none; outline: none; }
QPlainTextEdit { background: @canvas; border: none; }
QTreeView::item { height: 23px; }
QTreeView::item:selected, QTableView::item:selected { background: @selection; color: @text; }
QHeaderView::section { background: @panel; color: @faint; border: none; border-bottom: 1px solid @line; padding: 3px 6px; }
QSplitter::handle { background: @window; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @line; border-radius: 3px; margin: 2px; min-width: 24px; min-height: 24px; }
QScrollBar::handle:vertical { min-width: 0; }
QScrollBar::handle:horizontal { min-height: 0; }
QScrollBar::handle:hover { background: @faint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QToolTip, #popup { background: @panel; color: @text; border: 1px solid @dim; }
QToolTip { padding: 4px; }
QLabel[role="faint"] { color: @faint; }
QLabel[role="error"] { color: @error; }
QLabel[role="heading"] { color: @faint; font-weight: bold; font-size: 11px; padding-top: 8px; }
QLabel[role="title"] { font-weight: bold; font-size: 15px; }
QPushButton:disabled, QLineEdit:disabled { color: @dim; }
QPushButton[leads="true"]:enabled { background: @accent; border-color: @accent; color: @field; font-weight: bold; }
QPushButton[leads="true"]:focus { border-color: @text; }
QPushButton[chip="true"] { padding: 3px 6px; }
QProgressBar { background: @hover; border: none; border-radius: 3px; min-height: 6px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
#pad { background: @field; border: 1px dashed @faint; border-radius: 6px; padding: 22px; }
#banner { background: @notice; border-bottom: 1px solid @line; }
#banner[alarms="true"] { background: @alarm; }
)";

}  // namespace

QStyle* make_style() { return new Style; }

QPalette palette_of(const Theme& theme) {
  QPalette palette(theme.panel, theme.window);
  for (const auto& [role, color] : {std::pair(QPalette::Window, theme.window),
                                    {QPalette::Base, theme.panel},
                                    {QPalette::AlternateBase, theme.window},
                                    {QPalette::Highlight, theme.selection},
                                    {QPalette::Accent, theme.accent},
                                    {QPalette::Link, theme.accent},
                                    {QPalette::ToolTipBase, theme.panel},
                                    {QPalette::PlaceholderText, theme.faint}})
    palette.setColor(role, color);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                          QPalette::HighlightedText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, mixed(theme.faint, theme.panel, 0.45));
  }
  return palette;
}

QString style_sheet_of(const Theme& theme) {
  QString text = sheet;
  for (const auto& [name, color] : {std::pair("@window", theme.window),
                                    {"@panel", theme.panel},
                                    {"@field", theme.field},
                                    {"@line", theme.line},
                                    {"@text", theme.text},
                                    {"@faint", theme.faint},
                                    {"@accent", theme.accent},
                                    {"@selection", theme.selection},
                                    {"@canvas", theme.canvas},
                                    {"@error", theme.error},
                                    {"@dim", mixed(theme.faint, theme.panel, 0.45)},
                                    {"@hover", mixed(theme.panel, theme.text, 0.08)},
                                    {"@notice", mixed(theme.panel, theme.warning, 0.2)},
                                    {"@alarm", mixed(theme.panel, theme.error, 0.24)}})
    text.replace(name, color.name());
  return text;
}

}  // namespace magnetar::editor
