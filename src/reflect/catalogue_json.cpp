#include "reflect/catalogue_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "json/write.hpp"
#include "reflect/member_nodes.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

using Json = json::Value;

Json strings(const std::vector<std::string>& names) {
  Json list = Json::array();
  for (const std::string& name : names) list.push(Json::string(name));
  return list;
}

std::string_view name_of(const TypeInfo* type) { return type == nullptr ? "?" : type->type_name(); }

Json typed(const std::string& name, const TypeInfo* type) {
  Json object = Json::object();
  object.add("name", Json::string(name));
  object.add("type", Json::string(name_of(type)));
  return object;
}

Json describe_pin(const Slot& slot) {
  Json pin = typed(slot.name, slot.type);
  if (slot.initial) pin.add("default", *slot.initial);
  if (slot.role == Role::target || slot.defaults_to_self) {
    pin.add("defaults_to_self", Json::boolean(true));
  }
  if (slot.role == Role::place) pin.add("place", Json::boolean(true));
  return pin;
}

Json describe_effects(const NodeInfo& node) {
  constexpr std::array names{"reads_self", "writes_self", "reads_world", "writes_world",
                             "may_fail",   "outside",     "may_wait"};
  Json list = Json::array();
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if (node.may(static_cast<Effects>(1 << bit))) list.push(Json::string(names[bit]));
  }
  return list;
}

Json describe_node(const NodeInfo& node, const Catalogue& catalogue) {
  constexpr std::array kinds{"data", "execution", "flow", "event"};
  Json inputs = Json::array();
  Json outputs = Json::array();
  for (const Slot& slot : node.slots) {
    if (slot.is_input()) inputs.push(describe_pin(slot));
    if (slot.is_output()) outputs.push(describe_pin(slot));
  }
  Json object = Json::object();
  object.add("name", Json::string(node.name));
  object.add("kind", Json::string(kinds[std::to_underlying(node.kind)]));
  object.add("category", Json::string(node.category));
  object.add("doc", Json::string(node.doc));
  object.add("inputs", std::move(inputs));
  object.add("outputs", std::move(outputs));
  object.add("execution_inputs", strings(node.entries));
  object.add("execution_outputs", strings(node.exits));
  object.add("effects", describe_effects(node));
  if (node.slots.size() == 2 && node.slots[0].type != nullptr && node.slots[1].type != nullptr) {
    const NodeInfo* conversion =
        catalogue.find_conversion(*node.slots[0].type, *node.slots[1].type);
    if (conversion != nullptr && conversion->name == node.name) {
      object.add("converts", Json::boolean(true));
    }
  }
  if (!node.among.empty()) object.add("among", strings(node.names_among()));
  if (!node.header.empty()) object.add("header", Json::string(node.header));
  return object;
}

Json describe_parameters(const std::vector<ParameterInfo>& parameters) {
  Json list = Json::array();
  for (const ParameterInfo& parameter : parameters) {
    Json object = typed(parameter.name, parameter.type);
    if (parameter.initial) object.add("default", to_json(parameter.initial));
    if (!parameter.was.empty()) object.add("was", strings(parameter.was));
    list.push(std::move(object));
  }
  return list;
}

Json describe_fields(const TypeInfo& type) {
  const Value defaults(type);
  Json list = Json::array();
  for (const FieldInfo& field : type.fields) {
    if (field.is_node_state || field.type == nullptr) continue;
    Json object = typed(field.name, field.type);
    object.add("default", to_json(field.value_in(defaults.data())));
    object.add("doc", Json::string(field.doc));
    if (field.is_private) object.add("private", Json::boolean(true));
    if (field.is_transient) object.add("transient", Json::boolean(true));
    if (!field.was.empty()) object.add("was", strings(field.was));
    if (!field.hints.category.empty()) object.add("category", Json::string(field.hints.category));
    if (field.hints.least) object.add("min", Json::real(*field.hints.least));
    if (field.hints.most) object.add("max", Json::real(*field.hints.most));
    if (field.hints.is_angle) object.add("angle", Json::boolean(true));
    list.push(std::move(object));
  }
  return list;
}

Json describe_functions(const TypeInfo& type) {
  Json list = Json::array();
  for (const FunctionInfo& function : type.functions) {
    if (type.find_function(function.name) != &function) continue;
    Json object = Json::object();
    object.add("name", Json::string(function.name));
    object.add("event", Json::boolean(function.kind == FunctionKind::custom_event));
    for (const auto& [flag, holds] :
         {std::pair("dispatcher", function.kind == FunctionKind::dispatcher),
          {"pure", function.is_pure},
          {"private", function.is_private},
          {"may_wait", function.may_wait}}) {
      if (holds) object.add(flag, Json::boolean(true));
    }
    object.add("params", describe_parameters(function.params));
    object.add("returns", describe_parameters(function.results));
    if (!function.was.empty()) object.add("was", strings(function.was));
    list.push(std::move(object));
  }
  return list;
}

