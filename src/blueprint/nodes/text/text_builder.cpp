#include "blueprint/nodes/text/text_builder.hpp"

#include <algorithm>

#include "core/utf8.hpp"

namespace magnetar::nodes {

void TextBuilder::add_code(char32_t code) {
  if (code < 0x80) return add_byte(static_cast<char>(code));
  std::string bytes;
  utf8::append(bytes, code);
  add(bytes);
}

void TextBuilder::repeat(std::string_view piece, std::int64_t times) {
  if (times <= 0 || piece.empty()) return;
  expect(piece.size(), static_cast<std::uint64_t>(times));
  const std::size_t start = text_.size();
  const std::size_t end = start + piece.size() * static_cast<std::size_t>(times);
  text_.reserve(end);
  text_ += piece;
  while (text_.size() < end) {
    text_.append(text_, start, std::min(text_.size() - start, end - text_.size()));
  }
}

}  // namespace magnetar::nodes
