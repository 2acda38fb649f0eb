#include "blueprint/nodes/text/characters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"

namespace magnetar::nodes {
namespace {

std::string_view after(std::string_view text, std::int64_t count) {
  return text.substr(unicode::first(text, count).size());
}

// How many characters are left of `length` when `count` are taken, where either may be negative.
std::int64_t remainder_of(std::int64_t length, std::int64_t count) {
  return length > count && length > 0 ? length - std::max<std::int64_t>(count, 0) : 0;
}

std::string_view range_of(std::string_view text, std::int64_t start, std::int64_t count) {
  if (start < 0 && count > 0) count += start;
  return unicode::first(after(text, start), count);
}

String padded(std::string_view text, std::int64_t before, std::int64_t behind,
              std::string_view fill) {
  const std::int64_t fill_length = unicode::length(fill);
  if (fill_length == 0) throw std::invalid_argument("the fill is empty");
  TextBuilder result;
  const auto add_fill = [&](std::int64_t count) {
    result.repeat(fill, count / fill_length);
    result.add(unicode::first(fill, count % fill_length));
  };
  add_fill(before);
  result.add(text);
  add_fill(behind);
  return result.finish();
}

}  // namespace

std::int64_t string_length(std::string_view text) { return unicode::length(text); }
std::int64_t string_byte_count(std::string_view text) { return std::ssize(text); }
bool string_is_empty(std::string_view text) { return text.empty(); }

Array<String> string_characters(std::string_view text) {
  Array<String> characters;
  while (!text.empty()) characters.push(unicode::take_character(text));
  return characters;
}

String string_character_at(std::string_view text, std::int64_t index) {
  const std::string_view character = range_of(text, index, 1);
  if (character.empty()) {
    throw std::out_of_range(fmt::format("index {} is out of range: the text has {} characters",
                                        index, unicode::length(text)));
  }
  return character;
}

String string_substring(std::string_view text, std::int64_t start, std::int64_t count) {
  return range_of(text, start, count);
}
String string_left(std::string_view text, std::int64_t count) {
  return unicode::first(text, count);
}
String string_drop_left(std::string_view text, std::int64_t count) { return after(text, count); }

String string_right(std::string_view text, std::int64_t count) {
  return after(text, remainder_of(unicode::length(text), count));
}

String string_drop_right(std::string_view text, std::int64_t count) {
  return unicode::first(text, remainder_of(unicode::length(text), count));
}

String string_insert(std::string_view text, std::int64_t index, std::string_view part) {
  const std::string_view head = unicode::first(text, index);
  return TextBuilder::join(head, part, text.substr(head.size()));
}

String string_remove(std::string_view text, std::int64_t start, std::int64_t count) {
  const std::string_view removed = range_of(text, start, count);
  return TextBuilder::join(std::string_view(text.begin(), removed.begin()),
                           std::string_view(removed.end(), text.end()));
}

String string_reverse(std::string_view text) {
  std::string reversed(text.size(), '\0');
  while (!text.empty()) {
    const std::string_view character = unicode::take_character(text);
    std::ranges::copy(character, reversed.data() + text.size());
  }
  return std::string_view(reversed);
}

String string_repeat(std::string_view text, std::int64_t count) {
  TextBuilder result;
  result.repeat(text, count);
  return result.finish();
}

String string_pad_left(std::string_view text, std::int64_t length, std::string_view fill) {
  return padded(text, remainder_of(length, unicode::length(text)), 0, fill);
}

String string_pad_right(std::string_view text, std::int64_t length, std::string_view fill) {
  return padded(text, 0, remainder_of(length, unicode::length(text)), fill);
}

String string_center(std::string_view text, std::int64_t length, std::string_view fill) {
  const std::int64_t missing = remainder_of(length, unicode::length(text));
  return padded(text, missing / 2, missing - missing / 2, fill);
}

String string_shorten(std::string_view text, std::int64_t length, std::string_view ending) {
  if (after(text, length).empty()) return text;
  return TextBuilder::join(unicode::first(text, remainder_of(length, unicode::length(ending))),
                           unicode::first(ending, length));
}

String string_trim(std::string_view text) { return unicode::trim(text); }
String string_trim_left(std::string_view text) { return unicode::trim_left(text); }
String string_trim_right(std::string_view text) { return unicode::trim_right(text); }

}  // namespace magnetar::nodes
