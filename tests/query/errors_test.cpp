#include "batch/language/script.hpp"
#include "query/batch_world.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

using BatchErrors = BatchWorld;

std::string repeated(std::string_view text, std::size_t count) {
  std::string whole;
  while (count-- > 0) whole += text;
  return whole;
}

TEST_F(BatchErrors, SayWhereAndWhy) {
  // clang-format off
  const std::pair<const char*, const char*> cases[] = {
      {" # nothing", "1, column 1: the batch expression is empty"},
      {"x = 1\ny = Row.headng.x", "2, column 9: Row has no field 'headng'\n  hint: did you mean 'heading'?"},
      {"é = 1; x = é + speed", "1, column 16: unknown name 'speed'"},
      {"x = tint", "1, column 5: unknown name 'tint'\n  hint: write Row.tint, or give that an alias"},
      {"x = Beacon.power", "1, column 5: unknown name 'Beacon'\n  hint: add it to the view's with"},
      {"x = random", "1, column 5: unknown name 'random'\n  hint: to use the function, write random(...)"},
      {"x = sine(y)", "1, column 5: unknown function 'sine'\n  hint: did you mean 'sin'?"},
      {"x = min(y)", "1, column 5: min takes 2 arguments, but is given 1"},
      {"i = x", "1, column 3: Row.i holds an integer, but is given a float\n  hint: nothing narrows by itself; write to_int(...)"},
      {"i *= 0.5", "1, column 3: Row.i holds an integer"},
      {"e = 1", "1, column 3: Row.e holds a bool, but is given an int"},
      {"x = e", "1, column 3: Row.x holds a number, but is given a bool"},
      {"x = Row.heading", "1, column 3: Row.x holds a single value, but is given a vector of 3 floats"},
      {"Row.heading + Row.tint", "1, column 13: add is given vectors of 3 and of 4"},
      {"Row.heading.w", "1, column 13: a vector of 3 has no lane 'w'"},
      {"Row.heading[i]", "1, column 12: only a vector has an index"},
      {"x.y", "1, column 3: a single value has no 'y'"},
      {"length(x)", "1, column 1: length works on vectors"},
      {"x + e", "1, column 3: add works on numbers, not on a bool"},
      {"where(x, 1, 2)", "1, column 1: the condition is a float, but must be a bool"},
      {"random(0.5)", "1, column 1: a draw is named by an integer, not by a float"},
      {"1 + Row.fuel", "1, column 9: Row.fuel is a whole struct, not a value"},
      {"Row = 1", "1, column 1: Row is a whole component, not a value"},
      {"Row.label = 1", "1, column 5: Row.label is of type string"},
      {"Row.small", "1, column 5: Row.small is of a C++ type that has no lane"},
      {"x + 1 = 2", "1, column 7: only a field or a temporary can be assigned to"},
      {"t += 1", "1, column 1: unknown name 't'"},
      {"x = 1; Roww = 2", "1, column 8: 'Roww' is not in the view, and is never used as a temporary"},
      {"x == 1; y = 2", "1, column 3: this value is not used\n  hint: write = to assign"},
      {"x = 1; y", "1, column 8: this value is lost"},
      {"x = y = 1", "1, column 7: expected an operator, found '='"},
      {"x = (1 +\n2", "1, column 5: this '(' is never closed"},
      {"x = 1 +", "1, column 8: expected a value, found the end of the batch expression"},
      {"x = y ^ 2", "1, column 7: a batch expression has no '^'\n  hint: write ** for a power"},
      {"x = $", "1, column 5: a batch expression has no '$'\n  hint: the operators are + - * / // % ** =="},
      {"x = 'a'", "1, column 5: a batch expression has no '''"},
      {"x = `y", "1, column 5: this name has no closing backtick"},
      {"i = 18446744073709551616", "1, column 5: 18446744073709551616 is out of range"},
      {"x = 1\n\xff", "2, column 1: this is not valid UTF-8"}};
  // clang-format on
  for (const auto& [text, error] : cases) {
    EXPECT_THAT(error_in(text), StartsWith(std::string("line ") + error)) << text;
  }
  const batch::Options inputs{.inputs = {{"dt", 0.0}}};
  EXPECT_THAT(error_in("dt = 1", rows(), inputs), StartsWith("line 1, column 1: 'dt' is an input"));
  EXPECT_THAT(error_in("1", {{"dt = Row.x"}}, inputs),
              StartsWith("the input 'dt' has the name of"));
}

