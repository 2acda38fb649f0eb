#include <gmock/gmock.h>

#include <ranges>

#include "blueprint/ir/print.hpp"
#include "support/compiled.hpp"
#include "support/script.hpp"

namespace magnetar {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Passes : public ::testing::Test {
 public:
  Passes() { script.on("begin_play"); }

  // The printed IR of begin_play, without the nodes' names.
  std::string listing(const std::string& functions = "", bool optimise = true) {
    const testing::Compiled compiled(
        R"("variables": {"a": {"type": "int"}, "b": {"type": "int"}, "x": {"type": "float"},
                         "xs": {"type": "array<int>"}}, "functions": {)" +
            functions + "}, " + script.text(),
        optimise);
    const std::string all = ir::print(compiled.main);
    std::string text;
    for (const auto range : std::string_view(all).substr(all.find("event begin_play")) |
                                std::views::split('\n') | std::views::drop(1)) {
      const std::string_view line(range);
      if (line.empty()) break;
      const std::string_view code = line.substr(0, line.find(';'));
      text.append(code.substr(0, code.find_last_not_of(' ') + 1)) += '\n';
    }
    return text;
  }

  static int count(const std::string& text, std::string_view part) {
    return static_cast<int>(std::ranges::distance(text | std::views::split(part))) - 1;
  }

  testing::Script script;
};

TEST_F(Passes, FoldConstantsAndTheBranchesOnThem) {
  script.run("test", "branch", {{"condition", "2 * 3 > 5 and concat('a', 'b') == 'ab'"}});
  script.from("test", "true").set("a", "to_int(sqrt(16)) + 7 / 2");
  script.from("test", "false").say("b");
  EXPECT_EQ(listing(), "0:\n  self.a: int = copy 7\n  leave\n");
  EXPECT_THAT(listing("", false), HasSubstr("sqrt"));
}

TEST_F(Passes, FoldNeitherWarningsNorCppNodesNorInexactIdentities) {
  script.set("a", "1 / 0").set("b", "scaled(2, 3)").set("x", "x * 0.0 + 0.0");
  const std::string text = listing();
  EXPECT_THAT(text, HasSubstr("divide 1, 0"));
  EXPECT_THAT(text, HasSubstr("call_node scaled"));
  EXPECT_THAT(text, HasSubstr("multiply self.x"));
}

TEST_F(Passes, RemoveWhatIsUnusedUnlessItCanFail) {
  script.add("stray", "sin", {{"value", "x"}}).add("unreached", "print", {{"value", "a"}});
  script.run("", "branch", {{"condition", "cos(x) > scaled(a, 2)"}});
  EXPECT_EQ(listing(), "0:\n  leave\n");
  script.on("begin_play").run("", "branch", {{"condition", "xs[a] + a / b > insist(a)"}});
  const std::string text = listing();
  for (const char* kept : {"array_get", "divide", "insist"}) EXPECT_THAT(text, HasSubstr(kept));
  EXPECT_THAT(text, Not(HasSubstr("add")));
}

TEST_F(Passes, ReuseASubexpressionUntilItsInputsMayHaveChanged) {
  script.say("a * a").set("b", "a * a").say("a * a");
  EXPECT_EQ(count(listing(), "multiply"), 1);
  script.set("a", "b + 1").say("a * a");
  EXPECT_EQ(count(listing(), "multiply"), 2);
  script.run("", "call:Tank.burst").say("a * a");
  EXPECT_EQ(count(listing(), "multiply"), 3);
}

TEST_F(Passes, ReuseAFieldUntilItsComponentIsChanged) {
  script.say("{get:Tank.level}").say("{get:Tank.level}");
  EXPECT_EQ(count(listing(), "read_field"), 1);
  script.run("", "call:Tank.pour").say("{get:Tank.level}");
  EXPECT_EQ(count(listing(), "read_field"), 2);
  EXPECT_EQ(count(listing(), "own_component"), 1);
}

TEST_F(Passes, CopeWithAFoldedBranchThatCalledASharedChoice) {
  script.add("shared", "select", {{"condition", "a < b"}, {"if_true", "a"}, {"if_false", "b"}});
  script.say(
      "select(a == 0, {shared}, select(a == 1, {shared}, "
      "select(false, b * b + {shared}, select(a == 2, {shared}, {shared}))))");
  EXPECT_THAT(listing(), Not(HasSubstr("multiply")));
}

TEST_F(Passes, InlineSmallFunctionsButKeepTheirSteps) {
  testing::Script small, large;
  small.on("entry").run("", "return", {{"result", "n + n"}});
  large.on("entry");
  for (int i = 0; i < 100; ++i) large.say("a");
  const std::string functions = R"("large": {)" + large.text() + R"(},
      "twice": {"params": {"n": "int"}, "returns": {"result": "int"}, )" +
                                small.text() + "}";
  script.run("call", "call:twice", {{"n", "=21"}}).set("a", "{call}").run("", "call:large");
  EXPECT_EQ(listing(functions),
            "0:\n  enter 0\n  self.a: int = copy 42\n  call Main.large, 0\n  leave\n");
}

}  // namespace
}  // namespace magnetar
