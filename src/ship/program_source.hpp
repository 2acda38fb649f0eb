#pragma once

#include "ship/project_image.hpp"
#include "ship/usage.hpp"

namespace magnetar::ship {

// The symbols around the image's bytes.
inline constexpr const char* image_start = "magnetar_image_start";
inline constexpr const char* image_end = "magnetar_image_end";

// The file that defines what apps/shipped/program.hpp declares.
CppFile program_source(const image::Image& image, const Usage& usage,
                       std::span<const Library> built_in, std::span<const Library> plugins);

}  // namespace magnetar::ship
