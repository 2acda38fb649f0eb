#include "blueprint/compiler/node_types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/suggest.hpp"
#include "core/suggestion_limit.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::compiler {
namespace {

template <class T>
std::uint32_t index_in(const std::vector<T>& all, const T* one) {
  return static_cast<std::uint32_t>(one - all.data());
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

Outcome<NodeType> NodeTypes::resolve(std::string_view type, const graph::MacroUse* use) {
  const graph::MacroUse* outer = std::exchange(use_, use);
  const bool depends_on_use = use != nullptr && type.contains(':');
  const auto known = depends_on_use ? resolved_.end() : resolved_.find(type);
  Outcome<NodeType> found = known != resolved_.end() ? known->second
                            : depends_on_use ? find(type)
                                             : resolved_.emplace(type, find(type)).first->second;
  use_ = outer;
  return found;
}

Outcome<NodeType> NodeTypes::find(std::string_view type) {
  if (type.empty()) return {};
  Spelling spelling(type);
  const auto is_one_of = [&](std::initializer_list<std::string_view> verbs) {
    return std::ranges::contains(verbs, spelling.verb);
  };
  if (spelling.verb == "event") {
    if (use_ == nullptr) return start(FunctionKind::custom_event, spelling.rest);
    return problem("an event cannot be in a macro", "move it to the top-level \"nodes\"");
  }
  if (spelling.verb == "call_parent") return call_parent(spelling.rest);
  if (is_one_of({"make", "break", "set_member"})) return of_struct(spelling);
  if (is_one_of({"table", "row"})) return of_table(spelling);
  if (is_one_of({"has", "cast", "find", "find_all", "add", "remove"}))
    return of_component(spelling);
  const bool is_variable = is_one_of({"get", "set"});
  if (!is_variable && !is_one_of({"call", "background", "broadcast", "bind", "unbind", "unbind_all",
                                  "cancel", "wait"})) {
    return catalogued(type);
  }
  if (spelling.owner.empty()) {
    if (is_variable) return own_variable(spelling.verb == "set", spelling.name);
    const NodeInfo* event = body_.environment.catalogue.find_node(spelling.name);
    if (spelling.verb == "wait" && event != nullptr && event->kind == NodeKind::event &&
        (is_in_library_macro() || body_.author.find_function(spelling.name) == nullptr)) {
      return await_engine_event(*event);
    }
    if (!is_in_library_macro())
      return of_function(spelling.verb, body_.author, spelling.name, true);
    spelling.owner = use_->library;
  }
  return body_.types().component(spelling.owner).and_then([&](const TypeInfo* component) {
    if (component->is_unreadable) return Outcome<NodeType>();
    return is_variable ? field(spelling.verb == "set", *component, spelling.name, false)
                       : of_function(spelling.verb, *component, spelling.name, false);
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
    for (const std::string& own : function_names(body_.author)) names.push_back("call:" + own);
    return problem(fmt::format("unknown node type '{}'", name),
                   suggest(name, names, "`magnetar nodes` lists the types"));
  }
  if (info->name == "entry") return start(FunctionKind::function, body_.name);
  if (info->kind == NodeKind::event) return start(FunctionKind::engine_event, info->name);
  if (info->thunk != nullptr) return NodeType{.form = Form::declared, .info = info};

  const auto [form, op] = meaning_of_core_node(info->name);
  if (form == Form::formula) return formula();
  if (form == Form::format) return NodeType{.form = form, .info = formula().info};
  if (form == Form::leave && body_.function != nullptr) {
    NodeInfo leave = *info;
    for (const ParameterInfo& result : body_.function->results)
      leave.slots.push_back(slot_for(result, Role::input));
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
  const std::vector<FunctionInfo>& functions = body_.author.functions;
  const FunctionInfo* function = body_.function;
  if (kind == FunctionKind::custom_event) function = body_.author.find_function(name);
  if (kind == FunctionKind::engine_event) {
    const auto index = body_.author.find_engine_event(*body_.environment.catalogue.find_node(name));
    if (!index || functions[*index].author != &body_.author) {
      return problem("an event cannot be in a macro", "move it to the top-level \"nodes\"");
    }
    function = &functions[*index];
  }
  if (function == nullptr || function->kind != kind || function->author != &body_.author) return {};
  NodeInfo info{.kind = NodeKind::event, .name = std::string(name), .exits = {"then"}};
  for (const ParameterInfo& param : function->params) {
    info.slots.push_back(slot_for(param, Role::output));
  }
  return NodeType{
      .form = Form::start, .info = keep(std::move(info)), .index = index_in(functions, function)};
}

Outcome<NodeType> NodeTypes::own_variable(bool sets, std::string_view name) {
  const std::string scoped = std::string(use_ == nullptr ? "" : use_->prefix).append(name);
  const auto found = locals_.find(scoped);
  if (found == locals_.end()) {
    const auto state = body_.source.states.find(state_key(body_.name, scoped));
    if (use_ != nullptr && state != body_.source.states.end() &&
        body_.author.fields[state->second].declared_in != nullptr) {
      const FieldInfo like{.name = std::string(name),
                           .type = body_.author.fields[state->second].type};
      return NodeType{
          .form = sets ? Form::set_variable : Form::get_variable,
          .info = keep((sets ? setter_node : getter_node)(body_.types(), body_.author, like, true)),
          .index = state->second};
    }
    if (!is_in_library_macro()) return field(sets, body_.author, name, true);
    return problem(fmt::format("unknown variable '{}'", name),
                   R"(a library's macro has only its own "params", "locals" and "variables")");
  }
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
  if (Outcome<void> allowed = check_access(found->is_private, found->declared_in, name); !allowed) {
    return std::unexpected(allowed.error());
  }
  const Form getter = own ? Form::get_variable : Form::get_field;
  const Form setter = own ? Form::set_variable : Form::set_field;
  return NodeType{
      .form = sets ? setter : getter,
      .info = keep((sets ? setter_node : getter_node)(body_.types(), component, *found, own)),
      .component = own ? nullptr : &component,
      .index = index_in(component.fields, found)};
}

Outcome<void> NodeTypes::check_access(bool is_private, const TypeInfo* declared_in,
                                      std::string_view name) const {
  if (!is_private ||
      (is_in_library_macro() ? declared_in->name == use_->library : declared_in == &body_.author))
    return {};
  return problem(fmt::format("'{}' is private to {}", name, declared_in->name),
                 R"(go through a public function, or remove its "private")");
}

Outcome<NodeType> NodeTypes::of_struct(const Spelling& spelling) {
  const bool sets = spelling.verb == "set_member";
  const Outcome<const TypeInfo*> found =
      body_.types().parse(sets && !spelling.owner.empty() ? spelling.owner : spelling.rest);
  if (!found) return std::unexpected(found.error());
  const TypeInfo& type = **found;
  if (type.is_unreadable) return {};
  if (type.kind != TypeKind::structure) {
    return problem(fmt::format("{} is no struct", type.name),
                   "name a struct, or transform; a vector has nodes such as make_vec3");
  }
  if (!sets) {
    return spelling.verb == "make"
               ? NodeType{.form = Form::make_struct, .info = keep(make_node(type))}
               : NodeType{.form = Form::break_struct, .info = keep(break_node(type))};
  }
  const FieldInfo* member = type.find_field(spelling.name);
  if (member == nullptr) {
    return problem(fmt::format("{} has no field '{}'", type.name, spelling.name),
                   suggest(spelling.name, type.field_names(),
                           fmt::format("write set_member:{}.field", type.name)));
  }
  return NodeType{.form = Form::set_member,
                  .info = keep(set_member_node(type, *member)),
                  .index = index_in(type.fields, member),
                  .subject = &type};
}

Outcome<NodeType> NodeTypes::of_table(const Spelling& spelling) {
  if (!body_.environment.table) return problem("there are no tables outside a project", "");
  return body_.environment.table(spelling.rest).transform([&](const Value* rows) -> NodeType {
    if (rows == nullptr) return {};
    const bool is_whole = spelling.verb == "table";
    return {.form = is_whole ? Form::table : Form::row,
            .info = keep(
                (is_whole ? table_node : row_node)(body_.types(), spelling.rest, rows->type())),
            .table = rows};
  });
}

Outcome<NodeType> NodeTypes::of_component(const Spelling& spelling) {
  Types& types = body_.types();
  const Outcome<const TypeInfo*> ref = types.parse(fmt::format("ref<{}>", spelling.rest));
  if (!ref) return std::unexpected(ref.error());
  const TypeInfo& component = *(*ref)->element;
  const auto made = [&](Form form, NodeInfo info, Service service = {}) {
    NodeType type{.form = form, .info = keep(std::move(info)), .subject = &component};
    type.service = service;
    return type;
  };
  if (spelling.verb == "has") return made(Form::has_component, has_node(types, component));
  if (spelling.verb == "cast") return made(Form::cast, cast_node(types, component));
  if (const bool all = spelling.verb == "find_all"; all || spelling.verb == "find") {
    return made(Form::find_component, find_node(types, component, all),
                all ? Service::find_components : Service::find_component);
  }
  if (component.is_on_every_entity) {
    return problem(fmt::format("every entity has a {}", component.name), "remove the node");
  }
  if (!component.has_instances()) {
    return problem(fmt::format("{} is an interface", component.name),
                   "name a class that implements it");
  }
  const bool adds = spelling.verb == "add";
  return made(Form::service, attachment_node(types, component, adds),
              adds ? Service::add_component : Service::remove_component);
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
  if (!is_worth_suggesting(body_.environment.diagnostics)) return {};
  std::vector<std::string> names = body_.author.field_names();
  for (const Local& local : body_.locals) names.push_back(local.name);
  return names;
}

std::vector<std::string> NodeTypes::function_names(const TypeInfo& owner) const {
  if (!is_worth_suggesting(body_.environment.diagnostics)) return {};
  return owner.function_names();
}

}  // namespace magnetar::compiler
