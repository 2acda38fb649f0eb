#pragma once

#include "core/diagnostics.hpp"
#include "core/toml.hpp"
#include "engine/permissions.hpp"

namespace magnetar::host {

// Reads the [permissions] table of the settings file.
Permissions read_permissions(const toml::node& table, Diagnostics& diagnostics);

}  // namespace magnetar::host
