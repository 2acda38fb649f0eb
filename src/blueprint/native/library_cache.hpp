#pragma once

#include <expected>
#include <filesystem>
#include <memory>
#include <string>

#include "blueprint/native/sealed_library.hpp"
#include "blueprint/native/toolchain.hpp"

namespace magnetar::native {

// The library for this source: from `folder` if it is there, sound, and no header that it read has
// changed; and otherwise built, and left there if the folder can be written.
std::expected<std::unique_ptr<SealedLibrary>, std::string> obtain_library(
    const std::string& source, const Toolchain& toolchain, const std::filesystem::path& folder);

}  // namespace magnetar::native
