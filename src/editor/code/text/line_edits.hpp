#pragma once

// Edits that know of lines and their indentation. Each leaves the cursor where the user expects it.

#include <QTextCursor>

namespace magnetar::editor {

// The new line is indented like the last, and more after an opening bracket.
void break_line(QTextCursor& cursor);
// For a closing bracket just before the cursor: if it starts its line, that goes under its
// partner's.
void align_closer(QTextCursor& cursor);
// Up to the next step, or for a selection, all its lines by one.
void indent(QTextCursor& cursor);
void unindent(QTextCursor& cursor);
// Whether there are only spaces before it, and some.
bool is_in_indentation(const QTextCursor& cursor);
// To the line's first word, or from there to its very start.
void go_home(QTextCursor& cursor, QTextCursor::MoveMode mode);

// These go for all the lines that the selection touches.
void toggle_comment(QTextCursor& cursor, const QString& mark);
void move_lines(QTextCursor& cursor, bool is_down);
void duplicate_lines(QTextCursor& cursor);

QTextCursor cursor_between(QTextDocument* document, int anchor, int position);

}  // namespace magnetar::editor
