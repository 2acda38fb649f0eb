#include "blueprint/compiler/node_types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/suggest.hpp"

namespace magnetar::compiler {
namespace {

template <class T>
std::uint32_t index_in(const std::vector<T>& all, const T* one) {
  return static_cast<std::uint32_t>(one - all.data());
}

std::string method_name(const TypeInfo& component, std::string_view name) {
  return fmt::format("call:{}.{}", component.name, name);
}

}  // namespace

NodeTypes::NodeTypes(Body& body) : body_(body) {
  // Backwards, so that a local hides a parameter of its name.
  for (auto i = static_cast<std::uint32_t>(body.locals.size()); i-- > 0;) {
    locals_.emplace(body.locals[i].name, i);
  }
  for (std::uint32_t i = 0; i < body.locals.size(); ++i) {
    for (const std::string& former : body.locals[i].was) locals_.emplace(former, i);
  }
}

Outcome<NodeType> NodeTypes::resolve(std::string_view type) {
  const auto known = resolved_.find(type);
  return known != resolved_.end() ? known->second
                                  : resolved_.emplace(type, find(type)).first->second;
}

Outcome<NodeType> NodeTypes::find(std::string_view type) {
  if (type.empty()) return {};
  const std::size_t colon = type.find(':');
  const std::string_view verb = colon == std::string_view::npos ? "" : type.substr(0, colon);
  const std::string_view name = type.substr(colon + 1);
  if (verb == "event") return start(FunctionKind::custom_event, name);
  if (verb != "get" && verb != "set" && verb != "call") return catalogued(type);

  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) {
    return verb == "call" ? call(body_.owner, name, true) : own_variable(verb == "set", name);
  }
  return body_.types().component(name.substr(0, dot)).and_then([&](const TypeInfo* component) {
    if (component->is_unreadable) return Outcome<NodeType>();
    return verb == "call" ? call(*component, name.substr(dot + 1), false)
                          : field(verb == "set", *component, name.substr(dot + 1), false);
  });
}

Outcome<NodeType> NodeTypes::catalogued(std::string_view name) {
  const Catalogue& catalogue = body_.environment.catalogue;
  const NodeInfo* info = catalogue.find_node(name);
  if (info == nullptr || info->component != nullptr) {
    std::vector<std::string> names;
    for (const NodeInfo& node : catalogue.nodes()) names.push_back(node.name);
    for (const std::string& variable : variable_names()) {
      names.append_range(std::array{"get:" + variable, "set:" + variable});
    }
    for (const std::string& own : body_.owner.function_names()) names.push_back("call:" + own);
    return problem(fmt::format("unknown node type '{}'", name),
                   suggest(name, names, "`magnetar nodes` lists the types"));
  }
  if (info->name == "entry") return start(FunctionKind::function, body_.name);
  if (info->kind == NodeKind::event) return start(FunctionKind::engine_event, info->name);
  if (info->thunk != nullptr) return NodeType{.form = Form::declared, .info = info};

  const auto [form, op] = meaning_of_core_node(info->name);
  if (form == Form::formula) return formula();
  if (form == Form::leave && body_.function != nullptr) {
    NodeInfo leave = *info;
    for (const ParameterInfo& result : body_.function->results) {
      leave.slots.push_back({Role::input, result.name, result.type});
      if (result.initial) leave.slots.back().initial = to_json(result.initial);
    }
    info = keep(std::move(leave));
  }
  return NodeType{form, op, info};
}

