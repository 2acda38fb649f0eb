#include "authoring/collapse/call_flow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace magnetar::authoring {
namespace {

using Marks = Extraction::Marks;

bool is_loop(const DrawnNode& node) {
  return node.entry != nullptr && std::ranges::contains(node.entry->entries, "break");
}

// Whether a chain can end within it, other than at an open pin.
bool may_end_within(const DrawnNode& node) {
  if (node.type == "sequence") return std::ranges::none_of(node.outputs, &DrawnPin::is_wired);
  return node.type.starts_with("macro:") || (!node.entry->entries.empty() && !is_loop(node));
}

// Whether the chain from that output ends without ending the one that led to the node.
bool is_aside(const DrawnNode& node, std::uint32_t output) {
  if (node.type == "fork" || node.type == "set_timer") return output == 0;
  const auto later = std::span(node.outputs).subspan(output + 1);
  if (node.type == "sequence")
    return !node.outputs[output].is_wired || std::ranges::any_of(later, &DrawnPin::is_wired);
  return is_loop(node) && std::ranges::any_of(later, &DrawnPin::is_execution);
}

class CallFlow {
 public:
  CallFlow(const Diagram& diagram, const Marks& inside, const Marks& moved, Extraction& function)
      : diagram_(diagram), inside_(inside), moved_(moved), function_(function) {}

  Outcome<void> pass() {
    return find_doors().and_then([&] { return lead_to_return(); }).and_then([&] {
      return check_kept_outputs();
    });
  }

 private:
  using Follows = std::function<bool(const DrawnWire&)>;

  [[nodiscard]] const DrawnNode& node(std::uint32_t i) const { return diagram_.nodes()[i]; }

  [[nodiscard]] Marks reach(std::vector<std::uint32_t> left, const Follows& follows) const {
    Marks reached(inside_.size());
    while (!left.empty()) {
      const std::uint32_t next = left.back();
      left.pop_back();
      if (reached[next]) continue;
      reached[next] = true;
      for (const std::uint32_t at : diagram_.wires_at(next)) {
        const DrawnWire& wire = diagram_.wires()[at];
        if (wire.from == next && follows(wire)) left.push_back(wire.to);
      }
    }
    return reached;
  }

  [[nodiscard]] bool runs_inside(const DrawnWire& wire) const {
    return wire.is_execution && inside_[wire.to] && diagram_.end_of(wire).pin.empty();
  }

  Outcome<void> find_doors() {
    std::optional<std::uint32_t> head;
    for (const DrawnWire& wire : diagram_.wires()) {
      if (!wire.is_execution || inside_[wire.from] == inside_[wire.to]) continue;
      const PinName to = diagram_.end_of(wire);
      if (inside_[wire.from]) {
        if (exit_.value_or(to) != to) return needs_macro(node(wire.from).id, "is a second way out");
        exit_ = to;
      } else {
        if (!to.pin.empty() || head.value_or(wire.to) != wire.to)
          return needs_macro(to.node, "is a second way in");
        head = wire.to;
        function_.lead_in(diagram_.start_of(wire), "");
      }
    }
    for (std::uint32_t i = 0; !head && i < inside_.size(); ++i) {
      if (inside_[i] && !node(i).is_data() && !node(i).inputs[0].is_wired) head = i;
    }
    if (!head) return problem("nothing leads into these nodes", "select where they start too");
    head_ = *head;
    function_.enter("then", {node(head_).id, "", false, true});
    if (exit_) function_.lead_out("then", *exit_);
    return {};
  }

