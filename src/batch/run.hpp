#pragma once

// Running a kernel on the entities that a join has taken. No result depends on the thread count.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "batch/join.hpp"
#include "batch/kernel.hpp"

namespace magnetar::batch {

struct Job {
  const Kernel& kernel;
  Join& join;
  std::span<const Scalar> parameters;
  std::size_t threads = 1;
  // The number of a bool output. Where it is false, an entity is not counted, reduced or collected.
  // The kernel's stores have masks of their own.
  std::optional<std::size_t> filter;
};

// Gives how many entities passed the filter.
std::size_t run(const Job& job);

enum class Reduction : std::uint8_t { sum, min, max };

// Reduces the first `totals.size()` outputs, which are numbers, and gives the count. A total of
// floats is an f64, even of f32, and is NaN if any is. Integers wrap. With a count of 0 it is 0.
std::size_t reduce(const Job& job, Reduction reduction, std::span<Scalar> totals);

// Gives the count, after calling `make_room` with it. That gives room for as many rows, each of
// the first `width` outputs, which are of one lane and take `size_of(lane)` bytes each.
std::size_t collect(const Job& job, std::size_t width,
                    const std::function<void*(std::size_t count)>& make_room);

}  // namespace magnetar::batch
