#include <fmt/format.h>

#include "batch/kernel.hpp"
#include "blueprint/vectorize/tick_plan.hpp"
#include "core/one_line.hpp"

namespace magnetar::vectorize {
namespace {

// "node 'say' in graph 'report' has effects"
std::string sentence(const Obstacle& obstacle, const ir::Class& compiled) {
  const Location& where = obstacle.where;
  if (where.node.empty()) return "its on_tick " + obstacle.reason;
  std::string text = fmt::format("node '{}'", where.node);
  if (!where.graph.empty() && where.graph != event_graph)
    text += fmt::format(" in graph '{}'", where.graph);
  if (where.file != compiled.file) text += " of " + where.file;
  return text + ' ' + obstacle.reason;
}

}  // namespace

std::string explain(const ir::Class& compiled, const FindClass& find_class, bool lists) {
  const std::string& name = compiled.type->name;
  const std::optional<std::size_t> tick = find_tick(*compiled.type);
  if (!tick) return as_one_line(name + ": has no on_tick");
  const Planned plan = plan_tick(compiled, *tick, find_class);
  if (!plan) {
    const std::vector<Obstacle>& obstacles = plan.error();
    if (obstacles.size() == 1)
      return as_one_line(name + ": not vectorised, since " + sentence(obstacles[0], compiled));
    std::string text =
        as_one_line(name + ": not vectorised, since every path comes to one of these");
    for (const Obstacle& obstacle : obstacles)
      text += as_one_line("  " + sentence(obstacle, compiled));
    return text;
  }

  const Independence independence = check_independence(compiled, *tick, *plan, find_class);
  const std::optional<Obstacle> serial =
      independence.breach.or_else([&] { return plan->keeps_to_one_thread; });
  std::string text = as_one_line(serial ? fmt::format("{}: vectorised on one thread, since {}",
                                                      name, sentence(*serial, compiled))
                                        : name + ": vectorised");
  for (const Obstacle& obstacle : plan->hand_overs)
    text += as_one_line("  hands an instance over where " + sentence(obstacle, compiled));
  if (lists)
    text += batch::disassemble(batch::Kernel(plan->recipe, plan->sources.size()), plan->recipe);
  return text;
}

}  // namespace magnetar::vectorize
