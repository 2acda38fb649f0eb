#include "blueprint/nodes/io/environment.hpp"

#include "blueprint/nodes/io/errand.hpp"
#include "blueprint/nodes/io/variables.hpp"

namespace magnetar::nodes {
namespace {

Ending change(const Context& context, std::string_view name, std::optional<std::string> value,
              Out<String> error) {
  Permissions& permissions = io::permissions_of(context);
  io::Attempt<> allowed = io::check_variable(permissions, name);
  if (allowed && value && value->contains('\0')) allowed = io::failure(name, "cannot hold a NUL");
  if (!allowed) return io::report(context, allowed.error(), error);
  permissions.changed_variables.insert_or_assign(std::string(name), std::move(value));
  return Ending::then;
}

}  // namespace

Ending get_env(const Context& context, std::string_view name, const String& fallback,
               Out<String> value, Out<bool> found, Out<String> error) {
  const Permissions& permissions = io::permissions_of(context);
  value = fallback;
  if (const auto allowed = io::check_variable(permissions, name); !allowed) {
    return io::report(context, allowed.error(), error);
  }
  if (const auto held = io::variable_of(permissions, name)) {
    value = String(io::as_utf8(*held));
    found = true;
  }
  return Ending::then;
}

Ending set_env(const Context& context, std::string_view name, std::string_view value,
               Out<String> error) {
  return change(context, name, std::string(value), error);
}

Ending unset_env(const Context& context, std::string_view name, Out<String> error) {
  return change(context, name, std::nullopt, error);
}

Ending list_env(const Context& context, Out<Map<String, String>> variables, Out<String> error) {
  const Permissions& permissions = io::permissions_of(context);
  if (!permissions.environment.is_total && permissions.environment.items.empty()) {
    const auto refused = io::refusal("list_env", "may read no variable", "environment", "true");
    return io::report(context, refused.error(), error);
  }
  Map<String, String> allowed;
  for (const auto& [name, value] : io::variables_of(permissions)) {
    if (permissions.environment.has_name(name))
      allowed.change(String(io::as_utf8(name)), String(io::as_utf8(value)));
  }
  variables = allowed;
  return Ending::then;
}

}  // namespace magnetar::nodes
