#include "json/write.hpp"

#include <gtest/gtest.h>

#include "json/parsing.hpp"

namespace magnetar::json {
namespace {

using namespace std::string_literals;
using testing::parsed;

TEST(JsonWrite, EscapesOnlyWhatCannotBeRead) {
  EXPECT_EQ(write_line(Value::string("\"\\/\n\t\0\x7F é猫😀"s)),
            R"("\"\\/\n\t\u0000\u007f é猫😀")");
}

TEST(JsonWrite, ReplacesBytesThatAreNotUtf8) {
  EXPECT_EQ(write_line(Value::string("caf\xE9!")), "\"caf\uFFFD!\"");
}

TEST(JsonWrite, ALineHasNoComments) {
  EXPECT_EQ(write_line(parsed("/*a*/ [/*b*/ 1, // c\n {/*d*/}] // e")), "[1, {}]");
}

TEST(JsonWrite, ExpandsToTheDepthAsked) {
  const Value value = parsed(R"({"a": [1, [2]], "b": {}})");
  EXPECT_EQ(write_expanded(value, 0), "{\"a\": [1, [2]], \"b\": {}}\n");
  EXPECT_EQ(write_expanded(value, 2), "{\n  \"a\": [\n    1,\n    [2]\n  ],\n  \"b\": {}\n}\n");
}

TEST(JsonWrite, ADocumentPlacedInAnotherKeepsItsComments) {
  Value list = Value::array();
  list.push(parsed("1 // a\n// b"));
  list.push(Value::integer(2));
  EXPECT_EQ(write_expanded(list, 0), "[\n  1, // a\n  // b\n  2\n]\n");
}

}  // namespace
}  // namespace magnetar::json
