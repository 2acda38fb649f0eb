#pragma once

#include <string>

namespace magnetar {

// Bytes that differ between any two builds of the running program. Empty if its linker gave none.
std::string build_id();

}  // namespace magnetar
