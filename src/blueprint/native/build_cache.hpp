#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "blueprint/native/toolchain.hpp"

namespace magnetar::native {

// What the compiler has made of one source. It is three files with one stem: the source, the
// product, and a manifest with the SHA-256 of the product and of each header.
class CacheEntry {
 public:
  struct Found {
    std::string bytes;
    std::string digest;  // that they had when they were stored
  };

  CacheEntry(const std::filesystem::path& stem, const char* extension)
      : product_(stem.native() + extension) {}

  [[nodiscard]] const std::filesystem::path& product() const { return product_; }
  // Nothing unless it is there, and no header that it read has changed.
  [[nodiscard]] std::optional<Found> find() const;
  // Gives whether it could. `started` is when the compiler did.
  [[nodiscard]] bool store(const std::string& source, const Built& built,
                           std::filesystem::file_time_type started) const;
  // Makes it the newest.
  void note_use() const;

 private:
  std::filesystem::path product_;
};

void remove_oldest_entries(const std::filesystem::path& folder, const char* extension,
                           std::size_t most_entries);

}  // namespace magnetar::native
