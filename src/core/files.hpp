#pragma once

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

namespace magnetar {

// Errors are phrases such as "cannot be read: Permission denied", to follow the file's name.

std::expected<std::string, std::string> read_bytes(const std::filesystem::path& path);

// The file as UTF-8 with LF line ends and no byte-order mark, however its user saved it.
std::expected<std::string, std::string> read_text(const std::filesystem::path& path);

// Replaces the file in one step: whatever fails, it holds either the old bytes or the new.
// A link is followed, and permissions are kept.
std::expected<void, std::string> write_atomically(const std::filesystem::path& path,
                                                  std::string_view bytes);

}  // namespace magnetar