  // The caller goes on however a function ends, and gets results only through its return.
  Outcome<void> lead_to_return() {
    if (!exit_ && function_.definition().find("returns") == nullptr) return {};
    const Marks main = reach({head_}, [&](const DrawnWire& wire) {
      return runs_inside(wire) && !is_aside(node(wire.from), wire.output);
    });
    std::vector<std::uint32_t> asides;
    for (const DrawnWire& wire : diagram_.wires()) {
      if (inside_[wire.from] && runs_inside(wire) && is_aside(node(wire.from), wire.output))
        asides.push_back(wire.to);
    }
    const Marks aside = reach(asides, std::bind_front(&CallFlow::runs_inside, this));
    for (std::uint32_t i = 0; i < inside_.size(); ++i) {
      if (!inside_[i] || node(i).is_data()) continue;
      if (main[i] && (aside[i] || may_end_within(node(i))))
        return needs_macro(node(i).id, "may end its chain, but a call would go on");
      for (std::uint32_t output = 0; output < node(i).outputs.size(); ++output) {
        if (!node(i).outputs[output].is_execution) continue;
        const bool is_main = main[i] && !aside[i] && !is_aside(node(i), output);
        const PinName pin{node(i).id, node(i).outputs[output].name, true, true};
        const std::vector<const DrawnWire*> wires = diagram_.wires_of(pin);
        if (!wires.empty() && !inside_[wires[0]->to]) {
          if (!is_main) return needs_macro(pin.node, "leads out from within a loop or sequence");
        } else if (!wires.empty()) {
          if (is_main && !runs_inside(*wires[0]))
            return needs_macro(pin.node, "may end its chain, but a call would go on");
          continue;
        } else if (is_main && exit_) {
          return needs_macro(pin.node, "may end its chain, but a call would go on");
        } else if (!is_main || may_end_within(node(i))) {
          continue;
        }
        function_.leave(pin, "");
        returning_.emplace_back(i, output);
      }
    }
    return {};
  }

  [[nodiscard]] bool can_run_again() const {
    std::vector<std::uint32_t> starts;
    for (const DrawnWire& wire : diagram_.wires()) {
      const DrawnNode& from = node(wire.from);
      const bool repeats = from.entry == nullptr || from.type.starts_with("macro:") ||
                           is_aside(from, wire.output) || inside_[wire.from];
      if (wire.is_execution && repeats && !(inside_[wire.from] && inside_[wire.to]))
        starts.push_back(wire.to);
    }
    return reach(starts, &DrawnWire::is_execution)[head_];
  }

  // A node's outputs last for the activation, but in a function only for the call.
  [[nodiscard]] Outcome<void> check_kept_outputs() const {
    if (!can_run_again()) return {};
    for (std::uint32_t i = 0; i < inside_.size(); ++i) {
      if (!inside_[i] || node(i).is_data()) continue;
      // Some outputs are set only on the way to a first exit, as a loop's are.
      const auto is_past = [&](std::uint32_t from, std::uint32_t output) {
        return from == i && output == 0 && !node(i).type.starts_with("macro:");
      };
      const Marks before = reach({head_}, [&](const DrawnWire& wire) {
        return runs_inside(wire) && !is_past(wire.from, wire.output);
      });
      const bool may_return_before = std::ranges::any_of(returning_, [&](const auto& pin) {
        return before[pin.first] && !is_past(pin.first, pin.second);
      });
      const Marks carries = reach({i}, [&](const DrawnWire& wire) {
        return !wire.is_execution && node(wire.to).is_data();
      });
      for (const DrawnWire& wire : diagram_.wires()) {
        if (wire.is_execution || !carries[wire.from] || node(wire.to).is_data()) continue;
        if (moved_[wire.to] ? before[wire.to] : may_return_before)
          return needs_macro(node(i).id, "is read on turns in which it may not have run");
      }
    }
    return {};
  }

  const Diagram& diagram_;
  const Marks& inside_;
  const Marks& moved_;
  Extraction& function_;
  std::uint32_t head_ = 0;
  std::optional<PinName> exit_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> returning_;  // nodes, and their outputs
};

}  // namespace

std::unexpected<Problem> needs_macro(std::string_view node, std::string_view why) {
  return problem(fmt::format("a function would behave differently: '{}' {}", node, why),
                 "collapse to a macro instead");
}

Outcome<void> pass_call_flow(const Diagram& diagram, const Marks& inside, const Marks& moved,
                             Extraction& function) {
  return CallFlow(diagram, inside, moved, function).pass();
}

}  // namespace magnetar::authoring
