#include "authoring/graphs/auto_layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <ranges>

namespace magnetar::authoring {
namespace {

constexpr double step_gap = 56;  // between nodes that run one after the other
constexpr double data_gap = 36;
constexpr double stack_gap = 22;
constexpr double row_gap = 36;
constexpr double event_gap = 64;
constexpr double tall = 110;  // data that hung below such a node would be far from its reader
constexpr double lowest = std::numeric_limits<double>::lowest();

// For each x, how far down things reach.
class Skyline {
 public:
  [[nodiscard]] double depth(double left, double right) const {
    double deepest = lowest;
    for (auto at = std::prev(depths_.upper_bound(left)); at != depths_.end() && at->first < right;
         ++at)
      deepest = std::max(deepest, at->second);
    return deepest;
  }

  // It must be no higher than what is there.
  void cover(double left, double right, double bottom) {
    depths_.emplace(right, std::prev(depths_.upper_bound(right))->second);
    depths_.erase(depths_.lower_bound(left), depths_.find(right));
    depths_[left] = bottom;
  }

 private:
  std::map<double, double> depths_{{lowest, lowest}};
};

class Layout {
 public:
  Layout(const Diagram& diagram, std::span<const Outline> outlines,
         std::span<const std::uint32_t> chosen)
      : diagram_(diagram), outlines_(outlines), spots_(outlines.size()) {
    for (const std::uint32_t node : chosen) spots_[node].is_chosen = true;
    for (const DrawnWire& wire : diagram.wires()) {
      if (!spots_[wire.from].is_chosen || !spots_[wire.to].is_chosen) continue;
      spots_[wire.to].arrivals.push_back(&wire);
      spots_[wire.from].departures.push_back(&wire);
    }
    for (Spot& spot : spots_) {
      std::ranges::sort(spot.arrivals, {}, &DrawnWire::input);
      std::ranges::sort(spot.departures, {}, &DrawnWire::output);
    }
    // Starts first, then cycles that have none, then data that nothing reads, and what is left.
    for (int round = 0; round < 4; ++round) {
      for (const std::uint32_t node : chosen) {
        if (!spots_[node].is_claimed && can_lead(node, round)) lay_out_from(node);
      }
    }
  }

  [[nodiscard]] Point corner_of(std::uint32_t node) const { return spots_[node].corner; }

 private:
  struct Spot {
    [[nodiscard]] bool has_branches() const {
      return std::ranges::count_if(departures, &DrawnWire::is_execution) > 1;
    }

    bool is_chosen = false;
    bool is_claimed = false;
    bool has_x = false;
    bool has_y = false;
    Point corner;
    std::vector<const DrawnWire*> arrivals;
    std::vector<const DrawnWire*> departures;
    std::vector<std::uint32_t> feeders;  // the data nodes that hang from it, readers first
  };

  [[nodiscard]] bool runs(std::uint32_t node) const {
    const DrawnNode& drawn = diagram_.nodes()[node];
    return drawn.entry != nullptr ? !drawn.is_data()
                                  : std::ranges::any_of(drawn.inputs, &DrawnPin::is_execution) ||
                                        std::ranges::any_of(drawn.outputs, &DrawnPin::is_execution);
  }

  [[nodiscard]] bool can_lead(std::uint32_t node, int round) const {
    const Spot& spot = spots_[node];
    // A pure macro's entry is only read, so it hangs from its return.
    const bool is_only_read =
        !spot.departures.empty() && std::ranges::none_of(spot.departures, &DrawnWire::is_execution);
    if (round == 0) {
      return runs(node) && !is_only_read &&
             std::ranges::none_of(spot.arrivals, &DrawnWire::is_execution);
    }
    return round == 1 ? runs(node) : round == 3 || spot.departures.empty();
  }

  [[nodiscard]] bool hangs(std::uint32_t node) const {
    return !runs(node) || (diagram_.nodes()[node].type == "entry" &&
                           std::ranges::none_of(spots_[node].departures, &DrawnWire::is_execution));
  }

  // Claims all that is reached, along execution or else back along data. Each comes before what it
  // leads to, and what a first pin leads to before what a second does.
  std::vector<std::uint32_t> claim(std::uint32_t start, bool is_execution) {
    std::vector<std::uint32_t> order;
    const auto wires_of = [&](std::uint32_t node) -> const auto& {
      return is_execution ? spots_[node].departures : spots_[node].arrivals;
    };
    spots_[start].is_claimed = true;
    for (std::vector<std::pair<std::uint32_t, std::size_t>> path{{start, wires_of(start).size()}};
         !path.empty();) {
      auto& [node, left] = path.back();
      if (left == 0) {
        order.push_back(node);
        path.pop_back();
        continue;
      }
      const DrawnWire& wire = *wires_of(node)[--left];
      const std::uint32_t next = is_execution ? wire.to : wire.from;
      if (wire.is_execution != is_execution || (!is_execution && !hangs(next))) continue;
      if (!std::exchange(spots_[next].is_claimed, true))
        path.emplace_back(next, wires_of(next).size());
    }
    std::ranges::reverse(order);
    return order;
  }

