#pragma once

#include <cstdint>
#include <magnetar/node.hpp>

namespace bench {

// The C++ node of the Calls workload. It is defined out of line, so that every caller pays for a
// call.
std::int64_t mix(std::int64_t state, std::int64_t value);
MAGNETAR_DECLARE(data_node<mix>("mix", "Folds a value into a checksum.").inputs("state", "value"));

}  // namespace bench
