#pragma once

#include "differential/program.hpp"

namespace magnetar::testing::differential {

// Many instances of a class whose tick can mostly be vectorised. It uses the C++ of tests/support.
Program random_crowd(std::uint64_t seed);

}  // namespace magnetar::testing::differential
