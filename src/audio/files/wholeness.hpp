#pragma once

#include <expected>
#include <filesystem>
#include <string>

namespace magnetar::audio {

// Says, in a phrase to follow its name, why a file cannot be read or is not all there. libsndfile
// takes one that was cut short for a shorter sound.
std::expected<void, std::string> check_is_whole(const std::filesystem::path& path);

}  // namespace magnetar::audio
