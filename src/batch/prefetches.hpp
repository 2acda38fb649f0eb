#pragma once

#include <cstdint>
#include <vector>

#include "batch/kernel.hpp"

namespace magnetar::batch {

// Those whose fields are reached in every tile, and so not only in a part that may be skipped.
std::vector<std::uint32_t> sources_to_prefetch(const std::vector<Instruction>& body,
                                               std::size_t source_count);

// Has the instances of a later tile fetched, a share at a time, all through the work on this one.
// The processor would fetch only while fields are being read, and can wait for only so many lines.
std::vector<Instruction> with_prefetches(const std::vector<Instruction>& body,
                                         std::size_t source_count);

}  // namespace magnetar::batch
