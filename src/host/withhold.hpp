#pragma once

#include <vector>

#include "host/settings.hpp"

namespace magnetar::host {

// Takes the plugins and permissions of an untrusted project out of its settings, and notes them and
// its C++ as `withheld`.
void withhold(const Target& target, std::vector<Settings::Plugin> users_plugins,
              Settings& settings);

}  // namespace magnetar::host
