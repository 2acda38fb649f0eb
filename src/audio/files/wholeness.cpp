#include "audio/files/wholeness.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>

#include "core/git_traces.hpp"

namespace magnetar::audio {
namespace {

using namespace std::string_view_literals;

// Fewer bytes if the file ends first.
std::string bytes_at(std::ifstream& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) {
    number = number << 8 | static_cast<unsigned char>(bytes[i]);
  }
  return number;
}

bool is_whole_wav(std::ifstream& file, std::uint64_t size) {
  // A program that writes to a pipe cannot know the size, and puts about 2 or 4 GiB.
  constexpr std::uint64_t unknown_size = 0x7fff0000;
  constexpr std::size_t header_size = 8;
  for (std::uint64_t at = 12;;) {
    const std::string header = bytes_at(file, at, header_size);
    // With no samples to be found, libsndfile is the better judge.
    if (header.size() < header_size) return true;
    const std::uint64_t length = little_endian(std::string_view(header).substr(4));
    at += header_size + length;
    if (header.starts_with("data")) return at <= size || length >= unknown_size;
    at += length % 2;
  }
}

// The last page need not be marked as the last, since in a recorded broadcast it is not.
bool is_whole_ogg(std::ifstream& file, std::uint64_t size) {
  constexpr std::size_t header_size = 27;
  constexpr std::size_t longest_page = header_size + 255 + 255 * 255;
  const std::string tail =
      bytes_at(file, size - std::min<std::uint64_t>(size, longest_page), longest_page);
  const std::size_t start = tail.rfind("OggS\0"sv);
  if (start == std::string::npos) return true;
  const std::string_view page = std::string_view(tail).substr(start);
  if (page.size() < header_size) return false;
  const std::size_t segments = static_cast<unsigned char>(page[header_size - 1]);
  std::size_t length = header_size + segments;
  for (const char segment : page.substr(header_size, segments)) {
    length += static_cast<unsigned char>(segment);
  }
  return length <= page.size();
}

std::unexpected<std::string> unreadable(std::error_code error) {
  return std::unexpected("cannot be read: " + error.message());
}

}  // namespace

std::expected<void, std::string> check_is_whole(const std::filesystem::path& path) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  if (error) return unreadable(error);
  if (size == 0) return std::unexpected("is empty");
  std::ifstream file(path, std::ios::binary);
  if (!file) return unreadable({errno, std::generic_category()});
  const std::string start = bytes_at(file, 0, 32);
  if (is_lfs_pointer(start)) return std::unexpected(lfs_pointer_phrase);
  const std::string mark = start.substr(0, 4);
  if ((mark == "RIFF" && !is_whole_wav(file, size)) ||
      (mark == "OggS" && !is_whole_ogg(file, size))) {
    return std::unexpected("is cut short");
  }
  return {};
}

}  // namespace magnetar::audio
