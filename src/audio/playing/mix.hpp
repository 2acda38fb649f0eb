#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "audio/device/output.hpp"
#include "audio/playing/performance.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/world.hpp"

namespace magnetar::audio {

// Works out what is heard in each tick, and hands that to an output. No graph can observe it.
class Mix {
 public:
  Mix(EngineContext& context, World& world, const Groups& groups, std::size_t voices);

  // A tick is `begin`, then `add` for each sound that is not held, and then `play`.
  void begin(const Transform& listener);
  void add(const Performance& performance) { add(performance, false); }
  std::span<const Failure> play();

  // A device is a little behind the ticks, so a sound that has finished keeps its voice a while.
  void let_ring(const Performance& performance);
  void stop_ringing() { tails_.clear(); }
  [[nodiscard]] bool has_voice(std::uint64_t id) const;

 private:
  struct Candidate {
    Cue cue;
    bool is_tail;
    std::int64_t priority;
    double weight;
  };
  struct Tail {
    Performance performance;
    std::int64_t ticks_left;
  };

  void add(const Performance& performance, bool is_tail);
  void add_tails();
  void choose_cues();
  void open();

  EngineContext& context_;
  World& world_;
  const Groups& groups_;
  std::size_t voices_;
  bool renders_to_memory_;
  bool is_silent_;
  std::unique_ptr<Output> output_;
  Transform listener_;
  std::vector<Tail> tails_;
  std::vector<Candidate> candidates_;
  std::vector<Cue> cues_;  // in the order of their ids
};

}  // namespace magnetar::audio
