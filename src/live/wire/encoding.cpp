#include "live/wire/encoding.hpp"

#include <unistd.h>
#include "core/utf8.hpp"

namespace magnetar::live {
namespace {

std::string mended(std::string_view text) {
  std::string result;
  while (const std::optional<std::size_t> bad = utf8::find_invalid(text)) {
    result += text.substr(0, *bad);
    utf8::append(result, utf8::replacement_character);
    text.remove_prefix(*bad + 1);
  }
  result += text;
  return result;
}

}  // namespace

std::size_t Reader::count(std::size_t least_encoded, std::size_t in_memory) {
  std::uint32_t number = 0;
  read(number);
  require(number * least_encoded <= rest_.size(), "a count is more than the bytes that follow");
  require(number * in_memory <= memory_left_, "it would take too much memory");
  memory_left_ -= number * in_memory;
  return number;
}

std::string Reader::raw_text() {
  const std::size_t size = count(1, 1);
  std::string text(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return text;
}

void Reader::read(std::string& text) {
  text = raw_text();
  if (text_ == Text::mended && utf8::find_invalid(text)) text = mended(text);
}

void Reader::read(std::filesystem::path& path) {
  constexpr std::size_t longest_path = 4096;
  std::string text = raw_text();
  require(text.size() < longest_path && !text.contains('\0'), "a path is not one");
  path = std::move(text);
}

}  // namespace magnetar::live
