#include "core/one_line.hpp"

#include <fmt/format.h>

#include "core/utf8.hpp"

namespace magnetar {
namespace {

// Line and paragraph separators, and the marks that reorder what follows them.
bool disturbs_layout(char32_t code) {
  return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string as_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const auto [code, size, valid] = utf8::first_character(text);
    if (!valid) {
      line += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (code == '\n') {
      line += "\\n";
    } else if (code == '\r') {
      line += "\\r";
    } else if (code == '\t') {
      line += "\\t";
    } else if (utf8::is_control(code) || disturbs_layout(code)) {
      line += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      line += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return line + '\n';
}

}  // namespace magnetar
