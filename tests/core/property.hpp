#pragma once

#include <gtest/gtest.h>

// RapidCheck uses std::aligned_storage, which C++23 deprecates.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#pragma clang diagnostic pop

#include <sstream>
#include <utility>

namespace magnetar::testing {

// Checks a RapidCheck property from a fixed seed, so that every run tries the same cases.
template <typename Property>
void expect_property(Property&& property, int cases = 200) {
  rc::detail::TestParams params;
  params.seed = 20240229;
  params.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                rc::detail::TestMetadata(), params, silent);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace magnetar::testing
