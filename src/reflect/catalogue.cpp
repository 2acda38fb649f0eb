#include "reflect/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "json/read.hpp"
#include "reflect/built_in_names.hpp"
#include "reflect/cpp_names.hpp"
#include "reflect/interfaces.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

Outcome<void> check_name(std::string_view name) {
  if (!name.empty() && name.find_first_of(".:<>,/") == std::string_view::npos) return {};
  return problem(fmt::format("'{}' cannot be a name", name), "leave out . : < > , and /");
}

Outcome<void> check_names(const auto& names, std::string_view what) {
  std::set<std::string_view> taken;
  for (const std::string& name : names) {
    if (Outcome<void> sound = check_name(name); !sound) return sound;
    if (!taken.insert(name).second) {
      return problem(fmt::format("two {} are named '{}'", what, name), "rename one");
    }
  }
  return {};
}

Outcome<void> name_slots(NodeInfo& node, const detail::NodeDeclaration& declaration) {
  std::vector<Slot*> inputs;
  std::vector<Slot*> outputs;
  for (Slot& slot : node.slots) {
    if (slot.role == Role::target) {
      slot.name = "target";
    } else if (slot.role == Role::state || slot.role == Role::wait) {
      slot.name = slot.role == Role::state ? "(state)" : "(wait)";
    } else if (slot.is_input() || slot.is_output()) {
      (slot.is_input() ? inputs : outputs).push_back(&slot);
    }
  }
  std::vector<std::string> output_names = declaration.outputs;
  if (output_names.size() + 1 == outputs.size()) output_names.emplace_back("result");

  const auto name_all = [&](const std::vector<Slot*>& slots, const std::vector<std::string>& names,
                            std::string_view side) -> Outcome<void> {
    if (slots.size() != names.size()) {
      return problem(fmt::format("it has {} {} but names {}", slots.size(), side, names.size()),
                     fmt::format("name each of them with .{}(...)", side));
    }
    std::set<std::string> taken;
    if (node.component != nullptr && side == "inputs") taken.insert("target");
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (Outcome<void> named = name_slot(*slots[i], names[i]); !named) return named;
      if (!taken.insert(slots[i]->name).second) {
        return problem(fmt::format("two {} are named '{}'", side, slots[i]->name), "rename one");
      }
    }
    return {};
  };
  return name_all(inputs, declaration.inputs, "inputs").and_then([&] {
    return name_all(outputs, output_names, "outputs");
  });
}

Outcome<void> check_shape(const NodeInfo& node) {
  if (node.kind == NodeKind::data && (node.has_slot(Role::place) || node.changes_component)) {
    return problem("a data node changes nothing",
                   "make it an execution node, or make the method or parameter const");
  }
  if (node.kind != NodeKind::flow && node.has_slot(Role::state)) {
    return problem("only a flow node can loop", "declare it with flow_node");
  }
  if (node.has_slot(Role::wait) && (node.kind == NodeKind::data || node.has_slot(Role::place))) {
    return problem("a node that waits is no data node, and has no place",
                   "declare it with execution_node or flow_node, and give it outputs");
  }
  if (node.kind == NodeKind::flow && node.exits.empty()) {
    return problem("a flow node needs execution outputs", "name them with .exits(...)");
  }
  if (node.kind == NodeKind::data && std::ranges::none_of(node.slots, &Slot::is_output)) {
    return problem("a data node needs an output", "return a value, or make it an execution node");
  }
  if (node.cpp_name.ends_with("__invoke")) {
    return problem("its function has no name that generated code could call",
                   "write a function at namespace scope, not a lambda");
  }
  return check_names(node.exits, "execution outputs");
}

Outcome<void> bind_function(NodeInfo& node, const detail::NodeDeclaration& function, Types& types) {
  node.thunk = function.thunk;
  node.cpp_name =
      (node.component != nullptr ? member_cpp_name : global_cpp_name)(function.cpp_name) +
      template_arguments(function.cpp_name, function.mangled_name);
  node.takes_context = function.takes_context;
  for (const detail::SlotDeclaration& slot : function.slots) {
    const Outcome<const TypeInfo*> type = types.parse(slot.type, true);
    if (!type) return std::unexpected(type.error());
    node.slots.push_back(
        {slot.role, "", *type, std::nullopt, global_cpp_name(slot.argument), slot.copied});
    node.slots.back().cpp_spelling = slot.type;
  }
  return {};
}

