#include "editor/look/theme.hpp"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

#include "editor/look/style.hpp"
#include "typeset/built_in_fonts.hpp"

namespace magnetar::editor {
namespace {

constexpr ThemeColor colors[] = {
    {"window", &Theme::window, 0x15171c, 0xe3e6ec},
    {"panel", &Theme::panel, 0x1e2128, 0xf7f8fa},
    {"field", &Theme::field, 0x14161b, 0xffffff},
    {"line", &Theme::line, 0x333844, 0xc9ced8},
    {"text", &Theme::text, 0xdfe3ea, 0x1d222b},
    {"faint", &Theme::faint, 0x8d95a5, 0x626b7b},
    {"accent", &Theme::accent, 0x5b9dff, 0x1d66d8},
    {"selection", &Theme::selection, 0x2b4266, 0xcfe0fb},
    {"canvas", &Theme::canvas, 0x191b21, 0xedeff3},
    {"grid", &Theme::grid, 0x22252d, 0xe0e3e9},
    {"node", &Theme::node, 0x272b34, 0xffffff},
    {"node_line", &Theme::node_line, 0x0c0d10, 0xaab1bf},
    {"execution", &Theme::execution, 0xe9ecf2, 0x39404d},
    {"error", &Theme::error, 0xff6464, 0xcf2a2a},
    {"warning", &Theme::warning, 0xf0b64a, 0xa86a00},
    {"good", &Theme::good, 0x5fd08a, 0x1c8a4a},
    {"live", &Theme::live, 0xff9d3b, 0xe86f00},
    {"bool_pin", &Theme::bool_pin, 0xe0525a, 0xc22f38},
    {"int_pin", &Theme::int_pin, 0x35d6b0, 0x0a9678},
    {"float_pin", &Theme::float_pin, 0x9be04f, 0x549a0c},
    {"string_pin", &Theme::string_pin, 0xf06bd2, 0xc22ba0},
    {"rotation_pin", &Theme::rotation_pin, 0xa6b4ff, 0x6572d6},
    {"color_pin", &Theme::color_pin, 0x5fe0f0, 0x0b93a8},
    {"transform_pin", &Theme::transform_pin, 0xff8b45, 0xd65f10},
    {"asset_pin", &Theme::asset_pin, 0xb583ff, 0x7d43d6},
    {"vector_pin", &Theme::vector_pin, 0xf7cb45, 0xb98a00},
    {"entity_pin", &Theme::entity_pin, 0x3fa9f5, 0x0f78c9},
    {"enum_pin", &Theme::enum_pin, 0x3fae7c, 0x1f7a50},
    {"struct_pin", &Theme::struct_pin, 0x5f83f2, 0x3553c4},
    {"unknown_title", &Theme::unknown_title, 0x6b3030, 0xf2c1c1},
    {"entry_title", &Theme::entry_title, 0x684394, 0xdac7f3},
    {"event_title", &Theme::event_title, 0x9a3540, 0xf5bcc1},
    {"data_title", &Theme::data_title, 0x356b4b, 0xc3e7cf},
    {"flow_title", &Theme::flow_title, 0x505868, 0xd3d8e2},
    {"action_title", &Theme::action_title, 0x315f96, 0xbfd7f6},
};

Theme& current() {
  static Theme chosen = built_in_theme(true);
  return chosen;
}

void load_fonts() {
  for (const bool is_bold : {false, true}) {
    const std::string_view bytes = typeset::built_in_font(is_bold);
    QFontDatabase::addApplicationFontFromData(
        QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())));
  }
  QApplication::setFont(text_font());
  QToolTip::setFont(text_font());
}

}  // namespace

QColor Theme::color_of(const authoring::TypeName& type,
                       const authoring::Vocabulary& vocabulary) const {
  if (type.is_container()) return color_of(type.arguments.back(), vocabulary);
  const std::string& name = type.head;
  if (name == "bool") return bool_pin;
  if (name == "int") return int_pin;
  if (name == "float") return float_pin;
  if (name == "string") return string_pin;
  if (name == "quat") return rotation_pin;
  if (name == "color") return color_pin;
  if (name == "transform") return transform_pin;
  if (name == "asset") return asset_pin;
  if (!type.lanes().empty()) return vector_pin;
  if (type.is_entity()) return entity_pin;
  const authoring::TypeEntry* entry = vocabulary.value_type(name);
  if (entry == nullptr) return faint;
  const bool is_enum = entry->kind == authoring::TypeEntry::Kind::enumeration;
  return is_enum ? enum_pin : struct_pin;
}

QColor Theme::color_of(const authoring::NodeEntry* entry) const {
  using authoring::NodeKind;
  if (entry == nullptr) return unknown_title;
  if (entry->name == "entry" || entry->name == "return") return entry_title;
  if (entry->kind == NodeKind::event) return event_title;
  if (entry->kind == NodeKind::data) return data_title;
  return entry->kind == NodeKind::flow ? flow_title : action_title;
}

std::span<const ThemeColor> theme_colors() { return colors; }

Theme built_in_theme(bool is_dark) {
  Theme made{.is_dark = is_dark};
  for (const ThemeColor& color : colors) made.*color.member = is_dark ? color.dark : color.light;
  return made;
}

const Theme& theme() { return current(); }

Signal<>& theme_changed() {
  static Signal<> signal;
  return signal;
}

void use_theme(const Theme& chosen) {
  constexpr const char* is_dressed = "has_magnetar_style";
  current() = chosen;
  if (!qApp->property(is_dressed).toBool()) {
    qApp->setProperty(is_dressed, true);
    QApplication::setStyle(make_style());
    load_fonts();
  }
  QApplication::setPalette(palette_of(theme()));
  QToolTip::setPalette(palette_of(theme()));
  qApp->setStyleSheet(style_sheet_of(theme()));
  theme_changed()();
}

QFont text_font(int size, bool is_bold) {
  QFont font("Ubuntu");
  font.setPixelSize(size);
  font.setBold(is_bold);
  // Widths then scale with the canvas.
  font.setHintingPreference(QFont::PreferVerticalHinting);
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  return font;
}

QFont code_font(int size) {
  QFont font = text_font(size);
  font.setFamilies({"Ubuntu Mono", "DejaVu Sans Mono", "monospace"});
  font.setStyleHint(QFont::Monospace, QFont::NoSubpixelAntialias);
  return font;
}

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto mix = [&](float a, float b) { return a + (b - a) * static_cast<float>(share); };
  return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                          mix(from.blueF(), to.blueF()));
}

QColor faded(QColor color, double opacity) {
  color.setAlphaF(static_cast<float>(opacity));
  return color;
}

}  // namespace magnetar::editor
