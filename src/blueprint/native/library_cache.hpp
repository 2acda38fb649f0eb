#pragma once

#include <expected>
#include <filesystem>
#include <memory>
#include <string>

#include "blueprint/native/blueprint_library.hpp"
#include "blueprint/native/toolchain.hpp"

namespace magnetar::native {

// The library for this source: from `folder` if it is there, sound, and no header that it read has
// changed; and otherwise built, and left there if the folder can be written. It is bound to the
// providers as it is loaded, so an entry serves any build of them that has the same headers.
std::expected<std::unique_ptr<BlueprintLibrary>, std::string> obtain_library(
    const std::string& source, const Toolchain& toolchain, const std::filesystem::path& folder,
    Providers providers = {}, std::size_t most_entries = 16);

}  // namespace magnetar::native
