#include "frame/cooked/record.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <bit>
#include <memory>

#include "core/sha256.hpp"

namespace magnetar::frame {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t format_version = 1;
constexpr std::size_t tag_size = 8;
constexpr std::size_t checksum_at = tag_size + sizeof format_version;
constexpr std::size_t checksum_size = 64;
constexpr std::size_t header_size = checksum_at + checksum_size;

}  // namespace

RecordWriter::RecordWriter(std::string_view tag) : bytes_(tag) {
  value(format_version);
  bytes_.resize(header_size);
}

void RecordWriter::text(std::string_view letters) {
  count(letters.size());
  bytes_ += letters;
}

void RecordWriter::packed(const std::vector<std::uint8_t>& bytes) {
  constexpr int fastest = 1;
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const auto frame = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress(frame.get(), room, bytes.data(), bytes.size(), fastest);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  text({frame.get(), size});
}

std::string RecordWriter::finish() && {
  bytes_.replace(checksum_at, checksum_size, sha256(std::string_view(bytes_).substr(header_size)));
  return std::move(bytes_);
}

RecordReader::RecordReader(std::string_view bytes, std::string_view tag) : rest_(bytes) {
  require(take(tag_size) == tag, "it is not a cooked file of the right kind");
  if (const auto version = value<std::uint32_t>(); version != format_version) {
    throw BadRecord(
        fmt::format("is cooked in format {}, but this game reads {}", version, format_version));
  }
  const std::string_view checksum = take(checksum_size);
  require(checksum == sha256(rest_), "its checksum is wrong");
}

std::size_t RecordReader::count(std::size_t item_size) {
  const auto number = value<std::uint64_t>();
  require(number <= rest_.size() / item_size, "it is cut short");
  return number;
}

std::vector<std::uint8_t> RecordReader::packed(std::size_t size) {
  const std::string_view frame = take(count(1));
  require(ZSTD_getFrameContentSize(frame.data(), frame.size()) == size, "its sizes disagree");
  std::vector<std::uint8_t> bytes(size);
  require(ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) == size,
          "it cannot be unpacked");
  return bytes;
}

void RecordReader::refuse(const char* fault) {
  throw BadRecord(fmt::format("is damaged: {}", fault));
}

std::string_view RecordReader::take(std::size_t size) {
  require(size <= rest_.size(), "it is cut short");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

std::string_view checksum_in(std::string_view record) {
  return record.size() < header_size ? "" : record.substr(checksum_at, checksum_size);
}

}  // namespace magnetar::frame
