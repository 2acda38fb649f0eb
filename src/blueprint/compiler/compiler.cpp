#include "blueprint/compiler/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/declare_class.hpp"
#include "blueprint/compiler/flow.hpp"
#include "blueprint/compiler/lower.hpp"
#include "blueprint/compiler/passes/passes.hpp"
#include "blueprint/ir/control_flow.hpp"
#include "blueprint/ir/verify.hpp"

namespace magnetar::compiler {
namespace {

bool are_typed(const auto& items) {
  return std::ranges::all_of(items, [](const auto& item) { return item.type != nullptr; });
}

// Gives false if the graph is not sound.
bool compile_graph(Body& body, std::span<const graph::Node> nodes, ir::Class& compiled) {
  bind(body, nodes);
  check_types(body);
  FlowTracer tracer(body);
  for (const NodeId start : body.starts) {
    const Flow flow = tracer.trace(start);
    const std::uint32_t index = body.nodes[start].index;
    if (body.is_sound) {
      compiled.functions[index] = lower(body, body.owner.functions[index], flow, compiled.symbols);
    }
  }
  // What is only named still has to be there when cached code is loaded.
  for (const Node& node : body.nodes) {
    if (node.component != nullptr) compiled.symbols.component(*node.component);
  }
  return body.is_sound;
}

bool compile_function(const graph::Function& source, std::size_t index, ir::Class& compiled,
                      Environment& environment) {
  const FunctionInfo& signature = compiled.type->functions[index];
  Body body{environment, compiled.file, *compiled.type, source.name, &signature};
  const Location where{compiled.file, source.position, source.name};
  for (const ParameterInfo& param : signature.params) body.locals.push_back({param});
  for (const graph::Variable& local : source.locals) {
    body.locals.push_back({declare_variable(local, "local", where, environment)});
  }
  body.is_sound = are_typed(body.locals) && are_typed(signature.results);
  const bool is_sound = compile_graph(body, source.nodes, compiled);
  // A node of an unknown type may have been meant as the entry.
  if (!body.starts.empty() || std::ranges::contains(body.nodes, nullptr, &Node::info))
    return is_sound;
  if (!source.nodes.empty()) {
    environment.diagnostics.error(where, "the function has nodes, but no entry",
                                  "add a node of type \"entry\", and wire it to the first one");
    return false;
  }
  if (is_sound) compiled.functions[index] = lower(body, signature, {}, compiled.symbols);
  return is_sound;
}

}  // namespace

std::optional<ir::Class> compile_class(const graph::Blueprint& blueprint, const TypeInfo& type,
                                       Environment& environment) {
  ir::Class compiled{&type, blueprint.file};
  compiled.functions.resize(type.functions.size());
  Body events{environment, blueprint.file, type, event_graph};
  bool is_sound = compile_graph(events, blueprint.nodes, compiled);
  const std::size_t first = type.functions.size() - blueprint.functions.size();
  for (std::size_t i = 0; i < blueprint.functions.size(); ++i) {
    is_sound =
        compile_function(blueprint.functions[i], first + i, compiled, environment) && is_sound;
  }
  const auto is_missing = [](const ir::Function& function) { return function.blocks.empty(); };
  if (!is_sound || !are_typed(type.fields) || std::ranges::any_of(compiled.functions, is_missing)) {
    return std::nullopt;
  }

  for (ir::Function& function : compiled.functions) ir::simplify_control_flow(function);
  if (environment.options.optimise) optimise(compiled, environment.catalogue.types);
  if (const ir::Verdict verdict = ir::verify(compiled); !verdict) {
    environment.diagnostics.error({blueprint.file},
                                  fmt::format("the compiler made unsound code {}", verdict.error()),
                                  "this is a bug in Magnetar; please report it with this file");
    return std::nullopt;
  }
  return compiled;
}

}  // namespace magnetar::compiler
