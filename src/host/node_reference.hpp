#pragma once

#include <string>

#include "reflect/catalogue.hpp"

namespace magnetar::host {

// Every node and declared type, as a Markdown page.
std::string node_reference(Catalogue& catalogue);

}  // namespace magnetar::host
