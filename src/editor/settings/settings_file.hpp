#pragma once

// `magnetar.toml`, with the editor's unsaved edits.

#include "editor/workspace/workspace.hpp"

namespace magnetar::editor {

// Null JSON if it is not there, or the file is damaged.
Json setting_at(const Workspace& workspace, const authoring::Path& path);
// One step of the file's history, if that is open. With none it is taken out. A problem is
// announced.
void change_setting(Workspace& workspace, const authoring::Path& path,
                    const std::optional<Json>& value);

// The file of the scene that the settings and the scenes' names lead to just now, or nothing.
std::string start_scene_of(const Workspace& workspace);
// Which scene starts may follow from its name, or from its being the only one. If it is no longer
// that one, this has the settings name it. They are saved, unless they have other edits.
void keep_start_scene(Workspace& workspace, const std::string& file);

}  // namespace magnetar::editor
