#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "magnetar/detail/block.hpp"
#include "magnetar/detail/hash.hpp"

namespace magnetar {

// The value type `string`: UTF-8, cheap to copy, and for one thread at a time, with its copies.
//
// Up to 15 bytes lie in the string itself, padded with zeros, with their count in the last byte.
// So short strings are joined, compared and hashed as two words, and all zeros is the empty string.
class String {
 public:
  static constexpr std::size_t longest = std::size_t{1} << 30;

  constexpr String() = default;
  constexpr String(std::string_view text) {
    if (text.size() > longest_short) {
      make_long(text);
      return;
    }
    Wide bytes = 0;
    for (std::size_t i = text.size(); i-- > 0;) {
      bytes = bytes << 8 | static_cast<unsigned char>(text[i]);
    }
    set_short(bytes, text.size());
  }
  constexpr String(const char* text) : String(std::string_view(text)) {}
  String(const String& other) : low_(other.low_), high_(other.high_) { retain(); }
  String(String&& other) noexcept : low_(other.low_), high_(other.high_) {
    other.low_ = other.high_ = 0;
  }
  String& operator=(String other) noexcept {
    release();
    low_ = other.low_;
    high_ = other.high_;
    other.high_ = 0;
    return *this;
  }
  constexpr ~String() { release(); }

  static String from_integer(std::int64_t number) {
    if (number < 0 || number > largest_short_integer) return from_any_integer(number);
    Wide digits = 0;
    std::size_t count = 0;
    auto rest = static_cast<std::uint64_t>(number);
    do {
      digits = digits << 8 | ('0' + rest % 10);
      rest /= 10;
      ++count;
    } while (rest != 0);
    String result;
    result.set_short(digits, count);
    return result;
  }

  [[nodiscard]] std::size_t size() const { return is_long() ? high_ & ~long_bit : high_ >> 56; }
  [[nodiscard]] bool empty() const { return high_ == 0; }
  // Valid until this string is changed, moved or ended.
  [[nodiscard]] std::string_view view() const {
    return {is_long() ? long_data() : reinterpret_cast<const char*>(this), size()};
  }
  [[nodiscard]] std::uint64_t hash() const {
    return is_long() ? detail::hash_bytes(long_data(), size()) : detail::hash_combine(high_, low_);
  }

  // Becomes `a` followed by `b`, either of which may be this string. Appending takes amortised
  // constant time. Gives false, and changes nothing, if the result would exceed `longest`.
  [[nodiscard]] bool join(const String& a, const String& b) {
    const std::size_t total = (a.high_ >> 56) + (b.high_ >> 56);
    if (total > longest_short) return join_long(a, b);
    const Wide bytes = a.short_bytes() | b.short_bytes() << (8 * (a.high_ >> 56));
    release();
    set_short(bytes, total);
    return true;
  }

  friend bool operator==(const String& a, const String& b) {
    return a.high_ == b.high_ && (a.low_ == b.low_ || (a.is_long() && a.view() == b.view()));
  }
  friend auto operator<=>(const String& a, const String& b) { return a.view() <=> b.view(); }

 private:
  using Wide = __uint128_t;
  static constexpr std::size_t longest_short = 15;
  static constexpr std::int64_t largest_short_integer = 999'999'999'999'999;
  static constexpr std::uint64_t long_bit = std::uint64_t{1} << 63;

  static String from_any_integer(std::int64_t number);
  void make_long(std::string_view text);
  bool join_long(const String& a, const String& b);

  [[nodiscard]] constexpr bool is_long() const { return (high_ & long_bit) != 0; }
  [[nodiscard]] char* long_data() const { return reinterpret_cast<char*>(low_); }
  [[nodiscard]] Wide short_bytes() const { return Wide{high_ << 8 >> 8} << 64 | low_; }
  constexpr void set_short(Wide bytes, std::size_t size) {
    low_ = static_cast<std::uint64_t>(bytes);
    high_ = static_cast<std::uint64_t>(bytes >> 64) | size << 56;
  }
  void retain() const {
    if (is_long()) ++detail::header_of(long_data()).owners;
  }
  constexpr void release() const {
    if (is_long() && --detail::header_of(long_data()).owners == 0) detail::free_block(long_data());
  }

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace magnetar
