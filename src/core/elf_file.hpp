#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// The little that the loader needs of the format of shared libraries. Any bytes are safe to read.
namespace magnetar::elf {

// Whether it is one for x86-64, and has not been cut short.
bool is_shared_library(std::string_view file);

// The first eight bytes of the section with that name.
std::optional<std::uint64_t> number_in_section(std::string_view file, std::string_view name);

// The file of a library that has no code, and only depends on those at `paths`, in that order.
std::string library_that_needs(std::span<const std::string> paths);

}  // namespace magnetar::elf
