#include "blueprint/nodes/io/variables.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "core/ascii.hpp"

namespace magnetar::nodes::io {

Attempt<> check_variable(const Permissions& permissions, std::string_view name) {
  if (name.empty() || name.contains('=') || name.contains('\0')) {
    return failure(name, "is not a variable's name");
  }
  if (permissions.environment.has_name(name)) return {};
  return refusal(name, "is not among the variables that the game may use", "environment",
                 fmt::format(R"(["{}"])", name));
}

std::optional<std::string> variable_of(const Permissions& permissions, std::string_view name) {
  const auto changed = permissions.changed_variables.find(name);
  if (changed != permissions.changed_variables.end()) return changed->second;
  if (const char* value = std::getenv(std::string(name).c_str())) return value;
  return std::nullopt;
}

Variables variables_of(const Permissions& permissions) {
  Variables variables;
  for (char** entry = ::environ; entry != nullptr && *entry != nullptr; ++entry) {
    std::string_view value = *entry;
    const std::string_view name = ascii::take_until(value, '=');
    variables.emplace(name, value);
  }
  for (const auto& [name, value] : permissions.changed_variables) {
    variables.erase(name);
    if (value) variables.emplace(name, *value);
  }
  return variables;
}

}  // namespace magnetar::nodes::io
