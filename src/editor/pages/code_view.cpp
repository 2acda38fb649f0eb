#include "editor/pages/code_view.hpp"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>

#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

class Highlighter final : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& line) override {
    static const QRegularExpression tokens(
        R"((//.*|/\*.*?\*/)|("(?:[^"\\]|\\.)*+"(?=\s*:))|("(?:[^"\\]|\\.)*+")|(\b\d[\w.']*)|)"
        R"((^\s*#\w+|\b(?:auto|bool|break|case|class|const|constexpr|double|else|enum|extern|false|)"
        R"(float|for|goto|if|inline|int|namespace|null|nullptr|return|static|struct|switch|template|)"
        R"(true|using|void|while)\b))");
    const QColor colors[] = {theme().faint, theme().accent, theme().good, theme().warning,
                             theme().live};
    for (const QRegularExpressionMatch& match :
         tokens.globalMatchView(QStringView(line).left(4000))) {
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                colors[match.lastCapturedIndex() - 1]);
    }
  }
};

}  // namespace

CodeView::CodeView() {
  setFont(code_font(15));
  setLineWrapMode(NoWrap);
  setUndoRedoEnabled(false);
  document()->setDocumentMargin(10);
  auto* highlighter = new Highlighter(document());
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeView::mark_line);
  theme_changed().listen(this, [this, highlighter] {
    highlighter->rehighlight();
    mark_line();
  });
}

std::string CodeView::exact_text() const {
  return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

void CodeView::show_text(const std::string& text) {
  const QString old = qt(exact_text());
  const QString fresh = qt(text);
  if (old == fresh) return;
  if (old.isEmpty()) return setPlainText(fresh);
  const auto start = std::ranges::mismatch(old, fresh).in1 - old.begin();
  const auto end =
      std::mismatch(old.rbegin(), old.rend() - start, fresh.rbegin(), fresh.rend() - start).first -
      old.rbegin();
  QTextCursor changed(document());
  changed.setPosition(static_cast<int>(start));
  changed.setPosition(static_cast<int>(old.size() - end), QTextCursor::KeepAnchor);
  changed.insertText(fresh.mid(start, fresh.size() - start - end));
}

void CodeView::go_to(TextPosition position) {
  const QTextBlock block = document()->findBlockByNumber(static_cast<int>(position.line) - 1);
  if (!block.isValid()) return;
  QTextCursor cursor(block);
  cursor.setPosition(block.position() +
                     std::clamp(static_cast<int>(position.column) - 1, 0, block.length() - 1));
  setTextCursor(cursor);
  centerCursor();
}

void CodeView::mark_line() {
  QTextEdit::ExtraSelection line{textCursor()};
  line.cursor.clearSelection();
  line.format.setBackground(mixed(theme().canvas, theme().accent, 0.12));
  line.format.setProperty(QTextFormat::FullWidthSelection, true);
  setExtraSelections({line});
}

bool CodeView::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QPlainTextEdit::event(event);
  const auto* key = static_cast<QKeyEvent*>(event);
  return !key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Redo) &&
         QPlainTextEdit::event(event);
}

}  // namespace magnetar::editor
