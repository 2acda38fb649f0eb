#pragma once

#include <functional>

#include "editor/details/form.hpp"

namespace magnetar::editor {

// The key that an object has a field under, which may be a former name.
std::string key_of(const authoring::PinEntry& field, const Json& whole);

// What a plugin has for the type or component of that name. Null if none has.
QWidget* make_own_editor(Form& form, const std::string& type, const ValueSlot& slot);
// For a value of any type, however nested.
QWidget* make_value_editor(Form& form, const authoring::TypeName& type, const ValueSlot& slot);

// That with a button to take the literal away, which is there only while one is written.
QWidget* with_reset(QWidget* editor, bool is_written, std::function<void()> reset);

// Chooses a type: first what it holds, and then whether that is one value or a container.
QWidget* make_type_editor(Form& form, const QString& name, const std::string& spelling,
                          bool allows_any, const std::function<void(const std::string&)>& take);

}  // namespace magnetar::editor
