// A function reads its inputs once, gives its outputs all together, and has one way in and one way
// out. So data nodes go along with it if what they give could change meanwhile, and much is
// refused.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "authoring/collapse/call_flow.hpp"
#include "authoring/collapse/collapse.hpp"
#include "authoring/graphs/node_pins.hpp"
#include "authoring/graphs/wiring.hpp"
#include "core/dependency_order.hpp"

namespace magnetar::authoring {
namespace {

using Marks = Extraction::Marks;

// A formula may do what the nodes that it spells may do.
bool may(const Scope& scope, const DrawnNode& node, Effects any_of) {
  if (node.entry == nullptr) return true;
  if (node.type != "formula" && node.type != "format") return node.entry->may(any_of);
  const auto named_may = [&](const std::string& type) {
    const NodeEntry* named = scope.find(type);
    return named != nullptr && named->may(any_of);
  };
  return std::ranges::any_of(free_names_of(*node.source),
                             [&](const std::string& name) { return named_may("get:" + name); }) ||
         std::ranges::any_of(terms_of(*node.source), [&](const expression::Term& term) {
           return term.kind == expression::Kind::call &&
                  (named_may(term.text) || named_may("call:" + term.text));
         });
}

class FunctionCollapse {
 public:
  FunctionCollapse(const Diagram& diagram, const Marks& inside)
      : diagram_(diagram), inside_(inside), moved(inside), stays(inside.size()) {
    std::vector<std::vector<std::uint32_t>> sources(inside.size());
    for (const DrawnWire& wire : diagram.wires()) {
      if (!wire.is_execution && is_data(wire.from)) sources[wire.to].push_back(wire.from);
    }
    order_ = order_by_dependencies(sources).order;
    is_pure = std::ranges::all_of(order_, [&](auto i) { return !inside[i] || is_data(i); });
    bring_unsteady_data();
    keep_what_others_read();
  }

  [[nodiscard]] Outcome<void> check() const {
    for (const std::uint32_t i : order_) {
      if (moved[i] && node(i).type.starts_with("call_parent:"))
        return needs_macro(node(i).id, "passes this graph's own inputs on");
    }
    return check_places().and_then([&] { return is_pure ? check_outputs() : Outcome<void>(); });
  }

 private:
  [[nodiscard]] const DrawnNode& node(std::uint32_t i) const { return diagram_.nodes()[i]; }
  [[nodiscard]] bool is_data(std::uint32_t i) const { return node(i).is_data(); }

  // The data wires into the node, or else out of it.
  [[nodiscard]] auto data_wires(std::uint32_t i, bool arriving) const {
    return diagram_.wires_at(i) |
           std::views::transform([this](std::uint32_t at) { return diagram_.wires()[at]; }) |
           std::views::filter([=](const DrawnWire& wire) {
             return !wire.is_execution && (arriving ? wire.to : wire.from) == i;
           });
  }

  void bring_unsteady_data() {
    const Effects matters = is_pure ? Effects::may_fail : Effects::anything;
    Marks is_unsteady = inside_;
    for (const std::uint32_t i : order_) {
      if (!is_data(i)) continue;
      bool changes = inside_[i] || may(diagram_.scope(), node(i), matters);
      for (const DrawnWire& wire : data_wires(i, true)) changes = changes || is_unsteady[wire.from];
      is_unsteady[i] = changes;
    }
    for (const std::uint32_t i : order_ | std::views::reverse) {
      for (const DrawnWire& wire : data_wires(i, false)) {
        const bool is_typed = diagram_.scope().vocabulary().knows(diagram_.type_of(wire));
        if (is_data(i) && moved[wire.to] && (is_unsteady[i] || !is_typed)) moved[i] = true;
      }
    }
  }

  void keep_what_others_read() {
    for (const std::uint32_t i : order_ | std::views::reverse) {
      if (!moved[i] || !is_data(i) || (is_pure && inside_[i])) continue;
      for (const DrawnWire& wire : data_wires(i, false))
        stays[i] = stays[i] || !moved[wire.to] || stays[wire.to];
    }
  }

