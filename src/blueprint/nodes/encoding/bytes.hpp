#pragma once

// For nodes whose T is among string and array<int>.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

constexpr bool is_byte(std::int64_t number) { return number >= 0 && number <= 255; }

Array<std::int64_t> byte_array(std::string_view bytes);
String hex_digits(std::span<const unsigned char> bytes);

// The bytes of an input, which must outlive this. Throws for an element that is no byte.
class InputBytes {
 public:
  explicit InputBytes(Any<"T"> data);
  InputBytes(const InputBytes&) = delete;
  InputBytes& operator=(const InputBytes&) = delete;

  [[nodiscard]] std::span<const unsigned char> span() const {
    return {reinterpret_cast<const unsigned char*>(view_.data()), view_.size()};
  }

 private:
  std::string packed_;
  std::string_view view_;
};

// Gives false, and stores nothing, if the output is a string and the bytes are not UTF-8.
bool store_bytes(std::string_view bytes, AnyOut<"T"> output);

}  // namespace magnetar::nodes
