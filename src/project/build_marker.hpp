#pragma once

namespace magnetar {

// The file in which `magnetar build` lists what it has put in a folder. What lies in such a folder
// is no asset of a project around it.
inline constexpr const char* build_marker = ".magnetar-build";

}  // namespace magnetar
