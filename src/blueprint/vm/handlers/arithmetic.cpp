#include <bit>

#include "blueprint/vm/handlers/specialise.hpp"

namespace magnetar::vm {
namespace {

using maths::Divisor;

#define MAGNETAR_BINARY(name)                 \
  template <class T>                          \
  void name(T& out, const T& a, const T& b) { \
    out = maths::name(a, b);                  \
  }
#define MAGNETAR_UNARY(name)      \
  template <class T, class R = T> \
  void name(R& out, const T& a) { \
    out = maths::name(a);         \
  }
MAGNETAR_BINARY(add)
MAGNETAR_BINARY(subtract)
MAGNETAR_BINARY(multiply)
MAGNETAR_BINARY(divide)
MAGNETAR_BINARY(modulo)
MAGNETAR_BINARY(min)
MAGNETAR_BINARY(max)
MAGNETAR_UNARY(negate)
MAGNETAR_UNARY(abs)
MAGNETAR_UNARY(sqrt)
MAGNETAR_UNARY(sin)
MAGNETAR_UNARY(cos)
MAGNETAR_UNARY(floor)
MAGNETAR_UNARY(to_int)
MAGNETAR_UNARY(to_float)

template <Int (*Operation)(Int, Int)>
void divide_or_warn(Int& out, const Int& a, const Int& b, Here here) {
  if (b == 0) [[unlikely]] {
    here.machine.report(here.pc, {Fault::divide_by_zero});
  }
  out = Operation(a, b);
}

template <auto Operation>
void by_divisor(Int& out, const Int& a, Linked<Int>, Linked<Divisor> divisor) {
  out = (divisor.value.*Operation)(a);
}

template <class V>
void splat(V& out, const double& scalar) {
  out = maths::splat<V>(scalar);
}
template <class V>
void scale(V& out, const V& vector, const double& scalar) {
  out = maths::multiply(vector, maths::splat<V>(scalar));
}
void make_vec3(Vec3& out, const double& x, const double& y, const double& z) {
  out = maths::make_vec3(x, y, z);
}
void break_vec3(double& x, double& y, double& z, const Vec3& vector) {
  x = vector.x;
  y = vector.y;
  z = vector.z;
}
void lane(double& out, const float& first, Linked<Int> index) { out = (&first)[index.value]; }

template <auto Function, bool IsCommon>
Choice pick(const Shape& shape) {
  if constexpr (IsCommon) {
    return quick<Function>(shape);
  } else {
    return general<Function>(shape);
  }
}

template <class T>
Choice choose_for(const Shape& shape) {
  constexpr bool is_int = std::is_same_v<T, Int>;
  constexpr bool is_scalar = !maths::Vector<T>;
  constexpr bool is_common = is_scalar || std::is_same_v<T, Vec3>;
  const Opcode opcode = shape.instruction.opcode;
  if constexpr (is_int) {
    if (opcode == Opcode::divide) return quick<divide_or_warn<maths::divide>>(shape);
    if (opcode == Opcode::modulo) return quick<divide_or_warn<maths::modulo>>(shape);
  } else {
    if (opcode == Opcode::divide) return pick<divide<T>, is_common>(shape);
  }
  if constexpr (!is_scalar) {
    if (opcode == Opcode::splat) return pick<splat<T>, is_common>(shape);
    if (opcode == Opcode::scale) return pick<scale<T>, is_common>(shape);
  } else if constexpr (!is_int) {
    if (opcode == Opcode::modulo) return general<modulo<T>>(shape);
  }
  switch (opcode) {
    case Opcode::add: return pick<add<T>, is_common>(shape);
    case Opcode::subtract: return pick<subtract<T>, is_common>(shape);
    case Opcode::multiply: return pick<multiply<T>, is_common>(shape);
    case Opcode::min: return pick<min<T>, is_scalar>(shape);
    case Opcode::max: return pick<max<T>, is_scalar>(shape);
    case Opcode::negate: return pick<negate<T>, is_common>(shape);
    case Opcode::abs: return pick<abs<T>, is_scalar>(shape);
    default: return {};
  }
}

template <auto Shifting, auto Multiplying>
Choice choose_divisor(const Shape& shape) {
  const Int divisor = shape.integer(2);
  if (divisor < 2) return {};
  return (std::has_single_bit(maths::bits(divisor)) ? quick<by_divisor<Shifting>>(shape)
                                                    : quick<by_divisor<Multiplying>>(shape))
      .with(Divisor(divisor));
}

}  // namespace

Choice choose_arithmetic(const Shape& shape) {
  const Opcode opcode = shape.instruction.opcode;
  switch (opcode) {
    case Opcode::sqrt: return quick<sqrt<double>>(shape);
    case Opcode::sin: return quick<sin<double>>(shape);
    case Opcode::cos: return quick<cos<double>>(shape);
    case Opcode::floor: return quick<floor<double>>(shape);
    case Opcode::to_int: return quick<to_int<double, Int>>(shape);
    case Opcode::to_float: return quick<to_float<Int, double>>(shape);
    case Opcode::make_vec3: return quick<make_vec3>(shape);
    case Opcode::break_vec3:
      return shape.type(3).lanes.size() < 3 ? Choice() : quick<break_vec3>(shape);
    case Opcode::lane: return quick<lane>(shape);
    case Opcode::divide_by: return choose_divisor<&Divisor::shift, &Divisor::divide>(shape);
    case Opcode::modulo_by: return choose_divisor<&Divisor::mask, &Divisor::modulo>(shape);
    default: break;
  }
  if ((opcode < Opcode::add || opcode > Opcode::splat) && opcode != Opcode::scale) return {};
  const TypeInfo& type = shape.type(0);
  switch (type.lanes.size()) {
    case 2: return choose_for<Vec2>(shape);
    case 3: return choose_for<Vec3>(shape);
    case 4: return choose_for<Vec4>(shape);
    default:
      return type.kind == TypeKind::integer ? choose_for<Int>(shape) : choose_for<double>(shape);
  }
}

}  // namespace magnetar::vm