Outcome<void> add_specialised(NodeInfo& node, const detail::NodeDeclaration& function,
                              Types& types) {
  NodeInfo one{.name = node.name, .effects = node.effects, .header = node.header};
  if (Outcome<void> bound = bind_function(one, function, types); !bound) return bound;
  // The compiler has placed the operands for the generic function.
  const auto stands_for = [](const Slot& own, const Slot& generic) {
    const bool has_role =
        own.role == generic.role || (own.role == Role::result && generic.is_output());
    return has_role && !own.type->is_generic() && (own.copied || !generic.copied) &&
           (generic.type->is_generic() || own.type == generic.type);
  };
  if (node.kind != NodeKind::data || one.takes_context != node.takes_context ||
      !std::ranges::equal(one.slots, node.slots, stands_for)) {
    return problem(fmt::format("{} cannot stand for its function", function.cpp_name),
                   "only a data node is specialised, by functions with its parameters in its order "
                   "and one type in place of T");
  }
  node.specialised.push_back(std::move(one));
  return {};
}

bool is_conversion(const NodeInfo& node) {
  return node.kind == NodeKind::data && node.slots.size() == 2 &&
         node.slots[0].role == Role::input && node.slots[1].is_output() &&
         !node.slots[0].type->is_generic() && !node.slots[1].type->is_generic();
}

}  // namespace

Outcome<void> name_slot(Slot& slot, std::string_view text) {
  const std::size_t equals = text.find('=');
  std::string_view name = text.substr(0, equals);
  while (name.ends_with(' ')) name.remove_suffix(1);
  slot.name = name;
  if (equals == std::string_view::npos) return check_name(name);

  slot.defaults_to_self = slot.type->kind == TypeKind::entity && text.ends_with("self");
  if (slot.defaults_to_self) return check_name(name);

  Diagnostics ignored;
  slot.initial = json::parse(text.substr(equals + 1), "", ignored);
  if (!slot.initial || (!slot.type->is_generic() && !from_json(*slot.initial, *slot.type))) {
    return problem(fmt::format("the default of '{}' is not a {}", name, slot.type->name),
                   "write it as JSON, as a graph would");
  }
  return check_name(name);
}

void Catalogue::add(const Library& library, Diagnostics& diagnostics) {
  const auto check = [&](const auto& declaration, const std::string& header, Outcome<void> added) {
    if (added) return;
    diagnostics.error(
        {.file = header},
        fmt::format("declaration of '{}': {}", declaration.name, added.error().message),
        added.error().hint);
  };
  include_folders_.append_range(library.include_folders);

  // Names come first, so that declarations can refer to one another in any order.
  std::vector<std::pair<TypeInfo*, const detail::TypeDeclaration*>> declared;
  for (const detail::TypeDeclaration& declaration : library.types) {
    if (declaration.kind == detail::DeclaredKind::alias) continue;
    check(
        declaration, declaration.header,
        check_name(declaration.name)
            .and_then([&] { return check_names(declaration.values | std::views::keys, "values"); })
            .and_then([&] { return types.declare(declaration); })
            .transform([&](TypeInfo* type) { declared.emplace_back(type, &declaration); }));
  }
  for (const detail::TypeDeclaration& alias : library.types) {
    if (alias.kind != detail::DeclaredKind::alias) continue;
    check(alias, alias.header, check_name(alias.name).and_then([&] {
      return types.add_alias(alias.name, alias.aliased);
    }));
  }
  for (const auto& [type, declaration] : declared) {
    check(
        *declaration, declaration->header,
        type->is_interface ? add_functions(*type, *declaration) : add_fields(*type, *declaration));
    type->finish();
  }
  for (const auto& [type, declaration] : declared) {
    if (type->is_interface) continue;
    check(*declaration, declaration->header, check_keys(*type));
    for (const detail::NodeDeclaration& method : declaration->methods) {
      check(method, declaration->header, add_node(method, type, library, declaration->header));
    }
    for (const std::string& name : declaration->implements) {
      check(*declaration, declaration->header,
            types.component(name).and_then(
                [&](const TypeInfo* interface) { return implement(*type, *interface, *this); }));
    }
  }
  for (const detail::NodeDeclaration& node : library.nodes) {
    check(node, node.header, add_node(node, nullptr, library, node.header));
  }
  for (const auto& [type, declaration] : declared) {
    for (const detail::HandlerDeclaration& handler : declaration->handlers) {
      check(*declaration, declaration->header, add_handler(*type, handler));
    }
  }
  for (const detail::SubsystemDeclaration& subsystem : library.subsystems) {
    check(subsystem, subsystem.header, add_subsystem(subsystem, diagnostics));
  }
  for (const detail::PrefabDeclaration& prefab : library.prefabs) {
    check(prefab, prefab.header, add_prefab(prefab));
  }
  asset_kinds_.append_range(library.asset_kinds);
}

