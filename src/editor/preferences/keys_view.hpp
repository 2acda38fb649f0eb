#pragma once

class QWidget;

namespace magnetar::editor {

class KeyBindings;

// Every command with its keys, to search and change.
QWidget* make_keys_view(KeyBindings& bindings);

}  // namespace magnetar::editor
