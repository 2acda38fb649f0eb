#pragma once

#include <span>

#include "batch/frame.hpp"
#include "batch/run.hpp"
#include "batch/scratch.hpp"
#include "batch/threads.hpp"

namespace magnetar::batch {

// One thread's frame for a kernel, in which it runs one tile after another.
class Machine {
 public:
  Machine(const Kernel& kernel, const Join* join);

  // Runs the prologue, or takes what another's has left.
  void start(std::span<const Scalar> parameters);
  void start_like(const Machine& other);
  // Runs the tile that starts there, and gives where the next one does.
  const Join::Spot* run(const Join::Spot* tile);
  // Runs the body on the rows as they are, which is all that a kernel with no sources needs.
  void run_alone();

  // Of the tile that was last run.
  [[nodiscard]] Mask active() const { return header().active; }
  [[nodiscard]] Mask mask(std::size_t output) const {
    return *reinterpret_cast<const Mask*>(values(output)) & active();
  }
  [[nodiscard]] const std::byte* values(std::size_t output) const {
    return frame_.data() + kernel_.outputs[output].offset;
  }
  [[nodiscard]] Scalar output(std::size_t number, std::size_t lane) const;
  [[nodiscard]] Row& row(std::size_t source) const {
    return reinterpret_cast<Row*>(frame_.data() + kernel_.rows)[source];
  }

 private:
  [[nodiscard]] FrameHeader& header() const {
    return *reinterpret_cast<FrameHeader*>(frame_.data());
  }
  void set(Kernel::Place place, Scalar bits);
  void find_records(bool is_for_each_lane);
  void find_each(std::size_t source, std::size_t count);
  void run_compiled();

  const Kernel& kernel_;
  const Join* join_;
  Scratch frame_;
};

// Runs every tile, and calls `visit(chunk number, machine)` after each, from any thread.
template <class Visit>
void each_tile(const Job& job, const Visit& visit) {
  if (job.join.chunk_count() == 0) return;
  Machine first(job.kernel, &job.join);
  first.start(job.parameters);
  share_out(job.join.chunk_count(), job.threads, [&](std::size_t number, std::size_t end) {
    Machine machine(job.kernel, &job.join);
    machine.start_like(first);
    for (; number < end; ++number) {
      const std::span tiles(job.join.chunk(number).tiles);
      for (const Join::Spot* tile = tiles.data(); tile != tiles.data() + tiles.size();) {
        tile = machine.run(tile);
        visit(number, machine);
      }
    }
  });
}

}  // namespace magnetar::batch
