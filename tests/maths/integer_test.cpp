#include <gtest/gtest.h>

#include <vector>

#include "maths/divisor.hpp"
#include "support/seeded.hpp"

namespace magnetar::maths {
namespace {

std::vector<Int> awkward_integers() {
  std::vector<Int> numbers;
  auto random = testing::seeded(1);
  for (int bit = 0; bit < 64; ++bit) {
    for (const Int near : {-1, 0, 1}) {
      numbers.push_back(add(wrap(std::uint64_t{1} << bit), near));
      numbers.push_back(negate(numbers.back()));
    }
    numbers.push_back(wrap(random()) >> bit);
  }
  return numbers;
}

TEST(Divisor, AgreesWithDivision) {
  const std::vector<Int> numbers = awkward_integers();
  for (const Int by : numbers) {
    if (by < 2) continue;
    const Divisor divisor(by);
    std::vector<Int> dividends = numbers;
    const Int last_multiple = INT64_MAX / by * by;
    dividends.insert(dividends.end(), {last_multiple, last_multiple - 1, -last_multiple});
    for (const Int a : dividends) {
      ASSERT_EQ(divisor.divide(a), a / by) << a << " by " << by;
      ASSERT_EQ(divisor.modulo(a), a % by) << a << " by " << by;
      if (!std::has_single_bit(bits(by))) continue;
      ASSERT_EQ(divisor.shift(a), a / by) << a << " by " << by;
      ASSERT_EQ(divisor.mask(a), a % by) << a << " by " << by;
    }
  }
}

TEST(Advance, StopsBeforeTheEndWithoutOverflowing) {
  const std::vector<Int> numbers{INT64_MIN, INT64_MIN + 1, -7,       -1, 0, 1, 2,
                                 7,         INT64_MAX - 1, INT64_MAX};
  for (const Int first : numbers) {
    for (const Int end : numbers) {
      for (const Int step : numbers) {
        if (step == 0 || (step > 0 ? first >= end : first <= end)) continue;
        const __int128_t next = __int128_t{first} + step;
        const bool goes_on = step > 0 ? next < end : next > end;
        Int index = first;
        ASSERT_EQ(advance(index, end, step), goes_on) << first << " " << end << " " << step;
        ASSERT_EQ(index, goes_on ? static_cast<Int>(next) : first);
      }
    }
  }
}

TEST(Integers, WrapTruncateAndSaturate) {
  EXPECT_EQ(divide(INT64_MIN, Int{-1}), INT64_MIN);
  EXPECT_EQ(modulo(INT64_MIN, Int{-1}), 0);
  EXPECT_EQ(modulo(Int{-7}, Int{2}), -1);
  EXPECT_EQ(divide(Int{7}, Int{0}), 0);
  EXPECT_EQ(to_int(0x1p63), INT64_MAX);
  EXPECT_EQ(to_int(-1e300), INT64_MIN);
  EXPECT_EQ(to_int(-0.9), 0);
  EXPECT_EQ(to_int(__builtin_nan("")), 0);
}

}  // namespace
}  // namespace magnetar::maths