TEST_F(BatchErrors, InAViewNameItsPart) {
  const std::pair<batch::View, const char*> cases[] = {
      {{{"Row", "Beacn"}}, "with, entry 2, column 1: unknown component 'Beacn'"},
      {{{"s = Row.speed"}}, "with, entry 1, column 9: Row has no field 'speed'"},
      {{{"Row.x"}}, "with, entry 1, column 1: expected a component, or an alias"},
      {{{"s = Row.x + 1"}}, "with, entry 1, column 13: expected a component, or an alias"},
      {{{"s = Row.x", "s = Row.y"}}, "with, entry 2, column 1: 's' already stands for Row.x"},
      {{{"Row"}, {"Row"}}, "without, entry 1, column 1: every entity of the view has a Row"},
      {{{}, {"r = Row"}}, "without, entry 1, column 1: expected a component alone"},
      {rows("x + 1"),
       "filter, line 1, column 3: a filter must give a bool, but this gives a float"},
      {rows("x = 1"), "filter, line 1, column 3: a filter cannot store"}};
  for (const auto& [view, error] : cases) EXPECT_THAT(error_in("1", view), StartsWith(error));
}

TEST_F(BatchErrors, NestingIsLimitedButChainsAreNot) {
  row(add_rows(1)[0]).x = 1;
  const std::size_t limit = batch::nesting_limit;
  const auto nested = [](std::size_t depth) {
    return repeated("x + (", depth) + "x" + repeated(")", depth);
  };
  EXPECT_EQ(compile(nested(limit)).sum()->value.as_float(), limit + 1);
  EXPECT_THAT(error_in(nested(limit + 1)),
              StartsWith("line 1, column 1005: the batch expression nests more than 200 deep"));
  for (const char* opening : {"(", "-", "not ", "abs(", "x ** ", "x["}) {
    EXPECT_THAT(error_in(repeated(opening, 50'000) + "x"), HasSubstr("nests more than 200 deep"));
  }

  const batch::Name x("x");
  batch::Expression chain = x;
  for (int i = 0; i < 40'000; ++i) chain = std::move(chain) + x;
  EXPECT_EQ(compile(chain).sum()->value.as_float(), 40'001);
  batch::Expression deep = x;
  for (int i = 0; i < 1'000; ++i) deep = abs(deep);
  EXPECT_THAT(error_in(deep), HasSubstr("nests more than 200 deep"));
}

TEST_F(BatchErrors, SizeIsLimited) {
  EXPECT_THAT(error_in("x" + repeated(" + x", batch::language::operation_limit)),
              HasSubstr("takes more than 50000 operations"));
  EXPECT_EQ(error_in("x" + repeated(" ", batch::text_limit - 1)), "");
  EXPECT_THAT(error_in("x" + repeated(" ", batch::text_limit)),
              HasSubstr("longer than 1048576 bytes"));
  batch::Expression doubled = batch::Name("x");
  for (int i = 0; i < 64; ++i) doubled = doubled * doubled;
  EXPECT_THAT(error_in(doubled), HasSubstr("longer than 1048576 bytes"));
}

TEST_F(BatchErrors, AnyJumbleOfWordsIsRefusedInItsTextOrElseRuns) {
  add_rows(3);
  constexpr std::string_view words[] = {
      "x",     "i",           "u",       "e",          "t",    "t = Row.heading;",
      "Row",   "Row.heading", ".x",      "[1]",        "1",    "0.5",
      " = ",   " += ",        " + ",     " ** ",       " // ", " < ",
      "-",     "(",           ")",       ",",          ";",    "\n",
      "pack(", "where(",      "random(", "array_get(", "`"};
  std::mt19937_64 random = seeded(3);
  int compiled = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (std::size_t count = 1 + random() % 7; count > 0; --count)
      text += words[random() % std::size(words)];
    auto program = batch::Program::compile(
        world(), {{"x = Row.x", "i = Row.i", "u = Row.u", "e = Row.e"}}, text);
    if (program) {
      ASSERT_EQ(program->type() ? program->sum()->count : *program->run(), 3U) << text;
      ++compiled;
    } else {
      ASSERT_TRUE(program.error().line >= 1 && program.error().column <= text.size() + 1) << text;
    }
  }
  EXPECT_GT(compiled, 500);
}

}  // namespace
}  // namespace magnetar::testing
