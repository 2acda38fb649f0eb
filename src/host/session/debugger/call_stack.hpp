#pragma once

#include <compare>
#include <deque>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "host/session/debugger/probed_classes.hpp"

namespace magnetar::host {

using Running = runtime::Runtime::Running;

// A function that is running with probes. It holds addresses, since a copy of a container would
// make each later change to it copy all the elements.
struct Call {
  struct Pins {
    const Spot* spot;
    std::vector<void*> values;
  };

  // Whether the value of `entry` means anything yet, or again after a wait.
  [[nodiscard]] bool knows(std::size_t value) const;

  Running* running;
  runtime::Routine routine;
  const Spot* entry;
  std::vector<void*> values;  // as those of `entry`
  const Spot* at = nullptr;
  std::vector<Pins> pins;  // of that node, and of the data nodes that it has needed so far
  std::unordered_set<std::string_view> finished;  // the nodes that have set their outputs
  bool has_waited = false;
  // After a wait, for each value: whether it was kept, and if not, what it was reset to.
  std::vector<bool> is_kept;
  std::vector<Value> lost;
};

// The calls that are under way, in all the activations that run within one another.
class CallStack {
 public:
  // How deep a node lies within its activation. A wait leaves that as it is.
  struct Depth {
    std::size_t calls = 0;
    std::size_t macros = 0;
    auto operator<=>(const Depth&) const = default;
  };

  // Keeps up with a probe.
  void pass(Running& running, const runtime::LinkedRequest& request, const Spot& spot,
            void* const* operands);
  // The activation has ended, perhaps in the middle of calls.
  void leave(const Running& running);
  void clear() { calls_.clear(); }

  [[nodiscard]] const std::deque<Call>& calls() const { return calls_; }
  // Nothing if none of its calls has probes.
  [[nodiscard]] std::optional<Depth> depth_of(const Running& running) const;

 private:
  void enter(Running& running, const runtime::LinkedRequest& request, const Spot& spot,
             void* const* operands);

  std::deque<Call> calls_;
};

}  // namespace magnetar::host
