#pragma once

// The text of a batch expression, given as it is or written by C++ operators:
//
//   const batch::Name pos("pos"), vel("vel"), dt("dt");
//   const batch::Code move = {pos["x"] += vel["x"] * dt, pos["y"] = max(pos["y"], 0)};
//
// Operators write the text that says the same, so they have its meaning and its limits, and an
// error's position is in `text()`.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "magnetar/batch_value.hpp"

namespace magnetar::batch {

// How deep brackets, calls and prefix operators may nest, and how many bytes a text may have.
inline constexpr int nesting_limit = 200;
inline constexpr std::size_t text_limit = 1 << 20;

// Any name, as the text spells it: `top speed` in backticks, and a plain word as it is.
std::string quoted(std::string_view name);

class Expression {
 public:
  template <std::convertible_to<Value> T>
  Expression(const T& constant) : Expression(literal(constant)) {}

  // Any function of the language, by its name.
  static Expression call(std::string_view function, std::initializer_list<Expression> arguments);
  // A vector's lane, such as "x".
  Expression operator[](std::string_view member) const;

  [[nodiscard]] const std::string& text() const { return text_; }

#define MAGNETAR_OPERATOR(cpp, spelling, level)                       \
  friend Expression operator cpp(Expression a, const Expression& b) { \
    return join(std::move(a), spelling, Level::level, b);             \
  }
  MAGNETAR_OPERATOR(+, "+", sum)
  MAGNETAR_OPERATOR(-, "-", sum)
  MAGNETAR_OPERATOR(*, "*", product)
  MAGNETAR_OPERATOR(/, "/", product)
  MAGNETAR_OPERATOR(%, "%", product)
  MAGNETAR_OPERATOR(==, "==", comparison)
  MAGNETAR_OPERATOR(!=, "!=", comparison)
  MAGNETAR_OPERATOR(<, "<", comparison)
  MAGNETAR_OPERATOR(<=, "<=", comparison)
  MAGNETAR_OPERATOR(>, ">", comparison)
  MAGNETAR_OPERATOR(>=, ">=", comparison)
  MAGNETAR_OPERATOR(&&, "and", both)
  MAGNETAR_OPERATOR(||, "or", either)
#undef MAGNETAR_OPERATOR
  Expression operator-() const;
  Expression operator!() const;

 protected:
  // Of its outermost operator, from the loosest to the tightest.
  enum class Level : std::uint8_t { either, both, inversion, comparison, sum, product, sign, atom };

  Expression(std::string text, Level level);

 private:
  static Expression literal(const Value& value);
  static Expression join(Expression a, std::string_view symbol, Level level, const Expression& b);
  [[nodiscard]] std::string at_least(Level level) const;

  std::string text_;
  Level level_;
};

// Statements, of which the last may be an expression.
class [[nodiscard]] Code {
 public:
  Code() = default;
  template <std::convertible_to<std::string_view> Text>
  Code(const Text& text) : text_(std::string_view(text)) {}
  Code(const Expression& expression) : text_(expression.text()) {}
  // A line for each.
  Code(std::initializer_list<Code> statements);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// A component, alias, input or temporary, or a member of one. Assigning to it changes nothing, but
// gives the statement.
class Name : public Expression {
 public:
  explicit Name(std::string_view name) : Expression(quoted(name), Level::atom) {}
  Name(const Name&) = default;
  ~Name() = default;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a member can be assigned to
  Name operator[](std::string_view member) const { return Name(Expression::operator[](member)); }

  // NOLINTBEGIN(*-unconventional-assign-operator, *-c-copy-assignment-signature, *-self-assignment)
  Code operator=(const Name& value) const { return assign("=", value); }
  Code operator=(const Expression& value) const { return assign("=", value); }
  // NOLINTEND(*-unconventional-assign-operator, *-c-copy-assignment-signature, *-self-assignment)
  Code operator+=(const Expression& value) const { return assign("+=", value); }
  Code operator-=(const Expression& value) const { return assign("-=", value); }
  Code operator*=(const Expression& value) const { return assign("*=", value); }
  Code operator/=(const Expression& value) const { return assign("/=", value); }

 private:
  explicit Name(Expression path) : Expression(std::move(path)) {}
  Code assign(std::string_view symbol, const Expression& value) const;
};

// The commonest functions. `Expression::call` reaches the rest.
#define MAGNETAR_UNARY(name) \
  inline Expression name(const Expression& a) { return Expression::call(#name, {a}); }
#define MAGNETAR_BINARY(name)                                        \
  inline Expression name(const Expression& a, const Expression& b) { \
    return Expression::call(#name, {a, b});                          \
  }
#define MAGNETAR_TERNARY(name)                                                            \
  inline Expression name(const Expression& a, const Expression& b, const Expression& c) { \
    return Expression::call(#name, {a, b, c});                                            \
  }
// clang-format off
MAGNETAR_UNARY(sin)    MAGNETAR_UNARY(cos)       MAGNETAR_UNARY(tan)
MAGNETAR_UNARY(asin)   MAGNETAR_UNARY(acos)      MAGNETAR_UNARY(atan)
MAGNETAR_UNARY(sqrt)   MAGNETAR_UNARY(abs)       MAGNETAR_UNARY(sign)
MAGNETAR_UNARY(floor)  MAGNETAR_UNARY(ceil)      MAGNETAR_UNARY(round)   MAGNETAR_UNARY(fract)
MAGNETAR_UNARY(exp)    MAGNETAR_UNARY(ln)        MAGNETAR_UNARY(log2)    MAGNETAR_UNARY(log10)
MAGNETAR_UNARY(to_int) MAGNETAR_UNARY(to_float)  MAGNETAR_UNARY(length)  MAGNETAR_UNARY(normalize)
MAGNETAR_BINARY(pow)   MAGNETAR_BINARY(atan2)    MAGNETAR_BINARY(min)    MAGNETAR_BINARY(max)
MAGNETAR_BINARY(dot)   MAGNETAR_BINARY(cross)    MAGNETAR_BINARY(random_range)
MAGNETAR_TERNARY(where) MAGNETAR_TERNARY(clamp)  MAGNETAR_TERNARY(lerp)  MAGNETAR_TERNARY(vec3)
#undef MAGNETAR_UNARY
#undef MAGNETAR_BINARY
#undef MAGNETAR_TERNARY
inline Expression random() { return Expression::call("random", {}); }
// clang-format on

}  // namespace magnetar::batch
