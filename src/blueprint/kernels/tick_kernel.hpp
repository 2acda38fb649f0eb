#pragma once

#include <vector>

#include "batch/machine.hpp"
#include "blueprint/kernels/kernels.hpp"

namespace magnetar::kernels {

// A class's tick, compiled for one world.
class TickKernel {
 public:
  // One tick of the first `count` instances.
  struct Round {
    runtime::ClassCode& scalar;
    runtime::Activation& activation;
    std::size_t function;
    std::size_t count;
    double delta_time;
  };

  TickKernel(TickPlan plan, Independence independence, runtime::Runtime& runtime,
             const FindCode& find_code);

  // Whether no instance can run out of steps or depth in it.
  [[nodiscard]] bool fits(const runtime::Activation& activation) const;
  // Gives false if so many instances were handed over that the back end alone would be quicker.
  bool run(const Round& round);

  Statistics statistics;

 private:
  [[nodiscard]] bool needs_turns(std::size_t count) const;
  void hand_over(const Round& round, std::size_t index) const;
  bool run_at_once(const Round& round);
  bool run_in_turn(const Round& round);

  // What one chunk leaves. Threads write these, so each has its own cache line.
  struct alignas(batch::frame_alignment) Outcome {
    std::vector<std::uint32_t> handed_over;
  };

  TickPlan plan_;
  Independence independence_;
  runtime::Runtime& runtime_;
  Pool& pool_;
  batch::Kernel kernel_;
  batch::Kernel kernel_in_turn_;
  batch::Join join_;
  std::vector<Outcome> outcomes_;
  std::vector<batch::Join::Spot> tile_;
};

}  // namespace magnetar::kernels
