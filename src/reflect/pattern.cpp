#include "reflect/pattern.hpp"

#include <fmt/format.h>

namespace magnetar {

bool Bindings::match(const TypeInfo& pattern, const TypeInfo& type) {
  if (pattern.kind == TypeKind::variable) {
    const TypeInfo*& bound = (*this)[pattern];
    if (bound == nullptr) bound = &type;
    return interchangeable(*bound, type);
  }
  if (!pattern.is_generic()) return interchangeable(pattern, type);
  return pattern.kind == type.kind && (pattern.key == nullptr || match(*pattern.key, *type.key)) &&
         (pattern.element == nullptr || match(*pattern.element, *type.element));
}

bool Bindings::binds_all_of(const TypeInfo& pattern) {
  if (pattern.kind == TypeKind::variable) return (*this)[pattern] != nullptr;
  return (pattern.key == nullptr || binds_all_of(*pattern.key)) &&
         (pattern.element == nullptr || binds_all_of(*pattern.element));
}

Outcome<const TypeInfo*> Bindings::apply(const TypeInfo& pattern, const TypeInfo& otherwise,
                                         Types& types) {
  if (!pattern.is_generic()) return &pattern;
  if (pattern.kind == TypeKind::variable) {
    if ((*this)[pattern] == nullptr) (*this)[pattern] = &otherwise;
    return (*this)[pattern];
  }
  if (pattern.kind == TypeKind::array) {
    return apply(*pattern.element, otherwise, types).transform([&](const TypeInfo* element) {
      return &types.array_of(*element);
    });
  }
  Outcome<const TypeInfo*> key = apply(*pattern.key, otherwise, types);
  if (!key) return key;
  if (!(*key)->can_be_key()) {
    return problem(fmt::format("{} cannot be a key: keys hold no floats", (*key)->name),
                   "use an int or a string");
  }
  if (pattern.kind == TypeKind::set) return &types.set_of(**key);
  return apply(*pattern.element, otherwise, types).transform([&](const TypeInfo* element) {
    return &types.map_of(**key, *element);
  });
}

}  // namespace magnetar
