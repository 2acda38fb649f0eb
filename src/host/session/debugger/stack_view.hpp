#pragma once

#include <vector>

#include "host/session/debugger/call_stack.hpp"

namespace magnetar::host {

// A stack as the protocol shows it, from the inside out. A call has a frame of its own, and before
// that one for each use of a macro that its node lies within.
class StackView {
 public:
  // A runaway recursion is cut short.
  static constexpr std::size_t most_frames = 200;

  StackView(const Debugger::Subject& subject, const ProbedClasses& classes)
      : subject_(subject), classes_(classes) {}

  // All that is running. With `is_unchanged`, nothing has happened since the innermost call worked
  // out its pins. `error` is where that has failed, if it has.
  void add_running(const CallStack& stack, bool is_unchanged, const Location* error);
  // The frame and its callers.
  void add_waiting(runtime::Frame* innermost);

  std::vector<live::StackFrame> frames;
  std::vector<const Call*> calls;  // for each frame; null unless it runs with probes

 private:
  void add_call(const Call& call, bool is_unchanged, const Location* error);
  // Hands the values of `whole` out among the frames.
  void add(const runtime::Routine& routine, live::StackFrame whole, const Call* call);

  const Debugger::Subject& subject_;
  const ProbedClasses& classes_;
};

}  // namespace magnetar::host
