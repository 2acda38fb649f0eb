#include "blueprint/compiler/class_source.hpp"

#include <algorithm>

namespace magnetar::compiler {

std::uint32_t index_of_version(const TypeInfo& type, const TypeInfo& author, std::uint32_t place) {
  std::uint32_t index = place;
  while (type.functions[index].author != &author || type.functions[index].place != place) ++index;
  return index;
}

const FunctionInfo* find_any_function(const TypeInfo& type, std::string_view name) {
  if (const FunctionInfo* function = type.find_function(name)) return function;
  const auto event = std::ranges::find(type.functions, name, &FunctionInfo::name);
  return event != type.functions.end() && event->engine_event != nullptr ? &*event : nullptr;
}

Spelling::Spelling(std::string_view type) {
  const std::size_t colon = type.find(':');
  if (colon != std::string_view::npos) verb = type.substr(0, colon);
  rest = type.substr(colon + 1);
  const std::size_t dot = rest.rfind('.');
  if (dot != std::string_view::npos) owner = rest.substr(0, dot);
  name = rest.substr(dot + 1);
}

}  // namespace magnetar::compiler
