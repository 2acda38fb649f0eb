#pragma once

#include "editor/details/value_editor.hpp"

namespace magnetar::editor {

// A plot whose keys and tangents are dragged, above the numbers of the key that is selected.
QWidget* make_curve_editor(Form& form, const ValueSlot& slot);

}  // namespace magnetar::editor
