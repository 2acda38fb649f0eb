#pragma once

#include <filesystem>
#include <string_view>

#include "frame/model.hpp"
#include "fuzz/target.hpp"
#include "import/import.hpp"

namespace magnetar::testing::fuzz {

// Writes a bundle to a folder of its own, imports its first file, and gives what was cooked. An
// input that might name a file outside that folder is refused.
std::expected<std::string, std::string> import_bundle(
    std::string_view input, import::Imported (*convert)(const std::filesystem::path&));

// Poses it and casts a ray at it, as games and the editor do without a check.
void use(const frame::Model& model);

}  // namespace magnetar::testing::fuzz
