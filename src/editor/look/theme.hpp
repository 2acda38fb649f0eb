#pragma once

#include <QColor>
#include <QFont>
#include <span>

#include "authoring/language/vocabulary.hpp"
#include "core/diagnostics.hpp"
#include "editor/basics/signal.hpp"

namespace magnetar::editor {

struct Theme {
  bool is_dark = true;
  QColor window, panel, field, line, text, faint, accent, selection;
  QColor canvas, grid, node, node_line, execution;
  QColor error, warning, good, live;
  QColor bool_pin, int_pin, float_pin, string_pin, vector_pin, rotation_pin, color_pin;
  QColor transform_pin, asset_pin, entity_pin, enum_pin, struct_pin;
  QColor event_title, entry_title, action_title, data_title, flow_title, unknown_title;

  // Of pins and wires, which are those that Unreal's users know.
  [[nodiscard]] QColor color_of(const authoring::TypeName& type,
                                const authoring::Vocabulary& vocabulary) const;
  // Of a node's title bar. Null is a node of unknown type.
  [[nodiscard]] QColor color_of(const authoring::NodeEntry* entry) const;
  [[nodiscard]] QColor color_of(Severity severity) const {
    return severity == Severity::error ? error : warning;
  }
};

// Each colour of a theme, by its name in theme files, and as the built-in ones have it.
struct ThemeColor {
  const char* name;
  QColor Theme::* member;
  QRgb dark, light;
};
std::span<const ThemeColor> theme_colors();
Theme built_in_theme(bool is_dark);

const Theme& theme();
// Once the application is there. The first call also loads the fonts and the style.
void use_theme(const Theme& chosen);
inline void use_theme(bool is_dark) { use_theme(built_in_theme(is_dark)); }
Signal<>& theme_changed();

// Sizes are in pixels.
QFont text_font(int size = 13, bool is_bold = false);
QFont code_font(int size = 14);

QColor mixed(const QColor& from, const QColor& to, double share);
QColor faded(QColor color, double opacity);

}  // namespace magnetar::editor
