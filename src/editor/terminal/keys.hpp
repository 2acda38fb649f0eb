#pragma once

#include <vterm.h>

#include <QKeyEvent>

namespace magnetar::editor {

VTermModifier modifiers_of(const QInputEvent& event);
// Whether the editor's commands have the first claim to it. A full-screen program gets the function
// keys, which otherwise play and debug.
bool is_for_editor(const QKeyEvent& key, bool is_full_screen);
// Gives whether it is one that a terminal has.
bool send_key(VTerm* terminal, const QKeyEvent& key);
void send_text(VTerm* terminal, const QString& text);

}  // namespace magnetar::editor
