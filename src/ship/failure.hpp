#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"

namespace magnetar::ship {

// What a step throws when the build cannot go on.
struct Failure {
  Diagnostic diagnostic;
};

[[noreturn]] void fail(const std::filesystem::path& file, std::string message,
                       std::string hint = {});

// These two fail by the file's name.
std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view bytes);

// Makes the folders that it needs. The copy can be written, even if the original cannot.
void place_copy(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace magnetar::ship
