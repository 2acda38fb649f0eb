#include "host/session/debugger/breakpoints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "expression/expression.hpp"

namespace magnetar::host {
namespace {

using Source = Spot::Source;

// The node's own pins come first, then the locals of its macro and its function, then variables.
std::optional<std::pair<Source, const TypeInfo*>> find_source(const std::string& name,
                                                              const Spot& spot,
                                                              const ProbedClass& owner) {
  const auto find =
      [](const Spot& holder, std::size_t count, Source::Kind kind,
         const std::string& wanted) -> std::optional<std::pair<Source, const TypeInfo*>> {
    for (std::size_t i = 0; i < count; ++i) {
      if (holder.values()[i].name == wanted)
        return std::pair(Source{kind, i}, holder.values()[i].type);
    }
    return std::nullopt;
  };
  if (auto pin = find(spot, spot.value_count(), Source::Kind::pin, spot.at.node + "." + name))
    return pin;
  const Spot& entry = *owner.entries[spot.probe->function];
  for (const std::string& prefix :
       {spot.at.node.substr(0, spot.at.node.rfind('.') + 1), std::string()}) {
    if (auto local = find(entry, entry.probe->locals, Source::Kind::local, prefix + name))
      return local;
  }
  const TypeInfo& type = *owner.bytecode.type;
  const FieldInfo* field = type.find_field(name);
  if (field == nullptr) return std::nullopt;
  return std::pair(
      Source{Source::Kind::variable, static_cast<std::size_t>(field - type.fields.data())},
      field->type);
}

}  // namespace

bool Breakpoints::names(const live::NodeName& name, const Spot& spot, const TypeInfo& type) const {
  const ir::Probe::Kind kind = spot.probe->kind;
  if (kind != ir::Probe::Kind::node && kind != ir::Probe::Kind::data) return false;
  if (name == spot.at) return true;
  if (!spot.at.node.ends_with(name.node)) return false;
  return std::ranges::any_of(classes_.graph_of(type.functions[spot.probe->function]).uses,
                             [&](const graph::MacroUse& use) {
                               return use.file == name.file && use.macro == name.graph &&
                                      use.prefix + name.node == spot.at.node;
                             });
}

std::expected<Spot::Trap, std::string> Breakpoints::trap_for(const live::Breakpoint& breakpoint,
                                                             const Spot& spot,
                                                             const ProbedClass& owner) {
  Spot::Trap trap{breakpoint.entity};
  if (breakpoint.condition.find_first_not_of(" \t\r\n") == std::string::npos) return trap;
  std::vector<Request::Item> params;
  std::string key = breakpoint.condition;
  for (const expression::Term& term :
       expression::parse(breakpoint.condition).value_or(expression::Expression())) {
    if (term.kind != expression::Kind::name ||
        std::ranges::contains(params, term.text, &Request::Item::name))
      continue;
    if (const auto found = find_source(term.text, spot, owner)) {
      trap.sources.push_back(found->first);
      params.push_back({term.text, found->second});
      key += fmt::format("\n{} {}", term.text, found->second->id);
    }
  }
  const auto [entry, is_new] = conditions_.try_emplace(std::move(key));
  if (is_new) {
    entry->second = Condition::compile(breakpoint.condition, params, *subject_.generation.project,
                                       subject_.runtime.world);
  }
  if (!entry->second) return std::unexpected("the condition is wrong: " + entry->second.error());
  trap.condition = entry->second->get();
  return trap;
}

std::vector<std::string> Breakpoints::lay(std::span<const live::Breakpoint> breakpoints,
                                          ProbedClasses::Set& holders) {
  for (ProbedClass& probed : classes_.compiled()) {
    for (Spot& spot : probed.spots) spot.traps.clear();
  }
  std::vector<std::string> problems;
  for (const live::Breakpoint& breakpoint : breakpoints) {
    std::string problem =
        fmt::format("{} has no node '{}' that can run", breakpoint.at.file, breakpoint.at.node);
    bool is_laid = false;
    for (const TypeInfo* type : classes_.holding(breakpoint.at.file)) {
      ProbedClass& owner = classes_.of(*type);
      for (Spot& spot : owner.spots) {
        if (!names(breakpoint.at, spot, *type)) continue;
        std::expected<Spot::Trap, std::string> trap = trap_for(breakpoint, spot, owner);
        if (!trap) {
          problem = std::move(trap.error());
          continue;
        }
        spot.traps.push_back(std::move(*trap));
        holders.insert(type);
        is_laid = true;
      }
    }
    problems.push_back(is_laid ? "" : std::move(problem));
  }
  return problems;
}

std::expected<bool, std::string> Breakpoints::is_hit(const Call& call, void* const* pins) {
  for (const Spot::Trap& trap : call.at->traps) {
    if (trap.entity != Entity::none && trap.entity != call.routine.entity) continue;
    if (trap.condition == nullptr) return true;
    const runtime::InstalledClass& owner = *call.routine.owner;
    std::vector<void*> arguments;
    arguments.reserve(trap.sources.size() + 1);
    for (const auto [kind, index] : trap.sources) {
      arguments.push_back(kind == Source::Kind::pin ? pins[index]
                          : kind == Source::Kind::local
                              ? call.values[index]
                              : static_cast<std::byte*>(owner.pool->get(call.routine.entity)) +
                                    owner.type->fields[index].offset);
    }
    const std::expected<bool, std::string> holds =
        trap.condition->holds(call.routine.entity, std::move(arguments));
    if (!holds) return std::unexpected("the condition has failed: " + holds.error());
    if (*holds) return true;
  }
  return false;
}

}  // namespace magnetar::host
