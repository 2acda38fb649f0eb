#pragma once

#include <cstddef>
#include <cstdint>

// Hashes of values. They depend on nothing but the value, so they are alike in every run.
namespace magnetar::detail {

constexpr std::uint64_t fold_multiply(std::uint64_t a, std::uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

constexpr std::uint64_t hash_word(std::uint64_t word) {
  return fold_multiply(word ^ 0x243f6a8885a308d3, 0x9e3779b97f4a7c15);
}

constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t word) {
  return hash_word(hash_word(hash) + word);
}

std::uint64_t hash_bytes(const char* bytes, std::size_t size);

}  // namespace magnetar::detail
