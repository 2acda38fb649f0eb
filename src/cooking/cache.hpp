#pragma once

#include <expected>
#include <filesystem>
#include <optional>
#include <string>

#include "cooking/cooker.hpp"

namespace magnetar::cooking {

// One source file's place in the cache: its cooked file, and a receipt that has the digest of all
// that went into that. Each is replaced in one step and the receipt names the other's checksum, so
// games that write at once can at worst make one another import again.
class CacheEntry {
 public:
  CacheEntry(std::filesystem::path source, const std::filesystem::path& cache_folder);

  // Nothing unless it was free of errors and every input is as it was. The cooked bytes have yet to
  // be verified.
  [[nodiscard]] std::optional<Import> find() const;
  [[nodiscard]] std::expected<void, std::string> store(const Import& import) const;
  [[nodiscard]] const std::filesystem::path& file() const { return cooked_; }

 private:
  std::filesystem::path source_;
  std::filesystem::path cooked_;
  std::filesystem::path receipt_;
};

}  // namespace magnetar::cooking
