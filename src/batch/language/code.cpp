// Text that C++ operators write. It has brackets only where it needs them, so a long chain does not
// nest.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <vector>

#include "expression/tokens.hpp"
#include "magnetar/batch.hpp"

namespace magnetar::batch {
namespace {

// Using an expression twice doubles the text, so this must stop. What is left is refused for
// length.
std::string bounded(std::string text) {
  if (text.size() > text_limit) text.resize(text_limit + 1);
  return text;
}

std::string spelling_of(const Value& single) {
  const double number = single.as_float();
  switch (single.type().element) {
    case Element::boolean: return single.as_bool() ? "true" : "false";
    case Element::i64: return std::to_string(single.as_int());
    case Element::u64: return fmt::format("to_unsigned({})", single.as_unsigned());
    default:
      if (std::isnan(number)) return "nan()";
      if (std::isinf(number)) return number < 0 ? "-inf()" : "inf()";
      const std::string text = fmt::format("{}", number);
      return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }
}

}  // namespace

std::string quoted(std::string_view name) {
  if (expression::is_plain_name(name)) return std::string(name);
  std::string text = "`";
  for (const char letter : name) {
    if (letter == '`' || letter == '\\' || letter == '\n') text += '\\';
    text += letter == '\n' ? 'n' : letter;
  }
  return text + '`';
}

Expression::Expression(std::string text, Level level)
    : text_(bounded(std::move(text))), level_(level) {}

Expression Expression::literal(const Value& value) {
  std::vector<std::string> lanes(value.type().width);
  for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = spelling_of(value.lane(i));
  if (lanes.size() > 1) return {fmt::format("pack({})", fmt::join(lanes, ", ")), Level::atom};
  return {lanes[0], lanes[0].starts_with('-') ? Level::sign : Level::atom};
}

std::string Expression::at_least(Level level) const {
  return level_ < level ? '(' + text_ + ')' : text_;
}

Expression Expression::join(Expression a, std::string_view symbol, Level level,
                            const Expression& b) {
  const auto tighter = static_cast<Level>(std::to_underlying(level) + 1);
  const Level left = level == Level::comparison ? tighter : level;
  std::string text = a.level_ < left ? a.at_least(left) : std::move(a.text_);
  text.append(" ").append(symbol).append(" ").append(b.at_least(tighter));
  return {std::move(text), level};
}

Expression Expression::operator-() const { return {'-' + at_least(Level::sign), Level::sign}; }

Expression Expression::operator!() const {
  return {"not " + at_least(Level::inversion), Level::inversion};
}

Expression Expression::operator[](std::string_view member) const {
  return {at_least(Level::atom) + '.' + quoted(member), Level::atom};
}

Expression Expression::call(std::string_view function,
                            std::initializer_list<Expression> arguments) {
  std::vector<std::string_view> texts;
  for (const Expression& argument : arguments) texts.push_back(argument.text_);
  return {fmt::format("{}({})", quoted(function), fmt::join(texts, ", ")), Level::atom};
}

Code::Code(std::initializer_list<Code> statements) {
  for (const Code& statement : statements) {
    if (&statement != statements.begin()) text_ += '\n';
    text_ += statement.text_;
  }
  text_ = bounded(std::move(text_));
}

Code Name::assign(std::string_view symbol, const Expression& value) const {
  return fmt::format("{} {} {}", text(), symbol, value.text());
}

std::string Error::text() const {
  std::string where;
  if (in == In::text) where = fmt::format("line {}, column {}: ", line, column);
  if (in == In::filter) where = fmt::format("filter, line {}, column {}: ", line, column);
  if (in == In::with || in == In::without) {
    where =
        fmt::format("{}, entry {}, column {}: ", in == In::with ? "with" : "without", line, column);
  }
  return where + message + (hint.empty() ? "" : "\n  hint: " + hint);
}

}  // namespace magnetar::batch
