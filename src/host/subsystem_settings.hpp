#pragma once

#include <vector>

#include "host/settings.hpp"
#include "reflect/catalogue.hpp"
#include "reflect/value_json.hpp"

namespace magnetar::host {

// The settings of each subsystem that declares any, from its table of the project file. Warns of
// the tables that are left over.
std::vector<Value> read_subsystem_settings(const Settings& settings, Catalogue& catalogue,
                                           const LiteralScope& literals, Diagnostics& diagnostics);

}  // namespace magnetar::host