Outcome<void> Catalogue::add_handler(TypeInfo& component,
                                     const detail::HandlerDeclaration& declaration) {
  const NodeInfo* event = find_node(declaration.event);
  const auto fits = [&](const Slot& slot, const std::string& output) {
    return slot.type == types.of_cpp(output);
  };
  if (event == nullptr || event->kind != NodeKind::event ||
      !std::ranges::equal(event->slots, declaration.outputs, fits)) {
    return problem(fmt::format("no event '{}' is declared with these outputs", declaration.event),
                   "declare it in this library, or in one that comes before it");
  }
  if (component.find_handler(*event) != nullptr) {
    return problem(fmt::format("it handles '{}' twice", event->name), "call both from one method");
  }
  component.handlers.push_back(
      {event, declaration.run, declaration.changes, declaration.overridable});
  return {};
}

// Libraries come built-in ones first, so those win.
Outcome<void> Catalogue::add_subsystem(const detail::SubsystemDeclaration& declaration,
                                       Diagnostics& diagnostics) {
  if (Outcome<void> name = check_name(declaration.name); !name) return name;
  const auto first =
      std::ranges::find(subsystems_, declaration.name, &detail::SubsystemDeclaration::name);
  if (first != subsystems_.end()) {
    diagnostics.warning({declaration.header},
                        fmt::format("the subsystem '{}' is left out, since {} has one with that id",
                                    declaration.name, first->header),
                        "give it an id of its own");
    return {};
  }
  if (!declaration.settings.empty()) {
    const TypeInfo* settings = types.of_cpp("{" + declaration.settings + "}");
    if (settings == nullptr || settings->kind != TypeKind::structure) {
      return problem("its settings are no declared struct", "declare them with structure<T>");
    }
  }
  subsystems_.push_back(declaration);
  return {};
}

Outcome<void> Catalogue::add_prefab(const detail::PrefabDeclaration& declaration) {
  if (find_prefab(declaration.name) != nullptr) {
    return problem("a prefab of that name exists", "give it a name of its own");
  }
  return check_name(declaration.name).transform([&] { prefabs_.push_back(declaration); });
}

const detail::PrefabDeclaration* Catalogue::find_prefab(std::string_view name) const {
  name = unprefixed(name);
  const auto found = std::ranges::find(prefabs_, name, &detail::PrefabDeclaration::name);
  return found == prefabs_.end() ? nullptr : &*found;
}

Outcome<void> Catalogue::add_fields(TypeInfo& type, const detail::TypeDeclaration& declaration) {
  for (const detail::FieldDeclaration& field : declaration.fields) {
    if (Outcome<void> name = check_name(field.name); !name) return name;
    if (std::ranges::contains(type.fields, field.name, &FieldInfo::name)) {
      return problem(fmt::format("two fields are named '{}'", field.name), "rename one");
    }
    const Outcome<const TypeInfo*> field_type = types.parse(field.type);
    if (!field_type) return std::unexpected(field_type.error());
    type.fields.push_back({.name = field.name,
                           .doc = field.doc,
                           .type = *field_type,
                           .offset = field.offset,
                           .storage = field.storage,
                           .convert_out = field.read,
                           .convert_in = field.write,
                           .cpp_name = member_cpp_name(field.cpp_name),
                           .is_transient = field.transient,
                           .hints = field.hints});
  }
  return {};
}

