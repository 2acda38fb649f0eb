#include "ship/failure.hpp"

#include "core/files.hpp"

namespace magnetar::ship {

namespace fs = std::filesystem;

void fail(const fs::path& file, std::string message, std::string hint) {
  throw Failure{{Severity::error, {file.string()}, std::move(message), std::move(hint)}};
}

std::string read_file(const fs::path& file) {
  auto bytes = read_bytes(file);
  if (!bytes) fail(file, "the file " + bytes.error());
  return std::move(*bytes);
}

void write_file(const fs::path& file, std::string_view bytes) {
  fs::create_directories(file.parent_path());
  if (const auto written = write_atomically(file, bytes); !written)
    fail(file, "the file " + written.error());
}

void place_copy(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  std::error_code error;
  fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  if (error) fail(from, "the file cannot be copied: " + error.message());
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

}  // namespace magnetar::ship
