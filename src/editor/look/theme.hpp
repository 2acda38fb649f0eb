#pragma once

#include <QColor>
#include <QFont>

#include "authoring/language/vocabulary.hpp"
#include "editor/basics/signal.hpp"

namespace magnetar::editor {

struct Theme {
  bool is_dark = true;
  QColor window, panel, field, line, text, faint, accent, selection;
  QColor canvas, grid, node, node_line, execution;
  QColor error, warning, good, live;

  // Of pins and wires, which are those that Unreal's users know.
  [[nodiscard]] QColor color_of(const authoring::TypeName& type,
                                const authoring::Vocabulary& vocabulary) const;
  // Of a node's title bar. Null is a node of unknown type.
  [[nodiscard]] QColor color_of(const authoring::NodeEntry* entry) const;
};

const Theme& theme();
// Once the application is there. The first call also loads the fonts and the style.
void use_theme(bool is_dark);
Signal<>& theme_changed();

// Sizes are in pixels.
QFont text_font(int size = 13, bool is_bold = false);
QFont code_font(int size = 14);

QColor mixed(const QColor& from, const QColor& to, double share);
QColor faded(QColor color, double opacity);

}  // namespace magnetar::editor
