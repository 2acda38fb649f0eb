#pragma once

// The form for the entities that are selected, made from what the analyser says of their
// components.

#include "editor/details/form.hpp"

namespace magnetar::editor {

class Inspection;

void fill_for_entities(Form& form, Inspection& inspection);

}  // namespace magnetar::editor
