#include "batch/language/refusal.hpp"

#include <fmt/format.h>

#include "core/utf8.hpp"

namespace magnetar::batch::language {

static_assert(nesting_limit == expression::nesting_limit);

expression::Statements parse(std::string_view text) {
  if (text.size() > text_limit) {
    refuse(fmt::format("the text is longer than {} bytes", text_limit),
           "give a part that is repeated a name, as in part = a + b", 1);
  }
  auto parsed = expression::parse_statements(text);
  if (!parsed) refuse(parsed.error().message, parsed.error().hint, parsed.error().column);
  return std::move(*parsed);
}

Error error_for(Refusal refusal, Error::In in, std::string_view text) {
  Error error{std::move(refusal.message), std::move(refusal.hint), in, 1, 1};
  for (std::uint32_t place = 1; place < refusal.place && !text.empty(); ++place) {
    const bool ends_line = text.front() == '\n';
    error.line += ends_line ? 1 : 0;
    error.column = ends_line ? 1 : error.column + 1;
    text.remove_prefix(utf8::first_character(text).size);
  }
  return error;
}

}  // namespace magnetar::batch::language
