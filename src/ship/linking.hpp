#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace magnetar::ship {

// Links the game's own `inputs` and its image with the engine. Of that, and of the shared
// libraries, it takes only what they reach. It leaves files of its own beside `program`.
void link_program(const std::filesystem::path& program, std::span<const std::string> inputs,
                  std::string_view image, bool is_server);

}  // namespace magnetar::ship
