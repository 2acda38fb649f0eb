#pragma once

#include <cstdint>
#include <string>

namespace magnetar::testing {

// The members of a blueprint that compiles without error, though it may well fail when it runs.
// Its entity needs a Tank, and its variable `peer` should be another such entity.
std::string random_class(const std::string& name, std::uint64_t seed);

}  // namespace magnetar::testing
