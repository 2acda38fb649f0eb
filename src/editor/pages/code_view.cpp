#include "editor/pages/code_view.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

#include "editor/basics/text.hpp"
#include "editor/code/text/find_bar.hpp"
#include "editor/code/text/highlighter.hpp"
#include "editor/code/text/line_edits.hpp"
#include "editor/look/theme.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

// Qt would make a line end of U+2029, so a code that no text may have stands in for it.
constexpr QChar separator_stand_in(0xFDD2);
constexpr int gutter_padding = 12;
constexpr std::size_t most_matches_shown = 500;

// Qt's own is faint, and takes the colour of the text.
void draw_squiggle(QPainter& painter, double left, double right, double bottom) {
  QPolygonF points;
  for (int i = 0; left + 2 * i <= right + 1; ++i)
    points << QPointF(left + 2 * i, bottom - (i % 2 == 0 ? 0.5 : 2.5));
  painter.drawPolyline(points);
}

}  // namespace

class CodeView::Gutter final : public QWidget {
 public:
  explicit Gutter(CodeView& view) : QWidget(&view), view_(view) {}

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    painter.setFont(view_.font());
    const QTextBlock current = view_.textCursor().block();
    view_.for_each_line_in_view([&](const QTextBlock& line, const QRectF& box, const Mark* mark) {
      painter.setPen(mark != nullptr   ? theme().color_of(mark->severity)
                     : line == current ? theme().text
                                       : mixed(theme().faint, theme().canvas, 0.3));
      painter.drawText(QRectF(0, box.top(), width() - gutter_padding / 2.0, box.height()),
                       Qt::AlignRight | Qt::AlignTop, QString::number(line.blockNumber() + 1));
    });
  }

 private:
  CodeView& view_;
};

CodeView::CodeView(Language language) : language_(language), gutter_(new Gutter(*this)) {
  setFont(code_font(15));
  setTabStopDistance(QFontMetricsF(font()).horizontalAdvance("    "));
  setLineWrapMode(language == Language::markdown ? WidgetWidth : NoWrap);
  setUndoRedoEnabled(false);
  setCursorWidth(2);
  document()->setDocumentMargin(8);
  new Highlighter(document(), language);
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeView::decorate);
  connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::lay_out);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, [this](const QRect& part) {
    gutter_->update(0, part.top(), gutter_->width(), part.height());
  });
  connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] {
    if (find_bar_ != nullptr && !find_bar_->matches().empty()) decorate();
  });
  theme_changed().listen(this, [this] { decorate(); });
  lay_out();
}

QString CodeView::characters() const {
  return document()
      ->toRawText()
      .replace(QChar::ParagraphSeparator, '\n')
      .replace(separator_stand_in, QChar::ParagraphSeparator);
}

std::string CodeView::exact_text() const { return characters().toStdString(); }

int CodeView::show_text(const std::string& text) {
  const QString old = characters();
  QString fresh = qt(text);
  if (old == fresh) return textCursor().position();
  auto start = std::ranges::mismatch(old, std::as_const(fresh)).in1 - old.begin();
  if (start > 0 && old[start - 1].isHighSurrogate()) --start;
  auto end = std::mismatch(old.rbegin(), old.rend() - start, fresh.crbegin(), fresh.crend() - start)
                 .first -
             old.rbegin();
  if (end > 0 && old[old.size() - end].isLowSurrogate()) --end;
  fresh.replace(QChar::ParagraphSeparator, separator_stand_in);
  if (old.isEmpty()) {
    setPlainText(fresh);
    decorate();
  } else {
    cursor_between(document(), static_cast<int>(start), static_cast<int>(old.size() - end))
        .insertText(fresh.mid(start, fresh.size() - start - end));
  }
  return static_cast<int>(fresh.size() - end);
}

QTextCursor CodeView::cursor_at(TextPosition position) const {
  const QTextBlock block = document()->findBlockByNumber(
      static_cast<int>(std::clamp<std::int64_t>(position.line, 1, blockCount())) - 1);
  const QString line = block.text();
  int offset = 0;
  for (std::uint32_t column = 1; column < position.column && offset < line.size(); ++column)
    offset += line[offset].isHighSurrogate() ? 2 : 1;
  return cursor_between(document(), block.position() + offset, block.position() + offset);
}

