#pragma once

#include <filesystem>
#include <string_view>

namespace magnetar {

// Where the engine's own files are. A package finds them from its own code, so it can be moved. Any
// other build uses its checkout, its build folder and the environment that it was built in.
struct Installation {
  bool is_package = false;
  std::filesystem::path root;             // holds include/, cmake/ and LICENSE
  std::filesystem::path private_headers;  // what generated code includes beside the public ones
  std::filesystem::path programs;         // the editor and the cooker
  std::filesystem::path cmake_package;    // what find_package(magnetar) reads
  std::filesystem::path link_lists;       // what a shipped game is linked from
  std::filesystem::path dependencies;     // holds the lib/ of other people's libraries
  std::filesystem::path tools;            // CMake, Ninja, the linker and their like
  std::filesystem::path compiler;         // that built the engine; empty in a package
};

const Installation& installation();

// The running program, or nothing if the system does not say.
std::filesystem::path this_program();

// One of the engine's programs: the one beside the running program, or else the installation's.
std::filesystem::path engine_program(std::string_view name);

// The executable file of that name on PATH, or nothing.
std::filesystem::path find_on_path(std::string_view name);

// The engine's own copy of a tool, or else the one on PATH, or else just its name.
std::filesystem::path find_tool(std::string_view name);

}  // namespace magnetar
