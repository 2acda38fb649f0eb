#include "json/value.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "json/parsing.hpp"
#include "json/write.hpp"

namespace magnetar::json {
namespace {

using testing::parsed;

TEST(JsonValue, AWholeNumberIsAnIntegerHoweverSpelt) {
  for (const char* text : {"200", "200.0", "2e2", "2E+2", "0.002e5", "20000e-2"}) {
    EXPECT_EQ(parsed(text).to_integer(), 200) << text;
  }
  EXPECT_EQ(parsed("-0.0").to_integer(), 0);
  EXPECT_EQ(parsed("0e99999999999999999999").to_integer(), 0);
  EXPECT_TRUE(parsed("-2").is_spelt_as_integer());
  EXPECT_FALSE(parsed("2e0").is_spelt_as_integer());
}

TEST(JsonValue, IntegersAreExactToTheirLimits) {
  using Limits = std::numeric_limits<std::int64_t>;
  EXPECT_EQ(parsed("9007199254740993.0").to_integer(), 9007199254740993);
  EXPECT_EQ(parsed("9223372036854775807").to_integer(), Limits::max());
  EXPECT_EQ(parsed("-9.223372036854775808e18").to_integer(), Limits::min());
  for (const char* text : {"9223372036854775808", "-9223372036854775809.0", "1e19", "2.5", "1e-1",
                           "1.00000000000000000001", "1e99999999999999999999", "\"2\"", "true"}) {
    EXPECT_EQ(parsed(text).to_integer(), std::nullopt) << text;
  }
}

TEST(JsonValue, ARealMayUnderflowButNotOverflow) {
  EXPECT_EQ(parsed("0.1").to_real(), 0.1);
  EXPECT_EQ(parsed("5e-324").to_real(), 5e-324);
  EXPECT_EQ(parsed("1e-999").to_real(), 0.0);
  EXPECT_TRUE(std::signbit(parsed("-1e-999").to_real().value_or(1)));
  EXPECT_EQ(parsed("1e999").to_real(), std::nullopt);
  EXPECT_EQ(parsed("null").to_real(), std::nullopt);
}

TEST(JsonValue, ARealIsSpeltAsOne) {
  Value list = Value::array();
  for (const double number : {2.0, -0.0, 0.5, 1e21, -HUGE_VAL, std::nan("")}) {
    list.push(Value::real(number));
  }
  EXPECT_EQ(write_line(list), R"([2.0, -0.0, 0.5, 1e+21, "-inf", "nan"])");
}

TEST(JsonValue, FindsMembersOfObjectsOnly) {
  Value object = Value::object();
  object.add("on", Value::boolean(true));
  ASSERT_NE(object.find("on"), nullptr);
  EXPECT_TRUE(object.find("on")->is_true());
  EXPECT_EQ(object.find("off"), nullptr);
  EXPECT_EQ(parsed("[1]").find(""), nullptr);
}

TEST(JsonValue, DescribesItselfBriefly) {
  EXPECT_EQ(parsed("\"abc\"").describe(), "the text \"abc\"");
  EXPECT_EQ(parsed("2.50").describe(), "the number 2.50");
  EXPECT_EQ(parsed("[1]").describe(), "a list");
  EXPECT_EQ(parsed("null").describe(), "null");
  const std::string start(39, 'a');
  EXPECT_EQ(Value::string(start + "猫猫").describe(), "the text \"" + start + "猫...\"");
}

}  // namespace
}  // namespace magnetar::json
