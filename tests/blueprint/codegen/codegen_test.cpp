#include "blueprint/codegen/codegen.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "blueprint/codegen/spelling.hpp"
#include "support/compiled.hpp"
#include "support/script.hpp"

namespace magnetar::codegen {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

TEST(Spelling, MakesAnUnreservedIdentifierOfAnyName) {
  EXPECT_EQ(identifier("Hit Points", 'v', 3), "hit_points_v3");
  for (const char* name : {"", "class", "__LINE__", "_X", "9 lives", "größe", "a__b", "*/"}) {
    EXPECT_THAT(identifier(name, 'v', 1), MatchesRegex("([a-z][a-z0-9]*(_[a-z0-9]+)*_)?v1"));
  }
}

TEST(Spelling, EscapesWhateverCouldEndALiteralOrALine) {
  using namespace std::string_view_literals;
  EXPECT_EQ(string_literal("\"\\\n\0"
                           "7\xff"sv),
            R"("\"\\\012\0007\377")");
}

TEST(GeneratedCode, CallsNodesAndReachesFieldsDirectly) {
  testing::Script script;
  script.on("begin_play")
      .set("Tank.level", "scaled({get:Tank.level}, 2)")
      .run("", "call:Tank.pour");
  const testing::Compiled compiled(script.text());
  const std::string text = generate({&compiled.main, 1}).text;
  EXPECT_THAT(text, HasSubstr("::sample::scaled("));
  EXPECT_THAT(text, ContainsRegex("(\\.|->)level = "));
  EXPECT_THAT(text, ContainsRegex("(\\.|->)pour\\("));
  EXPECT_THAT(text, HasSubstr(R"(#include "support/nodes/sample_nodes.hpp")"));
  EXPECT_THAT(text, Not(HasSubstr("entt")));
}

TEST(GeneratedCode, HoldsUsersTextOnlyEscaped) {
  const testing::Compiled compiled(R"(
    "variables": {"v\n#error é": {"type": "string"}},
    "nodes": {
      "start": {"type": "begin_play", "next": {"then": "n\n#error\\"}},
      "n\n#error\\": {"type": "set:v\n#error é", "values": {"value": "\"\n#error é"}}})");
  const std::string text = generate({&compiled.main, 1}).text;
  EXPECT_THAT(text, Not(HasSubstr("\n#error")));
  EXPECT_THAT(text, Not(HasSubstr("\\\n")));
  EXPECT_TRUE(
      std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
}

}  // namespace
}  // namespace magnetar::codegen
