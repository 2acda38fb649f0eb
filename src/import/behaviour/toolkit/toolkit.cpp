#include "import/behaviour/toolkit/toolkit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "import/sources.hpp"

namespace magnetar::import::behaviour {
namespace {

std::vector<Operation::Socket> sockets_of(const std::vector<Declared>& pins) {
  std::vector<Operation::Socket> sockets;
  sockets.reserve(pins.size());
  for (const Declared& pin : pins)
    sockets.push_back({pin.name == "result" ? "value" : pin.name, type_named(pin.type), pin.name});
  return sockets;
}

// The drafts spell some operations in another case.
std::string key_for(std::string_view op) {
  const std::size_t end = std::min(op.find(' '), op.size());
  return ascii::lower_case(op.substr(0, end)).append(op.substr(end));
}

std::vector<std::string> for_each_field(const ValueType& type, std::string_view formula) {
  std::vector<std::string> all;
  all.reserve(type.size());
  for (std::size_t i = 0; i < type.size(); ++i)
    all.push_back(fmt::format(fmt::runtime(formula), component("", type, i)));
  return all;
}

}  // namespace

Operation operation_of(const Routine& routine) {
  Operation made{routine.node_type(), sockets_of(routine.params), sockets_of(routine.returns)};
  if (routine.kind != Routine::Kind::pure_function) made.entries["in"] = "";
  if (routine.kind == Routine::Kind::function) made.exits["out"] = "then";
  for (const std::string& entry : routine.entries) made.entries[entry] = entry;
  for (const std::string& exit : routine.exits) made.exits[exit] = exit;
  return made;
}

Toolkit::Toolkit(gltf::Document& document, const gltf::NodeTree& tree, bool is_draft) {
  members.name = "Gltf";
  members.doc = "The operations of KHR_interactivity that the imported graph uses.";
  add_arithmetic(*this);
  add_geometry(*this);
  add_flows(*this);
  add_motions(*this, is_draft);
  add_events(*this);
  add_properties(*this, document, tree);
}

Routine& Toolkit::calculation(std::string_view op, std::string name, std::string_view signature) {
  Routine& routine = pure(std::move(name), signature, fmt::format("glTF's {}.", op));
  offer(op, routine);
  return routine;
}

Operation& Toolkit::offer(std::string_view op, Operation operation) {
  return operations[key_for(op)].emplace_back(std::move(operation));
}

void Toolkit::offer_node(std::string_view op, std::string_view node, const ValueType& input,
                         std::span<const std::string_view> pins, const ValueType& output) {
  Operation& made = offer(op, Operation{std::string(node), {}, {{"value", &output, "result"}}});
  for (char id = 'a'; const std::string_view pin : pins)
    made.inputs.push_back({std::string(1, id++), &input, std::string(pin)});
}

std::span<const Operation> Toolkit::find(std::string_view op) const {
  const auto found = operations.find(key_for(op));
  return found == operations.end() ? std::span<const Operation>() : found->second;
}

std::string component(std::string_view value, const ValueType& type, std::size_t index) {
  return type.is_struct() ? fmt::format("{}.{}", value, type.field(index)) : std::string(value);
}

std::string combined(const ValueType& type, const std::vector<std::string>& components) {
  if (!type.is_struct()) return components[0];
  return fmt::format("{}({})", type.signature, fmt::join(components, ", "));
}

std::string each_of(const ValueType& type, std::string_view formula) {
  return combined(type, for_each_field(type, formula));
}

std::string joined(const ValueType& type, std::string_view formula, std::string_view between) {
  return fmt::to_string(fmt::join(for_each_field(type, formula), between));
}

}  // namespace magnetar::import::behaviour
