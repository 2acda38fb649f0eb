#pragma once

#include <expected>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <vector>

#include "core/descriptor.hpp"

namespace magnetar {

// A folder for work in progress, which is locked for as long as this object and its process live.
// So one that a killed process has left can be told from one that is in use.
class HeldFolder {
 public:
  // A new one, whose name starts with the prefix.
  static std::expected<HeldFolder, std::error_code> make(const std::filesystem::path& parent,
                                                         std::string_view prefix);
  // Takes over those of this user that nobody holds.
  static std::vector<HeldFolder> abandoned(const std::filesystem::path& parent,
                                           std::string_view prefix);

  HeldFolder() = default;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // With all that is in it.
  void remove() const;

 private:
  explicit HeldFolder(std::filesystem::path path);

  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace magnetar
