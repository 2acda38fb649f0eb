#include "blueprint/compiler/passes/passes.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "magnetar/detail/raw_array.hpp"

namespace magnetar::compiler {
namespace {

using ir::Op;
using maths::Int;

// Joining constants could otherwise double their length at each node.
constexpr std::size_t longest_folded_text = 1024;

template <class T>
T arithmetic(Op op, T a, T b) {
  switch (op) {
    case Op::add: return maths::add(a, b);
    case Op::subtract: return maths::subtract(a, b);
    case Op::multiply: return maths::multiply(a, b);
    case Op::divide: return maths::divide(a, b);
    case Op::min: return maths::min(a, b);
    case Op::max: return maths::max(a, b);
    case Op::negate: return maths::negate(a);
    case Op::abs: return maths::abs(a);
    default: return static_cast<T>(maths::modulo(a, b));
  }
}

Value fold_arithmetic(Op op, const Value& a, const Value& b) {
  Value result(a.type());
  const auto lanewise = [&]<class T>(T* out, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      out[i] = arithmetic(op, (&a.as<T>())[i], (&b.as<T>())[i]);
  };
  if (a.type().kind == TypeKind::integer) {
    lanewise(static_cast<Int*>(result.data()), 1);
  } else if (a.type().kind == TypeKind::real) {
    lanewise(static_cast<double*>(result.data()), 1);
  } else {
    lanewise(static_cast<float*>(result.data()), a.type().lanes.size());
  }
  return result;
}

std::partial_ordering order_of(const Value& a, const Value& b) {
  if (a.type().kind == TypeKind::integer) return a.as<Int>() <=> b.as<Int>();
  if (a.type().kind == TypeKind::real) return a.as<double>() <=> b.as<double>();
  return a.as<String>() <=> b.as<String>();
}

}  // namespace

std::optional<Value> fold(const ir::Scope& scope, const ir::Instruction& instruction) {
  const ir::Operands& operands = instruction.operands;
  if (operands.size() < 2 || operands[0].access != ir::Access::write) return std::nullopt;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    if (operands[i].space != ir::Space::constant) return std::nullopt;
  }
  const TypeInfo& type = scope.type_of(operands[0]);
  const Value& a = scope.symbols.constants[operands[1].index];
  const Value& b =
      scope.symbols.constants[operands[std::min<std::size_t>(2, operands.size() - 1)].index];
  const auto give = [&](const auto& result) { return Value(type, &result); };
  const Op op = instruction.op;
  if (op >= Op::add && op <= Op::abs) return fold_arithmetic(op, a, b);
  switch (op) {
    case Op::sqrt: return give(maths::sqrt(a.as<double>()));
    case Op::sin: return give(maths::sin(a.as<double>()));
    case Op::cos: return give(maths::cos(a.as<double>()));
    case Op::floor: return give(maths::floor(a.as<double>()));
    case Op::to_int: return give(maths::to_int(a.as<double>()));
    case Op::to_float: return give(maths::to_float(a.as<Int>()));
    case Op::splat: return give(maths::splat<Vec4>(a.as<double>()));
    case Op::make_vec3:
      return give(maths::make_vec3(a.as<double>(), b.as<double>(),
                                   scope.symbols.constants[operands[3].index].as<double>()));
    case Op::lane: return give(static_cast<double>((&a.as<float>())[b.as<Int>()]));
    case Op::invert: return give(!a.as<bool>());
    case Op::equal: return give(a.type().equal(a.data(), b.data()));
    case Op::not_equal: return give(!a.type().equal(a.data(), b.data()));
    case Op::less: return give(order_of(a, b) < 0);
    case Op::less_equal: return give(order_of(a, b) <= 0);
    case Op::array_length: return give(a.as<detail::RawArray>().size);
    case Op::to_string: return give(a.type().to_string(a.data()));
    case Op::array_get:
      if (!a.as<detail::RawArray>().has_index(b.as<Int>())) return std::nullopt;
      return Value(type, a.type().element_at(a.data(), b.as<Int>()));
    case Op::concat: {
      String joined;
      const bool is_short = a.as<String>().size() + b.as<String>().size() <= longest_folded_text;
      if (!is_short || !joined.join(a.as<String>(), b.as<String>())) return std::nullopt;
      return give(joined);
    }
    default: return std::nullopt;
  }
}

}  // namespace magnetar::compiler
