#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "magnetar/string.hpp"

namespace magnetar::nodes {

// Puts a string together, and throws rather than let it grow beyond `String::longest`.
class TextBuilder {
 public:
  TextBuilder() = default;
  template <class... Pieces>
  static String join(const Pieces&... pieces) {
    TextBuilder builder;
    builder.expect((std::string_view(pieces).size() + ...));
    (builder.add(pieces), ...);
    return builder.finish();
  }

  // Throws unless so many more pieces of this size would fit.
  void expect(std::size_t size, std::uint64_t times = 1) const {
    if (static_cast<__uint128_t>(size) * times > String::longest - text_.size()) {
      throw std::length_error("the text would be longer than 1 GiB");
    }
  }

  void add(std::string_view piece) {
    expect(piece.size());
    text_ += piece;
  }
  void add_byte(char byte) {
    expect(1);
    text_ += byte;
  }
  void add_code(char32_t code);
  // Adds nothing for a negative count.
  void repeat(std::string_view piece, std::int64_t times);

  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] String finish() const { return std::string_view(text_); }

 private:
  std::string text_;
};

}  // namespace magnetar::nodes
