#include "blueprint/vm/handlers/specialise.hpp"

#include <algorithm>

namespace magnetar::vm::specialise {

std::optional<std::size_t> variant_of(const Shape& shape,
                                      std::span<const std::span<const Mode>> known) {
  std::size_t variant = 0;
  for (std::size_t i = shape.modes.size(); i-- > 0;) {
    if (known[i].size() == 1) continue;
    const bool is_last = shape.in_last && shape.in_last->is(shape.instruction.operands[i]) &&
                         known[i].back() == Mode::last;
    const auto mode = std::ranges::find(known[i], is_last ? Mode::last : shape.modes[i]);
    if (mode == known[i].end()) return std::nullopt;
    variant = variant * known[i].size() + static_cast<std::size_t>(mode - known[i].begin());
  }
  return variant;
}

}  // namespace magnetar::vm::specialise
