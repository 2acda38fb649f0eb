#include "magnetar/string.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace magnetar {

std::uint64_t detail::hash_bytes(const char* bytes, std::size_t size) {
  std::uint64_t hash = size;
  for (std::size_t at = 0; at < size; at += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + at, std::min(sizeof word, size - at));
    hash = hash_combine(hash, word);
  }
  return hash;
}

String String::from_any_integer(std::int64_t number) {
  char digits[24];
  return std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
}

void String::make_long(std::string_view text) {
  void* data = detail::allocate_block(text.size(), 1);
  std::memcpy(data, text.data(), text.size());
  low_ = reinterpret_cast<std::uint64_t>(data);
  high_ = text.size() | long_bit;
}

bool String::join_long(const String& a, const String& b) {
  const std::string_view first = a.view();
  const std::string_view second = b.view();
  const std::size_t total = first.size() + second.size();
  if (total > longest) return false;

  const bool appends = this == &a && is_long() && detail::header_of(long_data()).owners == 1 &&
                       total <= detail::header_of(long_data()).capacity;
  char* data = appends ? long_data() : static_cast<char*>(detail::allocate_block(total, 1));
  std::memcpy(data + first.size(), second.data(), second.size());
  if (!appends) {
    std::memcpy(data, first.data(), first.size());
    release();
  }
  low_ = reinterpret_cast<std::uint64_t>(data);
  high_ = total | long_bit;
  return true;
}

}  // namespace magnetar
