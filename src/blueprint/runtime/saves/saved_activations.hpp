#pragma once

#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/saves/points.hpp"
#include "engine/saves/save_writer.hpp"
#include "engine/saves/value_reader.hpp"

// The runtime's part of a save, as docs/saving.md describes it.
namespace magnetar::runtime {

// What waits, is bound and is queued, read and checked but not yet part of a game.
struct Activations {
  struct FreeFrames {
    Waiters* waiters;
    void operator()(Frame* innermost) const { waiters->free_frames(innermost); }
  };
  using Frames = std::unique_ptr<Frame, FreeFrames>;

  struct Waiting {
    Frames frames;
    Waiters::Until until;
    Signal id = Signal::none;
    Runtime::Named named;
    bool is_fork = false;
  };

  std::vector<Waiting> waiting;  // oldest first, as are the others
  std::vector<Signal> dropped;   // the ids of those that no longer fit
  std::vector<Listeners::Binding> bindings;
  std::vector<std::pair<Routine, std::vector<Value>>> queued;
};

// `promised` are the signals of jobs that have yet to be started.
void write_activations(const Runtime& runtime, Points& points, const std::set<Signal>& promised,
                       saves::SaveWriter& out);

// For a game whose world will be `world`. Throws a `saves::Refusal`.
Activations read_activations(Runtime& runtime, Points& points, const WorldContents& world,
                             saves::SaveReader& file, saves::ValueReader& values);

}  // namespace magnetar::runtime
