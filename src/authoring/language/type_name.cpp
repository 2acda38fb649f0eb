#include "authoring/language/type_name.hpp"

#include <algorithm>

#include "core/ascii.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::ptrdiff_t most_brackets = 64;

using ascii::trimmed;

}  // namespace

TypeName::TypeName(std::string_view spelling) {
  spelling = trimmed(spelling);
  const std::size_t open = spelling.find('<');
  const bool has_arguments = open != std::string_view::npos && spelling.ends_with('>') &&
                             std::ranges::count(spelling, '<') <= most_brackets;
  head = has_arguments ? trimmed(spelling.substr(0, open)) : spelling;
  if (!has_arguments) return;
  std::size_t start = open + 1;
  int depth = 0;
  for (std::size_t at = start; at < spelling.size(); ++at) {
    if (at + 1 == spelling.size() || (spelling[at] == ',' && depth == 0)) {
      arguments.emplace_back(spelling.substr(start, at - start));
      start = at + 1;
    }
    depth += spelling[at] == '<' ? 1 : spelling[at] == '>' ? -1 : 0;
  }
}

std::string TypeName::text() const {
  std::string spelling = head;
  for (const TypeName& argument : arguments)
    spelling.append(&argument == arguments.data() ? "<" : ",").append(argument.text());
  return arguments.empty() ? spelling : spelling + ">";
}

std::string_view TypeName::lanes() const {
  if (head == "color") return "rgba";
  if (head == "vec4" || head == "quat") return "xyzw";
  return head == "vec3" ? "xyz" : head == "vec2" ? "xy" : "";
}

bool TypeName::is_generic() const {
  return is_variable() || (is_container() && std::ranges::any_of(arguments, &TypeName::is_generic));
}

bool TypeName::match(const TypeName& type, Bindings& bindings) const {
  if (is_variable()) {
    const TypeName& bound = bindings.try_emplace(head, type).first->second;
    return bound == type || (bound.is_entity() && type.is_entity());
  }
  if (!is_generic()) return *this == type;
  return head == type.head &&
         std::ranges::equal(arguments, type.arguments, [&](const TypeName& a, const TypeName& b) {
           return a.match(b, bindings);
         });
}

TypeName TypeName::with(const Bindings& bindings) const {
  if (const auto bound = bindings.find(head); bound != bindings.end()) return bound->second;
  TypeName applied = *this;
  if (!is_container()) return applied;
  for (TypeName& argument : applied.arguments) argument = argument.with(bindings);
  return applied;
}

}  // namespace magnetar::authoring
