#include "reflect/member_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

NodeInfo member_node(NodeKind kind, std::string_view verb, const TypeInfo& type,
                     const std::string& member, std::string doc, bool own) {
  return {.kind = kind,
          .name = member.empty() ? fmt::format("{}:{}", verb, type.name)
                  : own          ? fmt::format("{}:{}", verb, member)
                                 : fmt::format("{}:{}.{}", verb, type.name, member),
          .doc = std::move(doc),
          .category = type.name,
          .effects = Effects::none,
          .exits = kind == NodeKind::data ? std::vector<std::string>()
                                          : std::vector<std::string>{"then"},
          .component = &type};
}

Slot target_slot(const Types& types) { return {Role::target, "target", &types.entity}; }

// Unlike a method's, this target is handed to the runtime as a value.
Slot entity_slot(const Types& types) {
  return {.name = "target", .type = &types.entity, .defaults_to_self = true};
}

}  // namespace

Slot slot_for(const ParameterInfo& parameter, Role role) {
  Slot slot{.role = role, .name = parameter.name, .type = parameter.type, .was = parameter.was};
  if (role == Role::input && parameter.initial) slot.initial = to_json(parameter.initial);
  return slot;
}

NodeInfo getter_node(const Types& types, const TypeInfo& component, const FieldInfo& field,
                     bool own) {
  NodeInfo node = member_node(NodeKind::data, "get", component, field.name, field.doc, own);
  node.effects = own ? Effects::reads_self : Effects::reads_world | Effects::may_fail;
  if (!own) node.slots.push_back(target_slot(types));
  node.slots.push_back({Role::result, "result", field.type});
  return node;
}

NodeInfo setter_node(const Types& types, const TypeInfo& component, const FieldInfo& field,
                     bool own) {
  NodeInfo node = member_node(NodeKind::execution, "set", component, field.name, field.doc, own);
  node.effects = own ? Effects::writes_self : Effects::writes_world | Effects::may_fail;
  node.slots.push_back({Role::input, "value", field.type});
  if (!own) node.slots.push_back(target_slot(types));
  return node;
}

NodeInfo call_node(const Types& types, const TypeInfo& component, const FunctionInfo& function,
                   bool own) {
  NodeInfo node = member_node(function.is_pure ? NodeKind::data : NodeKind::execution,
                              function.kind == FunctionKind::dispatcher ? "broadcast" : "call",
                              component, function.name, function.doc, own);
  node.effects = function.is_pure ? Effects::reads_self | Effects::reads_world | Effects::may_fail
                                  : Effects::anything;
  if (call_may_wait(component, function, own)) node.effects = node.effects | Effects::may_wait;
  for (const ParameterInfo& param : function.params)
    node.slots.push_back(slot_for(param, Role::input));
  if (!own && !component.is_library) node.slots.push_back(target_slot(types));
  for (const ParameterInfo& result : function.results)
    node.slots.push_back(slot_for(result, Role::output));
  return node;
}

NodeInfo background_node(const Types& types, const TypeInfo& component,
                         const FunctionInfo& function, bool own) {
  NodeInfo node = member_node(NodeKind::execution, "background", component, function.name,
                              "Runs the function on a worker thread, and waits for it.", own);
  node.effects = Effects::reads_self | Effects::may_fail | Effects::may_wait;
  node.slots = call_node(types, component, function, true).slots;
  return node;
}

NodeInfo event_control_node(const Types& types, std::string_view verb, const TypeInfo& component,
                            const FunctionInfo& event, bool own) {
  const char* doc = verb == "cancel"   ? "Ends the event's waiting activations."
                    : verb == "bind"   ? "Has each broadcast start this class's \"handler\"."
                    : verb == "unbind" ? "Has broadcasts no longer start this class's \"handler\"."
                                       : "Unbinds every listener.";
  NodeInfo node = member_node(NodeKind::execution, verb, component, event.name, doc, own);
  node.effects = Effects::writes_world | Effects::may_fail;
  node.slots.push_back(entity_slot(types));
  return node;
}

NodeInfo await_node(const Types& types, std::string_view name,
                    const std::vector<ParameterInfo>& params) {
  NodeInfo node{.kind = NodeKind::flow,
                .name = fmt::format("wait:{}", name),
                .doc =
                    "Waits for the event. It is missed if a time-out above 0 passes, or the target "
                    "is removed.",
                .category = "Waits",
                .effects = Effects::may_fail | Effects::may_wait,
                .slots = {entity_slot(types), {Role::input, "timeout", &types.real}},
                .exits = {"then", "missed"}};
  for (const ParameterInfo& param : params) node.slots.push_back(slot_for(param, Role::output));
  return node;
}

NodeInfo await_node(const Types& types, const NodeInfo& event) {
  NodeInfo node = await_node(types, event.name, {});
  for (const Slot& output : event.slots)
    node.slots.push_back({Role::output, output.name, output.type});
  return node;
}

NodeInfo has_node(const Types& types, const TypeInfo& component) {
  NodeInfo node = member_node(NodeKind::data, "has", component, "",
                              "Whether the entity has it, and is valid.", false);
  node.effects = Effects::reads_world;
  node.slots = {entity_slot(types), {Role::result, "result", &types.boolean}};
  return node;
}

NodeInfo cast_node(Types& types, const TypeInfo& component) {
  NodeInfo node = member_node(NodeKind::flow, "cast", component, "",
                              "Goes on if the entity has it, and is valid.", false);
  node.effects = Effects::reads_world;
  node.slots = {entity_slot(types), {Role::result, "result", &types.ref_to(component)}};
  node.exits = {"then", "failed"};
  return node;
}

