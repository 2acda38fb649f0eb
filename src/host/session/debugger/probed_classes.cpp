#include "host/session/debugger/probed_classes.hpp"

#include <algorithm>
#include <stdexcept>

#include "blueprint/vm/vm.hpp"

namespace magnetar::host {
namespace {

bool calls(const vm::Bytecode& caller, const TypeInfo& callee) {
  const auto reaches = [&](const Request& request) {
    return request.service >= Service::start_event && request.service <= Service::call_interface &&
           callee.is_a(*request.owner);
  };
  return std::ranges::contains(caller.symbols.functions, &callee, &ir::Member::owner) ||
         std::ranges::any_of(caller.symbols.requests, reaches);
}

}  // namespace

std::size_t macro_depth_of(std::string_view id) { return std::ranges::count(id, '.'); }

ProbedClasses::Set ProbedClasses::all() const {
  Set classes;
  for (const vm::Bytecode& compiled : *subject_.generation.bytecode) classes.insert(compiled.type);
  return classes;
}

ProbedClasses::Set ProbedClasses::holding(std::string_view file) const {
  const auto uses_file = [&](const compiler::Graph& graph) {
    return std::ranges::contains(graph.uses, file, &graph::MacroUse::file);
  };
  Set classes = all();
  std::erase_if(classes, [&](const TypeInfo* author) {
    for (; author != nullptr; author = author->parent) {
      const compiler::ClassSource& source =
          subject_.generation.project->environment.sources.at(author);
      if (source.blueprint->file == file || std::ranges::any_of(source.graphs, uses_file))
        return false;
    }
    return true;
  });
  return classes;
}

const compiler::Graph& ProbedClasses::graph_of(const FunctionInfo& function) const {
  const FunctionInfo& written = runtime::as_written(function);
  const std::deque<compiler::Graph>& graphs =
      subject_.generation.project->environment.sources.at(function.author).graphs;
  return *std::ranges::find(
      graphs, written.kind == FunctionKind::function ? std::string_view(written.name) : event_graph,
      &compiler::Graph::name);
}

ProbedClass& ProbedClasses::of(const TypeInfo& type) {
  if (ProbedClass* known = find_or_null(by_type_, &type)) return *known;
  std::optional<vm::Bytecode> bytecode =
      compile_again(*subject_.generation.project, type, {.optimise = false, .has_probes = true});
  if (!bytecode) throw std::logic_error(type.name + " compiles, but not for the debugger");
  ProbedClass& probed = classes_.emplace_back(std::move(*bytecode));
  const ir::Symbols& symbols = probed.bytecode.symbols;
  for (const ir::Probe& probe : symbols.probes) {
    const Location& site = symbols.sites[probe.request.site];
    probed.spots.push_back(
        {&probe, {site.file.empty() ? probed.bytecode.file : site.file, site.graph, site.node}});
  }
  probed.entries.resize(type.functions.size());
  for (const Spot& spot : probed.spots) {
    if (spot.probe->kind == ir::Probe::Kind::enter) probed.entries[spot.probe->function] = &spot;
  }
  return *(by_type_[&type] = &probed);
}

void ProbedClasses::add_callers(Set& classes) const {
  for (std::vector<const TypeInfo*> left(std::from_range, classes); !left.empty();) {
    const TypeInfo& callee = *left.back();
    left.pop_back();
    for (const vm::Bytecode& caller : *subject_.generation.bytecode) {
      if (calls(caller, callee) && classes.insert(caller.type).second) left.push_back(caller.type);
    }
  }
}

// Calls between classes are direct, so each callee is linked with its callers.
void ProbedClasses::link(const Set& classes) {
  for (const TypeInfo* type : classes) of(*type);
  std::vector<vm::Bytecode> program;
  while (program.size() < classes_.size()) {
    for (const ir::Member callee :
         program.emplace_back(classes_[program.size()].bytecode).symbols.functions)
      of(*callee.owner);
  }
  auto codes = vm::link(program, subject_.runtime);
  if (!codes) throw std::runtime_error(codes.error());
  for (std::size_t i = 0; i < program.size(); ++i)
    linked_[program[i].type] = std::move((*codes)[i]);
}

bool ProbedClasses::activate(Set classes) {
  add_callers(classes);
  if (!std::ranges::all_of(classes, [&](const TypeInfo* type) { return linked_.contains(type); }))
    link(classes);
  Tiers::Codes codes;
  for (const TypeInfo* type : classes) codes.emplace(type, linked_.at(type));
  subject_.tiers.debug(std::move(codes));
  return !classes.empty();
}

}  // namespace magnetar::host
