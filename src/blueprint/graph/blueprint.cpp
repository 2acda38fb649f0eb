#include "blueprint/graph/blueprint.hpp"

#include <fmt/format.h>

#include <unordered_set>
#include <utility>

#include "blueprint/graph/read_nodes.hpp"
#include "blueprint/graph/shape_check.hpp"
#include "json/read.hpp"

namespace magnetar::graph {
namespace {

using json::Kind;
using json::Value;

Variable read_variable(const Value& source, std::string_view noun, const ShapeCheck& check) {
  Variable variable{.name = source.key, .position = source.position};
  check.check_name(variable.name, noun, source);
  const Value* type = &source;
  if (source.kind == Kind::object) {
    check.warn_of_unknown_keys(source, {"type", "default", "was", "doc"});
    type = source.find("type");
    variable.initial = source.find("default");
    variable.was = check.former_names(source);
    variable.doc = check.doc(source);
  }
  if (type == nullptr) {
    check.error(source, fmt::format(R"(the {} '{}' has no "type")", noun, variable.name),
                R"(add one, such as "type": "float")");
  } else if (type->kind != Kind::string || type->text.empty()) {
    check.error(
        *type,
        fmt::format("the {} '{}' needs a type, not {}", noun, variable.name, type->describe()),
        R"(write "float", say, or {"type": "float", "default": 1})");
  } else {
    variable.type = type->text;
  }
  return variable;
}

std::vector<Variable> read_variables(const Value& owner, std::string_view key,
                                     std::string_view noun, const ShapeCheck& check) {
  std::vector<Variable> variables;
  for (const Value& source : check.section(owner, key, R"({"speed": {"type": "float"}})")) {
    // An event's parameters are pins of its node.
    variables.push_back(
        read_variable(source, noun, check.is_at_node() ? check.at_pin(source.key) : check));
  }
  return variables;
}

// What functions and custom events have in common.
Function read_signature(std::string_view name, std::string_view noun, const Value& source,
                        const ShapeCheck& check) {
  check.check_name(name, noun, source);
  return {.name = std::string(name),
          .params = read_variables(source, "params", "parameter", check),
          .was = check.former_names(source),
          .doc = check.doc(source),
          .position = source.position};
}

Function read_function(const Value& source, const ShapeCheck& check) {
  Function function = read_signature(source.key, "function", source, check);
  if (source.kind != Kind::object) {
    check.error(source, "a function must be an object, not " + source.describe(),
                R"(write it like {"nodes": {"start": {"type": "entry"}}})");
    return function;
  }
  check.warn_of_unknown_keys(source,
                             {"params", "returns", "locals", "nodes", "layout", "was", "doc"});
  check.check_member(source, "layout", Kind::object, R"({"start": [0, 0]})");
  function.returns = read_variables(source, "returns", "result", check);
  function.locals = read_variables(source, "locals", "local", check);
  function.nodes = read_nodes(source, check);
  return function;
}

std::vector<Function> read_events(const Blueprint& blueprint, const ShapeCheck& check) {
  std::unordered_set<std::string_view> function_names;
  for (const Function& function : blueprint.functions) function_names.insert(function.name);

  std::vector<Function> events;
  std::unordered_set<std::string_view> event_names;
  for (const Node& node : blueprint.nodes) {
    if (!node.type.starts_with(custom_event_prefix)) continue;
    const std::string_view name = std::string_view(node.type).substr(custom_event_prefix.size());
    const ShapeCheck at_node = check.at_node(node.id);
    Function event = read_signature(name, "event", *node.source, at_node);
    if (function_names.contains(name)) {
      at_node.error(*node.source, fmt::format("'{}' names both an event and a function", name),
                    fmt::format("rename one, so that call:{} can mean only one thing", name));
    }
    if (event_names.insert(name).second) events.push_back(std::move(event));
  }
  return events;
}

std::int64_t read_tick_order(const Value& document, const ShapeCheck& check) {
  const Value* order = check.member(document, "tick_order", Kind::number, "-1");
  if (order == nullptr) return 0;
  if (const auto whole = order->to_integer()) return *whole;
  check.error(*order, R"("tick_order" must be an int, not )" + order->describe(),
              "write a whole number; classes with a lower one tick first");
  return 0;
}

}  // namespace

std::optional<Blueprint> read_blueprint(std::string_view text, const std::string& file,
                                        Diagnostics& diagnostics) {
  std::optional<Value> parsed = json::parse(text, file, diagnostics);
  if (!parsed || !json::check_format(*parsed, "blueprint", newest_format, file, diagnostics)) {
    return std::nullopt;
  }
  Blueprint blueprint{.file = file, .document = std::make_unique<const Value>(std::move(*parsed))};
  const Value& document = *blueprint.document;
  const ShapeCheck check(file, diagnostics);
  check.warn_of_unknown_keys(document, {"format", "variables", "nodes", "functions", "layout",
                                        "was", "doc", "tick_order"});
  check.check_member(document, "layout", Kind::object, R"({"start": [0, 0]})");
  blueprint.was = check.former_names(document);
  blueprint.doc = check.doc(document);
  blueprint.tick_order = read_tick_order(document, check);
  blueprint.variables = read_variables(document, "variables", "variable", check);
  blueprint.nodes = read_nodes(document, check.in_graph(event_graph));
  for (const Value& source : check.section(document, "functions", R"({"open": {"nodes": {}}})")) {
    blueprint.functions.push_back(read_function(source, check.in_graph(source.key)));
  }
  blueprint.events = read_events(blueprint, check.in_graph(event_graph));
  return blueprint;
}

}  // namespace magnetar::graph
