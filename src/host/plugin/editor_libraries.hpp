#pragma once

#include <vector>

#include "host/plugins.hpp"
#include "live/analysis.hpp"

namespace magnetar::host {

// Whether `find_editor_libraries` may have to build one.
bool has_own_editor_part(const Plugins& plugins);

// Those of a trusted project's plugins, in their order. That of `src/` is built if need be. None is
// loaded, and only the editor has a use for them.
std::vector<live::EditorLibrary> find_editor_libraries(const Target& target, const Plugins& plugins,
                                                       Diagnostics& diagnostics);

}  // namespace magnetar::host
