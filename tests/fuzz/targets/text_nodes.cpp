// The nodes that take text, among which are parsers of numbers, dates, URLs, addresses and JSON
// paths. The first line names a node, and each other is an input: a text as it is, or else JSON.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/exception_text.hpp"
#include "core/utf8.hpp"
#include "engine/game_world.hpp"
#include "fuzz/targets/memory_game.hpp"
#include "host/project.hpp"
#include "json/read.hpp"
#include "magnetar/node.hpp"

namespace magnetar::testing::fuzz {
namespace {

Catalogue& catalogue() {
  static Catalogue filled;
  Diagnostics diagnostics;
  if (filled.nodes().empty()) host::fill_catalogue(filled, harmless_libraries(), diagnostics);
  return filled;
}

bool takes_text(const NodeInfo& node) {
  const auto is_text = [](const Slot& slot) {
    return slot.is_input() && slot.type->kind == TypeKind::string;
  };
  const auto is_plain = [](const Slot& slot) {
    return (slot.role == Role::input || slot.is_output()) &&
           catalogue().types.parse(slot.type->name);
  };
  return node.thunk != nullptr && node.kind == NodeKind::data && !node.takes_context &&
         std::ranges::any_of(node.slots, is_text) && std::ranges::all_of(node.slots, is_plain);
}

Value value_for(const Slot& slot, std::string_view line) {
  Diagnostics ignored;
  const std::optional<json::Value> literal = slot.type->kind == TypeKind::string
                                                 ? json::Value::string(line)
                                                 : json::parse(line, "", ignored);
  return from_json(literal.value_or({}), *slot.type).value_or(Value(*slot.type));
}

Verdict run(std::string_view input) {
  static GameWorld world(catalogue());
  auto lines = std::views::split(input, '\n') | std::ranges::to<std::vector<std::string>>();
  const NodeInfo* node = lines.empty() ? nullptr : catalogue().find_node(lines[0]);
  if (node == nullptr || !takes_text(*node)) return std::unexpected("it names no such node");
  if (utf8::find_invalid(input)) return std::unexpected("no string holds that");
  lines.resize(1 + node->slots.size());

  std::vector<Value> values;
  std::vector<void*> addresses;
  std::vector<const Type*> types;
  for (std::size_t line = 1; const Slot& slot : node->slots) {
    addresses.push_back(
        values.emplace_back(value_for(slot, slot.is_input() ? lines[line++] : "")).data());
    types.push_back(slot.type);
  }
  try {
    node->thunk({world, Entity::none}, addresses.data(), types.data());
  } catch (...) {
    return std::unexpected(current_exception_text());
  }
  for (const Value& value : values) {
    if (value.type().kind != TypeKind::string) continue;
    promise(!utf8::find_invalid(value.as<String>().view()), "a node gives UTF-8", node->name);
  }
  return {};
}

std::vector<std::string> seeds() {
  constexpr std::array texts{"-12.5e3",
                             "Crème brûlée, ǅ \t2",
                             "https://me@a.example:8080/b%20c/../d.png?x=1&y=%C3%A9#top",
                             "2024-02-29T12:30:45.678+01:00",
                             "%Y-%m-%d %H:%M {0}",
                             "1h 30m 2.5s",
                             "2001:db8::192.0.2.1/64",
                             "192.0.2.1",
                             R"({"a": [1, {"b": "\u00e9"}]})",
                             "a[1].b",
                             "#ff8800cc",
                             "aGVsbG8="};
  std::vector<std::string> inputs{"parse_float\n1.5"};
  for (const NodeInfo& node : catalogue().nodes()) {
    if (!takes_text(node)) continue;
    for (std::size_t first = 0; first < texts.size(); ++first) {
      std::string& input = inputs.emplace_back(node.name);
      for (std::size_t next = first; const Slot& slot : node.slots) {
        if (!slot.is_input()) continue;
        input += fmt::format(
            "\n{}", slot.type->kind == TypeKind::string ? texts[next++ % texts.size()] : "2");
      }
    }
  }
  return inputs;
}

const bool is_added =
    add({"text_nodes",
         run,
         seeds,
         {"blueprint/nodes/network", "blueprint/nodes/time", "blueprint/nodes/json",
          "blueprint/nodes/text", "blueprint/nodes/conversion"}});

}  // namespace
}  // namespace magnetar::testing::fuzz
