#pragma once

#include <string>

#include "reflect/problem.hpp"

namespace magnetar::editor {

class Desk;

// Writes a header in src/ that declares a component, has it built, and shows it.
Outcome<void> create_component(Desk& desk, const std::string& name);

}  // namespace magnetar::editor
