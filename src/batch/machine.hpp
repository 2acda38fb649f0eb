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
  // Runs the tile that starts there and those that follow on from it, with a call of `visit` after
  // each. Gives where the next one starts.
  template <class Visit>
  const Join::Spot* run(const Join::Spot* tile, const Visit& visit) {
    const Join::Spot* next = find_rows(tile);
    for (std::uint32_t more = tile->member;; --more) {
      if (prefetches_) look_ahead();
      runs_code_ ? run_code() : execute(body_, frame_.data());
      visit();
      if (more == 0) return next;
      for (Row& each : std::span(&row(0), kernel_.sources)) {
        each.start.index += tile_length;
        if (each.first != nullptr) each.first += tile_length * each.stride;
      }
    }
  }
  // Runs a kernel that has no sources.
  void run_alone() { execute(body_, frame_.data()); }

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
  const Join::Spot* find_rows(const Join::Spot* tile);
  void look_ahead();
  void run_code();

  const Kernel& kernel_;
  const Join* join_;
  Scratch frame_;
  bool prefetches_;
  const Step* body_;
  bool runs_code_ = false;  // for this tile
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
      for (const Join::Spot* tile = tiles.data(); tile != tiles.data() + tiles.size();)
        tile = machine.run(tile, [&] { visit(number, machine); });
    }
  });
}

}  // namespace magnetar::batch