TextPosition CodeView::position() const {
  const QTextCursor cursor = textCursor();
  const auto column = cursor.block().text().left(cursor.positionInBlock()).toUcs4().size();
  return {static_cast<std::uint32_t>(cursor.blockNumber() + 1),
          static_cast<std::uint32_t>(column + 1)};
}

void CodeView::go_to(TextPosition position) {
  if (position.line != 0) reveal(cursor_at(position));
}

void CodeView::reveal(const QTextCursor& cursor) {
  const int scrolled = verticalScrollBar()->value();
  setTextCursor(cursor);
  if (verticalScrollBar()->value() != scrolled) centerCursor();
}

void CodeView::edit(const char* label, const std::function<void(QTextCursor&)>& act) {
  if (isReadOnly()) return;
  QTextCursor cursor = textCursor();
  QTextCursor whole(document());
  edit_label_ = label;
  whole.beginEditBlock();
  act(cursor);
  whole.endEditBlock();
  edit_label_ = nullptr;
  setTextCursor(cursor);
}

void CodeView::insertFromMimeData(const QMimeData* source) {
  edit_label_ = "Paste";
  QPlainTextEdit::insertFromMimeData(source);
  edit_label_ = nullptr;
}

void CodeView::set_marks(std::vector<Mark> marks) {
  marks_ = std::move(marks);
  viewport()->update();
}

FindBar& CodeView::find_bar() {
  if (find_bar_ != nullptr) return *find_bar_;
  find_bar_ = new FindBar(*this);
  find_bar_->changed.listen(find_bar_, [this] {
    lay_out();
    decorate();
  });
  return *find_bar_;
}

void CodeView::lay_out() {
  const QString widest(std::max(QString::number(blockCount()).size(), qsizetype{3}), '0');
  const int left = fontMetrics().horizontalAdvance(widest) + gutter_padding * 3 / 2;
  const int foot =
      find_bar_ != nullptr && !find_bar_->isHidden() ? find_bar_->sizeHint().height() : 0;
  if (const QMargins margins(left, 0, 0, foot); margins != viewportMargins())
    setViewportMargins(margins);
  const QRect text = viewport()->geometry();
  gutter_->setGeometry(text.left() - left, text.top(), left, text.height());
  if (foot != 0) find_bar_->setGeometry(gutter_->x(), text.bottom() + 1, left + text.width(), foot);
}

void CodeView::decorate() {
  QList<QTextEdit::ExtraSelection> all;
  const auto fill = [&](int start, int end, const QColor& color) {
    all.emplace_back(cursor_between(document(), start, end)).format.setBackground(color);
  };
  const int at = textCursor().position();
  fill(at, at, mixed(theme().canvas, theme().accent, 0.08));
  all.back().format.setProperty(QTextFormat::FullWidthSelection, true);
  for (const int bracket : {at, at - 1}) {
    const std::optional<int> partner = partner_of(*document(), bracket);
    if (!partner) continue;
    for (const int one : {bracket, *partner})
      fill(one, one + 1, mixed(theme().canvas, theme().accent, 0.38));
    break;
  }
  if (find_bar_ != nullptr) {
    const std::vector<FindBar::Match>& matches = find_bar_->matches();
    const auto first =
        std::ranges::lower_bound(matches, firstVisibleBlock().position(), {}, &FindBar::Match::end);
    for (const FindBar::Match& match :
         std::span(first, matches.end()) | std::views::take(most_matches_shown))
      fill(match.start, match.end, mixed(theme().canvas, theme().warning, 0.28));
  }
  setExtraSelections(all);
  gutter_->update();
}

void CodeView::for_each_line_in_view(
    const std::function<void(const QTextBlock&, const QRectF&, const Mark*)>& visit) const {
  QPointF corner = contentOffset();
  for (QTextBlock line = firstVisibleBlock(); line.isValid() && corner.y() < viewport()->height();
       line = line.next()) {
    const Mark* gravest = nullptr;
    for (const Mark& mark : marks_) {
      if (line.contains(mark.part.selectionStart()) &&
          (gravest == nullptr || mark.severity > gravest->severity))
        gravest = &mark;
    }
    const QRectF box = blockBoundingRect(line).translated(corner);
    visit(line, box, gravest);
    corner.ry() += box.height();
  }
}

