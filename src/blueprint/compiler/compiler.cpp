#include "blueprint/compiler/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/builder.hpp"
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
bool compile_graph(const Graph& graph, const TypeInfo& author, ir::Class& compiled,
                   Environment& environment, OperationCount& operations) {
  const TypeInfo& owner = *compiled.type;
  Body body{environment,
            operations,
            environment.sources.at(&author),
            owner,
            author,
            graph.name,
            graph.function == nullptr ? nullptr : &author.functions[graph.place]};
  if (body.function != nullptr) {
    for (const ParameterInfo& param : body.function->params) body.locals.push_back({param});
    body.is_sound = are_typed(body.function->results);
  }
  for (const ParameterInfo& local : graph.locals) body.locals.push_back({local});
  body.is_sound = body.is_sound && are_typed(body.locals);
  const auto add_function = [&](std::uint32_t place, const Flow& flow) {
    if (!body.is_sound) return;
    const std::uint32_t index = index_of_version(owner, author, place);
    compiled.functions[index] = lower(body, index, flow, compiled.symbols);
  };

  bind(body, graph.nodes);
  check_types(body);
  if (environment.observe && &author == &owner) environment.observe(body);
  check_cases(body);
  if (body.function != nullptr && body.function->is_pure) check_purity(body);
  FlowTracer tracer(body);
  for (const NodeId start : body.starts) add_function(body.nodes[start].index, tracer.trace(start));
  // What is only named still has to be there when cached code is loaded.
  for (const Node& node : body.nodes) {
    for (const TypeInfo* named : {node.component, node.subject}) {
      if (named != nullptr && named->kind == TypeKind::component)
        compiled.symbols.component(*named);
    }
  }
  for (const TypeInfo* named : body.viewed) compiled.symbols.component(*named);

  if (body.function == nullptr) {
    for (const FunctionInfo& function : author.functions) {
      if (function.kind != FunctionKind::dispatcher || function.author != &author) continue;
      body.is_sound = body.is_sound && are_typed(function.params);
      add_function(function.place, {});
    }
    return body.is_sound;
  }
  // A node of an unknown type may have been meant as the entry.
  if (!body.starts.empty() || std::ranges::contains(body.nodes, nullptr, &Node::info))
    return body.is_sound;
  if (std::ranges::all_of(body.nodes,
                          [](const Node& node) { return node.form == Form::comment; })) {
    add_function(graph.place, {});
    return body.is_sound;
  }
  if (&author == &owner) {
    environment.diagnostics.error({compiled.file, graph.function->position, graph.name},
                                  "the function has nodes, but no entry",
                                  "add a node of type \"entry\", and wire it to the first one");
  }
  return false;
}

bool compile_graphs(ir::Class& compiled, Environment& environment) {
  OperationCount operations;
  bool is_sound = true;
  for (const TypeInfo* author = compiled.type; author != nullptr; author = author->parent) {
    for (const Graph& graph : environment.sources.at(author).graphs) {
      try {
        is_sound = compile_graph(graph, *author, compiled, environment, operations) && is_sound;
      } catch (OperationCount::TooMany) {
        environment.diagnostics.error(
            {.file = compiled.file, .graph = graph.name},
            fmt::format("the class compiles to more than the limit of {} operations",
                        OperationCount::most),
            "move what many events or nodes share into functions, or split the class");
        return false;
      }
    }
  }
  return is_sound;
}

}  // namespace

std::optional<ir::Class> compile_class(const TypeInfo& type, Environment& environment) {
  if (type.is_unreadable) return std::nullopt;
  settle_traits(type, environment);
  ir::Class compiled{&type, environment.sources.at(&type).blueprint->file};
  compiled.functions.resize(type.functions.size());
  const bool is_sound = compile_graphs(compiled, environment);
  const auto is_missing = [](const ir::Function& function) { return function.blocks.empty(); };
  if (!is_sound || !are_typed(type.fields) || std::ranges::any_of(compiled.functions, is_missing)) {
    return std::nullopt;
  }
  if (environment.options.has_probes) place_probes(compiled);
  for (ir::Function& function : compiled.functions) ir::simplify_control_flow(function);
  if (environment.options.optimise) optimise(compiled, environment.catalogue.types);
  if (environment.options.times_nodes) time_nodes(compiled, environment.catalogue.types);
  if (const ir::Verdict verdict = ir::verify(compiled); !verdict) {
    environment.diagnostics.error({compiled.file},
                                  fmt::format("the compiler made unsound code {}", verdict.error()),
                                  "this is a bug in Magnetar; please report it with this file");
    return std::nullopt;
  }
  return compiled;
}

}  // namespace magnetar::compiler