  [[nodiscard]] double right_of(std::uint32_t node) const {
    return spots_[node].corner.x + outlines_[node].size.x;
  }

  void choose_x(std::uint32_t node) {
    Spot& spot = spots_[node];
    spot.feeders = claim(node, false);
    std::map<std::uint32_t, double> offsets{{node, 0}};
    double x = 0;
    double row_start = 0;
    for (const DrawnWire* wire : spot.arrivals) {
      if (!wire->is_execution || !spots_[wire->from].has_x) continue;
      const bool is_in_the_way =
          outlines_[wire->from].size.y > tall || spots_[wire->from].has_branches();
      row_start = std::max(
          row_start, is_in_the_way ? right_of(wire->from) + data_gap : spots_[wire->from].corner.x);
    }
    for (const std::uint32_t part : spot.feeders) {
      double& offset = offsets[part];
      for (const DrawnWire* wire : spots_[part].departures) {
        const auto reader = offsets.find(wire->to);
        if (part != node && wire->to != part && reader != offsets.end())
          offset = std::min(offset, reader->second - data_gap - outlines_[part].size.x);
      }
      x = std::max(x, row_start - offset);
      for (const DrawnWire* wire : spots_[part].arrivals) {
        if (!spots_[wire->from].has_x) continue;
        const double gap = wire->is_execution ? step_gap : data_gap;
        x = std::max(x, right_of(wire->from) + gap - offset);
      }
    }
    for (const auto& [part, offset] : offsets) {
      spots_[part].corner.x = std::ceil(x + offset);
      spots_[part].has_x = true;
    }
  }

  void settle(std::uint32_t node, double y) {
    Spot& spot = spots_[node];
    spot.corner.y = std::ceil(y);
    spot.has_y = true;
    const double bottom = spot.corner.y + outlines_[node].size.y;
    skyline_.cover(spot.corner.x, right_of(node), bottom);
    bottom_ = std::max(bottom_, bottom);
  }

  void choose_y(std::uint32_t node, double top) {
    const Spot& spot = spots_[node];
    std::optional<double> level;
    for (const DrawnWire* wire : spot.arrivals) {
      if (!wire->is_execution || !spots_[wire->from].has_y) continue;
      const double straight = spots_[wire->from].corner.y +
                              outlines_[wire->from].outputs[wire->output] -
                              outlines_[node].inputs[wire->input];
      level = std::min(level.value_or(straight), straight);
    }
    // A row must be free all the way to the right.
    const double free = skyline_.depth(spot.corner.x, -lowest) + row_gap;
    settle(node, std::max({level.value_or(top), free, top}));

    const bool is_in_row = runs(node) && !outlines_[node].inputs.empty();
    const double below_row =
        is_in_row ? spot.corner.y + outlines_[node].inputs[0] + stack_gap : top;
    for (const std::uint32_t part : spot.feeders | std::views::drop(1)) {
      double y = below_row;
      for (const DrawnWire* wire : spots_[part].departures) {
        if (!spots_[wire->to].has_y) continue;
        y = std::max(y, spots_[wire->to].corner.y + outlines_[wire->to].inputs[wire->input] -
                            outlines_[part].outputs[wire->output]);
        break;
      }
      const double x = spots_[part].corner.x;
      settle(part,
             std::max(y, skyline_.depth(x - stack_gap, right_of(part) + stack_gap) + stack_gap));
    }
  }

  void lay_out_from(std::uint32_t start) {
    const double top = bottom_ + event_gap;
    skyline_ = {};
    const std::vector<std::uint32_t> order = claim(start, true);
    for (const std::uint32_t node : order) choose_x(node);
    for (const std::uint32_t node : order) choose_y(node, top);
  }

  const Diagram& diagram_;
  std::span<const Outline> outlines_;
  std::vector<Spot> spots_;
  Skyline skyline_;
  double bottom_ = -event_gap;
};

}  // namespace

std::vector<Point> lay_out(const Diagram& diagram, std::span<const Outline> outlines,
                           std::span<const std::uint32_t> chosen) {
  const Layout layout(diagram, outlines, chosen);
  std::vector<Point> corners;
  corners.reserve(chosen.size());
  for (const std::uint32_t node : chosen) corners.push_back(layout.corner_of(node));
  return corners;
}

}  // namespace magnetar::authoring
