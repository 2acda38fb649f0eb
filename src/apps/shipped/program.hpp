#pragma once

// What `magnetar build` generates for a game's program. It is compiled each time that changes, so
// this header is light.

#include <span>
#include <string_view>
#include <vector>

#include "abi/native_abi.hpp"
#include "game/plugin_declarations.hpp"

namespace magnetar::shipped {

std::string_view linked_image();
// One for each class of the image.
std::span<const detail::NativeModule* const> linked_modules();
std::vector<Library> linked_libraries();

// For `linked_libraries`.
void add_plugin(std::vector<Library>& libraries, const std::string& name, Library plugin);

}  // namespace magnetar::shipped
