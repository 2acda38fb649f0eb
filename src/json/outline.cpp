#include "json/outline.hpp"

#include <algorithm>

#include "core/utf8.hpp"
#include "json/read.hpp"

namespace magnetar::json {
namespace {

// The last byte of the string or comment that starts at `at`, or past the end if it has none.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at;
}

std::size_t end_of_comment(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("//"))
    return std::min(text.find_first_of("\r\n", at), text.size());
  if (text.substr(at).starts_with("/*")) return std::min(text.find("*/", at + 2), text.size()) + 1;
  return at;
}

// Goes by brackets alone. Whatever else is wrong is for the parser to find.
std::vector<std::string_view> find_records(std::string_view text) {
  std::vector<std::string_view> records;
  std::ptrdiff_t depth = 0;
  bool is_in_list = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case '"': at = end_of_string(text, at); break;
      case '/': at = end_of_comment(text, at); break;
      case '[':
      case '{':
        if (depth == 1) is_in_list = text[at] == '[';
        if (depth++ == 2) start = at;
        break;
      case ']':
      case '}':
        if (--depth == 2 && is_in_list && text[start] == '{') {
          records.push_back(text.substr(start, at + 1 - start));
        }
        break;
      default: break;
    }
  }
  return records;
}

// Line ends stay, so that what follows a record keeps its line.
std::string without(std::span<const std::string_view> records, std::string_view text) {
  std::string rest;
  std::size_t from = 0;
  for (const std::string_view record : records) {
    const auto start = static_cast<std::size_t>(record.data() - text.data());
    rest.append(text.substr(from, start - from)).append("{");
    rest.append(static_cast<std::size_t>(std::ranges::count(record, '\n')), '\n').append("}");
    from = start + record.size();
  }
  return rest.append(text.substr(from));
}

}  // namespace

std::optional<Outline> Outline::of(std::string_view text, const std::string& file,
                                   Diagnostics& diagnostics) {
  if (text.starts_with(utf8::byte_order_mark)) text.remove_prefix(utf8::byte_order_mark.size());
  Outline outline;
  outline.text_ = text;
  outline.records_ = find_records(text);
  std::optional<Value> top = parse(without(outline.records_, text), file, diagnostics);
  if (!top) return std::nullopt;
  outline.top_ = std::move(*top);
  outline.starts_ = {0};
  for (const Value& member : outline.top_.items) {
    const auto count = member.kind == Kind::array
                           ? std::ranges::count(member.items, Kind::object, &Value::kind)
                           : 0;
    outline.starts_.push_back(std::min(outline.starts_.back() + static_cast<std::size_t>(count),
                                       outline.records_.size()));
  }
  return outline;
}

std::span<const std::string_view> Outline::records_of(const Value& member) const {
  const auto index = static_cast<std::size_t>(&member - top_.items.data());
  return std::span(records_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
}

TextPosition Outline::locate(std::string_view record, TextPosition within) const {
  const TextPosition start =
      utf8::position_at(text_, static_cast<std::size_t>(record.data() - text_.data()));
  if (within.line > 1) return {start.line + within.line - 1, within.column};
  return {start.line, start.column + std::max(within.column, 1U) - 1};
}

}  // namespace magnetar::json
