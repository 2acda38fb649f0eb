#include "project/toml_fault.hpp"

#include <algorithm>
#include <ranges>

#include "core/ascii.hpp"
#include "core/git_traces.hpp"
#include "core/utf8.hpp"

namespace magnetar {
namespace {

struct Slip {
  std::string_view sign;  // in the line
  const char* hint;
};

constexpr const char* curly_quotes = "use straight quotes, not curly ones";
constexpr const char* invisible =
    "the line has an invisible character that is not a space; delete it";
constexpr Slip slips[] = {{"“", curly_quotes},
                          {"„", curly_quotes},
                          {"”", curly_quotes},
                          {"‘", curly_quotes},
                          {"\u00A0", invisible},
                          {"\u200B", invisible},
                          {"\uFEFF", invisible},
                          {"\\", R"(part folders with /, or write \\ for a backslash)"},
                          {"//", "a comment starts with #"}};

// Without its comment and what is in straight quotes, apart from the backslashes of escapes.
std::string outside_quotes(std::string_view line) {
  std::string rest;
  char quote = 0;
  for (const char letter : line) {
    if (quote == 0 && letter == '#') break;
    if (quote == 0 || (letter == '\\' && quote == '"')) rest += letter;
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    }
  }
  return rest;
}

bool has_decimal_comma(std::string_view line) {
  const std::size_t comma = line.find(',');
  const auto is_digit_at = [&](std::size_t at) {
    return at < line.size() && ascii::is_digit(line[at]);
  };
  return comma != line.npos && is_digit_at(comma - 1) && is_digit_at(comma + 1) &&
         line.find_first_of("[{") == line.npos;
}

}  // namespace

Diagnostic explain_toml_fault(std::string_view text, TextPosition position,
                              std::string_view description) {
  auto lines = text | std::views::split('\n') | std::views::drop(std::max(position.line, 1U) - 1);
  const std::string_view line = lines.empty() ? "" : std::string_view(lines.front());
  if (const auto marker = find_conflict_marker(text); marker || find_conflict_divider(line)) {
    return {Severity::error,
            {.position = marker ? utf8::position_at(text, *marker) : position},
            conflict_marker_message,
            conflict_marker_hint};
  }
  Diagnostic fault{Severity::error, {.position = position}, std::string(description)};
  const std::string code = outside_quotes(line);
  const Slip* slip =
      std::ranges::find_if(slips, [&](const Slip& one) { return code.contains(one.sign); });
  if (description.contains("redefine")) {
    fault.hint = "a key or table is there twice; remove one, or join them";
  } else if (slip != std::ranges::end(slips)) {
    fault.hint = slip->hint;
  } else if (has_decimal_comma(code)) {
    fault.hint = "write a number with a decimal point, and no comma";
  }
  return fault;
}

}  // namespace magnetar
