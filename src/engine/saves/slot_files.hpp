#pragma once

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Slots on disk. These touch nothing of the game, so a worker may call them. Errors are ready to be
// shown.
namespace magnetar::saves {

// A slot may be named any text but the empty one.
std::expected<void, std::string> check_slot_name(std::string_view slot);
// A name directly within the folder, which no other slot has even where case is ignored.
std::string file_name_of(std::string_view slot);

std::expected<void, std::string> write_slot(const std::filesystem::path& folder,
                                            std::string_view slot, std::string_view text);
std::expected<std::string, std::string> read_slot(const std::filesystem::path& folder,
                                                  std::string_view slot);
bool has_slot(const std::filesystem::path& folder, std::string_view slot);
// It is no error if there is none.
std::expected<void, std::string> remove_slot(const std::filesystem::path& folder,
                                             std::string_view slot);
// In the order of their bytes.
std::expected<std::vector<std::string>, std::string> slots_in(const std::filesystem::path& folder);

}  // namespace magnetar::saves
