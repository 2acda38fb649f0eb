#pragma once

#include "live/analysis.hpp"
#include "reflect/problem.hpp"

namespace magnetar {
class Editor;
}

namespace magnetar::editor {

using EditorEntryPoint = void(Editor& editor);

// Checks the library's digest and ABI, and only then loads it. It stays loaded for good, since Qt
// may hold its code for as long as it runs.
Outcome<EditorEntryPoint*> load_editor_library(const live::EditorLibrary& library);

}  // namespace magnetar::editor
