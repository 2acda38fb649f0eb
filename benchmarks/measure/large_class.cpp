#include "large_class.hpp"

#include <fmt/format.h>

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

}  // namespace

std::string large_class(std::size_t nodes) {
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

}  // namespace magnetar::measure
