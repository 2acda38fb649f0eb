#include "expression/expression.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "core/property.hpp"

namespace magnetar::expression {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

std::string show(const Expression& terms, const Term& term) {
  std::vector<std::string> operands(term.operands.size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    operands[i] = show(terms, terms[term.operands[i]]);
  }
  switch (term.kind) {
    case Kind::call: return fmt::format("{}({})", term.text, fmt::join(operands, ", "));
    case Kind::member: return fmt::format("{}.{}", operands.at(0), term.text);
    case Kind::string: return fmt::format("<{}>", term.text);
    default: return term.text;
  }
}

// The tree as nested calls, or else the error as "column: message; hint".
std::string read(std::string_view text) {
  const auto terms = parse(text);
  if (terms) return show(*terms, terms->back());
  const auto& [column, message, hint] = terms.error();
  return fmt::format("{}: {}; {}", column, message, hint);
}

std::string repeat(std::string_view text, int count) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

TEST(Expression, IsStoredFlatWithColumnsInCharacters) {
  EXPECT_THAT(parse("größe.x * 2").value(),
              ElementsAre(FieldsAre(Kind::name, "größe", IsEmpty(), 1),
                          FieldsAre(Kind::member, "x", ElementsAre(0), 7),
                          FieldsAre(Kind::integer, "2", IsEmpty(), 11),
                          FieldsAre(Kind::call, "multiply", ElementsAre(1, 2), 9)));
}

TEST(Expression, OperatorsAreCalls) {
  EXPECT_EQ(read("a + b - c"), "subtract(add(a, b), c)");
  EXPECT_EQ(read("a * b / c % d"), "modulo(divide(multiply(a, b), c), d)");
  EXPECT_EQ(read("f(a == b, a != b, a < b)"), "f(equals(a, b), not_equals(a, b), less_than(a, b))");
  EXPECT_EQ(read("f(a<=b, a>b, a>=b)"),
            "f(less_equal(a, b), greater_than(a, b), greater_equal(a, b))");
}

TEST(Expression, PrecedenceIsPythons) {
  EXPECT_EQ(read("a or b and not c < d + e * -f[0]"),
            "or(a, and(b, not(less_than(c, add(d, multiply(e, negate(array_get(f, 0))))))))");
  EXPECT_EQ(read("not -a.x * b + c < d and e or f"),
            "or(and(not(less_than(add(multiply(negate(a.x), b), c), d)), e), f)");
  EXPECT_EQ(read("a < b and b < c"), "and(less_than(a, b), less_than(b, c))");
  EXPECT_EQ(read("(a < b) == (not not c)"), "equals(less_than(a, b), not(not(c)))");
  EXPECT_EQ(read("not (a) == b"), "not(equals(a, b))");
}

TEST(Expression, CallsAndPostfixesCombine) {
  EXPECT_EQ(read("self()"), "self()");
  EXPECT_EQ(read("f(a,\n\tg(b),)[1][i].x.y"), "array_get(array_get(f(a, g(b)), 1), i).x.y");
  EXPECT_EQ(read("Gate.or == order"), "equals(Gate.or, order)");
  EXPECT_EQ(read("速度 + _é2"), "add(速度, _é2)");
}

TEST(Expression, LiteralsGetJsonSpellings) {
  struct Case {
    const char* text;
    Kind kind;
    const char* spelling;
  };
  for (const auto& [text, kind, spelling] : std::initializer_list<Case>{
           {"007", Kind::integer, "7"},
           {"00", Kind::integer, "0"},
           {"-9223372036854775808", Kind::integer, "-9223372036854775808"},
           {".5", Kind::real, "0.5"},
           {"- 5.", Kind::real, "-5.0"},
           {"1e3", Kind::real, "1e3"},
           {"5.E-3", Kind::real, "5.0E-3"},
           {"true", Kind::boolean, "true"},
           {"'true'", Kind::string, "true"},
       }) {
    EXPECT_THAT(parse(text).value(), ElementsAre(FieldsAre(kind, spelling, IsEmpty(), 1))) << text;
  }
}

TEST(Expression, OnlyAPrefixMinusJoinsALiteral) {
  EXPECT_EQ(read("a -1"), "subtract(a, 1)");
  EXPECT_EQ(read("a - -1 * 2"), "subtract(a, multiply(-1, 2))");
  EXPECT_EQ(read("--1"), "negate(-1)");
}

TEST(Expression, StringsTakeEitherQuoteAndEscapes) {
  EXPECT_EQ(read(R"(f('it\'s "猫"', "\\\n\t\u00e9'", '', ')', 'or'))"),
            "f(<it's \"猫\">, <\\\n\té'>, <>, <)>, <or>)");
}

TEST(Expression, ErrorsSayWhereWhyAndWhatToDo) {
  struct Case {
    const char* text;
    const char* error;
    const char* hint;
  };
  for (const auto& [text, error, hint] : std::initializer_list<Case>{
           {" ", "2: the formula is empty", "speed * 2"},
           {"a < b + 1 == c", "11: comparisons do not chain", "a < b and b < c"},
           {"é = 1", "3: a formula has no '='", "write =="},
           {"a && b", "3: a formula has no '&&'", "write 'and'"},
           {"a || b", "3: a formula has no '||'", "write 'or'"},
           {"!a", "1: a formula has no '!'", "write 'not'"},
           {"a ** 2", "3: a formula has no '**'", "x * x"},
           {"a ^ 2", "3: a formula has no '^'", "x * x"},
           {"a×b", "2: a formula has no '×'", "write *"},
           {"a ? b : c", "3: a formula has no '?'", "select("},
           {"a if b else c", "3: expected an operator, found 'if'", "select("},
           {"$a", "1: a formula has no '$'", "the operators are"},
           {"a == not b", "6: 'not' cannot follow", "(not b)"},
           {"a +", "4: expected a value, found the end of the formula", "a name"},
           {"and", "1: expected a value, found 'and'", "a name"},
           {"[1]", "1: expected a value, found '['", "input pin"},
           {"a b", "3: expected an operator, found 'b'", "between two values"},
           {"1,5", "2: expected an operator, found ','", "1.5"},
           {"f(a, (b)", "2: this '(' is never closed", "add a ')'"},
           {"a[1)", "4: expected an operator or ']', found ')'", "reverse order"},
           {"a)", "2: this ')' closes nothing", "remove it"},
           {"a.", "3: expected a name after '.'", "position.x"},
           {"xs.size()", "4: 'size' cannot be called as a member", "array_length(xs)"},
           {"2x", "1: '2x' is not a number", "2 * x"},
           {"1.2.3", "1: '1.2.3' is not a number", "0.5"},
           {"9223372036854775808", "1: 9223372036854775808 is out of range for an int", ".0"},
           {"1e999", "1: 1e999 is out of range for a float", "1.79e308"},
           {"a + 'b\\", "5: this text has no closing quote", "end it with '"},
           {R"('a\q')", "3: a backslash cannot be followed by 'q'", R"(\\)"},
           {R"('\ud800')", "2: \\u needs the four", "character itself"},
           {"a\xFF", "2: this is not valid UTF-8", "again"},
       }) {
    ASSERT_THAT(read(text), StartsWith(error)) << text;
    EXPECT_THAT(parse(text).error().hint, HasSubstr(hint)) << text;
  }
}

TEST(Expression, NestingIsLimited) {
  EXPECT_EQ(read(repeat("(", nesting_limit) + "a" + repeat(")", nesting_limit)), "a");
  for (const char* opening : {"(", "f(", "a[", "-", "not ", "a or b and c < d + e * ("}) {
    EXPECT_THAT(read(repeat(opening, nesting_limit + 1) + "a"), HasSubstr("more than 200 deep"));
  }
}

TEST(Expression, FlatChainsHaveNoLimit) {
  EXPECT_EQ(parse("a" + repeat(" + a", 100'000)).value().size(), 200'001U);
  EXPECT_EQ(parse("a" + repeat("[0].x", 100'000)).value().size(), 300'001U);
}

TEST(Expression, AnyTextGivesOneTreeOrAnExplanation) {
  testing::expect_property(
      [] {
        const auto piece = rc::gen::element<std::string>(
            "a", "a", "1", "a + ", "- ", "*", "<", " and ", "not ", "(", ")", "f(a)", "[", "]",
            "[1]", ".", ".x", ",", "'", "\\", "\\u", "e", "猫", "\xC3");
        std::string text;
        for (int count = *rc::gen::inRange(1, 12); count > 0; --count) text += *piece;
        const auto terms = parse(text);
        if (!terms) {
          RC_ASSERT(terms.error().column > 0U && terms.error().column <= text.size() + 1);
          RC_ASSERT(!terms.error().hint.empty());
          return;
        }
        std::vector<int> uses(terms->size());
        uses.back() = 1;
        for (std::size_t i = 0; i < terms->size(); ++i) {
          for (const std::size_t operand : (*terms)[i].operands) {
            RC_ASSERT(operand < i);
            ++uses[operand];
          }
        }
        RC_ASSERT(uses == std::vector<int>(terms->size(), 1));
      },
      2000);
}

}  // namespace
}  // namespace magnetar::expression
