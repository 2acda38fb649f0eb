#include "reflect/type_nesting.hpp"

#include <fmt/format.h>

namespace magnetar {
namespace {

int containers_in(const TypeInfo* type) {
  if (type == nullptr || (type->kind != TypeKind::array && type->key == nullptr)) return 0;
  return 1 + containers_in(type->key) + containers_in(type->element);
}

}  // namespace

std::unexpected<Problem> too_many_containers() {
  return problem(
      fmt::format("the type nests more than the limit of {} containers", most_containers),
      "flatten it, or make a struct of a part");
}

Outcome<const TypeInfo*> check_nesting(const TypeInfo* type) {
  if (containers_in(type) > most_containers) return too_many_containers();
  return type;
}

}  // namespace magnetar
