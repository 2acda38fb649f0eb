#pragma once

#include <filesystem>

#include "core/descriptor.hpp"

namespace magnetar::nodes::io {

// These open a folder by an absolute path that has no "..", for use with `openat` and its kin.
// They fail if any name along it is a link, and leave the reason for a failure in `errno`.

Descriptor open_folder(const std::filesystem::path& real);
// A name at a time, which any kernel can do, and making the folders that are missing if asked to.
Descriptor walk_to_folder(const std::filesystem::path& real, bool makes_missing);

}  // namespace magnetar::nodes::io
