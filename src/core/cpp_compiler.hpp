#pragma once

// The C++ compiler for native code, shipped games and a project's own C++.

#include <string>
#include <vector>

namespace magnetar {

inline constexpr int oldest_clang = 19;
inline constexpr const char* how_to_get_compiler =
    "install Clang (on Debian or Ubuntu, the package clang-19), or name one in MAGNETAR_CXX";

// The one that MAGNETAR_CXX names, or else the one that built the engine, or in a package a Clang
// on PATH. Empty if there is none.
std::string cpp_compiler();

// The language, the public headers, the flags that decide results, and in a package its own C and
// C++ libraries.
std::vector<std::string> cpp_flags();

}  // namespace magnetar
