#include "blueprint/nodes/hashes/hashes.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <utility>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  constexpr std::uint32_t reversed_polynomial = 0xEDB88320;
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t rest = byte;
    for (int bit = 0; bit < 8; ++bit) rest = rest >> 1 ^ (rest & 1) * reversed_polynomial;
    table[byte] = rest;
  }
  return table;
}();

const EVP_MD* method_of(HashAlgorithm algorithm) {
  switch (algorithm) {
    case HashAlgorithm::sha512: return EVP_sha512();
    case HashAlgorithm::sha1: return EVP_sha1();
    case HashAlgorithm::md5: return EVP_md5();
    default: return EVP_sha256();
  }
}

String digest_of(Any<"T"> data, HashAlgorithm algorithm) {
  const InputBytes input(data);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (EVP_Digest(input.span().data(), input.span().size(), digest.data(), &size,
                 method_of(algorithm), nullptr) != 1) {
    throw std::runtime_error("OpenSSL could not compute the digest");
  }
  return hex_digits(std::span(digest).first(size));
}

}  // namespace

std::int64_t hash_value(Any<"T"> value, std::int64_t seed) {
  const std::uint64_t hash =
      detail::hash_combine(static_cast<std::uint64_t>(seed), value.type.hash(value.value));
  return static_cast<std::int64_t>(hash >> 1);
}

std::int64_t crc32_of(Any<"T"> data) {
  const InputBytes input(data);
  std::uint32_t rest = ~0U;
  for (const unsigned char byte : input.span()) rest = rest >> 8 ^ crc_table[(rest ^ byte) & 255];
  return ~rest;
}

String sha256_of(Any<"T"> data) { return digest_of(data, HashAlgorithm::sha256); }
String sha512_of(Any<"T"> data) { return digest_of(data, HashAlgorithm::sha512); }
String sha1_of(Any<"T"> data) { return digest_of(data, HashAlgorithm::sha1); }
String md5_of(Any<"T"> data) { return digest_of(data, HashAlgorithm::md5); }

String hmac(Any<"T"> data, Any<"T"> key, HashAlgorithm algorithm) {
  const InputBytes input(data);
  const InputBytes secret(key);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (!std::in_range<int>(secret.span().size()) ||
      HMAC(method_of(algorithm), secret.span().data(), static_cast<int>(secret.span().size()),
           input.span().data(), input.span().size(), digest.data(), &size) == nullptr) {
    throw std::runtime_error("OpenSSL could not compute the HMAC");
  }
  return hex_digits(std::span(digest).first(size));
}

bool digest_matches(Any<"T"> data, std::string_view digest, HashAlgorithm algorithm) {
  return ascii::equal_ignoring_case(digest_of(data, algorithm).view(), digest);
}

bool is_digest(std::string_view text, HashAlgorithm algorithm) {
  return std::ssize(text) == 2 * EVP_MD_get_size(method_of(algorithm)) &&
         std::ranges::all_of(text, ascii::is_hex_digit);
}

bool constant_time_equals(Any<"T"> a, Any<"T"> b) {
  const InputBytes first(a);
  const InputBytes second(b);
  return first.span().size() == second.span().size() &&
         CRYPTO_memcmp(first.span().data(), second.span().data(), first.span().size()) == 0;
}

}  // namespace magnetar::nodes
