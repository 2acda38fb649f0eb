#pragma once

#include "batch/frame.hpp"
#include "batch/run.hpp"

namespace magnetar::batch {

// A reduction under way, with a running total for each lane. Floats are all f64 here.
struct Totals {
  Totals(Reduction kind, Lane lane);

  // Takes in a slot of values, where the mask says.
  void add(const std::byte* values, Mask mask) { take(each, values, mask); }
  void add(const Totals& other);
  [[nodiscard]] Scalar result() const;

  alignas(frame_alignment) Scalar each[tile_length];
  void (*take)(Scalar* totals, const std::byte* values, Mask mask);
  void (*merge)(Scalar* totals, const std::byte* values, Mask mask);
};

}  // namespace magnetar::batch