Outcome<void> Catalogue::add_functions(TypeInfo& interface,
                                       const detail::TypeDeclaration& declaration) {
  for (const detail::NodeDeclaration& method : declaration.methods) {
    NodeInfo node;
    for (const detail::SlotDeclaration& slot : method.slots) {
      const Outcome<const TypeInfo*> type = types.parse(slot.type);
      if (!type) return std::unexpected(type.error());
      if (!node.slots.emplace_back(slot.role, "", *type).is_output() && slot.role != Role::input) {
        return problem("an interface's function takes only values", "pass them by value");
      }
    }
    if (Outcome<void> named = name_slots(node, method); !named) return named;
    FunctionInfo& function = interface.functions.emplace_back(FunctionInfo{
        .name = method.name, .doc = method.doc, .is_pure = method.kind == NodeKind::data});
    for (const Slot& slot : node.slots) {
      (slot.is_input() ? function.params : function.results)
          .push_back(
              {slot.name, slot.type,
               slot.initial ? from_json(*slot.initial, *slot.type).value() : Value(*slot.type)});
    }
  }
  return check_names(interface.function_names(), "functions");
}

Outcome<void> Catalogue::add_node(const detail::NodeDeclaration& declaration,
                                  const TypeInfo* component, const Library& library,
                                  const std::string& header) {
  if (Outcome<void> name = check_name(declaration.name); !name) return name;
  const bool is_method = component != nullptr;
  NodeInfo node{.kind = declaration.kind,
                .name = is_method ? fmt::format("call:{}.{}", component->name, declaration.name)
                                  : declaration.name,
                .doc = declaration.doc,
                .category = !declaration.category.empty() ? declaration.category
                            : is_method                   ? component->name
                                                          : library.name,
                .effects = declaration.effects,
                .exits = declaration.exits,
                .header = header,
                .component = component,
                .changes_component = declaration.changes_target};
  if (nodes_by_name_.contains(node.name)) {
    return problem("a node of that name exists", "give it a name of its own");
  }
  if (Outcome<void> bound = bind_function(node, declaration, types); !bound) return bound;
  for (const detail::NodeDeclaration& function : declaration.specialised) {
    if (Outcome<void> added = add_specialised(node, function, types); !added) return added;
  }
  node.is_steady = declaration.is_steady;
  for (const std::string& spelling : declaration.among) {
    const Outcome<const TypeInfo*> type = types.parse(spelling);
    if (!type) return std::unexpected(type.error());
    node.among.push_back(*type);
  }
  if (is_method != node.has_slot(Role::target)) {
    return problem("member functions, and only they, are declared as methods",
                   "pass it to .method(...) of its component, or declare it on its own");
  }
  if (node.kind != NodeKind::flow && !node.exits.empty()) {
    return problem("only a flow node names its execution outputs", "declare it with flow_node");
  }
  if (node.kind == NodeKind::data) {
    node.effects = static_cast<Effects>(
        std::to_underlying(node.effects) &
        ~std::to_underlying(Effects::writes_self | Effects::writes_world | Effects::outside));
  } else if (node.kind != NodeKind::flow) {
    node.exits = {"then"};
  }
  node.effects = static_cast<Effects>(std::to_underlying(node.effects) &
                                      std::to_underlying(Effects::anything));
  if (node.has_slot(Role::wait)) node.effects = node.effects | Effects::may_wait;
  if (node.has_slot(Role::state)) node.entries = {"break"};
  if (Outcome<void> named = name_slots(node, declaration); !named) return named;
  if (Outcome<void> shape = check_shape(node); !shape) return shape;
  if (declaration.converts &&
      (!is_conversion(node) || find_conversion(*node.slots[0].type, *node.slots[1].type))) {
    return problem("it cannot be a conversion",
                   "a conversion is the only data node from one fixed type to another");
  }
  const NodeInfo& added = add(std::move(node));
  if (declaration.converts) conversions_[{added.slots[0].type, added.slots[1].type}] = &added;
  return {};
}

const NodeInfo& Catalogue::add(NodeInfo node) {
  const NodeInfo& added = nodes_.emplace_back(std::move(node));
  nodes_by_name_.emplace(added.name, &added);
  return added;
}

const NodeInfo* Catalogue::find_node(std::string_view name) const {
  name = unprefixed(name);
  return find_or_null(nodes_by_name_, name);
}

const NodeInfo* Catalogue::find_method(const TypeInfo& component, std::string_view name) const {
  const NodeInfo* method = find_node(fmt::format("call:{}.{}", component.name, name));
  return method != nullptr && method->component == &component ? method : nullptr;
}

const NodeInfo* Catalogue::find_conversion(const TypeInfo& from, const TypeInfo& to) const {
  return find_or_null(conversions_, std::pair(&from, &to));
}

}  // namespace magnetar
