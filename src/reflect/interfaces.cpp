#include "reflect/interfaces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace magnetar {
namespace {

// A method as the function that it amounts to, unless it needs more than a call.
std::optional<FunctionInfo> as_function(const NodeInfo& method) {
  FunctionInfo function{.is_pure = method.kind == NodeKind::data};
  for (const Slot& slot : method.slots) {
    if (slot.role == Role::target) continue;
    if (slot.role != Role::input && !slot.is_output()) return std::nullopt;
    (slot.is_input() ? function.params : function.results).push_back({slot.name, slot.type});
  }
  return function;
}

}  // namespace

bool have_same_types(const FunctionInfo& a, const FunctionInfo& b) {
  const auto are_alike = [](const ParameterInfo& one, const ParameterInfo& other) {
    return one.type == other.type || one.type == nullptr || other.type == nullptr;
  };
  return std::ranges::equal(a.params, b.params, are_alike) &&
         std::ranges::equal(a.results, b.results, are_alike);
}

std::string signature_text(const FunctionInfo& function) {
  const auto list = [](const std::vector<ParameterInfo>& parameters) {
    std::vector<std::string> items;
    items.reserve(parameters.size());
    for (const ParameterInfo& parameter : parameters) {
      items.push_back(fmt::format("{}: {}", parameter.name,
                                  parameter.type == nullptr ? "?" : parameter.type->name));
    }
    return fmt::format("{}", fmt::join(items, ", "));
  };
  return fmt::format("{}{}({}){}{}", function.is_pure ? "pure " : "", function.name,
                     list(function.params), function.results.empty() ? "" : " -> ",
                     list(function.results));
}

Outcome<void> implement(TypeInfo& component, const TypeInfo& interface, Catalogue& catalogue) {
  if (!interface.is_interface) {
    return problem(fmt::format("{} is no interface", interface.name),
                   "an interface is a file whose name ends in .interface.json, or comes from C++");
  }
  if (component.implementation_of(interface) != nullptr) return {};
  Implementation implementation{&interface};
  for (const FunctionInfo& wanted : interface.functions) {
    const FunctionInfo* own = component.find_function(wanted.name);
    for (const std::string& former : wanted.was) {
      if (own == nullptr) own = component.find_function(former);
    }
    const NodeInfo* method = catalogue.find_method(component, wanted.name);
    const std::optional<FunctionInfo> given = own != nullptr      ? *own
                                              : method != nullptr ? as_function(*method)
                                                                  : std::nullopt;
    if (!given || !have_same_types(*given, wanted) || given->is_private ||
        given->kind == FunctionKind::dispatcher || (wanted.is_pure && !given->is_pure)) {
      return problem(
          fmt::format("it implements {}, but {} '{}'", interface.name,
                      own == nullptr && method == nullptr ? "has no" : "has another kind of",
                      wanted.name),
          fmt::format("it needs a public function {}", signature_text(wanted)));
    }
    implementation.functions.push_back(
        {static_cast<std::uint32_t>(own == nullptr ? 0 : own - component.functions.data()),
         method});
  }
  component.implementations.push_back(std::move(implementation));
  catalogue.types.change(interface).heirs.push_back(&component);
  return {};
}

}  // namespace magnetar
