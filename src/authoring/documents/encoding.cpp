#include "authoring/documents/encoding.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "authoring/documents/delta.hpp"
#include "core/text_encoding.hpp"
#include "core/utf8.hpp"

namespace magnetar::authoring {
namespace {

// The end of each line, in order. A character of `bytes` is `width` of them, the low one at `low`.
std::vector<std::string_view> line_ends_in(std::string_view bytes, std::size_t width,
                                           std::size_t low) {
  const auto is = [&](std::size_t at, char c) {
    return at < bytes.size() && bytes[at + low] == c && (width == 1 || bytes[at + 1 - low] == 0);
  };
  std::vector<std::string_view> ends;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    if (is(at, '\r') && is(at + width, '\n')) {
      ends.emplace_back("\r\n");
      at += width;
    } else if (is(at, '\r') || is(at, '\n')) {
      ends.emplace_back(is(at, '\r') ? "\r" : "\n");
    }
  }
  return ends;
}

std::string with_line_ends(std::string_view text, std::string_view old_text,
                           const std::vector<std::string_view>& ends) {
  std::string_view usual = "\n";
  for (const std::string_view end : {"\r\n", "\r"}) {
    if (std::ranges::count(ends, end) > std::ranges::count(ends, usual)) usual = end;
  }
  std::map<std::size_t, std::string_view> end_at;
  for (std::size_t at = 0; const std::string_view end : ends) {
    at = old_text.find('\n', at);
    end_at[at++] = end;
  }
  std::string result;
  const auto add = [&](char c, std::string_view end) {
    // An empty line's LF would make one end with a lone CR before it.
    if (c == '\n' && end == "\n" && result.ends_with('\r')) end = "\r";
    result += c == '\n' ? end : std::string_view(&c, 1);
  };
  for (const Delta::Piece& piece : Delta::between(old_text, text).pieces) {
    for (std::size_t at = piece.start; at < piece.start + piece.length; ++at)
      add(old_text[at], old_text[at] == '\n' ? end_at[at] : usual);
    for (const char c : piece.added) add(c, usual);
  }
  return result;
}

}  // namespace

std::string encode_like(const std::string& old, const std::string& text) {
  const auto old_text = decode_text(old);
  if (!old_text) return text;
  const bool is_little = old.starts_with("\xFF\xFE") || (old.size() > 1 && old[1] == '\0');
  const bool is_big =
      !is_little && (old.starts_with("\xFE\xFF") || (old.size() > 1 && old[0] == '\0'));
  const bool is_utf16 = is_little || is_big;
  std::string result(old.starts_with("\xFF\xFE") || old.starts_with("\xFE\xFF") ||
                             old.starts_with(utf8::byte_order_mark)
                         ? utf8::byte_order_mark
                         : "");
  result += with_line_ends(text, *old_text, line_ends_in(old, is_utf16 ? 2 : 1, is_big ? 1 : 0));
  if (!is_utf16 || utf8::find_invalid(result)) return result;
  std::string bytes;
  for (const char16_t unit :
       std::filesystem::path(std::u8string(result.begin(), result.end())).u16string()) {
    for (const int shift : {is_big ? 8 : 0, is_big ? 0 : 8})
      bytes += static_cast<char>(unit >> shift);
  }
  return bytes;
}

}  // namespace magnetar::authoring
