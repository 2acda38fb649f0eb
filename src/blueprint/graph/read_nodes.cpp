#include "blueprint/graph/read_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "blueprint/graph/node_limit.hpp"

namespace magnetar::graph {
namespace {

using json::Kind;
using json::Value;

// What differs between "wires" and "next".
struct WireSection {
  std::string_view key;
  std::string_view example;
  std::string_view only_one;  // why a list will not do
  std::string_view instead_of_list;
};

constexpr WireSection data_wires = {
    .key = "wires",
    .example = R"({"value": "node.pin"})",
    .only_one = "an input has one source, not a list",
    .instead_of_list = R"(wire one node here; a literal list belongs under "values")"};

constexpr WireSection execution_wires = {
    .key = "next",
    .example = R"({"then": "node"})",
    .only_one = "an execution output has one target, not a list",
    .instead_of_list = "lead it to a sequence node, whose outputs 0, 1, ... run in turn"};

std::optional<Wire> read_wire(const Value& target, const WireSection& section,
                              const ShapeCheck& check) {
  if (target.kind == Kind::null) return std::nullopt;
  if (target.kind == Kind::array) {
    check.error(target, std::string(section.only_one), std::string(section.instead_of_list));
    return std::nullopt;
  }
  if (target.kind != Kind::string) {
    check.error(target, "a wire must name a node, not be " + target.describe(),
                R"(write "node" or "node.pin"; a literal belongs under "values")");
    return std::nullopt;
  }
  const std::size_t dot = target.text.find('.');
  const bool names_pin = dot != std::string::npos;
  Wire wire{.pin = target.key,
            .other_node = target.text.substr(0, dot),
            .other_pin = names_pin ? target.text.substr(dot + 1) : ""};
  if (wire.other_node.empty() || (names_pin && wire.other_pin.empty()) ||
      wire.other_pin.contains('.')) {
    check.error(target, fmt::format(R"(the wire "{}" is not "node" or "node.pin")", target.text),
                wire.other_pin.contains('.')
                    ? "a wire has at most one dot; read a member with a formula node"
                    : "name the node, and its pin after a dot; or write null for no wire");
    return std::nullopt;
  }
  return wire;
}

std::vector<Wire> read_wires(const Value& node, const WireSection& section,
                             const ShapeCheck& check) {
  const std::span<const Value> targets = check.section(node, section.key, section.example);
  std::vector<Wire> wires;
  wires.reserve(targets.size());
  for (const Value& target : targets) {
    if (auto wire = read_wire(target, section, check.at_pin(target.key))) {
      wires.push_back(std::move(*wire));
    }
  }
  return wires;
}

bool lost_any(const Value& node, const WireSection& section, std::size_t kept) {
  const Value* written = node.find(section.key);
  if (written == nullptr || written->kind == Kind::null) return false;
  const auto is_wire = [](const Value& target) { return target.kind != Kind::null; };
  return written->kind != Kind::object ||
         std::cmp_not_equal(std::ranges::count_if(written->items, is_wire), kept);
}

std::string read_type(const Value& node, const ShapeCheck& check) {
  const Value* type = node.find("type");
  if (type == nullptr) {
    check.error(node, R"(the node has no "type")", R"(add one, such as "type": "print")");
  } else if (type->kind != Kind::string || type->text.empty()) {
    check.error(*type, R"("type" must name a node type, not be )" + type->describe(),
                R"(write it like "type": "print")");
  } else {
    return type->text;
  }
  return {};
}

void check_id(const Value& node, const ShapeCheck& check) {
  if (node.key.empty()) {
    check.error(node, "this node has an empty id", "give it one, so that wires can name it");
  } else if (node.key.contains('.')) {
    check.error(node, "a node id cannot hold a dot",
                R"(rename it: a dot parts node from pin in a wire such as "tick.delta_time")");
  }
}

bool is_batch_type(std::string_view type) {
  type.remove_prefix(type.rfind('/') + 1);
  return type == "run_batch" || type == "reduce_batch";
}

Node read_node(const Value& source, const ShapeCheck& check) {
  Node node{.id = source.key, .source = &source};
  check_id(source, check);
  if (source.kind != Kind::object) {
    check.error(source, "a node must be an object, not " + source.describe(),
                R"(write it like {"type": "print"})");
    return node;
  }
  if (const Value* type = source.find("type"); type != nullptr && is_batch_type(type->text)) {
    check.warn_of_unknown_keys(
        source, {"type", "wires", "values", "next", "text", "with", "without", "filter",
                 "precision", "reduce", "doc", "comment"});
  } else {
    check.warn_of_unknown_keys(
        source, {"type", "wires", "values", "next", "text", "params", "overlap", "was", "types",
                 "doc", "comment", "handler", "private", "test"});
  }
  node.type = read_type(source, check);
  node.wires = read_wires(source, data_wires, check);
  node.next = read_wires(source, execution_wires, check);
  node.lost_wires = lost_any(source, data_wires, node.wires.size());
  node.lost_next = lost_any(source, execution_wires, node.next.size());
  node.values = check.member(source, "values", Kind::object, R"({"value": 1})");
  check.check_member(source, "text", Kind::string, R"("speed * 2")");
  check.check_member(source, "overlap", Kind::string, R"("restart")");
  check.check_member(source, "handler", Kind::string, R"("OnOpened")");

  check.check_member(source, "types", Kind::object, R"({"T": "float"})");
  check.check_member(source, "comment", Kind::string, R"("Why it is here.")");
  // A custom event's signature is read, and so checked, with the blueprint's other definitions.
  if (!node.type.starts_with(custom_event_prefix)) {
    check.check_member(source, "params", Kind::object, R"({"amount": "float"})");
    for (const std::string_view key : {"test", "private"}) {
      if (!check.flag(source, key)) continue;
      check.error(source, fmt::format(R"(only a custom event can be marked "{}")", key),
                  "mark a node of type event:Name");
    }
    check.check_member(source, "was", Kind::array, R"(["old name"])");
    check.check_member(source, "doc", Kind::string, R"("What it is for.")");
  } else {
    check.check_member(source, "test", Kind::boolean, "true");
  }
  return node;
}

}  // namespace

std::vector<Node> read_nodes(const Value& owner, const ShapeCheck& check) {
  const std::span<const Value> sources =
      check.section(owner, "nodes", R"({"start": {"type": "begin_play"}})");
  if (sources.size() > most_nodes) {
    check.error(
        sources[most_nodes],
        fmt::format("the graph has {} nodes, and the limit is {}", sources.size(), most_nodes),
        "move some of them into functions, or into other blueprints");
    return {};
  }
  std::vector<Node> nodes;
  nodes.reserve(sources.size());
  for (const Value& source : sources) nodes.push_back(read_node(source, check.at_node(source.key)));
  return nodes;
}

}  // namespace magnetar::graph
