#include "blueprint/nodes/text/pieces.hpp"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>

#include "abi/raw_map.hpp"
#include "blueprint/nodes/text/finder.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "core/ascii.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {
namespace {

bool can_fill_templates(const TypeInfo& type) {
  return type.kind == TypeKind::array || !type.fields.empty() ||
         (type.kind == TypeKind::map && type.key->kind == TypeKind::string);
}

std::optional<String> text_named(std::string_view name, const TypeInfo& type, const void* values) {
  if (type.kind == TypeKind::array) {
    const std::optional<std::int64_t> index = ascii::to_number<std::int64_t>(name);
    if (!index || *index < 0 || *index >= type.length(values)) return std::nullopt;
    return type.element->to_string(type.element_at(values, *index));
  }
  if (type.kind == TypeKind::map) {
    const String key(name);
    const void* value = detail::find_in_map(type, values, &key, nullptr);
    if (value == nullptr) return std::nullopt;
    return type.element->to_string(value);
  }
  const FieldInfo* field = type.find_field(name);
  if (field == nullptr) return std::nullopt;
  return field->type->to_string(field->value_in(values).data());
}

}  // namespace

Array<String> string_split(std::string_view text, std::string_view separator, bool keep_empty) {
  Array<String> pieces;
  if (text.empty()) return pieces;
  const auto add = [&](std::string_view piece) {
    if (keep_empty || !piece.empty()) pieces.push(piece);
  };
  std::size_t start = 0;
  for (Finder finder(text, separator, false); const auto match = finder.next();
       start = match->end) {
    add(text.substr(start, match->start - start));
  }
  add(text.substr(start));
  return pieces;
}

bool string_split_once(std::string_view text, std::string_view separator, bool from_end,
                       Out<String> before, Out<String> after) {
  Finder finder(text, separator, false);
  const std::optional<Finder::Match> match = from_end ? finder.last() : finder.next();
  before = match ? text.substr(0, match->start) : text;
  if (match) after = text.substr(match->end);
  return match.has_value();
}

Array<String> string_lines(std::string_view text) {
  Array<String> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    lines.push(line);
    text.remove_prefix(line.size());
    ascii::take(text, "\r");
    ascii::take(text, "\n");
  }
  return lines;
}

Array<String> string_words(std::string_view text) {
  Array<String> words;
  for (text = unicode::trim_left(text); !text.empty(); text = unicode::trim_left(text)) {
    const std::string_view start = text;
    for (std::string_view rest = text;
         !rest.empty() && !unicode::is_space(unicode::take_code(rest));)
      text = rest;
    words.push(start.substr(0, start.size() - text.size()));
  }
  return words;
}

String string_join(Any<"array<T>"> values, std::string_view separator) {
  TextBuilder result;
  for (std::int64_t i = 0; i < values.type.length(values.value); ++i) {
    if (i > 0) result.add(separator);
    result.add(
        values.type.element_type().to_string(values.type.element_at(values.value, i)).view());
  }
  return result.finish();
}

// Templates often come from translations, so a name with no value stays as it is, for all to see.
String fill_template(std::string_view text, Any<"T"> values) {
  const TypeInfo& type = info(values.type);
  if (!can_fill_templates(type)) {
    throw std::invalid_argument(fmt::format(
        "the values must be an array, a struct or a map with string keys, not {}", type.name));
  }
  TextBuilder result;
  for (std::size_t brace = 0; (brace = text.find_first_of("{}")) != text.npos;) {
    result.add(text.substr(0, brace));
    text.remove_prefix(brace);
    const std::size_t next = text.find_first_of("{}", 1);
    std::optional<String> value;
    if (next == 1 && text[1] == text[0]) {
      value = text.substr(0, 1);
    } else if (text[0] == '{' && next != text.npos && text[next] == '}') {
      value = text_named(text.substr(1, next - 1), type, values.value);
    }
    result.add(value ? value->view() : text.substr(0, 1));
    text.remove_prefix(value ? next + 1 : 1);
  }
  result.add(text);
  return result.finish();
}

}  // namespace magnetar::nodes
