#include "blueprint/vm/handlers/specialise.hpp"

namespace magnetar::vm {
namespace {

enum class Step : std::uint8_t { add, subtract, multiply, subtract_from };

template <Step S, class T>
T apply(const T& a, const T& b) {
  if constexpr (S == Step::add) return maths::add(a, b);
  if constexpr (S == Step::subtract) return maths::subtract(a, b);
  if constexpr (S == Step::multiply) return maths::multiply(a, b);
  return maths::subtract(b, a);
}

template <Step First, Step Second, class T = double>
void pair(T& out, const T& a, const T& b, const T& c) {
  out = apply<Second>(apply<First>(a, b), c);
}

template <Step First, Step Second>
Choice choose_common(const Shape& shape) {
  const TypeInfo& type = shape.type(0);
  if (type.kind == TypeKind::integer) return quick<pair<First, Second, Int>>(shape);
  if (type.kind == TypeKind::real) return quick<pair<First, Second>>(shape);
  return type.lanes.size() == 3 ? quick<pair<First, Second, Vec3>>(shape) : Choice();
}

template <Step First, Step Second>
Choice choose_real(const Shape& shape) {
  return shape.type(0).kind == TypeKind::real ? quick<pair<First, Second>>(shape) : Choice();
}

}  // namespace

Choice choose_pair(const Shape& shape) {
  using enum Step;
  switch (shape.instruction.opcode) {
    case Opcode::add_add: return choose_common<add, add>(shape);
    case Opcode::add_subtract: return choose_real<add, subtract>(shape);
    case Opcode::add_multiply: return choose_real<add, multiply>(shape);
    case Opcode::subtract_add: return choose_real<subtract, add>(shape);
    case Opcode::subtract_subtract: return choose_real<subtract, subtract>(shape);
    case Opcode::subtract_multiply: return choose_real<subtract, multiply>(shape);
    case Opcode::multiply_add: return choose_common<multiply, add>(shape);
    case Opcode::multiply_subtract: return choose_real<multiply, subtract>(shape);
    case Opcode::multiply_multiply: return choose_real<multiply, multiply>(shape);
    case Opcode::multiply_subtract_from: return choose_real<multiply, subtract_from>(shape);
    default: return {};
  }
}

}  // namespace magnetar::vm
