#pragma once

#include <string>

class QMenu;
class QWidget;

namespace magnetar::editor {

class Inspection;

// Adds Apply to the Prefab, if one instance is selected. With no field, it is for all of them.
void add_apply(QMenu& menu, Inspection& inspection, const std::string& component,
               const std::string& field);

// Each opens below the button.
void open_component_menu(QWidget* button, Inspection& inspection, const std::string& name);
void ask_for_component(QWidget* button, Inspection& inspection);

}  // namespace magnetar::editor