Outcome<NodeType> NodeTypes::start(FunctionKind kind, std::string_view name) {
  if ((kind == FunctionKind::function) != (body_.function != nullptr)) {
    return body_.function != nullptr
               ? problem("an event cannot be in a function", "move it to the top-level \"nodes\"")
               : problem("only a function has an entry", "start from an event, such as begin_play");
  }
  const std::vector<FunctionInfo>& functions = body_.owner.functions;
  const FunctionInfo* function = body_.function;
  if (kind == FunctionKind::custom_event) function = body_.owner.find_function(name);
  if (kind == FunctionKind::engine_event) {
    function = &*std::ranges::find(functions, name, &FunctionInfo::name);  // they come first
  }
  if (function == nullptr || function->kind != kind) return {};

  NodeInfo info{.kind = NodeKind::event, .name = std::string(name), .exits = {"then"}};
  for (const ParameterInfo& param : function->params) {
    info.slots.push_back({Role::output, param.name, param.type});
  }
  return NodeType{
      .form = Form::start, .info = keep(std::move(info)), .index = index_in(functions, function)};
}

Outcome<NodeType> NodeTypes::own_variable(bool sets, std::string_view name) {
  const auto found = locals_.find(name);
  if (found == locals_.end()) return field(sets, body_.owner, name, true);
  Local& local = body_.locals[found->second];
  local.is_changed = local.is_changed || sets;
  const FieldInfo like{.name = local.name, .type = local.type};
  return NodeType{
      .form = sets ? Form::set_local : Form::get_local,
      .info = keep((sets ? setter_node : getter_node)(body_.types(), body_.owner, like, true)),
      .index = found->second};
}

Outcome<NodeType> NodeTypes::field(bool sets, const TypeInfo& component, std::string_view name,
                                   bool own) {
  const FieldInfo* found = component.find_field(name);
  if (found == nullptr) {
    return own ? problem(fmt::format("unknown variable '{}'", name),
                         suggest(name, variable_names(), "add it to \"variables\""))
               : problem(
                     fmt::format("{} has no field '{}'", component.name, name),
                     suggest(name, component.field_names(), "`magnetar nodes` lists its fields"));
  }
  const Form getter = own ? Form::get_variable : Form::get_field;
  const Form setter = own ? Form::set_variable : Form::set_field;
  return NodeType{
      .form = sets ? setter : getter,
      .info = keep((sets ? setter_node : getter_node)(body_.types(), component, *found, own)),
      .component = own ? nullptr : &component,
      .index = index_in(component.fields, found)};
}

Outcome<NodeType> NodeTypes::call(const TypeInfo& component, std::string_view name, bool own) {
  if (const FunctionInfo* function = component.find_function(name)) {
    if (!own && std::ranges::contains(function->params, "target", &ParameterInfo::name)) {
      return problem(
          fmt::format("'{}' has a parameter named 'target', like this node's own pin", name),
          "rename the parameter, to call it on another entity");
    }
    return NodeType{.form = Form::call,
                    .info = keep(call_node(body_.types(), component, *function, own)),
                    .component = own ? nullptr : &component,
                    .index = index_in(component.functions, function)};
  }
  const Catalogue& catalogue = body_.environment.catalogue;
  const NodeInfo* method = catalogue.find_node(method_name(component, name));
  if (method != nullptr && method->component == &component) {
    return NodeType{.form = Form::declared, .info = method, .component = &component};
  }
  std::vector<std::string> names = component.function_names();
  for (const NodeInfo& node : catalogue.nodes()) {
    if (node.component == &component) names.push_back(node.name.substr(node.name.rfind('.') + 1));
  }
  return problem(
      fmt::format("{} has no function or event '{}'", component.name, name),
      suggest(name, names, own ? "add it to \"functions\"" : "`magnetar nodes` lists what it has"));
}

NodeType NodeTypes::formula() {
  const TypeInfo* any = body_.types().parse("T", true).value();
  return {.form = Form::formula,
          .info = keep({.name = "formula",
                        .slots = {{Role::input, "text", any}, {Role::result, "result", any}}})};
}

NodeType NodeTypes::member(std::string_view name) {
  NodeInfo info = *resolve("formula")->info;
  info.name = name;
  return {.form = Form::member, .info = keep(std::move(info))};
}

std::vector<std::string> NodeTypes::variable_names() const {
  std::vector<std::string> names = body_.owner.field_names();
  for (const Local& local : body_.locals) names.push_back(local.name);
  return names;
}

}  // namespace magnetar::compiler
