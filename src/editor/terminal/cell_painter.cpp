#include "editor/terminal/cell_painter.hpp"

#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

// Black, red, green, yellow, blue, magenta, cyan and white, and then the bright ones.
constexpr QRgb on_dark[] = {0x2a2e37, 0xf06a6a, 0x5fd08a, 0xe8b45a, 0x5b9dff, 0xc792f2,
                            0x56cfe0, 0xcfd4dd, 0x747c8c, 0xff8c8c, 0x86e6a9, 0xffd27f,
                            0x8ab9ff, 0xdfb5ff, 0x86e5f2, 0xffffff};
constexpr QRgb on_light[] = {0x1d222b, 0xc42b2b, 0x1c7f45, 0x946000, 0x1d5fc9, 0x8a36c4,
                             0x087c8f, 0xaab1bf, 0x626b7b, 0xe04040, 0x239a55, 0xb07800,
                             0x3a7ee8, 0xa455dd, 0x1297ad, 0xffffff};

QColor color_of(const Ink& ink, const QColor& usual) {
  if (ink.kind == Ink::Kind::usual) return usual;
  if (ink.kind == Ink::Kind::rgb) return {ink.red, ink.green, ink.blue};
  const int index = ink.red;
  if (index < 16) return {(theme().is_dark ? on_dark : on_light)[index]};
  // Then come a cube of six levels a side, and greys.
  const int grey = 8 + (index - 232) * 10;
  if (index >= 232) return {grey, grey, grey};
  const auto level = [&](int unit) {
    const int step = (index - 16) / unit % 6;
    return step == 0 ? 0 : 55 + step * 40;
  };
  return {level(36), level(6), level(1)};
}

QColor color_of(const Pen& pen, bool is_text) {
  return is_text != pen.is_reversed ? color_of(pen.text, theme().text)
                                    : color_of(pen.ground, theme().canvas);
}

bool is_plain(const Cell& cell) {
  return cell.codes[0] < 0x7F && cell.codes[1] == 0 && cell.width == 1;
}

}  // namespace

CellPainter::CellPainter() : font_(code_font(15)) {
  font_.setKerning(false);
  font_.setFeature("liga", 0);
  const QFontMetricsF metrics(font_);
  cell_ = {metrics.horizontalAdvance('M'), std::ceil(metrics.height()) + 1};
  baseline_ = std::round(metrics.ascent());
}

void CellPainter::paint_text(QPainter& painter, QPointF corner, const QString& text, const Pen& pen,
                             const QColor& color) const {
  if (pen.is_concealed) return;
  QFont font = font_;
  font.setBold(pen.is_bold);
  font.setItalic(pen.is_italic);
  font.setUnderline(pen.is_underlined);
  font.setStrikeOut(pen.is_struck);
  painter.setFont(font);
  painter.setPen(color);
  painter.drawText(corner + QPointF(0, baseline_), text);
}

void CellPainter::paint_cell(QPainter& painter, QPointF corner, const Cell& cell,
                             const QColor& color) const {
  const auto count = std::ranges::find(cell.codes, U'\0') - cell.codes.begin();
  paint_text(painter, corner, QString::fromUcs4(cell.codes.data(), count), cell.pen, color);
}

void CellPainter::paint_line(QPainter& painter, QPointF corner, const Grid::Line& line,
                             int first_chosen, int last_chosen) const {
  const std::vector<Cell>& cells = line.cells;
  const int size = static_cast<int>(cells.size());
  const auto at = [&](int column) { return corner + QPointF(column * cell_.width(), 0); };
  const auto fill = [&](int start, int end, const QColor& color) {
    const double left = std::round(at(start).x());
    painter.fillRect(QRectF(left, corner.y(), std::round(at(end).x()) - left, cell_.height()),
                     color);
  };
  for (int column = 0; column < size; ++column) {
    const Pen& pen = cells[column].pen;
    if (pen.is_reversed || pen.ground != Ink()) fill(column, column + 1, color_of(pen, false));
  }
  if (first_chosen < last_chosen) fill(first_chosen, last_chosen, faded(theme().accent, 0.35));

  // Only ASCII is sure to be as wide as its cells, so the rest is drawn a character at a time.
  for (int column = 0; column < size;) {
    const int start = column;
    const Pen& pen = cells[start].pen;
    QString run;
    for (; column < size && is_plain(cells[column]) && cells[column].pen == pen; ++column)
      run += QChar(std::max(cells[column].codes[0], U' '));
    run.isEmpty() ? paint_cell(painter, at(start), cells[column++], color_of(pen, true))
                  : paint_text(painter, at(start), run, pen, color_of(pen, true));
  }
}

}  // namespace magnetar::editor
