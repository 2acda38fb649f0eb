// Resolves every name in a graph: node types, the ends of wires, and the pins of literals.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/formula.hpp"
#include "blueprint/compiler/node_types.hpp"
#include "core/name_index.hpp"
#include "core/suggest.hpp"
#include "core/suggestion_limit.hpp"

namespace magnetar::compiler {
namespace {

std::string choose_from(std::string_view wanted, const std::vector<std::string>& names,
                        std::string_view what) {
  return suggest(wanted, names,
                 names.empty() ? fmt::format("it has no {}", what)
                               : fmt::format("its {} are: {}", what, fmt::join(names, ", ")));
}

class Binder {
 public:
  explicit Binder(Body& body) : body_(body), types_(body) {}

  void bind(std::span<const graph::Node> sources) {
    body_.nodes.reserve(sources.size());
    ids_ = NameIndex<NodeId>(sources.size());
    for (const graph::Node& source : sources) add(source);
    check_starts();
    for (NodeId id = 0; id < sources.size(); ++id) {
      connect_exits(body_.nodes[id]);
      const Form form = body_.nodes[id].form;
      form == Form::formula || form == Form::format ? connect_formula(id)
                                                    : connect_inputs(body_.nodes[id]);
      if (body_.nodes[id].calls_parent) forward_parameters(body_.nodes[id]);
      OperationCount::check(body_.nodes.size());
    }
    read_members();
  }

 private:
  void add(const graph::Node& source) {
    const auto id = static_cast<NodeId>(body_.nodes.size());
    ids_.add(source.id, id);
    const Outcome<NodeType> type = types_.resolve(source);
    Node& node = body_.nodes.emplace_back(type.value_or(NodeType()), &source);
    if (!type) body_.report(node, "", type.error());
    if (node.info == nullptr) {
      body_.is_sound = false;
      return;
    }
    node.pins.resize(node.info->slots.size());
    if (node.form == Form::start) body_.starts.push_back(id);
  }

  // They are put in the order of their ids, so that their order in the file shows in no report.
  void check_starts() {
    std::ranges::sort(body_.starts, {}, [&](NodeId id) { return body_.nodes[id].source->id; });
    std::unordered_map<std::uint32_t, NodeId> by_function;
    for (const NodeId id : body_.starts) {
      const Node& node = body_.nodes[id];
      const auto [first, is_new] = by_function.emplace(node.index, id);
      if (is_new) continue;
      body_.report(node, "",
                   {fmt::format("'{}' is already started by node '{}'", node.info->name,
                                body_.nodes[first->second].source->id),
                    "keep one, and use a sequence to do several things"});
    }
  }

  NodeId other_end(const Node& node, const graph::Wire& wire) {
    if (const NodeId* found = ids_.find(wire.other_node)) return *found;
    std::vector<std::string> ids;
    if (&body_.author == &body_.owner && is_worth_suggesting(body_.environment.diagnostics)) {
      for (const auto& [id, index] : ids_) ids.emplace_back(id);
    }
    body_.report(
        node, wire.pin,
        {fmt::format("the wire leads to '{}', but this graph has no such node", wire.other_node),
         suggest(wire.other_node, ids, "remove the wire, or add the node")});
    return no_node;
  }

  // A call to the parent gets the override's own arguments, unless it is given others.
  void forward_parameters(Node& call) {
    const std::uint32_t place = body_.owner.functions[call.index].place;
    for (const NodeId start : body_.starts) {
      if (body_.nodes[start].index != place) continue;
      for (std::uint32_t i = 0; i < body_.nodes[start].pins.size(); ++i) {
        Pin& pin = call.pins[i];
        if (!pin.is_wired() && pin.literal == nullptr && !pin.is_broken) pin = {start, i};
      }
    }
  }

  // What is wired from a struct's `break` is read as a formula reads a member, so it is a place.
  void read_members() {
    for (NodeId id = 0, end = static_cast<NodeId>(body_.nodes.size()); id < end; ++id) {
      for (std::size_t i = 0; i < body_.nodes[id].pins.size(); ++i) {
        const Pin pin = body_.nodes[id].pins[i];
        if (!pin.is_wired() || body_.nodes[pin.from].form != Form::break_struct) continue;
        const Node& whole = body_.nodes[pin.from];
        Node member{types_.member(whole.info->slots[pin.from_slot].name),
                    whole.source,
                    0,
                    {Pin{pin.from, 0}, Pin()}};
        body_.nodes[id].pins[i] = {static_cast<NodeId>(body_.nodes.size()), 1};
        body_.nodes.push_back(std::move(member));
      }
    }
  }

  // The slot of an input or output, by its name or else a former one.
  static Outcome<std::uint32_t> find_slot(const Node& node, std::string_view name, bool is_input) {
    const std::vector<Slot>& slots = node.info->slots;
    const auto is_on_side = [&](const Slot& slot) {
      return is_input ? slot.is_input() : slot.is_output();
    };
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
      if (is_on_side(slots[i]) && slots[i].name == name) return i;
    }
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
      if (is_on_side(slots[i]) && std::ranges::contains(slots[i].was, name)) return i;
    }
    std::vector<std::string> names;
    for (const Slot& slot : slots) {
      if (is_on_side(slot)) names.push_back(slot.name);
    }
    return is_input ? problem(fmt::format("{} has no such input", node.source->type),
                              choose_from(name, names, "inputs"))
                    : problem(fmt::format("node '{}' has no output '{}'", node.source->id, name),
                              choose_from(name, names, "outputs"));
  }

