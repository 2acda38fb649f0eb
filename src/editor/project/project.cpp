#include "editor/project/project.hpp"

#include "editor/assets/file_commands.hpp"
#include "editor/preferences/preferences_page.hpp"
#include "editor/project/recent_files.hpp"
#include "editor/settings/settings_page.hpp"
#include "editor/shipping/build_page.hpp"

namespace magnetar::editor {

void add_project(Shell& shell) {
  for (const auto add :
       {add_file_commands, add_recent_files, add_settings, add_build, add_preferences})
    add(shell);
}

}  // namespace magnetar::editor
