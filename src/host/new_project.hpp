#pragma once

#include <cstdint>
#include <filesystem>

#include "core/diagnostics.hpp"

namespace magnetar::host {

enum class Template : std::uint8_t {
  blank,   // a camera and a sun
  graphs,  // a small scene, and a blueprint
  cpp,     // those, and a component and a node in src/
};

// Makes a small project that runs. The folder may exist, but no file in it is overwritten: a
// `.gitignore` is added to, and any other that is in the way stops it before anything is written.
void create_project(const std::filesystem::path& folder, Template kind, Diagnostics& diagnostics);

}  // namespace magnetar::host
