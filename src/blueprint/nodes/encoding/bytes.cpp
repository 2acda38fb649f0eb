#include "blueprint/nodes/encoding/bytes.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "blueprint/nodes/text/text_builder.hpp"
#include "core/utf8.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {

Array<std::int64_t> byte_array(std::string_view bytes) {
  Array<std::int64_t> array;
  for (const char byte : bytes) array.push(static_cast<unsigned char>(byte));
  return array;
}

String hex_digits(std::span<const unsigned char> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  TextBuilder result;
  result.expect(2, bytes.size());
  for (const unsigned char byte : bytes) {
    result.add_byte(digits[byte >> 4]);
    result.add_byte(digits[byte & 15]);
  }
  return result.finish();
}

InputBytes::InputBytes(Any<"T"> data) {
  if (info(data.type).kind == TypeKind::string) {
    view_ = static_cast<const String*>(data.value)->view();
    return;
  }
  for (const std::int64_t number : *static_cast<const Array<std::int64_t>*>(data.value)) {
    if (!is_byte(number)) {
      throw std::out_of_range(
          fmt::format("element {} is {}, but a byte is from 0 to 255", packed_.size(), number));
    }
    packed_ += static_cast<char>(number);
  }
  view_ = packed_;
}

bool store_bytes(std::string_view bytes, AnyOut<"T"> output) {
  if (info(output.type).kind != TypeKind::string) {
    *static_cast<Array<std::int64_t>*>(output.value) = byte_array(bytes);
    return true;
  }
  if (utf8::find_invalid(bytes)) return false;
  *static_cast<String*>(output.value) = bytes;
  return true;
}

}  // namespace magnetar::nodes
