#include "editor/look/theme.hpp"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

#include "editor/look/style.hpp"
#include "typeset/built_in_fonts.hpp"

namespace magnetar::editor {
namespace {

Theme make_theme(bool is_dark) {
  const auto pick = [&](QRgb dark, QRgb light) { return QColor(is_dark ? dark : light); };
  return {.is_dark = is_dark,
          .window = pick(0x15171c, 0xe3e6ec),
          .panel = pick(0x1e2128, 0xf7f8fa),
          .field = pick(0x14161b, 0xffffff),
          .line = pick(0x333844, 0xc9ced8),
          .text = pick(0xdfe3ea, 0x1d222b),
          .faint = pick(0x8d95a5, 0x626b7b),
          .accent = pick(0x5b9dff, 0x1d66d8),
          .selection = pick(0x2b4266, 0xcfe0fb),
          .canvas = pick(0x191b21, 0xedeff3),
          .grid = pick(0x22252d, 0xe0e3e9),
          .node = pick(0x272b34, 0xffffff),
          .node_line = pick(0x0c0d10, 0xaab1bf),
          .execution = pick(0xe9ecf2, 0x39404d),
          .error = pick(0xff6464, 0xcf2a2a),
          .warning = pick(0xf0b64a, 0xa86a00),
          .good = pick(0x5fd08a, 0x1c8a4a),
          .live = pick(0xff9d3b, 0xe86f00)};
}

Theme& current() {
  static Theme chosen = make_theme(true);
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
  const auto pick = [&](QRgb dark, QRgb light) { return QColor(is_dark ? dark : light); };
  const std::string& name = type.head;
  if (name == "bool") return pick(0xe0525a, 0xc22f38);
  if (name == "int") return pick(0x35d6b0, 0x0a9678);
  if (name == "float") return pick(0x9be04f, 0x549a0c);
  if (name == "string") return pick(0xf06bd2, 0xc22ba0);
  if (name == "quat") return pick(0xa6b4ff, 0x6572d6);
  if (name == "color") return pick(0x5fe0f0, 0x0b93a8);
  if (name == "transform") return pick(0xff8b45, 0xd65f10);
  if (name == "asset") return pick(0xb583ff, 0x7d43d6);
  if (!type.lanes().empty()) return pick(0xf7cb45, 0xb98a00);
  if (type.is_entity()) return pick(0x3fa9f5, 0x0f78c9);
  const authoring::TypeEntry* entry = vocabulary.value_type(name);
  if (entry == nullptr) return faint;
  const bool is_enum = entry->kind == authoring::TypeEntry::Kind::enumeration;
  return is_enum ? pick(0x3fae7c, 0x1f7a50) : pick(0x5f83f2, 0x3553c4);
}

QColor Theme::color_of(const authoring::NodeEntry* entry) const {
  using authoring::NodeKind;
  const auto pick = [&](QRgb dark, QRgb light) { return QColor(is_dark ? dark : light); };
  if (entry == nullptr) return pick(0x6b3030, 0xf2c1c1);
  if (entry->name == "entry" || entry->name == "return") return pick(0x684394, 0xdac7f3);
  if (entry->kind == NodeKind::event) return pick(0x9a3540, 0xf5bcc1);
  if (entry->kind == NodeKind::data) return pick(0x356b4b, 0xc3e7cf);
  return entry->kind == NodeKind::flow ? pick(0x505868, 0xd3d8e2) : pick(0x315f96, 0xbfd7f6);
}

const Theme& theme() { return current(); }

Signal<>& theme_changed() {
  static Signal<> signal;
  return signal;
}

void use_theme(bool is_dark) {
  constexpr const char* is_dressed = "has_magnetar_style";
  current() = make_theme(is_dark);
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