// Such as the debugger makes for a breakpoint's condition.
bool is_scratch(const TypeInfo& type) { return type.is_blueprint && type.is_hidden; }

}  // namespace

std::vector<NodeInfo> palette(Catalogue& catalogue) {
  std::vector<NodeInfo> nodes(catalogue.nodes().begin(), catalogue.nodes().end());
  for (const NodeInfo& event : catalogue.nodes()) {
    if (event.kind == NodeKind::event && !event.header.empty())
      nodes.push_back(await_node(catalogue.types, event));
  }
  for (const TypeInfo& type : catalogue.types.all()) {
    if (!is_scratch(type)) add_nodes_of(type, catalogue.types, nodes);
  }
  std::ranges::stable_sort(nodes, {}, &NodeInfo::category);
  return nodes;
}

std::string signature_text(const NodeInfo& node) {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  for (const Slot& slot : node.slots) {
    std::string text =
        fmt::format("{}{}: {}", slot.role == Role::place ? "&" : "", slot.name, name_of(slot.type));
    if (slot.initial) text += " = " + json::write_line(*slot.initial);
    if (slot.role == Role::target || slot.defaults_to_self) text += " = self";
    if (slot.is_input()) inputs.push_back(text);
    if (slot.is_output()) outputs.push_back(text);
  }
  std::string text = fmt::format("{}({})", node.name, fmt::join(inputs, ", "));
  if (!outputs.empty()) text += fmt::format(" -> {}", fmt::join(outputs, ", "));
  if (!node.exits.empty()) text += fmt::format(" [{}]", fmt::join(node.exits, ", "));
  if (!node.entries.empty())
    text += fmt::format(" also entered by {}", fmt::join(node.entries, ", "));
  if (node.may(Effects::may_wait)) text += " waits";
  if (!node.among.empty())
    text += fmt::format(" where T is {}", fmt::join(node.names_among(), "|"));
  return text;
}

json::Value describe(const TypeInfo& type) {
  Json object = Json::object();
  object.add("name", Json::string(type.name));
  object.add("doc", Json::string(type.doc));
  if (type.kind == TypeKind::enumeration) {
    Json values = Json::array();
    for (const auto& [name, number] : type.enumerators) values.push(Json::string(name));
    object.add("values", std::move(values));
  } else {
    object.add("fields", describe_fields(type));
  }
  if (type.kind == TypeKind::component) object.add("watched", Json::boolean(type.is_watched));
  if (type.is_blueprint || type.is_interface) object.add("functions", describe_functions(type));
  if (type.parent != nullptr) object.add("extends", Json::string(type.parent->name));
  std::vector<std::string> interfaces;
  interfaces.reserve(type.implementations.size());
  for (const Implementation& given : type.implementations)
    interfaces.push_back(given.interface->name);
  if (!interfaces.empty()) object.add("implements", strings(interfaces));
  return object;
}

json::Value describe(Catalogue& catalogue) {
  const auto all_of = [&](TypeKind kind, bool is_interface = false, bool is_library = false) {
    Json list = Json::array();
    for (const TypeInfo& type : catalogue.types.all()) {
      if (type.kind != kind || &type == &catalogue.types.wake || is_scratch(type)) continue;
      if (type.is_interface == is_interface && type.is_library == is_library)
        list.push(describe(type));
    }
    return list;
  };
  Json nodes = Json::array();
  for (const NodeInfo& node : palette(catalogue)) nodes.push(describe_node(node, catalogue));
  Json object = Json::object();
  object.add("format", Json::string("catalogue/1"));
  object.add("nodes", std::move(nodes));
  object.add("components", all_of(TypeKind::component));
  object.add("interfaces", all_of(TypeKind::component, true));
  object.add("libraries", all_of(TypeKind::component, false, true));
  object.add("structs", all_of(TypeKind::structure));
  object.add("enums", all_of(TypeKind::enumeration));
  const auto named = [](const auto& declarations) {
    Json list = Json::array();
    for (const auto& declared : declarations) {
      list.push(Json::object());
      list.items.back().add("name", Json::string(declared.name));
      list.items.back().add("doc", Json::string(declared.doc));
    }
    return list;
  };
  object.add("subsystems", named(catalogue.subsystems()));
  object.add("prefabs", named(catalogue.prefabs()));
  return object;
}

}  // namespace magnetar
