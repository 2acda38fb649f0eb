#pragma once

#include <cstddef>
#include <string_view>

namespace magnetar::detail {

// A string literal as a template argument.
template <std::size_t Size>
struct TextConstant {
  char text[Size]{};

  consteval TextConstant(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
  }
  [[nodiscard]] constexpr std::string_view view() const { return {text, Size - 1}; }
};

}  // namespace magnetar::detail