NodeInfo attachment_node(const Types& types, const TypeInfo& component, bool adds) {
  NodeInfo node = member_node(NodeKind::execution, adds ? "add" : "remove", component, "",
                              adds ? "Adds it to the entity, unless it is there."
                                   : "Removes it from the entity at the end of the tick.",
                              false);
  node.effects = Effects::writes_world | Effects::may_fail;
  node.slots = {entity_slot(types)};
  return node;
}

NodeInfo find_node(Types& types, const TypeInfo& component, bool all) {
  NodeInfo node = member_node(
      NodeKind::data, all ? "find_all" : "find", component, "",
      all ? "Every entity that has it, oldest first." : "The oldest entity that has it, or null.",
      false);
  node.effects = Effects::reads_world;
  const TypeInfo& ref = types.ref_to(component);
  node.slots = {{Role::result, "result", all ? &types.array_of(ref) : &ref}};
  return node;
}

NodeInfo make_node(const TypeInfo& structure) {
  NodeInfo node =
      member_node(NodeKind::data, "make", structure, "", "A value from its fields.", false);
  const Value defaults(structure);
  for (const FieldInfo& field : structure.fields) {
    node.slots.push_back(slot_for(
        {field.name, field.type, field.value_in(defaults.data()), field.was}, Role::input));
  }
  node.slots.push_back({Role::result, "result", &structure});
  return node;
}

NodeInfo break_node(const TypeInfo& structure) {
  NodeInfo node = member_node(NodeKind::data, "break", structure, "", "A value's fields.", false);
  node.slots.push_back({Role::input, "value", &structure});
  for (const FieldInfo& field : structure.fields) {
    node.slots.push_back(slot_for({field.name, field.type, {}, field.was}, Role::output));
  }
  return node;
}

NodeInfo set_member_node(const TypeInfo& structure, const FieldInfo& field) {
  NodeInfo node = member_node(NodeKind::execution, "set_member", structure, field.name,
                              "Changes one field, in place.", false);
  node.effects = Effects::writes_self | Effects::writes_world | Effects::may_fail;
  node.slots = {{Role::place, "struct", &structure}, {Role::input, "value", field.type}};
  return node;
}

NodeInfo table_node(const Types&, std::string_view table, const TypeInfo& rows) {
  return {.name = fmt::format("table:{}", table),
          .doc = "All its rows, by name and in order.",
          .category = std::string(table),
          .effects = Effects::none,
          .slots = {{Role::result, "result", &rows}}};
}

NodeInfo row_node(const Types& types, std::string_view table, const TypeInfo& rows) {
  return {.name = fmt::format("row:{}", table),
          .doc = "The row of that name, or else the struct's defaults.",
          .category = std::string(table),
          .effects = Effects::none,
          .slots = {{Role::input, "name", &types.string},
                    {Role::output, "found", &types.boolean},
                    {Role::result, "result", rows.element}}};
}

bool call_may_wait(const TypeInfo& component, const FunctionInfo& function, bool own) {
  if (function.kind != FunctionKind::function) return false;
  if (own || function.may_wait) return function.may_wait;
  const auto index = static_cast<std::size_t>(&function - component.functions.data());
  return std::ranges::any_of(component.heirs, [&](const TypeInfo* heir) {
    const FunctionInfo* version = version_in(*heir, component, index);
    return version != nullptr && version->kind == FunctionKind::function && version->may_wait;
  });
}

const FunctionInfo* version_in(const TypeInfo& heir, const TypeInfo& ancestor, std::size_t index) {
  if (!ancestor.is_interface) return &heir.functions[index];
  const Implementation::Function& found = heir.implementation_of(ancestor)->functions[index];
  return found.method != nullptr ? nullptr : &heir.functions[found.index];
}

void add_nodes_of(const TypeInfo& type, Types& types, std::vector<NodeInfo>& nodes) {
  if (type.kind == TypeKind::structure && &type != &types.wake && !type.is_hidden) {
    nodes.append_range(std::array{make_node(type), break_node(type)});
    for (const FieldInfo& field : type.fields) nodes.push_back(set_member_node(type, field));
  }
  if (type.kind != TypeKind::component) return;
  if (!type.is_library) {
    nodes.append_range(std::array{has_node(types, type), cast_node(types, type),
                                  find_node(types, type, false), find_node(types, type, true)});
  }
  if (type.has_instances() && !type.is_on_every_entity) {
    nodes.append_range(
        std::array{attachment_node(types, type, true), attachment_node(types, type, false)});
  }

  for (const FieldInfo& field : type.fields) {
    if (field.is_node_state || field.is_private) continue;
    nodes.push_back(getter_node(types, type, field, false));
    nodes.push_back(setter_node(types, type, field, false));
  }
  for (const FunctionInfo& function : type.functions) {
    if (type.find_function(function.name) != &function || function.is_private) continue;
    nodes.push_back(call_node(types, type, function, false));
    if (function.kind == FunctionKind::function) {
      if (type.is_library && function.is_pure && !function.reads_world) {
        nodes.push_back(background_node(types, type, function, false));
      }
      continue;
    }
    nodes.push_back(await_node(types, type.name + "." + function.name, function.params));
    nodes.back().category = type.name;
    const bool is_event = function.kind == FunctionKind::custom_event;
    for (const std::string_view verb : {"cancel", "bind", "unbind", "unbind_all"}) {
      if (is_event == (verb == "cancel"))
        nodes.push_back(event_control_node(types, verb, type, function, false));
    }
  }
}

}  // namespace magnetar
