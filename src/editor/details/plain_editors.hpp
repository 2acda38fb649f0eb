#pragma once

// Editors of values that have no parts of their own. Each follows its value, and shows a dash where
// the things that it stands for differ.

#include "editor/details/form.hpp"

namespace magnetar::editor {

QWidget* make_flag_editor(Form& form, const ValueSlot& slot);
QWidget* make_text_editor(Form& form, const authoring::TypeName& type, const ValueSlot& slot);
// By the slot's hints: within limits, with a slider if it has both, and in degrees.
QWidget* make_number_editor(Form& form, const authoring::TypeName& type, const ValueSlot& slot);
QWidget* make_vector_editor(Form& form, const authoring::TypeName& type, const ValueSlot& slot);
// The empty choice is null.
QWidget* make_choice_editor(Form& form, const authoring::TypeName& type, const ValueSlot& slot,
                            std::function<std::vector<std::string>()> choices);

// What `text_of` gives for all that the slot stands for, if that is the same.
std::optional<std::string> common_text(const ValueSlot& slot,
                                       const std::function<std::string(const Json&)>& text_of);
// Setting it leaves each thing's other parts as they are.
ValueSlot part_of(const ValueSlot& whole, const QString& name,
                  const std::function<Json(const Json&)>& get,
                  const std::function<void(Json& whole, Json part)>& set,
                  detail::FieldHints hints = {});

}  // namespace magnetar::editor
