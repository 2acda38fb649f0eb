#include "engine/saves/slot_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "core/text_encoding.hpp"
#include "core/utf8.hpp"
#include "json/outline.hpp"

namespace magnetar::saves {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view suffix = ".save.json";
// File systems stop at 255 bytes, and encrypted ones at about 140.
constexpr std::size_t longest_stem = 120;
constexpr std::size_t kept_of_long_stem = 48;
constexpr char digest_mark = '~';

std::unexpected<std::string> failure(const fs::path& path, std::string_view phrase) {
  return std::unexpected(fmt::format("{} {}", path.string(), phrase));
}

bool stands_for_itself(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' ||
         letter == '-';
}

std::string unescaped(std::string_view stem) {
  std::string slot;
  for (std::size_t i = 0; i < stem.size(); ++i) {
    auto byte = static_cast<unsigned char>(stem[i]);
    if (byte == '%' && i + 2 < stem.size()) {
      std::from_chars(&stem[i + 1], &stem[i + 2] + 1, byte, 16);
      i += 2;
    }
    slot += static_cast<char>(byte);
  }
  return slot;
}

std::string name_within(const fs::path& file) {
  const std::string text = read_bytes(file).and_then(decode_text).value_or("");
  Diagnostics ignored;
  const std::optional<json::Outline> outline = json::Outline::of(text, "", ignored);
  const json::Value* slot = outline ? outline->top().find("slot") : nullptr;
  return slot != nullptr ? slot->text : "";
}

// Nothing for a file that is no slot's.
std::optional<std::string> slot_of(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  std::error_code ignored;
  if (!name.ends_with(suffix) || !entry.is_regular_file(ignored)) return std::nullopt;
  std::string slot = name.contains(digest_mark)
                         ? name_within(entry.path())
                         : unescaped(std::string_view(name).substr(0, name.size() - suffix.size()));
  if (!check_slot_name(slot) || file_name_of(slot) != name) return std::nullopt;
  return slot;
}

}  // namespace

std::expected<void, std::string> check_slot_name(std::string_view slot) {
  if (slot.empty()) return std::unexpected("a slot needs a name");
  if (utf8::find_invalid(slot)) return std::unexpected("a slot's name must be UTF-8 text");
  return {};
}

std::string file_name_of(std::string_view slot) {
  std::string stem;
  for (const char letter : slot) {
    stem += stands_for_itself(letter) ? std::string(1, letter)
                                      : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  if (stem.size() > longest_stem) {
    stem = stem.substr(0, kept_of_long_stem) + digest_mark + sha256(slot);
  }
  return stem.append(suffix);
}

std::expected<void, std::string> write_slot(const fs::path& folder, std::string_view slot,
                                            std::string_view text) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return failure(folder, "cannot be made: " + error.message());
  const fs::path file = folder / file_name_of(slot);
  const std::expected<void, std::string> written = write_atomically(file, text);
  return written ? written : failure(file, written.error());
}

std::expected<std::string, std::string> read_slot(const fs::path& folder, std::string_view slot) {
  const fs::path file = folder / file_name_of(slot);
  std::error_code ignored;
  if (fs::status(file, ignored).type() == fs::file_type::not_found) {
    return std::unexpected(fmt::format("there is no slot '{}'", slot));
  }
  return read_bytes(file).and_then(decode_text).transform_error([&](const std::string& phrase) {
    return failure(file, phrase).error();
  });
}

bool has_slot(const fs::path& folder, std::string_view slot) {
  std::error_code ignored;
  return fs::is_regular_file(folder / file_name_of(slot), ignored);
}

std::expected<void, std::string> remove_slot(const fs::path& folder, std::string_view slot) {
  const fs::path file = folder / file_name_of(slot);
  std::error_code error;
  fs::remove(file, error);
  if (error) return failure(file, "cannot be deleted: " + error.message());
  return {};
}

std::expected<std::vector<std::string>, std::string> slots_in(const fs::path& folder) {
  std::vector<std::string> slots;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (std::optional<std::string> slot = slot_of(*entry)) slots.push_back(std::move(*slot));
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return failure(folder, "cannot be listed: " + error.message());
  }
  std::ranges::sort(slots);
  return slots;
}

}  // namespace magnetar::saves
