#pragma once

#include "editor/play/debug_state.hpp"
#include "editor/workspace/preferences.hpp"

namespace magnetar::editor {

DebugWishes load_wishes(const Preferences& preferences, const Target& project);
void store_wishes(const DebugWishes& wishes, Preferences& preferences, const Target& project);

}  // namespace magnetar::editor