  Pin wired(const Node& node, const graph::Wire& wire) {
    const NodeId from = other_end(node, wire);
    if (from == no_node || body_.nodes[from].info == nullptr) return {.is_broken = true};
    const Outcome<std::uint32_t> slot =
        find_slot(body_.nodes[from], wire.other_pin.empty() ? "result" : wire.other_pin, false);
    if (slot) return {from, *slot};
    body_.report(node, wire.pin, slot.error());
    return {.is_broken = true};
  }

  static std::span<const json::Value> values_of(const Node& node) {
    const json::Value* values = node.source->values;
    return values == nullptr ? std::span<const json::Value>() : values->items;
  }

  void connect_inputs(Node& node) {
    bool lost_inputs = node.source->lost_wires;
    const auto connect = [&](std::string_view name, Pin pin) {
      if (node.info == nullptr) return;
      if (const Outcome<std::uint32_t> slot = find_slot(node, name, true)) {
        node.pins[*slot] = std::move(pin);
      } else {
        body_.report(node, name, slot.error());
        lost_inputs = true;
      }
    };
    for (const json::Value& value : values_of(node)) connect(value.key, {.literal = &value});
    for (const graph::Wire& wire : node.source->wires) connect(wire.pin, wired(node, wire));
    // What was lost may have been meant for any pin that has nothing.
    for (std::size_t i = 0; lost_inputs && i < node.pins.size(); ++i) {
      Pin& pin = node.pins[i];
      if (node.info->slots[i].is_input() && !pin.is_wired() && pin.literal == nullptr) {
        pin.is_broken = true;
      }
    }
  }

  void connect_formula(NodeId id) {
    const Node& node = body_.nodes[id];
    NameMap<Pin> inputs;
    for (const json::Value& value : values_of(node)) inputs[value.key] = {.literal = &value};
    for (const graph::Wire& wire : node.source->wires) inputs[wire.pin] = wired(node, wire);
    if (node.source->lost_wires) {
      for (const json::Value& written : node.source->source->find("wires")->items) {
        inputs.try_emplace(written.key, Pin{.is_broken = true});
      }
    }
    expand_formula(body_, id, inputs, types_);
  }

  Exit exit_for(const Node& node, const graph::Wire& wire) {
    const NodeId to = other_end(node, wire);
    body_.has_stray_wires = body_.has_stray_wires || to == no_node;
    if (to == no_node) return {};
    const NodeInfo* target = body_.nodes[to].info;
    const auto refuse = [&](std::string message, std::string hint) {
      body_.report(node, wire.pin, {std::move(message), std::move(hint)});
      body_.has_stray_wires = true;
      return Exit();
    };
    if (target == nullptr) return wire.other_pin.empty() ? Exit{to} : Exit();
    if (target->kind == NodeKind::data) {
      return refuse(fmt::format("'{}' is a data node, so it cannot be run", wire.other_node),
                    "wire its output into an input of the node that needs it");
    }
    if (target->kind == NodeKind::event) {
      return refuse(
          fmt::format("'{}' starts a chain, so no wire can lead into it", wire.other_node),
          "lead the wire to the node after it, or use a call node");
    }
    if (!wire.other_pin.empty() && !std::ranges::contains(target->entries, wire.other_pin)) {
      return refuse(
          fmt::format("node '{}' has no execution input '{}'", wire.other_node, wire.other_pin),
          choose_from(wire.other_pin, target->entries, "further execution inputs"));
    }
    return {to, !wire.other_pin.empty(), wire.pin, wire.other_pin};
  }

  void connect_sequence(Node& node) {
    std::vector<const graph::Wire*> wires;
    for (const graph::Wire& wire : node.source->next) {
      if (is_numeral(wire.pin)) {
        wires.push_back(&wire);
      } else {
        body_.report(
            node, wire.pin,
            {"sequence has no such execution output", "its outputs are 0, 1, 2 and so on"});
        body_.has_stray_wires = true;
      }
    }
    std::ranges::sort(wires, comes_before, &graph::Wire::pin);
    for (const graph::Wire* wire : wires) node.exits.push_back(exit_for(node, *wire));
    if (node.exits.empty()) node.exits.emplace_back();
  }

  void connect_exits(Node& node) {
    if (node.source->lost_next) {
      body_.has_stray_wires = true;
      body_.is_sound = false;
    }
    if (node.form == Form::sequence) return connect_sequence(node);
    if (node.info != nullptr) node.exits.resize(node.info->exits.size());
    for (const graph::Wire& wire : node.source->next) {
      const Exit exit = exit_for(node, wire);
      if (node.info != nullptr) {
        const std::vector<std::string>& names = node.info->exits;
        if (const auto name = std::ranges::find(names, wire.pin); name != names.end()) {
          node.exits[name - names.begin()] = exit;
          continue;
        }
        body_.report(node, wire.pin,
                     {fmt::format("{} has no such execution output", node.source->type),
                      choose_from(wire.pin, names, "execution outputs")});
        body_.has_stray_wires = true;
      } else if (!exit.is_side_entry) {
        node.exits.push_back(exit);  // so that the nodes after an unknown one are still checked
      }
    }
  }

  Body& body_;
  NodeTypes types_;
  NameIndex<NodeId> ids_;
};

}  // namespace

void bind(Body& body, std::span<const graph::Node> nodes) { Binder(body).bind(nodes); }

}  // namespace magnetar::compiler
