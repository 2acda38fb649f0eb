#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "blueprint/vm/vm.hpp"
#include "host/project.hpp"
#include "magnetar/libraries/standard.hpp"
#include "measure.hpp"

namespace magnetar::measure {
namespace {

// Fifteen nodes of the usual kinds, in which @ is the section's number and $ the next one's.
constexpr std::size_t section_nodes = 15;
constexpr std::string_view section = R"(
"test@": {"type": "branch", "wires": {"condition": "low@"}, "next": {"true": "heal@", "false": "loop@"}},
"health@": {"type": "get:health"},
"low@": {"type": "less_than", "wires": {"a": "health@"}, "values": {"b": @}},
"gain@": {"type": "formula", "text": "health + rate * dt * @", "wires": {"dt": "tick.delta_time"}},
"heal@": {"type": "set:health", "wires": {"value": "gain@"}, "next": {"then": "move@"}},
"scores@": {"type": "get:scores"},
"count@": {"type": "array_length", "wires": {"array": "scores@"}},
"loop@": {"type": "for_loop", "wires": {"end": "count@"}, "next": {"body": "store@", "completed": "move@"}},
"score@": {"type": "array_get", "wires": {"array": "scores@", "index": "loop@.index"}},
"more@": {"type": "add", "wires": {"a": "score@"}, "values": {"b": @}},
"store@": {"type": "array_set", "wires": {"array": "scores@", "index": "loop@.index", "value": "more@"}},
"here@": {"type": "get:Transform.position"},
"there@": {"type": "multiply", "wires": {"a": "here@", "b": "health@"}},
"move@": {"type": "set:Transform.position", "wires": {"value": "there@"}, "next": {"then": "say@"}},
"say@": {"type": "print", "wires": {"value": "health@"}, "next": {"then": "test$"}},)";

// All in one event, which is the hardest case for the optimiser.
std::string blueprint_text(std::size_t nodes) {
  std::string text = R"({"format": "blueprint/1",
"variables": {"health": "float", "rate": "float", "scores": "array<int>"},
"nodes": {"tick": {"type": "on_tick", "next": {"then": "test0"}},)";
  const std::size_t sections = nodes / section_nodes;
  for (std::size_t i = 0; i < sections; ++i) {
    for (const char c : section) {
      text += c == '@' ? std::to_string(i) : c == '$' ? std::to_string(i + 1) : std::string(1, c);
    }
  }
  return text + fmt::format(R"("test{}": {{"type": "quit"}}}}}})", sections);
}

double compile_once(const std::string& text) {
  Diagnostics diagnostics;
  Catalogue catalogue;
  host::fill_catalogue(catalogue, std::vector{libraries::standard()}, diagnostics);
  GameWorld world(catalogue);
  runtime::Runtime runtime(world, 0, {});
  compiler::Environment environment{catalogue, {}, diagnostics};

  const auto start = std::chrono::steady_clock::now();
  const graph::Blueprint blueprint =
      graph::read_blueprint(text, "Large.bp.json", diagnostics).value();
  TypeInfo& type = catalogue.types.add_blueprint("Large");
  compiler::declare_class(blueprint, type, environment);
  std::optional<ir::Class> compiled = compiler::compile_class(type, environment);
  if (!compiled) throw std::runtime_error(diagnostics.text());
  const vm::Bytecode bytecode = vm::emit(std::move(*compiled), true);
  vm::install({&bytecode, 1}, runtime).value();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace

double compile_milliseconds(std::size_t nodes) {
  const std::string text = blueprint_text(nodes);
  double best = compile_once(text);
  // Each size gets about as long, so that a slow spell of the machine cannot cover all its runs.
  for (std::size_t done = nodes; done < 300'000; done += nodes)
    best = std::min(best, compile_once(text));
  return best;
}

}  // namespace magnetar::measure
