#include "authoring/graphs/wiring.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "authoring/graphs/node_pins.hpp"

namespace magnetar::authoring {
namespace {

Verdict refuse(std::string why) { return {std::move(why)}; }

bool passes_place_on(std::string_view type) {
  return type == "array_get" || type == "map_get" || type == "reroute" || type == "literal" ||
         type.starts_with("break:");
}

// Whether the data node `reader` works out its outputs from those of `source`.
bool rests_on(const Diagram& diagram, std::uint32_t reader, std::uint32_t source) {
  std::vector<bool> is_seen(diagram.nodes().size());
  for (std::vector<std::uint32_t> left{reader}; !left.empty();) {
    const std::uint32_t next = left.back();
    left.pop_back();
    if (!diagram.nodes()[next].is_data() || is_seen[next]) continue;
    if (next == source) return true;
    is_seen[next] = true;
    for (const std::uint32_t at : diagram.wires_at(next)) {
      if (diagram.wires()[at].to == next) left.push_back(diagram.wires()[at].from);
    }
  }
  return false;
}

// What the rest of a generic node says its letters are. A container or place says so firmly, while
// a plain pin may yet widen.
struct Letters {
  TypeName::Bindings firm;
  TypeName::Bindings loose;
};

Letters letters_of(const Diagram& diagram, std::uint32_t index, const DrawnPin* except) {
  const DrawnNode& node = diagram.nodes()[index];
  Letters letters;
  if (has_independent_pins(node)) return letters;
  for (const Json& given : members_at(*node.source, "types"))
    letters.firm.emplace(given.key, diagram.scope().vocabulary().meaning_of(given.text));
  for (const std::uint32_t at : diagram.wires_at(index)) {
    const DrawnWire& wire = diagram.wires()[at];
    if (wire.is_execution || wire.to != index) continue;
    const DrawnPin& pin = node.inputs[wire.input];
    const TypeName& given = diagram.type_of(wire);
    if (&pin == except || !diagram.scope().vocabulary().knows(given)) continue;
    const bool is_firm = !pin.pattern.is_variable() || (pin.entry && pin.entry->is_place);
    pin.pattern.match(given, is_firm ? letters.firm : letters.loose);
  }
  return letters;
}

bool flows_into(const Vocabulary& vocabulary, const NodeEntry& node, const TypeName& given,
                const TypeName& wanted) {
  return vocabulary.flows(given, wanted) ||
         (node.splats && given.is_number() && !wanted.lanes().empty() && wanted.head != "quat");
}

// Nothing if it fits, and otherwise the type that is wanted.
std::optional<TypeName> misfit(const Vocabulary& vocabulary, const NodeEntry& node,
                               const TypeName& pattern, const TypeName& given, Letters letters) {
  TypeName wanted = pattern.with(letters.firm);
  if (!wanted.is_generic()) {
    if (!vocabulary.knows(wanted) || flows_into(vocabulary, node, given, wanted)) return {};
    return wanted;
  }
  if (!pattern.match(given, letters.firm)) return wanted;
  for (const auto& [letter, other] : letters.loose) {
    const auto own = letters.firm.find(letter);
    if (own == letters.firm.end() || flows_into(vocabulary, node, other, own->second)) continue;
    const bool widens =
        flows_into(vocabulary, node, given, other) || (given.is_entity() && other.is_entity());
    if (!pattern.is_variable() || !widens) return pattern.with(letters.loose);
  }
  return {};
}

// A generic output that nothing has settled takes the type that is asked of it, if it can.
bool can_become(const NodeEntry& node, const TypeName& pattern, const TypeName& wanted) {
  TypeName::Bindings bindings;
  if (wanted.is_generic())
    return pattern.is_variable() || wanted.is_variable() || pattern.head == wanted.head;
  return pattern.match(wanted, bindings) &&
         (!bindings.contains("T") || allows(node, bindings["T"]));
}

Verdict judge_types(const Diagram& diagram, const PinName& from, const PinName& to) {
  const Vocabulary& vocabulary = diagram.scope().vocabulary();
  const NodeEntry& node = *diagram.node(to.node)->entry;
  const DrawnPin& input = *diagram.pin(to);
  const TypeName& given = diagram.pin(from)->type;
  if (given.is_generic()) {
    if (can_become(*diagram.node(from.node)->entry, given, input.pattern)) return {};
    return refuse(fmt::format("That node cannot give {}.", input.pattern.text()));
  }
  if (!vocabulary.knows(given)) return {};
  const Letters letters = letters_of(diagram, *diagram.index_of(to.node), &input);
  if (const auto wanted = misfit(vocabulary, node, input.pattern, given, letters)) {
    const bool is_place = input.entry != nullptr && input.entry->is_place;
    if (const NodeEntry* converter = is_place ? nullptr : vocabulary.converter(given, *wanted))
      return {.converter = converter};
    return refuse(fmt::format("This pin takes {}, not {}.{}", wanted->text(), given.text(),
                              given.is_entity() && wanted->is_entity() ? " Cast it first." : ""));
  }
  TypeName::Bindings own;
  input.pattern.match(given, own);
  if (!own.contains("T") || letters.firm.contains("T") || allows(node, own["T"])) return {};
  const auto other = letters.loose.find("T");
  if (other != letters.loose.end() && flows_into(vocabulary, node, given, other->second)) return {};
  return refuse(fmt::format("This node works on {}, not on {}.", fmt::join(node.among, ", "),
                            own["T"].text()));
}

std::optional<int> closeness_as_input(const Vocabulary& vocabulary, const NodeEntry& node,
                                      const PinEntry& pin, const Need& need) {
  if (pin.is_place && !need.is_place) return std::nullopt;
  const TypeName pattern = vocabulary.meaning_of(pin.type == "any" ? "T" : pin.type);
  if (need.type.is_generic())
    return can_become({}, need.type, pattern) ? std::optional(0) : std::nullopt;
  if (!pattern.is_generic()) {
    if (!vocabulary.flows(need.type, pattern)) return std::nullopt;
    // A reference is most likely meant for a node of its own class.
    const bool is_own = need.type.head == "ref" && !need.type.arguments.empty() &&
                        NodeTypeName(node.name).owner == need.type.arguments[0].head;
    return pattern == need.type || is_own ? 2 : 1;
  }
  if (!can_become(node, pattern, need.type)) return std::nullopt;
  return pattern.is_variable() && node.among.empty() ? 0 : 2;
}

std::optional<int> closeness_as_output(const Vocabulary& vocabulary, const NodeEntry& node,
                                       const PinEntry& pin, const Need& need) {
  if (need.is_place && !node.name.starts_with("get:") && !passes_place_on(node.name))
    return std::nullopt;
  const TypeName pattern = vocabulary.meaning_of(pin.type == "any" ? "T" : pin.type);
  TypeName::Bindings bindings;
  if (pattern.is_generic())
    return can_become(node, pattern, need.type) ? std::optional(0) : std::nullopt;
  if (need.type.match(pattern, bindings)) return 2;
  return !need.is_place && vocabulary.flows(pattern, need.type) ? std::optional(1) : std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> root_of_place(const Diagram& diagram, std::uint32_t node) {
  for (std::size_t steps = 0; steps < diagram.nodes().size(); ++steps) {
    const DrawnNode& drawn = diagram.nodes()[node];
    const bool is_macro_input =
        drawn.type == "entry" && diagram.scope().name().kind == GraphName::Kind::macro;
    if (drawn.type.starts_with("get:") || drawn.type == "formula" ||
        drawn.type.starts_with("macro:") || is_macro_input)
      return node;
    if (!passes_place_on(drawn.type)) break;
    const auto& wires = diagram.wires_at(node);
    const auto first = std::ranges::find_if(wires, [&](std::uint32_t at) {
      return diagram.wires()[at].to == node && diagram.wires()[at].input == 0;
    });
    if (first == wires.end()) return node;  // it may become one yet
    node = diagram.wires()[*first].from;
  }
  return std::nullopt;
}

Verdict judge(const Diagram& diagram, const PinName& a, const PinName& b) {
  if (diagram.pin(a) == nullptr || diagram.pin(b) == nullptr) return refuse("The pin is gone.");
  if (a.is_output == b.is_output) {
    return refuse(fmt::format("Both are {}. A wire goes from an output to an input.",
                              a.is_output ? "outputs" : "inputs"));
  }
  if (a.is_execution != b.is_execution)
    return refuse("An execution pin, the arrow, can only be joined to another.");
  for (const PinName* end : {&a, &b}) {
    if (diagram.node(end->node)->entry == nullptr) return refuse("The node's type is unknown.");
    if (diagram.pin(*end)->is_orphan) return refuse("The node no longer has this pin.");
  }
  if (a.is_execution) return {};
  const PinName& from = a.is_output ? a : b;
  const PinName& to = a.is_output ? b : a;
  const std::uint32_t source = *diagram.index_of(from.node);
  if (rests_on(diagram, source, *diagram.index_of(to.node)))
    return refuse("The value would depend on itself. Keep it in a variable.");
  const PinEntry* input = diagram.pin(to)->entry;
  if (input != nullptr && input->is_place && !root_of_place(diagram, source))
    return refuse("This pin changes what it is given, so it needs a variable, not a copy.");
  return judge_types(diagram, from, to);
}

Need need_of(const Diagram& diagram, const PinName& from) {
  const DrawnPin& pin = *diagram.pin(from);
  const std::uint32_t node = *diagram.index_of(from.node);
  Need need{from.is_output, from.is_execution, pin.type};
  if (from.is_output) {
    need.is_place = root_of_place(diagram, node).has_value();
  } else {
    need.is_place = pin.entry != nullptr && pin.entry->is_place;
    const Letters letters = letters_of(diagram, node, &pin);
    need.type = pin.pattern.with(letters.firm).with(letters.loose);
  }
  if (need.type.head.empty()) need.type = TypeName("T");
  return need;
}

std::optional<Fit> fit_of(const Vocabulary& vocabulary, const NodeEntry& node, const Need& need) {
  if (need.is_execution) {
    if (node.name == "reroute") return Fit{need.is_from_output ? "" : "then", 1};
    if (!need.is_from_output)
      return node.exits.empty() ? std::nullopt : std::optional(Fit{node.exits[0], 1});
    if (node.kind == NodeKind::execution || node.kind == NodeKind::flow) return Fit{"", 1};
    return node.entries.empty() ? std::nullopt : std::optional(Fit{node.entries[0], 1});
  }
  if (need.is_from_output && (node.name == "formula" || node.name == "format"))
    return Fit{"value", 0};
  std::optional<Fit> best;
  for (const PinEntry& pin : need.is_from_output ? node.inputs : node.outputs) {
    const std::optional<int> closeness =
        (need.is_from_output ? closeness_as_input : closeness_as_output)(vocabulary, node, pin,
                                                                         need);
    if (closeness && (!best || *closeness > best->closeness)) best = {pin.name, *closeness};
  }
  return best;
}

}  // namespace magnetar::authoring