  // The nodes that a place comes through. A formula or macro may pass on any of its inputs.
  [[nodiscard]] std::set<std::uint32_t> links_of_place(std::uint32_t last) const {
    std::set<std::uint32_t> links;
    for (std::vector<std::uint32_t> left{last}; !left.empty();) {
      const std::uint32_t link = left.back();
      left.pop_back();
      if (!root_of_place(diagram_, link) || !links.insert(link).second) continue;
      if (node(link).type.starts_with("get:")) continue;
      for (const DrawnWire& earlier : data_wires(link, true)) {
        if (earlier.input == 0 || has_independent_pins(node(link))) left.push_back(earlier.from);
      }
    }
    return links;
  }

  // What passes through a function's pin is a copy.
  [[nodiscard]] Outcome<void> check_places() const {
    for (const DrawnWire& wire : diagram_.wires()) {
      const PinEntry* pin = node(wire.to).inputs[wire.input].entry;
      if (pin == nullptr || !(pin->is_place || node(wire.to).type.starts_with("macro:"))) continue;
      for (const std::uint32_t link : links_of_place(wire.from)) {
        const bool is_local = std::ranges::any_of(names_used_by(node(link)), [&](const auto& name) {
          return diagram_.scope().local(name) != nullptr;
        });
        if (moved[wire.to] ? is_local || !moved[link] : moved[link] && !stays[link])
          return needs_macro(node(wire.to).id, "would change a copy");
      }
    }
    return {};
  }

  // All outputs are worked out whenever one is read.
  [[nodiscard]] Outcome<void> check_outputs() const {
    std::set<PinName> outputs;
    bool reads_results = false;
    Marks rests_on_result(moved.size());
    for (const std::uint32_t i : order_) {
      for (const DrawnWire& wire : data_wires(i, true)) {
        rests_on_result[i] =
            rests_on_result[i] || !is_data(wire.from) || rests_on_result[wire.from];
        if (inside_[wire.from] && (!moved[i] || stays[i])) outputs.insert(diagram_.start_of(wire));
      }
      reads_results = reads_results || (moved[i] && rests_on_result[i]);
    }
    if (outputs.size() < 2) return {};
    for (const std::uint32_t i : order_) {
      if (moved[i] && may(diagram_.scope(), node(i), Effects::may_fail))
        return needs_macro(node(i).id, "may fail, and would run for outputs that do not need it");
    }
    const auto starts = std::ranges::count_if(diagram_.nodes(), [](const DrawnNode& drawn) {
      return drawn.entry != nullptr && drawn.entry->kind == NodeKind::event;
    });
    if (!reads_results || starts < 2) return {};
    return needs_macro(outputs.begin()->node,
                       "is one of several outputs, for which other events "
                       "might lack the inputs");
  }

  const Diagram& diagram_;
  const Marks& inside_;
  std::vector<std::uint32_t> order_;  // each node after the data nodes that it reads

 public:
  Marks moved;
  Marks stays;
  bool is_pure = false;
};

}  // namespace

Outcome<std::string> collapse_to_function(GraphEdit& edit, const NodeIds& ids, const Places& places,
                                          const std::string& name) {
  const Diagram& diagram = edit.diagram();
  const Outcome<Marks> inside = Extraction::select(diagram, ids);
  if (!inside) return std::unexpected(inside.error());
  const FunctionCollapse plan(diagram, *inside);
  if (diagram.scope().name().kind == GraphName::Kind::macro) {
    return problem("each use of a macro has its own inputs and state, which a function has not",
                   "collapse to a macro instead");
  }
  if (!plan.is_pure && flag_at(diagram.scope().graph(), "pure"))
    return problem("a pure function cannot run another", "collapse to a macro instead");

  Extraction function(edit, plan.moved, plan.stays, false);
  if (plan.is_pure) {
    put_in_place(function.definition(), "pure", Json::boolean(true));
    function.enter("then", {});
  }
  return plan.check()
      .and_then([&] { return function.pass_data(); })
      .and_then([&] {
        return plan.is_pure ? Outcome<void>()
                            : pass_call_flow(diagram, *inside, plan.moved, function);
      })
      .and_then([&] { return function.finish(places, name); });
}

}  // namespace magnetar::authoring
