#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "live/messages.hpp"

namespace magnetar::editor {

using live::NodeName;

// A pin whose value is shown at each stop, or with no node, a variable that is shown all the time.
struct Watched {
  NodeName at;
  std::string name;

  bool operator==(const Watched&) const = default;
};

// What the user has asked of the debugger. It outlives a game.
struct DebugWishes {
  // A class that is traced is not timed.
  [[nodiscard]] bool traces() const { return lights_wires && !shows_heat; }

  std::map<NodeName, std::string> breakpoints;  // with their conditions
  std::vector<Watched> watches;
  bool breaks_on_error = false;
  bool lights_wires = true;
  bool shows_heat = false;
  bool uses_native = true;
};

// What the running game has told.
struct DebugState {
  using Clock = std::chrono::steady_clock;
  struct Glow {
    std::uint64_t count = 0;
    Clock::time_point since;
  };

  // The frame of the stop that is being looked at, or null.
  [[nodiscard]] const live::StackFrame* frame() const;
  // Each is null unless the game has told it. A variable is that of the frame, if that is of the
  // owner's file, or else of the instance.
  [[nodiscard]] const live::NamedValue* value_of_pin(const NodeName& node,
                                                     const std::string& pin) const;
  [[nodiscard]] const live::NamedValue* value_of_variable(const std::string& owner,
                                                          const std::string& graph,
                                                          const std::string& name) const;
  // From 1 for an execution wire that has just been taken, down to 0.
  [[nodiscard]] double glow_of(const NodeName& node, const std::string& exit) const;
  // Gives whether any wire is lit.
  bool take(const live::Trail& trail);

  std::optional<live::Stopped> stop;
  std::size_t frame_index = 0;
  std::map<NodeName, std::string> breakpoint_problems;
  std::string file;                               // of the class that is being looked at
  std::string component;                          // its name
  std::vector<live::EntityEntry> instances;       // of that class
  Entity instance = Entity::none;                 // that the user has picked, if any
  std::vector<live::ComponentValues> properties;  // of that one, or else of the first
  std::map<std::pair<NodeName, std::string>, Glow> glows;
  std::map<NodeName, double> seconds;  // in a tick; a macro's use has those of all within it
  std::vector<live::ClassTier> tiers;
  std::vector<Diagnostic> faults;
};

// With each frame of a macro named as that is drawn, rather than as a part of its use.
live::Stopped as_drawn(live::Stopped stop);

// "VM", "Native, vectorised" and so on.
std::string to_text(const live::ClassTier& tier);
// "1.2 ms", "35 µs".
std::string duration_text(double seconds);
std::string name_of(const live::EntityEntry& entity);

}  // namespace magnetar::editor
