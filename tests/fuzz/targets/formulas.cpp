// The same text as a formula, a text template and a batch expression.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/utf8.hpp"
#include "expression/expression.hpp"
#include "fuzz/targets/memory_game.hpp"
#include "host/project.hpp"
#include "json/write.hpp"
#include "magnetar/batch.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing::fuzz {
namespace {

constexpr std::string_view variables = R"("variables": {
  "b": {"type": "bool", "default": true}, "i": {"type": "int", "default": 3},
  "f": {"type": "float", "default": 0.5}, "s": {"type": "string", "default": "a,é"},
  "u": "vec2", "v": {"type": "vec3", "default": [1, 2, 3]}, "w": "vec4", "q": "quat", "c": "color",
  "t": "transform", "e": "entity", "xs": {"type": "array<int>", "default": [2, 1]},
  "m": {"type": "map<string,int>", "default": [["a", 1]]}, "ks": "set<int>", "p": "Parcel"})";

Verdict run_formula(std::string_view text) {
  const Bundle files{{"", fmt::format(R"({{"format": "blueprint/1", {}, "nodes": {{
    "start": {{"type": "main", "next": {{"then": "say"}}}},
    "say": {{"type": "print", "wires": {{"value": "it"}}}},
    "it": {{"type": "formula", "text": {}}}}}}})",
                                      variables, json::write_line(json::Value::string(text)))}};
  return play(files).transform([&](const std::string& said) {
    const auto plain = play(files, false);
    promise(plain == said, "optimising changes nothing", said + plain.value_or(plain.error_or("")));
  });
}

// More entities than a tile holds.
struct Crowd : Stage {
  Crowd() : Stage(every_mode[1]) {
    options.libraries = harmless_libraries();
    options.workers = 0;
    blueprint("Row", variables);
    std::vector<std::string> entities(40);
    for (int i = 0; std::string& entity : entities)
      entity = fmt::format(R"("{}": {{"components": {{"Row": {{}}, "Tank": {{}}}}}})", i++);
    scene(fmt::to_string(fmt::join(entities, ",")));
    game = start();
  }

  std::unique_ptr<Game> game;
};

Verdict run_batch(std::string_view text) {
  static const Crowd crowd;
  const batch::View view{.with = {"Tank", "b = Row.b", "i = Row.i", "f = Row.f", "u = Row.u",
                                  "v = Row.v", "w = Row.w", "q = Row.q", "n = Tank.medium",
                                  "h = Tank.huge", "r = Tank.ratio"}};
  const auto precision = text.size() % 2 == 0 ? batch::Precision::f64 : batch::Precision::f32;
  batch::Result<batch::Program> program =
      batch::Program::compile(crowd.game->world(), view, text, {{{"dt", 0.25}}, precision});
  if (!program) return std::unexpected(program.error().text());
  promise(!program->disassemble().empty(), "a program has instructions");
  promise(program->type() ? program->sum() && program->min() : program->run().has_value(),
          "what has compiled runs");
  return {};
}

Verdict run(std::string_view input) {
  std::ignore = expression::parse_template(input);
  const Verdict as_batch = run_batch(input);
  const bool is_formula = expression::parse(input) && !utf8::find_invalid(input);
  const Verdict as_formula = is_formula ? run_formula(input) : as_batch;
  return as_batch ? as_batch : as_formula;
}

// A call of each data node.
std::vector<std::string> seeds() {
  std::vector<std::string> texts{"i * 2 + f / -1.5e3 % 7 >= xs[0] and not b or s == 'it\\'s'",
                                 "select(Mood.Calm != Mood.Angry, p.sizes[1], t.position.x)",
                                 "x = v * dt; v += x ** 2 // 3 # note\n`Tank`.level -= n",
                                 "where(r < random(1), h, 18446744073709551615)",
                                 "Transform.position.y = clamp(length(cross(v, v)), 0, f)",
                                 "{s} is {{{i + 1}}}"};
  const std::map<std::string, std::string> by_type{
      {"bool", "b"},   {"int", "i"},      {"float", "f"},   {"string", "s"}, {"vec2", "u"},
      {"vec3", "v"},   {"vec4", "w"},     {"quat", "q"},    {"color", "c"},  {"transform", "t"},
      {"entity", "e"}, {"map<K,V>", "m"}, {"set<T>", "ks"}, {"K", "s"}};
  Catalogue catalogue;
  Diagnostics diagnostics;
  host::fill_catalogue(catalogue, harmless_libraries(), diagnostics);
  for (const NodeInfo& node : catalogue.nodes()) {
    if (node.kind != NodeKind::data || node.name.contains(':')) continue;
    std::vector<std::string> arguments;
    for (const Slot& slot : node.slots) {
      if (!slot.is_input()) continue;
      const auto known = by_type.find(slot.type->name);
      arguments.emplace_back(known != by_type.end()                 ? known->second
                             : slot.type->name.starts_with("array") ? "xs"
                             : node.among.empty()                   ? "2"
                                                                    : "f");
    }
    texts.push_back(fmt::format("{}({})", node.name, fmt::join(arguments, ", ")));
  }
  return texts;
}

const bool is_added = add({"formulas",
                           run,
                           seeds,
                           {"expression", "batch/language", "blueprint/compiler/core_nodes.cpp"}});

}  // namespace
}  // namespace magnetar::testing::fuzz
