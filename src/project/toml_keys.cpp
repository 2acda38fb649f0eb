#include "project/toml_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/utf8.hpp"

namespace magnetar {
namespace {

constexpr int most_key_parts = 16;

// The last byte of the string that starts at `at`.
std::size_t end_of_string(std::string_view toml, std::size_t at) {
  const char quote = toml[at];
  const std::string triple(3, quote);
  const std::size_t marks = toml.substr(at).starts_with(triple) ? 3 : 1;
  for (at += marks; at < toml.size() && toml.compare(at, marks, triple, 0, marks) != 0; ++at) {
    if (quote == '"' && toml[at] == '\\') ++at;
  }
  // The text of a long string may end in quotes.
  return marks == 1 ? at : std::min(toml.find_first_not_of(quote, at), toml.size()) - 1;
}

}  // namespace

std::optional<Diagnostic> find_overlong_key(std::string_view toml) {
  int parts = 1;
  for (std::size_t at = 0; at < toml.size(); ++at) {
    if (toml[at] == '"' || toml[at] == '\'') {
      at = end_of_string(toml, at);
    } else if (toml[at] == '#') {
      at = std::min(toml.find('\n', at), toml.size()) - 1;
    } else if (std::string_view("=,\n").contains(toml[at])) {
      parts = 1;
    } else if (toml[at] == '.' && ++parts > most_key_parts) {
      return Diagnostic{Severity::error,
                        {.position = utf8::position_at(toml, at)},
                        fmt::format("the key has more than the limit of {} parts", most_key_parts),
                        "put text in quotes"};
    }
  }
  return std::nullopt;
}

}  // namespace magnetar
