#include "batch/run.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "batch/handlers/totals.hpp"
#include "batch/machine.hpp"

namespace magnetar::batch {
namespace {

// One for each chunk, and a cache line apart, since threads write them.
class Counts {
 public:
  explicit Counts(std::size_t chunks)
      : scratch_(chunks * sizeof(Count)), all_(reinterpret_cast<Count*>(scratch_.data()), chunks) {
    std::ranges::fill(all_, Count());
  }

  std::size_t& operator[](std::size_t chunk) const { return all_[chunk].value; }
  // Gives the sum, and leaves in each the sum of those before it.
  [[nodiscard]] std::size_t add_up() const {
    std::size_t sum = 0;
    for (Count& count : all_) sum += std::exchange(count.value, sum);
    return sum;
  }

 private:
  struct alignas(frame_alignment) Count {
    std::size_t value = 0;
  };
  Scratch scratch_;
  std::span<Count> all_;
};

Mask passed(const Job& job, const Machine& machine) {
  return job.filter ? machine.mask(*job.filter) : machine.active();
}

void count_passed(const Job& job, const Counts& counts) {
  each_tile(job, [&](std::size_t chunk, const Machine& machine) {
    counts[chunk] += static_cast<std::size_t>(std::popcount(passed(job, machine)));
  });
}

template <class Word>
void copy_out(const Machine& machine, Mask mask, std::size_t width, Word* to) {
  if (width == 1 && mask == every_lane) {
    std::memcpy(to, machine.values(0), tile_length * sizeof(Word));
    return;
  }
  for (std::size_t column = 0; column < width; ++column) {
    const auto* values = reinterpret_cast<const Word*>(machine.values(column));
    std::size_t next = column;
    each_lane(mask,
              [&](std::size_t lane) { to[std::exchange(next, next + width)] = values[lane]; });
  }
}

void copy_out_bools(const Machine& machine, Mask mask, std::size_t width, bool* to) {
  each_lane(mask, [&](std::size_t lane) {
    for (std::size_t column = 0; column < width; ++column)
      *to++ = (machine.mask(column) >> lane & 1) != 0;
  });
}

}  // namespace

std::size_t run(const Job& job) {
  if (!job.filter) {
    each_tile(job, [](std::size_t, const Machine&) {});
    std::size_t count = 0;
    for (std::size_t chunk = 0; chunk < job.join.chunk_count(); ++chunk)
      count += job.join.chunk(chunk).count;
    return count;
  }
  const Counts counts(job.join.chunk_count());
  count_passed(job, counts);
  return counts.add_up();
}

// Each chunk has totals of its own, which are then added in order. So rounding is the same on any
// number of threads.
std::size_t reduce(const Job& job, Reduction reduction, std::span<Scalar> totals) {
  const std::size_t width = totals.size();
  const std::size_t chunks = job.join.chunk_count();
  const Counts counts(chunks);
  const Scratch scratch(chunks * width * sizeof(Totals));
  auto* parts = reinterpret_cast<Totals*>(scratch.data());
  for (std::size_t i = 0; i < chunks * width; ++i)
    std::construct_at(parts + i, reduction, job.kernel.outputs[i % width].lane);
  each_tile(job, [&](std::size_t chunk, const Machine& machine) {
    const Mask mask = passed(job, machine);
    counts[chunk] += static_cast<std::size_t>(std::popcount(mask));
    for (std::size_t i = 0; i < width; ++i) parts[chunk * width + i].add(machine.values(i), mask);
  });
  for (std::size_t i = width; i < chunks * width; ++i) parts[i % width].add(parts[i]);
  const std::size_t count = counts.add_up();
  for (std::size_t i = 0; i < width; ++i) totals[i] = count == 0 ? 0 : parts[i].result();
  return count;
}

std::size_t collect(const Job& job, std::size_t width,
                    const std::function<void*(std::size_t count)>& make_room) {
  const Counts starts(job.join.chunk_count());
  if (job.filter) {
    count_passed(job, starts);
  } else {
    share_out(job.join.chunk_count(), job.threads, [&](std::size_t chunk, std::size_t end) {
      for (; chunk < end; ++chunk) starts[chunk] = job.join.chunk(chunk).count;
    });
  }
  const std::size_t count = starts.add_up();
  void* room = make_room(count);
  if (count == 0 || width == 0) return count;
  const Lane lane = job.kernel.outputs[0].lane;
  each_tile(job, [&](std::size_t chunk, const Machine& machine) {
    const Mask mask = passed(job, machine);
    const std::size_t start = starts[chunk] * width;
    starts[chunk] += static_cast<std::size_t>(std::popcount(mask));
    if (lane == Lane::boolean)
      return copy_out_bools(machine, mask, width, static_cast<bool*>(room) + start);
    if (lane == Lane::f32)
      return copy_out(machine, mask, width, static_cast<std::uint32_t*>(room) + start);
    copy_out(machine, mask, width, static_cast<std::uint64_t*>(room) + start);
  });
  return count;
}

}  // namespace magnetar::batch
