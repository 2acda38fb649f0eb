#pragma once

#include "editor/desk.hpp"
#include "magnetar/editor_plugin.hpp"

namespace magnetar::editor {

// Has a plugin make the editor for a value of that type or component. Null if it declines.
QWidget* make_plugin_property(const Form& form, const std::string& type, const ValueSlot& slot,
                              const std::function<QWidget*(EditorProperty&)>& make);

}  // namespace magnetar::editor
