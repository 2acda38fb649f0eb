#include "core/number_text.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/property.hpp"

namespace magnetar {
namespace {

using Limits = std::numeric_limits<double>;

std::string float_text(float value) {
  std::array<char, number_text_capacity> buffer{};
  return {buffer.data(), write_number(buffer.data(), value)};
}

TEST(NumberText, IsLaidOutAsInJavaScript) {
  for (const char* text :
       {"0.1", "3", "-2.5", "100000", "123.456", "0.30000000000000004", "100000000000000000000",
        "123456789012345680000", "1e+21", "1.5e+21", "0.000001", "-0.0000012345678901234567",
        "1e-7", "1.25e-7", "5e-324", "-1.7976931348623157e+308"}) {
    EXPECT_EQ(number_text(std::strtod(text, nullptr)), text);
  }
}

TEST(NumberText, NamesSpecialValues) {
  EXPECT_EQ(number_text(-0.0), "0");
  EXPECT_EQ(number_text(-Limits::quiet_NaN()), "nan");
  EXPECT_EQ(number_text(Limits::infinity()), "inf");
  EXPECT_EQ(number_text(-Limits::infinity()), "-inf");
}

TEST(NumberText, IsShortestForTheWidthGiven) {
  EXPECT_EQ(float_text(0.1F), "0.1");
  EXPECT_EQ(float_text(1e20F), "100000000000000000000");
  EXPECT_EQ(number_text(0.1F), "0.10000000149011612");
}

TEST(NumberText, ReadsBackAsTheSameNumber) {
  testing::expect_property(
      [] {
        const auto bits = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
        const auto wide = std::bit_cast<double>(bits);
        const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        RC_PRE(!std::isnan(wide) && !std::isnan(narrow));
        RC_ASSERT(std::strtod(number_text(wide).c_str(), nullptr) == wide);
        RC_ASSERT(std::strtod(number_text(narrow).c_str(), nullptr) == double{narrow});
        RC_ASSERT(std::strtof(float_text(narrow).c_str(), nullptr) == narrow);
      },
      2000);
}

}  // namespace
}  // namespace magnetar
