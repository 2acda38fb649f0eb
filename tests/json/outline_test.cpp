#include "json/outline.hpp"

#include <gmock/gmock.h>

#include "json/write.hpp"

namespace magnetar::json {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Outline, MarksOutTheObjectsInEachList) {
  Diagnostics diagnostics;
  const std::optional<Outline> outline = Outline::of(R"({"a": [{"x": "}\""}, 1, [{}], // {
    {"y": {/* } */}}], "b": {"c": {"d": 2}}, "e": [{}]})",
                                                     "f", diagnostics);
  ASSERT_TRUE(outline) << diagnostics.text();
  const Value& top = outline->top();
  EXPECT_EQ(write_line(top), R"({"a": [{}, 1, [{}], {}], "b": {"c": {"d": 2}}, "e": [{}]})");
  ASSERT_THAT(outline->records_of(top.items[0]),
              ElementsAre(R"({"x": "}\""})", R"({"y": {/* } */}})"));
  EXPECT_THAT(outline->records_of(top.items[1]), ElementsAre());
  EXPECT_THAT(outline->records_of(top.items[2]), ElementsAre("{}"));
  const TextPosition key = outline->locate(outline->records_of(top.items[0])[1], {1, 2});
  EXPECT_EQ(key.line, 2);
  EXPECT_EQ(key.column, 6);
}

TEST(Outline, AnErrorAfterARecordKeepsItsLine) {
  Diagnostics diagnostics;
  EXPECT_FALSE(Outline::of("{\"a\": [{\n\n},\n{\"b\": ", "f", diagnostics));
  EXPECT_THAT(diagnostics.text(), HasSubstr("f:4:"));
}

}  // namespace
}  // namespace magnetar::json
