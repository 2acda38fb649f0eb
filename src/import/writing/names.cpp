#include "import/writing/names.hpp"

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace magnetar::import {

std::string cleaned(std::string_view text, std::string_view forbidden) {
  std::string clean;
  while (!text.empty()) {
    const utf8::Character next = utf8::first_character(text);
    const bool stays = next.valid && !utf8::is_control(next.code) && !forbidden.contains(text[0]);
    clean += stays ? text.substr(0, next.size) : "_";
    text.remove_prefix(next.size);
  }
  return clean;
}

std::string plain_stem(std::string_view text) {
  constexpr std::size_t longest = 48;
  std::string stem;
  while (!text.empty() && stem.size() < longest) {
    const utf8::Character next = utf8::first_character(text);
    const bool stays = next.size == 1 ? ascii::is_alphanumeric(text[0]) || text[0] == '_'
                                      : !utf8::is_control(next.code);
    if (stays) stem += text.substr(0, next.size);
    text.remove_prefix(next.size);
  }
  return stem;
}

std::string Names::claim(const std::string& wanted) {
  std::string name = wanted;
  while (!copies_.try_emplace(name, 1).second)
    name = fmt::format("{}_{}", wanted, ++copies_[wanted]);
  return name;
}

}  // namespace magnetar::import
