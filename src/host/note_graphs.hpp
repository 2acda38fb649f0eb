#pragma once

#include "blueprint/runtime/saves/graph_notes.hpp"
#include "host/project.hpp"

namespace magnetar::host {

// For a project that has compiled, and is not yet closed.
runtime::NotesByGraph note_graphs(Project& project);

}  // namespace magnetar::host
