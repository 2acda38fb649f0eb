#pragma once

// The sections of the settings page.

#include "editor/details/form.hpp"

namespace magnetar::editor {

void fill_general_settings(Form& form);
void fill_plugin_settings(Form& form);
void fill_permissions(Form& form);
void fill_subsystem_settings(Form& form, const live::SettingsEntry& subsystem);
void fill_input_map(Form& form);

// A row for one field of the table at `path`, with a button to go back to its default.
void add_setting_row(Form& form, const authoring::Path& path, const live::PinEntry& field);

}  // namespace magnetar::editor