void CodeView::paintEvent(QPaintEvent* event) {
  QPlainTextEdit::paintEvent(event);
  if (marks_.empty()) return;
  QPainter painter(viewport());
  painter.setFont(text_font(12));
  painter.setRenderHint(QPainter::Antialiasing);
  for_each_line_in_view([&](const QTextBlock& line, const QRectF& box, const Mark* gravest) {
    if (line.layout()->lineCount() == 0) return;
    const QTextLine text = line.layout()->lineAt(0);
    for (const Mark& mark : marks_) {
      const int start = std::max(mark.part.selectionStart() - line.position(), 0);
      const int end = std::min(mark.part.selectionEnd() - line.position(), line.length() - 1);
      if (start >= end) continue;
      painter.setPen(theme().color_of(mark.severity));
      draw_squiggle(painter, box.left() + text.cursorToX(start), box.left() + text.cursorToX(end),
                    box.top() + text.height());
    }
    if (gravest == nullptr) return;
    const QPointF at = box.topLeft() + QPointF(text.naturalTextRect().right() + 24, text.ascent());
    painter.setPen(theme().color_of(gravest->severity));
    painter.drawText(at, painter.fontMetrics().elidedText(
                             as_short_line(gravest->message.toStdString()), Qt::ElideRight,
                             viewport()->width() - qCeil(at.x()) - 4));
  });
}

void CodeView::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  lay_out();
}

void CodeView::contextMenuEvent(QContextMenuEvent* event) {
  const QTextCursor clicked = cursorForPosition(event->pos());
  const bool is_outside = clicked.position() < textCursor().selectionStart() ||
                          clicked.position() > textCursor().selectionEnd();
  if (is_outside && event->reason() == QContextMenuEvent::Mouse) setTextCursor(clicked);
  QMenu* menu = passing_menu(this);
  menu->addActions(actions());
  menu->addSeparator();
  const bool has_selection = textCursor().hasSelection();
  menu->addAction("Cut", this, &CodeView::cut)->setEnabled(has_selection && !isReadOnly());
  menu->addAction("Copy", this, &CodeView::copy)->setEnabled(has_selection);
  menu->addAction("Paste", this, &CodeView::paste)->setEnabled(canPaste());
  menu->addAction("Select All", this, &CodeView::selectAll);
  menu->popup(event->globalPos());
}

bool CodeView::focusNextPrevChild(bool is_next) {
  return hasFocus() && QPlainTextEdit::focusNextPrevChild(is_next);
}

bool CodeView::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QPlainTextEdit::event(event);
  const auto* key = static_cast<QKeyEvent*>(event);
  if (key->matches(QKeySequence::Find)) event->accept();
  return key->matches(QKeySequence::Find) ||
         (!key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Redo) &&
          QPlainTextEdit::event(event));
}

void CodeView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Find)) return find_bar().begin(false);
  if (take_key(*event)) return;
  QPlainTextEdit::keyPressEvent(event);
  if (event->text().size() == 1 && QStringView(u")]}").contains(event->text()))
    edit(nullptr, align_closer);
}

bool CodeView::take_key(const QKeyEvent& key) {
  if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return false;
  QTextCursor cursor = textCursor();
  switch (key.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: edit(nullptr, break_line); return true;
    case Qt::Key_Tab: edit(cursor.hasSelection() ? "Indent" : nullptr, indent); return true;
    case Qt::Key_Backtab: edit("Unindent", unindent); return true;
    case Qt::Key_Backspace:
      if (!is_in_indentation(cursor)) return false;
      edit(nullptr, unindent);
      return true;
    case Qt::Key_Home:
      go_home(cursor, key.modifiers().testFlag(Qt::ShiftModifier) ? QTextCursor::KeepAnchor
                                                                  : QTextCursor::MoveAnchor);
      setTextCursor(cursor);
      return true;
    case Qt::Key_Escape:
      if (find_bar_ != nullptr) find_bar_->hide();
      return true;
    default: return false;
  }
}

}  // namespace magnetar::editor
