#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "ship/project_image.hpp"
#include "ship/ship.hpp"

namespace magnetar::ship {

// An object file for each, in `cache`. Only those that are not there yet are compiled, side by
// side.
std::vector<std::string> obtain_objects(std::span<const CppFile> files,
                                        std::span<const std::string> include_folders,
                                        const std::filesystem::path& cache, const Say& say,
                                        const Progress& progress);

}  // namespace magnetar::ship
