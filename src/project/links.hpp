#pragma once

#include "project/target.hpp"

namespace magnetar {

// An untrusted project may have brought links to the user's own files. This refuses a path from its
// root that such a link leads out of it, so that nothing there is written or shipped.
Outcome<void> check_links(const Target& project, const std::string& file);

}  // namespace magnetar
