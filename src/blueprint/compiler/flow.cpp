#include "blueprint/compiler/flow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "blueprint/ir/dominance.hpp"
#include "core/dependency_order.hpp"

namespace magnetar::compiler {
namespace {

bool runs_node(const Exit& exit) { return exit.to != no_node && !exit.is_side_entry; }

}  // namespace

Flow FlowTracer::trace(NodeId start) {
  Flow flow;
  walk(flow, start);
  // Otherwise they are counted as they are lowered.
  if (!body_.is_sound) body_.operations.add(flow.order.size());
  spread_resumptions(flow);
  check_nesting(flow);
  if (!body_.has_stray_wires) check_reads(flow);
  return flow;
}

void FlowTracer::walk(Flow& flow, NodeId start) const {
  std::vector<std::pair<NodeId, std::uint32_t>> path;
  const auto arrive = [&](NodeId id) {
    const Node& node = body_.nodes[id];
    flow.stops[id] = {.first_own = static_cast<std::uint32_t>(flow.resumptions.size()),
                      .is_backward = std::vector<bool>(node.exits.size()),
                      .is_on_path = true};
    for (std::uint32_t exit = 0; node.resumes_after(exit); ++exit) {
      flow.resumptions.push_back({id, exit});
    }
    flow.order.push_back(id);
    path.emplace_back(id, 0);
  };
  for (arrive(start); !path.empty();) {
    const auto [id, index] = path.back();
    const std::vector<Exit>& exits = body_.nodes[id].exits;
    if (index == exits.size()) {
      flow.stops[id].is_on_path = false;
      path.pop_back();
      continue;
    }
    ++path.back().second;
    if (!runs_node(exits[index])) continue;
    if (const auto known = flow.stops.find(exits[index].to); known != flow.stops.end()) {
      flow.stops[id].is_backward[index] = known->second.is_on_path;
    } else {
      arrive(exits[index].to);
    }
  }
}

void FlowTracer::spread_resumptions(Flow& flow) const {
  std::vector<NodeId> pending;
  for (std::uint32_t resumption = 0; resumption < flow.resumptions.size(); ++resumption) {
    const auto [owner, first] = flow.resumptions[resumption];
    const Exit head = owner == no_node ? Exit{flow.order[0]} : body_.nodes[owner].exits[first];
    if (runs_node(head)) pending.push_back(head.to);
    // A new activation is within no loop of the one that started it.
    for (const NodeId id : owner == no_node ? std::span(flow.order) : std::span<NodeId>()) {
      const Node& node = body_.nodes[id];
      if (node.starts_activation(0) && runs_node(node.exits[0]))
        pending.push_back(node.exits[0].to);
    }
    while (!pending.empty()) {
      const NodeId id = pending.back();
      pending.pop_back();
      std::vector<std::uint32_t>& known = flow.stops[id].resumptions;
      if (!known.empty() && known.back() == resumption) continue;
      if (!known.empty()) body_.operations.add(1);
      known.push_back(resumption);
      const Node& node = body_.nodes[id];
      for (std::size_t exit = 0; exit < node.exits.size(); ++exit) {
        if (!node.resumes_after(exit) && !node.starts_activation(exit) &&
            runs_node(node.exits[exit])) {
          pending.push_back(node.exits[exit].to);
        }
      }
    }
  }
}

// Works on the graph of which loop or sequence can run directly within which. A cycle in it is a
// re-entry, and a node is always within a loop if that dominates all that the node can be within.
void FlowTracer::check_nesting(const Flow& flow) {
  // A loop or sequence is known here by its first resumption, and the start by 0.
  const auto owner_of = [&](std::uint32_t resumption) {
    return resumption - flow.resumptions[resumption].exit;
  };
  std::vector<std::vector<std::uint32_t>> within(flow.resumptions.size());
  for (const NodeId id : flow.order) {
    if (!body_.nodes[id].resumes_after(0)) continue;
    const Flow::Stop& stop = flow.stops.at(id);
    for (const std::uint32_t outer : stop.resumptions)
      within[owner_of(outer)].push_back(stop.first_own);
  }
  for (const std::vector<std::uint32_t>& cycle : order_by_dependencies(within).cycles) {
    report_once(flow.resumptions[cycle[0]].owner, "",
                {"a wire from inside leads back into it before it has finished",
                 "end that chain instead: the loop or sequence goes on by itself"});
  }

  const ir::Dominance nesting(ir::Edges(std::from_range, within));
  for (const NodeId id : flow.order) {
    const Node& node = body_.nodes[id];
    const Flow::Stop& stop = flow.stops.at(id);
    for (std::size_t exit = 0; exit < node.exits.size(); ++exit) {
      const auto [to, is_side_entry, name, entry] = node.exits[exit];
      if (!is_side_entry || !body_.nodes[to].is_loop()) continue;
      const auto loop = flow.stops.find(to);
      const auto is_inside = [&](std::uint32_t resumption) {
        return loop != flow.stops.end() && body_.nodes[to].resumes_after(0) &&
               nesting.dominates(loop->second.first_own, owner_of(resumption));
      };
      if (node.starts_activation(exit) ? true
          : node.resumes_after(exit)   ? !is_inside(stop.first_own)
                                       : !std::ranges::all_of(stop.resumptions, is_inside)) {
        report_once(id, name,
                    {fmt::format("it can reach the break of '{}' from outside that loop",
                                 body_.nodes[to].source->id),
                     "only what runs within the loop's body can break it"});
      }
    }
  }
}

void FlowTracer::check_reads(const Flow& flow) {
  const NodeId start = flow.order[0];
  for (std::vector<NodeId> pending = flow.order; !pending.empty();) {
    const NodeId id = pending.back();
    pending.pop_back();
    const Node& node = body_.nodes[id];
    for (std::size_t slot = 0; slot < node.pins.size(); ++slot) {
      const NodeId from = node.pins[slot].from;
      if (from == no_node) continue;
      if (body_.nodes[from].is_data()) {
        if (std::exchange(visited_by_[from], start) != start) pending.push_back(from);
      } else if (!flow.stops.contains(from)) {
        report_once(id, node.info->slots[slot].name,
                    {fmt::format("it reads an output of '{}', which '{}' cannot reach",
                                 body_.nodes[from].source->id, body_.nodes[start].source->id),
                     "run that node first, or keep its output in a variable"});
      }
    }
  }
}

void FlowTracer::report_once(NodeId node, std::string_view pin, const Problem& found) {
  if (reported_.emplace(node, pin).second) body_.report(body_.nodes[node], pin, found);
}

}  // namespace magnetar::compiler
