#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "image/image.hpp"
#include "ship/ship.hpp"
#include "ship/usage.hpp"

namespace magnetar::ship {

// Each file of the game's data folder, and where it is now.
using DataFiles = std::map<std::string, std::filesystem::path>;

// Cooks and checks the media of the kinds in use, and lists them in the image. Other files come
// along if the game can read any. What is damaged is an error.
DataFiles gather_data(host::Project& project, const Usage& usage, image::Image& image,
                      const Say& say, const Progress& progress);

}  // namespace magnetar::ship
