#include "physics/simulation/sealed_cache.hpp"

#include <charconv>

#include "core/sha256.hpp"

namespace magnetar::physics {

void write_cache(SubsystemState& state, std::string_view version, std::string_view bytes) {
  constexpr std::string_view hexadecimal = "0123456789abcdef";
  std::string digits;
  digits.reserve(2 * bytes.size());
  for (const char byte : bytes) {
    digits += hexadecimal[static_cast<unsigned char>(byte) / 16];
    digits += hexadecimal[static_cast<unsigned char>(byte) % 16];
  }
  state.write("cache", digits);
  state.write("cache_sha256", sha256(digits));
  state.write("cache_version", std::string(version));
}

std::optional<std::string> read_cache(const SubsystemState& state, std::string_view version) {
  if (state.read<std::string>("cache_version") != version) return std::nullopt;
  const std::optional<std::string> digits = state.read<std::string>("cache");
  if (!digits || state.read<std::string>("cache_sha256") != sha256(*digits)) return std::nullopt;
  std::string bytes;
  for (std::size_t i = 0; i + 1 < digits->size(); i += 2) {
    unsigned char byte = 0;
    std::from_chars(digits->data() + i, digits->data() + i + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace magnetar::physics
