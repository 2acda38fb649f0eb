// The nodes whose pins follow from their own wires and keys, not from their type alone.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "blueprint/compiler/node_types.hpp"
#include "blueprint/graph/read_variables.hpp"
#include "core/suggest.hpp"
#include "reflect/interfaces.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::compiler {
namespace {

// A gap among an array's inputs is a default element, so a slip could ask for billions.
constexpr std::size_t most_elements = 10'000;

std::vector<std::string> sorted(std::vector<std::string> names) {
  std::ranges::sort(names, comes_before);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

std::vector<std::string> pins_of(const std::vector<graph::Wire>& wires) {
  std::vector<std::string> names(wires.size());
  std::ranges::transform(wires, names.begin(), &graph::Wire::pin);
  return names;
}

std::vector<std::string> exits_of(const graph::Node& source) {
  std::vector<std::string> names = pins_of(source.next);
  // One that is written but leads nowhere is still a case, or a turn.
  if (const json::Value* next = source.source->find("next");
      next != nullptr && next->kind == json::Kind::object) {
    for (const json::Value& exit : next->items) names.push_back(exit.key);
  }
  return sorted(std::move(names));
}

std::vector<std::string> inputs_of(const graph::Node& source) {
  std::vector<std::string> names = pins_of(source.wires);
  if (source.values != nullptr) {
    for (const json::Value& value : source.values->items) names.push_back(value.key);
  }
  return names;
}

std::vector<std::string> numerals(std::vector<std::string> names) {
  std::erase_if(names, [](const std::string& name) { return !is_numeral(name); });
  return sorted(std::move(names));
}

void shape_array(NodeInfo& info, const graph::Node& source) {
  std::size_t count = 0;
  for (const std::string& name : numerals(inputs_of(source))) {
    std::size_t index = most_elements;
    std::from_chars(name.data(), name.data() + name.size(), index);
    if (index < most_elements) count = index + 1;
  }
  const Slot result = info.slots.back();
  info.slots.assign(count, Slot(info.slots.front()));
  for (std::size_t i = 0; i < count; ++i) info.slots[i].name = std::to_string(i);
  info.slots.push_back(result);
}

void shape_branches(NodeInfo& info, const graph::Node& source) {
  std::vector<std::string> names = inputs_of(source);
  names.append_range(exits_of(source));
  info.exits = numerals(std::move(names));
  info.slots.assign(info.exits.size(), Slot(info.slots.front()));
  for (std::size_t i = 0; i < info.slots.size(); ++i) info.slots[i].name = info.exits[i];
  info.exits.emplace_back("else");
}

void shape_batch(NodeInfo& info, const graph::Node& source, const TypeInfo& any) {
  for (const std::string& name : sorted(inputs_of(source)) | std::views::reverse) {
    info.slots.insert(info.slots.begin(), {Role::input, name, &any});
  }
}

bool is_execution_reroute(const graph::Node& source) {
  return !source.next.empty() || source.lost_next ||
         (source.wires.empty() && !source.lost_wires && source.values == nullptr &&
          source.source->find("types") == nullptr);
}

}  // namespace

bool is_numeral(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos &&
         (text == "0" || text[0] != '0');
}

bool comes_before(std::string_view a, std::string_view b) {
  return std::pair(a.size(), a) < std::pair(b.size(), b);
}

Outcome<NodeType> NodeTypes::resolve(const graph::Node& source) {
  Outcome<NodeType> type = resolve(source.type, source.use);
  if (!type) return type;
  const auto reshaped = [&](auto change) {
    NodeInfo info = *type->info;
    change(info, source);
    type->info = keep(std::move(info));
    return type;
  };
  switch (type->form) {
    case Form::make_array: return reshaped(shape_array);
    case Form::multi_branch: return reshaped(shape_branches);
    case Form::multi_gate:
      return reshaped(
          [](NodeInfo& info, const graph::Node& node) { info.exits = numerals(exits_of(node)); });
    case Form::switch_value:
    case Form::switch_range:
      return reshaped([](NodeInfo& info, const graph::Node& node) {
        info.exits = exits_of(node);
        std::erase(info.exits, "default");
        info.exits.emplace_back("default");
      });
    case Form::pass:
      if (type->info->name != "reroute" || !is_execution_reroute(source)) return type;
      return NodeType{.form = Form::relay,
                      .info = keep({.kind = NodeKind::execution,
                                    .name = "reroute",
                                    .effects = Effects::none,
                                    .exits = {"then"}})};
    case Form::service:
      if (type->subject == nullptr && type->info->name.ends_with("_batch")) {
        type->service = Service::batch;
        return reshaped([&](NodeInfo& info, const graph::Node& node) {
          shape_batch(info, node, **body_.types().parse("T", true));
        });
      }
      return type->subject != nullptr ? with_handler(*type, source) : with_params(*type, source);
    default: return type;
  }
}

Outcome<NodeType> NodeTypes::with_handler(NodeType type, const graph::Node& source) {
  if (type.service != Service::bind && type.service != Service::unbind) return type;
  const json::Value* name = source.source->find("handler");
  const bool has_class =
      body_.author.has_instances() && (source.use == nullptr || source.use->library.empty());
  if (name == nullptr || !has_class) {
    return problem(has_class ? R"(it needs a "handler")" : "a library has no handlers",
                   R"(name an event or function of the blueprint, such as "handler": "OnOpened")");
  }
  const FunctionInfo* handler = body_.author.find_function(name->text);
  if (handler == nullptr || handler->kind == FunctionKind::dispatcher) {
    return problem(fmt::format("{} has no function or event '{}'", body_.author.name, name->text),
                   suggest(name->text, function_names(body_.author),
                           fmt::format("add a node of type event:{}", name->text)));
  }
  // It may leave out the last parameters.
  FunctionInfo offered = type.subject->functions[type.index];
  offered.params.resize(std::min(offered.params.size(), handler->params.size()));
  if (!have_same_types(*handler, offered)) {
    return problem(fmt::format("the handler {} does not fit {}", signature_text(*handler),
                               signature_text(type.subject->functions[type.index])),
                   "it takes the dispatcher's parameters, or the first few, and returns nothing");
  }
  type.handler = handler->place;
  return check_access(handler->is_private, handler->declared_in, handler->name).transform([&] {
    return type;
  });
}

Outcome<NodeType> NodeTypes::with_params(NodeType type, const graph::Node& source) {
  NodeInfo info = *type.info;
  type.service = info.name == "send_event" ? Service::send : Service::send_to_all;
  const json::Value* given = source.source->find("params");
  Diagnostics found;
  const graph::ShapeCheck check("", found);
  const bool has_params = given != nullptr && given->kind == json::Kind::object;
  for (const graph::Variable& param :
       has_params ? graph::read_variables(*source.source, "params", "parameter", check)
                  : std::vector<graph::Variable>()) {
    if (param.type.empty()) break;
    if (std::ranges::contains(info.slots, param.name, &Slot::name)) {
      return problem(fmt::format("a parameter is named '{}', like this node's own pin", param.name),
                     "rename it");
    }
    const Outcome<const TypeInfo*> param_type = body_.types().parse(param.type);
    if (!param_type) return std::unexpected(param_type.error());
    info.slots.push_back({Role::input, param.name, *param_type});
    if (param.initial != nullptr) info.slots.back().initial = *param.initial;
  }
  if (!found.all().empty()) return problem(found.all()[0].message, found.all()[0].hint);
  type.info = keep(std::move(info));
  return type;
}

}  // namespace magnetar::compiler
