// Copying, comparing, and text.

#include <functional>
#include <stdexcept>

#include "blueprint/vm/handlers/specialise.hpp"

namespace magnetar::vm {
namespace {

using Described = Linked<const TypeInfo*>;

template <class T>
void copy(T& out, const T& value) {
  out = value;
}
void assign(Bytes& out, const Bytes& value, Described type) { type.value->assign(&out, &value); }
void clear(Bytes& value, Described type) { type.value->reset(&value); }
void address(InFrame<const void*> out, const Bytes& value) { out.value = &value; }
void invert(bool& out, const bool& value) { out = !value; }

template <class T, class Compare>
void compare(bool& out, const T& a, const T& b) {
  out = Compare()(a, b);
}
template <bool When>
void equal(bool& out, const Bytes& a, const Bytes& b, Described type) {
  out = type.value->equal(&a, &b) == When;
}

Checked concat(String& out, const String& a, const String& b) {
  return out.join(a, b) ? std::nullopt : Checked({Fault::too_long});
}
void integer_text(String& out, const Int& value) { out = String::from_integer(value); }

[[gnu::noinline]] bool write_text(String& out, const void* value, const TypeInfo& type) {
  try {
    out = type.to_string(value);
    return true;
  } catch (const std::length_error&) {
    return false;
  }
}
Checked text(String& out, const Bytes& value, Described type) {
  return write_text(out, &value, *type.value) ? std::nullopt : Checked({Fault::too_long});
}

void resume_point(Int& out, Here here) {
  out = std::exchange(here.machine.activation.resume_point, 0);
}
void is_suspending(bool& out, Here here) { out = here.machine.activation.is_suspending; }

Choice choose_copy(const Shape& shape) {
  const TypeInfo& type = shape.type(0);
  if (type.kind == TypeKind::string) return quick<copy<String>>(shape);
  if (type.kind == TypeKind::real) return quick<copy<double>>(shape);
  const Choice sized = for_size_of(type, [&]<class T>(T) { return quick<copy<T>>(shape); });
  return sized ? sized : general<assign>(shape).with(type);
}

template <class Compare>
Choice choose_comparison(const Shape& shape) {
  constexpr bool is_equal = std::is_same_v<Compare, std::equal_to<>>;
  switch (shape.type(1).kind) {
    case TypeKind::integer:
    case TypeKind::entity:
    case TypeKind::asset:
    case TypeKind::enumeration: return quick<compare<Int, Compare>>(shape);
    case TypeKind::real: return quick<compare<double, Compare>>(shape);
    case TypeKind::string: return general<compare<String, Compare>>(shape);
    default: return general<equal<is_equal>>(shape).with(shape.type(1));
  }
}

}  // namespace

Choice choose_value(const Shape& shape) {
  switch (shape.instruction.opcode) {
    case Opcode::copy: return choose_copy(shape);
    case Opcode::clear: return general<clear>(shape).with(shape.type(0));
    case Opcode::address: return general<address>(shape);
    case Opcode::invert: return quick<invert>(shape);
    case Opcode::equal: return choose_comparison<std::equal_to<>>(shape);
    case Opcode::not_equal: return choose_comparison<std::not_equal_to<>>(shape);
    case Opcode::less: return choose_comparison<std::less<>>(shape);
    case Opcode::less_equal: return choose_comparison<std::less_equal<>>(shape);
    case Opcode::concat: return quick<concat>(shape);
    case Opcode::resume_point: return quick<resume_point>(shape);
    case Opcode::is_suspending: return quick<is_suspending>(shape);
    case Opcode::to_string:
      return shape.type(1).kind == TypeKind::integer ? quick<integer_text>(shape)
                                                     : general<text>(shape).with(shape.type(1));
    default: return {};
  }
}

}  // namespace magnetar::vm
