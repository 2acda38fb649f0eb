// The nodes that name a function, event or dispatcher.

#include <fmt/format.h>

#include <algorithm>

#include "blueprint/compiler/node_types.hpp"
#include "core/suggest.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::compiler {
namespace {

std::uint32_t index_of(const FunctionInfo& function, const TypeInfo& type) {
  return static_cast<std::uint32_t>(&function - type.functions.data());
}

// What the function is, if the verb does not go with that.
Outcome<void> check_verb(std::string_view verb, const FunctionInfo& function) {
  switch (function.kind) {
    case FunctionKind::function:
      if (verb == "call" || verb == "background") return {};
      return problem(fmt::format("'{}' is a function", function.name),
                     "it can be called; make it an event to cancel or wait for it");
    case FunctionKind::dispatcher:
      if (verb != "call" && verb != "background" && verb != "cancel") return {};
      return problem(fmt::format("'{}' is a dispatcher", function.name),
                     "it goes with broadcast, bind, unbind, unbind_all and wait");
    default:
      if (verb == "call" || verb == "cancel" || verb == "wait") return {};
      return problem(
          fmt::format("'{}' is an event", function.name),
          R"(it goes with call, cancel and wait; listeners need one of the "dispatchers")");
  }
}

}  // namespace

Outcome<NodeType> NodeTypes::of_function(std::string_view verb, const TypeInfo& component,
                                         std::string_view name, bool own) {
  const Catalogue& catalogue = body_.environment.catalogue;
  const FunctionInfo* function =
      verb == "cancel" ? find_any_function(component, name) : component.find_function(name);
  if (function != nullptr) {
    return check_access(function->is_private, function->declared_in, name)
        .and_then([&] { return check_verb(verb, *function); })
        .and_then([&] {
          return verb == "call" || verb == "broadcast" ? call(component, *function, own)
                 : verb == "background"                ? background(component, *function, own)
                                                       : of_event(verb, component, *function, own);
        });
  }
  if (const NodeInfo* method = verb == "call" ? catalogue.find_method(component, name) : nullptr) {
    return NodeType{.form = Form::declared, .info = method, .component = &component};
  }
  std::vector<std::string> names = function_names(component);
  for (const NodeInfo& node : catalogue.nodes()) {
    if (node.component == &component) names.push_back(node.name.substr(node.name.rfind('.') + 1));
  }
  const bool wants_dispatcher = verb == "broadcast" || verb.contains("bind");
  return problem(fmt::format("{} has no {} '{}'", component.name,
                             wants_dispatcher ? "dispatcher" : "function or event", name),
                 suggest(name, names,
                         !own               ? "`magnetar nodes` lists what it has"
                         : wants_dispatcher ? R"(add it to "dispatchers")"
                         : verb == "call"
                             ? R"(add it to "functions")"
                             : fmt::format("for another class's, write {}:Class.{}", verb, name)));
}

Outcome<NodeType> NodeTypes::call(const TypeInfo& component, const FunctionInfo& function,
                                  bool own) {
  const bool has_target = !own && !component.is_library;
  if (has_target && std::ranges::contains(function.params, "target", &ParameterInfo::name)) {
    return problem(
        fmt::format("'{}' has a parameter named 'target', like this node's own pin", function.name),
        "rename the parameter, to call it on another entity");
  }
  return NodeType{.form = Form::call,
                  .info = keep(call_node(body_.types(), component, function, own)),
                  .component = has_target ? &component : nullptr,
                  .index = index_of(function, component),
                  .subject = own ? &body_.owner : &component};
}

Outcome<NodeType> NodeTypes::call_parent(std::string_view name) {
  const TypeInfo* parent = is_in_library_macro() ? nullptr : body_.author.parent;
  if (parent == nullptr)
    return problem("there is no parent to call", R"(add "extends", or remove the node)");
  const FunctionInfo* function = find_any_function(*parent, name);
  if (function == nullptr) {
    return problem(fmt::format("{} has no function or event '{}'", parent->name, name),
                   suggest(name, function_names(*parent), "remove the node"));
  }
  return check_access(function->is_private, function->declared_in, name)
      .and_then([&] { return check_verb("call", *function); })
      .and_then([&] { return call(*parent, *function, true); })
      .transform([&](NodeType type) {
        type.index = index_of_version(body_.owner, *function->author, function->place);
        type.calls_parent = true;
        return type;
      });
}

Outcome<NodeType> NodeTypes::background(const TypeInfo& component, const FunctionInfo& function,
                                        bool own) {
  if (!own && !component.is_library) {
    return problem("only the class's own functions, and a library's, can run in the background",
                   "move the function to a library");
  }
  if (!function.is_pure) {
    return problem(
        fmt::format("'{}' is not pure, so it cannot run in the background", function.name),
        R"(mark it "pure": true)");
  }
  const TypeInfo& subject = own ? body_.owner : component;
  const std::uint32_t index = index_of(function, component);
  const auto reads_world = [&](const TypeInfo* type) { return type->functions[index].reads_world; };
  if (reads_world(&component) || std::ranges::any_of(component.heirs, reads_world)) {
    return problem(
        fmt::format(
            "'{}', or an override of it, reads the world, which goes on changing while it runs",
            function.name),
        "pass it what it needs as parameters; it may read its own class's variables");
  }
  return NodeType{.form = Form::background,
                  .info = keep(background_node(body_.types(), component, function, own)),
                  .index = index,
                  .subject = &subject};
}

Outcome<NodeType> NodeTypes::of_event(std::string_view verb, const TypeInfo& component,
                                      const FunctionInfo& event, bool own) {
  if (verb == "wait") {
    return NodeType{.form = Form::await_event,
                    .info = keep(await_node(body_.types(), event.name, event.params)),
                    .index = index_of(event, component),
                    .subject = &component};
  }
  return NodeType{.form = Form::service,
                  .info = keep(event_control_node(body_.types(), verb, component, event, own)),
                  .index = index_of(event, component),
                  .subject = &component,
                  .service = verb == "cancel"   ? Service::cancel
                             : verb == "bind"   ? Service::bind
                             : verb == "unbind" ? Service::unbind
                                                : Service::unbind_all};
}

Outcome<NodeType> NodeTypes::await_engine_event(const NodeInfo& event) {
  if (event.header.empty()) {
    return problem(fmt::format("{} cannot be waited for", event.name),
                   "a delay of 0 seconds waits for the next tick");
  }
  return NodeType{
      .form = Form::await_event, .info = keep(await_node(body_.types(), event)), .event = &event};
}

}  // namespace magnetar::compiler
