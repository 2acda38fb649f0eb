#include "blueprint/compiler/batch_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/language/node_script.hpp"
#include "blueprint/compiler/infer.hpp"

namespace magnetar::compiler {
namespace {

namespace language = batch::language;

const TypeInfo* vector_of(std::size_t width, Types& types) {
  return types.parse(fmt::format("vec{}", width)).value_or(nullptr);
}

const TypeInfo* type_of(const json::Value& literal, Types& types) {
  switch (literal.kind) {
    case json::Kind::boolean: return &types.boolean;
    case json::Kind::number: return literal.is_spelt_as_integer() ? &types.integer : &types.real;
    case json::Kind::array:
      return literal.items.size() <= batch::ValueType::most_lanes
                 ? vector_of(literal.items.size(), types)
                 : nullptr;
    case json::Kind::string:
      return literal.text == "nan" || literal.text == "inf" || literal.text == "-inf" ? &types.real
                                                                                      : nullptr;
    default: return nullptr;
  }
}

// Gives false if an error hides one, or it is of no use.
bool settle_inputs(Body& body, Node& node, language::Script& script) {
  bool are_known = !node.source->lost_wires;
  for (std::size_t i = 0; node.info->slots[i].is_input(); ++i) {
    Pin& pin = node.pins[i];
    const std::string& name = node.info->slots[i].name;
    const TypeInfo* type =
        pin.literal != nullptr ? type_of(*pin.literal, body.types()) : wire_type(body, pin);
    if (const auto input = type == nullptr ? std::nullopt : language::input_type(*type)) {
      pin.type = type;
      script.inputs.push_back({name, *input});
      continue;
    }
    are_known = false;
    if (type == nullptr && pin.literal == nullptr) continue;
    body.report(node, name,
                {fmt::format("an input cannot be {}",
                             type != nullptr ? "of type " + type->name : pin.literal->describe()),
                 "give it a bool, a number or a vector"});
  }
  return are_known;
}

void report(Body& body, const Node& node, const batch::Error& error) {
  using In = batch::Error::In;
  constexpr std::string_view keys[] = {"", "text", "filter", "with", "without"};
  const std::string where =
      error.in == In::nothing
          ? ""
          : fmt::format("{} {}, column {}: ", error.in < In::with ? "line" : "entry", error.line,
                        error.column);
  body.report(node, keys[std::to_underlying(error.in)], {where + error.message, error.hint});
}

// Null for a node that stores.
Outcome<const TypeInfo*> result_type(std::optional<language::Statistic> statistic,
                                     std::optional<batch::ValueType> value, Types& types) {
  if (!statistic) {
    if (!value) return nullptr;
    return problem("the text stores nothing", "assign to a field, or use a reduce_batch node");
  }
  if (!value)
    return problem("the text stores, so it has no value to reduce", "use a run_batch node");
  if (statistic == language::Statistic::count) {
    if (value == batch::ValueType{batch::Element::boolean}) return &types.integer;
    return problem("to be counted, the text must give a bool", "compare it, or leave the text out");
  }
  if (value->width > 1) return vector_of(value->width, types);
  const bool is_real =
      value->element <= batch::Element::f64 || statistic == language::Statistic::mean;
  return is_real ? &types.real : &types.integer;
}

}  // namespace

void settle_batch_node(Body& body, Node& node) {
  const json::Value& source = *node.source->source;
  auto read = language::read_node_script(source, node.info->name == "reduce_batch");
  if (!read) {
    // That one was reported when the file was read.
    const json::Value* text = source.find("text");
    const bool is_known =
        text != nullptr && text->kind != json::Kind::string && text->kind != json::Kind::null;
    if (!is_known) body.report(node, read.error().first, read.error().second);
    body.is_sound = false;
    return;
  }
  if (!settle_inputs(body, node, read->script)) {
    body.is_sound = false;
    return;
  }
  const bool is_in_library = node.source->use != nullptr && !node.source->use->library.empty();
  read->script.is_insider = [&](const TypeInfo& declared_in) {
    return !is_in_library && &declared_in == &body.author;
  };
  const batch::Result<language::Translation> translation = translate(read->script, body.types());
  if (!translation) return report(body, node, translation.error());
  const auto result = result_type(read->statistic, translation->type(), body.types());
  if (!result) return body.report(node, "text", result.error());
  if (*result != nullptr) node.pins.end()[-2].type = *result;

  for (const std::string& name : translation->unused_inputs) {
    body.report(node, name, {"the text does not use this pin", "use it, or remove it"},
                Severity::warning);
  }
  for (const auto& [name, component] : translation->named) body.viewed.push_back(component);
  const String packed(language::pack_node_script(source, *translation));
  node.pins.back().constant = Value(body.types().string, &packed);
}

}  // namespace magnetar::compiler
