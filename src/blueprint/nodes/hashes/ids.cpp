#include "blueprint/nodes/hashes/ids.hpp"

#include <fmt/format.h>
#include <openssl/rand.h>

#include <array>
#include <chrono>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "core/ascii.hpp"

// UUIDs are those of RFC 9562.
namespace magnetar::nodes {
namespace {

using Uuid = std::array<unsigned char, 16>;

constexpr std::string_view uuid_shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
constexpr std::int64_t longest_short_id = 256;

void draw(std::span<unsigned char> bytes) {
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) {
    throw std::runtime_error("the system gave no random bytes");
  }
}

String uuid_text(Uuid uuid, unsigned version) {
  uuid[6] = static_cast<unsigned char>(version << 4 | (uuid[6] & 0x0FU));
  uuid[8] = static_cast<unsigned char>(0x80U | (uuid[8] & 0x3FU));
  const String digits = hex_digits(uuid);
  std::string text(uuid_shape);
  for (std::size_t next = 0; char& place : text) {
    if (place != '-') place = digits.view()[next++];
  }
  return std::string_view(text);
}

}  // namespace

String new_uuid() {
  Uuid uuid{};
  draw(uuid);
  return uuid_text(uuid, 4);
}

String new_time_uuid() {
  Uuid uuid{};
  draw(uuid);
  const std::chrono::nanoseconds elapsed = std::chrono::system_clock::now().time_since_epoch();
  const auto nanoseconds = static_cast<std::uint64_t>(elapsed.count());
  // Twelve bits of the fraction keep the ids of one millisecond in order.
  constexpr std::uint64_t millisecond = 1'000'000;
  const std::uint64_t time =
      nanoseconds / millisecond << 16 | nanoseconds % millisecond * 4096 / millisecond;
  for (std::size_t i = 0; i < 8; ++i) uuid[i] = static_cast<unsigned char>(time >> (56 - 8 * i));
  return uuid_text(uuid, 7);
}

String new_short_id(std::int64_t length) {
  if (length < 1 || length > longest_short_id) {
    throw std::out_of_range(
        fmt::format("the length must be from 1 to {}, not {}", longest_short_id, length));
  }
  // Crockford's alphabet. Its size divides 256, so all are equally likely.
  constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  std::vector<unsigned char> bytes(static_cast<std::size_t>(length));
  draw(bytes);
  std::string id;
  for (const unsigned char byte : bytes) id += alphabet[byte % alphabet.size()];
  return std::string_view(id);
}

bool is_uuid(std::string_view text) {
  return std::ranges::equal(text, uuid_shape, [](char c, char place) {
    return place == '-' ? c == '-' : ascii::is_hex_digit(c);
  });
}

}  // namespace magnetar::nodes
