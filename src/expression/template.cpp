#include <algorithm>
#include <utility>

#include "expression/expression.hpp"
#include "expression/length_limit.hpp"

namespace magnetar::expression {

std::expected<Expression, SyntaxError> parse_template(std::string_view text) {
  if (text.size() > longest_text) return too_long();
  Expression terms;
  std::string literal;
  std::uint32_t column = 1;
  const auto add = [&](Kind kind, std::string word, std::vector<std::uint32_t> operands = {}) {
    terms.push_back({kind, std::move(word), std::move(operands), column});
    return static_cast<std::uint32_t>(terms.size() - 1);
  };
  const auto append = [&](Kind kind, std::string word) {
    const auto before = static_cast<std::uint32_t>(terms.size());
    std::uint32_t part = add(kind, std::move(word));
    if (kind == Kind::name) part = add(Kind::call, "to_string", {part});
    if (before != 0) add(Kind::call, "concat", {before - 1, part});
  };
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("{{") || text.starts_with("}}")) {
      literal += text[length++];
    } else if (text[0] != '{' && text[0] != '}') {
      literal += text[0];
    } else {
      length = text.find_first_of("{}", 1) + 1;
      if (text[0] == '}' || length < 3 || text[length - 1] != '}') {
        return std::unexpected(SyntaxError{column, "this brace encloses no name",
                                           "write {name}, or double the brace to mean itself"});
      }
      if (!literal.empty()) append(Kind::string, std::exchange(literal, {}));
      append(Kind::name, std::string(text.substr(1, length - 2)));
    }
    column += static_cast<std::uint32_t>(std::ranges::count_if(
        text.substr(0, length), [](char byte) { return (byte & 0xC0) != 0x80; }));
    text.remove_prefix(length);
  }
  if (!literal.empty() || terms.empty()) append(Kind::string, std::move(literal));
  return terms;
}

}  // namespace magnetar::expression
