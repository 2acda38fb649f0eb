#include "blueprint/compiler/declare_class.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "blueprint/compiler/core_nodes.hpp"

namespace magnetar::compiler {
namespace {

// Nodes are gathered in sorted containers, since their order in the file never matters.
void declare_node_state(const graph::Blueprint& blueprint, TypeInfo& type, Catalogue& catalogue) {
  const NodeInfo* do_once = catalogue.find_node("do_once");
  const NodeInfo* flip_flop = catalogue.find_node("flip_flop");
  std::set<std::string> names;
  const auto gather = [&](std::string_view graph, const std::vector<graph::Node>& nodes) {
    for (const graph::Node& node : nodes) {
      const NodeInfo* info = catalogue.find_node(node.type);
      if (info == do_once || info == flip_flop) names.insert(node_state_name(graph, node.id));
    }
  };
  gather(event_graph, blueprint.nodes);
  for (const graph::Function& function : blueprint.functions) gather(function.name, function.nodes);
  const TypeInfo& flag = catalogue.types.boolean;
  for (const std::string& name : names) {
    type.fields.push_back(
        {.name = name, .type = &flag, .initial = Value(flag), .is_node_state = true});
  }
}

void declare_engine_events(const graph::Blueprint& blueprint, TypeInfo& type,
                           const Catalogue& catalogue) {
  std::map<std::string_view, const NodeInfo*> events;
  for (const graph::Node& node : blueprint.nodes) {
    const NodeInfo* info = catalogue.find_node(node.type);
    if (info != nullptr && info->kind == NodeKind::event && info->name != "entry") {
      events.emplace(info->name, info);
    }
  }
  for (const auto& [name, info] : events) {
    FunctionInfo event{FunctionKind::engine_event, info->name, info->doc};
    for (const Slot& slot : info->slots) {
      event.params.push_back({slot.name, slot.type, Value(*slot.type)});
    }
    type.functions.push_back(std::move(event));
  }
}

FunctionInfo declare_function(const graph::Function& source, FunctionKind kind,
                              const std::string& file, Environment& environment) {
  const Location where{.file = file,
                       .graph = kind == FunctionKind::function ? source.name : event_graph};
  const std::string param_kind = kind == FunctionKind::function
                                     ? "parameter"
                                     : fmt::format("event '{}', parameter", source.name);
  FunctionInfo function{.kind = kind, .name = source.name, .doc = source.doc, .was = source.was};
  for (const graph::Variable& param : source.params) {
    function.params.push_back(declare_variable(param, param_kind, where, environment));
  }
  for (const graph::Variable& result : source.returns) {
    function.results.push_back(declare_variable(result, "result", where, environment));
  }
  return function;
}

}  // namespace

ParameterInfo declare_variable(const graph::Variable& variable, std::string_view what,
                               Location where, Environment& environment) {
  ParameterInfo declared{.name = variable.name, .was = variable.was};
  if (variable.type.empty()) return declared;
  where.position = variable.position;
  const auto report = [&](const Problem& found) {
    environment.diagnostics.error(
        where, fmt::format("{} '{}': {}", what, variable.name, found.message), found.hint);
  };
  const Outcome<const TypeInfo*> type = environment.catalogue.types.parse(variable.type);
  if (!type) {
    report(type.error());
    return declared;
  }
  declared.type = *type;
  declared.initial = Value(**type);
  if (variable.initial != nullptr) {
    const Outcome<void> read =
        read_json(*variable.initial, **type, declared.initial.data(), environment.literals);
    if (!read) report(read.error());
  }
  return declared;
}

std::string node_state_name(std::string_view graph, std::string_view node) {
  return fmt::format("{}.{}", graph == event_graph ? "" : graph, node);
}

void declare_class(const graph::Blueprint& blueprint, TypeInfo& type, Environment& environment) {
  type.doc = blueprint.doc;
  type.tick_order = blueprint.tick_order;
  for (const graph::Variable& variable : blueprint.variables) {
    ParameterInfo declared = declare_variable(variable, "variable", {blueprint.file}, environment);
    type.fields.push_back({.name = variable.name,
                           .doc = variable.doc,
                           .type = declared.type,
                           .initial = std::move(declared.initial),
                           .was = variable.was});
  }
  declare_node_state(blueprint, type, environment.catalogue);

  declare_engine_events(blueprint, type, environment.catalogue);
  const auto first_custom = std::ssize(type.functions);
  for (const graph::Function& event : blueprint.events) {
    type.functions.push_back(
        declare_function(event, FunctionKind::custom_event, blueprint.file, environment));
  }
  std::ranges::sort(type.functions.begin() + first_custom, type.functions.end(), {},
                    &FunctionInfo::name);
  for (const graph::Function& function : blueprint.functions) {
    type.functions.push_back(
        declare_function(function, FunctionKind::function, blueprint.file, environment));
  }
  type.finish();
}

}  // namespace magnetar::compiler
