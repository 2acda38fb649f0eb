#include "editor/play/debug_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::editor {
namespace {

constexpr std::chrono::duration<double> afterglow(1.2);

const live::NamedValue* named(const std::vector<live::NamedValue>& values,
                              const std::string& name) {
  const auto found = std::ranges::find_if(values, [&](const live::NamedValue& value) {
    // A macro's own follow the path to its use.
    return value.name == name || (!name.contains('.') && value.name.ends_with("." + name));
  });
  return found == values.end() ? nullptr : &*found;
}

}  // namespace

const live::StackFrame* DebugState::frame() const {
  return stop && frame_index < stop->stack.size() ? &stop->stack[frame_index] : nullptr;
}

const live::NamedValue* DebugState::value_of_pin(const NodeName& node,
                                                 const std::string& pin) const {
  if (!stop) return nullptr;
  for (std::size_t i = 0; i < stop->stack.size(); ++i) {
    const live::StackFrame& one = stop->stack[(frame_index + i) % stop->stack.size()];
    if (one.at.file == node.file && one.at.graph == node.graph)
      return named(one.pins, node.node + "." + pin);
  }
  return nullptr;
}

const live::NamedValue* DebugState::value_of_variable(const std::string& owner,
                                                      const std::string& graph,
                                                      const std::string& name) const {
  if (const live::StackFrame* current = frame(); current && current->at.file == owner) {
    const auto* local = current->at.graph == graph ? named(current->locals, name) : nullptr;
    return local != nullptr ? local : named(current->variables, name);
  }
  if (owner != file) return nullptr;
  // The class itself, or else an heir.
  for (const bool is_exact : {true, false}) {
    for (const live::ComponentValues& held : properties) {
      const live::NamedValue* value = named(held.values, name);
      if (value != nullptr && (held.component == component) == is_exact) return value;
    }
  }
  return nullptr;
}

double DebugState::glow_of(const NodeName& node, const std::string& exit) const {
  const auto found = glows.find({node, exit});
  if (found == glows.end()) return 0;
  return std::clamp(1 - (Clock::now() - found->second.since) / afterglow, 0.0, 1.0);
}

bool DebugState::take(const live::Trail& trail) {
  const Clock::time_point now = Clock::now();
  bool is_any_lit = false;
  for (const live::Passage& passage : trail.passages) {
    if (passage.exit.empty()) continue;
    Glow& glow = glows[{passage.at, passage.exit}];
    // At a stop, the way that led to it stays lit.
    const bool led_here = stop && passage.last_tick == stop->tick;
    if (std::exchange(glow.count, passage.count) != passage.count || led_here) glow.since = now;
    is_any_lit = is_any_lit || now - glow.since < 1.5 * afterglow;
  }
  return is_any_lit;
}

live::Stopped as_drawn(live::Stopped stop) {
  for (live::StackFrame& frame : stop.stack) {
    if (frame.kind != live::StackFrame::Kind::macro) continue;
    const std::size_t use = frame.at.node.rfind('.') + 1;
    frame.at = {frame.macro_file, frame.name, frame.at.node.substr(use)};
    for (live::NamedValue& pin : frame.pins) pin.name.erase(0, use);
  }
  return stop;
}

std::string to_text(const live::ClassTier& tier) {
  const char* way = tier.tier == live::Tier::native     ? "Native"
                    : tier.tier == live::Tier::debugged ? "VM, debugged"
                                                        : "VM";
  return tier.is_vectorised ? fmt::format("{}, vectorised", way) : way;
}

std::string duration_text(double seconds) {
  if (seconds >= 1e-3) return fmt::format("{:.1f} ms", seconds * 1e3);
  if (seconds >= 1e-5) return fmt::format("{:.0f} µs", seconds * 1e6);
  return seconds >= 1e-6 ? fmt::format("{:.1f} µs", seconds * 1e6)
                         : fmt::format("{:.0f} ns", seconds * 1e9);
}

std::string name_of(const live::EntityEntry& entity) {
  const auto number = static_cast<std::uint32_t>(std::to_underlying(entity.entity));
  return fmt::format("{} #{}", entity.name.empty() ? "Entity" : entity.name, number);
}

}  // namespace magnetar::editor
