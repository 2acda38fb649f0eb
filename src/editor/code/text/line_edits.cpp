#include "editor/code/text/line_edits.hpp"

#include <QTextBlock>
#include <QTextDocument>

#include "editor/code/text/highlighter.hpp"

namespace magnetar::editor {
namespace {

QString indentation_of(const QString& line) {
  return line.left(std::ranges::find_if(line, [](QChar c) { return c != ' ' && c != '\t'; }) -
                   line.begin());
}

// A tab, two spaces or four: whichever the start of the document uses most.
QString step_of(const QTextDocument& document) {
  constexpr int lines_read = 500;
  int tabs = 0;
  int twos = 0;
  int fours = 0;
  qsizetype last = 0;
  QTextBlock block = document.begin();
  for (int i = 0; i < lines_read && block.isValid(); ++i, block = block.next()) {
    const QString line = block.text();
    const qsizetype depth = indentation_of(line).size();
    if (depth == line.size()) continue;
    const qsizetype growth = depth - std::exchange(last, depth);
    if (growth > 0 && line[0] == '\t') {
      ++tabs;
    } else if (growth == 2 || growth == 4) {
      ++(growth == 2 ? twos : fours);
    }
  }
  return tabs > twos + fours ? "\t" : fours > twos ? "    " : "  ";
}

// A selection that ends at the start of a line does not touch it.
std::vector<QTextBlock> lines_of(const QTextCursor& cursor) {
  const int last = std::max(cursor.selectionStart(), cursor.selectionEnd() - 1);
  std::vector<QTextBlock> lines;
  for (QTextBlock block = cursor.document()->findBlock(cursor.selectionStart());
       block.isValid() && block.position() <= last; block = block.next())
    lines.push_back(block);
  return lines;
}

int end_of(const QTextBlock& line) { return line.position() + line.length() - 1; }

void replace(const QTextBlock& line, qsizetype column, qsizetype length, const QString& text) {
  QTextCursor part(line);
  part.setPosition(line.position() + static_cast<int>(column));
  part.setPosition(part.position() + static_cast<int>(length), QTextCursor::KeepAnchor);
  part.insertText(text);
}

}  // namespace

QTextCursor cursor_between(QTextDocument* document, int anchor, int position) {
  const int last = document->characterCount() - 1;
  QTextCursor cursor(document);
  cursor.setPosition(std::clamp(anchor, 0, last));
  cursor.setPosition(std::clamp(position, 0, last), QTextCursor::KeepAnchor);
  return cursor;
}

void break_line(QTextCursor& cursor) {
  cursor.removeSelectedText();
  const QTextBlock line = cursor.block();
  QString before = line.text().left(cursor.positionInBlock());
  const QString after = line.text().mid(cursor.positionInBlock());
  if (before == indentation_of(before) && !after.trimmed().isEmpty())
    return replace(line, 0, 0, "\n");
  QTextBlock model = line;
  while (model.length() == 1 && model.previous().isValid()) model = model.previous();
  const QString indentation = indentation_of(model.text());
  while (before.endsWith(' ') || before.endsWith('\t')) before.chop(1);
  const int start = line.position() + static_cast<int>(before.size());
  const bool opens = !before.isEmpty() && QStringView(u"([{").contains(before.back()) &&
                     kind_at(*cursor.document(), start - 1) == Token::Kind::bracket;
  const int end = cursor.position() + static_cast<int>(indentation_of(after).size());
  const bool closes = opens && partner_of(*cursor.document(), start - 1) == end;

  const QString fresh = '\n' + indentation + (opens ? step_of(*cursor.document()) : "");
  cursor_between(cursor.document(), start, end)
      .insertText(fresh + (closes ? '\n' + indentation : ""));
  cursor.setPosition(start + static_cast<int>(fresh.size()));
}

void align_closer(QTextCursor& cursor) {
  const qsizetype depth = indentation_of(cursor.block().text()).size();
  if (depth != cursor.positionInBlock() - 1) return;
  if (const std::optional<int> opener = partner_of(*cursor.document(), cursor.position() - 1))
    replace(cursor.block(), 0, depth, indentation_of(cursor.document()->findBlock(*opener).text()));
}

void indent(QTextCursor& cursor) {
  const QString step = step_of(*cursor.document());
  if (!cursor.hasSelection())
    return cursor.insertText(step.mid(cursor.positionInBlock() % step.size()));
  for (const QTextBlock& line : lines_of(cursor)) {
    if (line.length() > 1) replace(line, 0, 0, step);
  }
}

void unindent(QTextCursor& cursor) {
  const qsizetype step = step_of(*cursor.document()).size();
  for (const QTextBlock& line : lines_of(cursor)) {
    const QString indentation = indentation_of(line.text());
    if (indentation.isEmpty()) continue;
    const qsizetype count = indentation.endsWith('\t') ? 1 : (indentation.size() - 1) % step + 1;
    replace(line, indentation.size() - count, count, "");
  }
}

bool is_in_indentation(const QTextCursor& cursor) {
  return !cursor.hasSelection() && !cursor.atBlockStart() &&
         indentation_of(cursor.block().text()).size() == cursor.positionInBlock();
}

void go_home(QTextCursor& cursor, QTextCursor::MoveMode mode) {
  const int depth = static_cast<int>(indentation_of(cursor.block().text()).size());
  cursor.setPosition(cursor.block().position() + (cursor.positionInBlock() == depth ? 0 : depth),
                     mode);
}

void toggle_comment(QTextCursor& cursor, const QString& mark) {
  std::vector<QTextBlock> lines = lines_of(cursor);
  if (lines.size() > 1)
    std::erase_if(lines, [](const QTextBlock& line) { return line.text().trimmed().isEmpty(); });
  bool are_comments = true;
  qsizetype least = std::numeric_limits<qsizetype>::max();
  for (const QTextBlock& line : lines) {
    const qsizetype depth = indentation_of(line.text()).size();
    are_comments = are_comments && line.text().mid(depth).startsWith(mark);
    least = std::min(least, depth);
  }
  for (const QTextBlock& line : lines) {
    const qsizetype depth = indentation_of(line.text()).size();
    const bool has_space = line.text().mid(depth + mark.size()).startsWith(' ');
    are_comments ? replace(line, depth, mark.size() + (has_space ? 1 : 0), "")
                 : replace(line, least, 0, mark + ' ');
  }
}

void move_lines(QTextCursor& cursor, bool is_down) {
  const std::vector<QTextBlock> lines = lines_of(cursor);
  const QTextBlock other = is_down ? lines.back().next() : lines.front().previous();
  if (!other.isValid()) return;
  QTextDocument* document = cursor.document();
  const QString own =
      cursor_between(document, lines.front().position(), end_of(lines.back())).selectedText();
  const int shift = is_down ? other.length() : -other.length();
  const int anchor = cursor.anchor() + shift;
  const int position = cursor.position() + shift;
  cursor_between(document, std::min(other.position(), lines.front().position()),
                 std::max(end_of(other), end_of(lines.back())))
      .insertText(is_down ? other.text() + '\n' + own : own + '\n' + other.text());
  cursor = cursor_between(document, anchor, position);
}

void duplicate_lines(QTextCursor& cursor) {
  const std::vector<QTextBlock> lines = lines_of(cursor);
  const QTextCursor all =
      cursor_between(cursor.document(), lines.front().position(), end_of(lines.back()));
  replace(lines.front(), 0, 0, all.selectedText() + '\n');
}

}  // namespace magnetar::editor
