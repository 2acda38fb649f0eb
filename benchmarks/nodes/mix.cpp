// The peers link this file without the engine, so it includes nothing that declares a node.
#include <cstdint>

namespace bench {

std::int64_t mix(std::int64_t state, std::int64_t value) { return (state * 31 + value) % 1000003; }

}  // namespace bench
