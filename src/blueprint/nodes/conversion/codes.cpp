#include "blueprint/nodes/conversion/codes.hpp"

#include <algorithm>
#include <string>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "core/utf8.hpp"

namespace magnetar::nodes {

Array<std::int64_t> string_to_bytes(std::string_view text) { return byte_array(text); }

String bytes_to_string(const Array<std::int64_t>& bytes, Out<bool> success) {
  if (!std::ranges::all_of(bytes, is_byte)) return {};
  TextBuilder builder;
  for (const std::int64_t byte : bytes) builder.add_byte(static_cast<char>(byte));
  String text = builder.finish();
  if (utf8::find_invalid(text.view())) return {};
  success = true;
  return text;
}

Array<std::int64_t> string_to_code_points(std::string_view text) {
  Array<std::int64_t> code_points;
  while (!text.empty()) code_points.push(unicode::take_code(text));
  return code_points;
}

String code_points_to_string(const Array<std::int64_t>& code_points, Out<bool> success) {
  TextBuilder result;
  for (const std::int64_t code : code_points) {
    if (code < 0 || code > 0x10FFFF || utf8::is_surrogate(static_cast<char32_t>(code))) return {};
    result.add_code(static_cast<char32_t>(code));
  }
  success = true;
  return result.finish();
}

}  // namespace magnetar::nodes
