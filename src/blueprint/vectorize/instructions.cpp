// The IR's straight-line instructions, as operations of a recipe.

#include <fmt/format.h>

#include "blueprint/vectorize/translator.hpp"

namespace magnetar::vectorize {
namespace {

using batch::Lane;
using batch::Op;

// The IR's operations that mean the same as a recipe's, lane by lane.
std::optional<Op> counterpart_of(ir::Op op) {
  switch (op) {
    case ir::Op::add: return Op::add;
    case ir::Op::subtract: return Op::subtract;
    case ir::Op::multiply: return Op::multiply;
    case ir::Op::divide: return Op::divide;
    case ir::Op::modulo: return Op::modulo;
    case ir::Op::min: return Op::min;
    case ir::Op::max: return Op::max;
    case ir::Op::negate: return Op::negate;
    case ir::Op::abs: return Op::abs;
    case ir::Op::sqrt: return Op::sqrt;
    case ir::Op::sin: return Op::sin;
    case ir::Op::cos: return Op::cos;
    case ir::Op::floor: return Op::floor;
    case ir::Op::invert: return Op::invert;
    case ir::Op::less: return Op::less;
    case ir::Op::less_equal: return Op::less_equal;
    default: return std::nullopt;
  }
}

std::string reason_against(const ir::Instruction& instruction, const ir::Symbols& symbols) {
  if (instruction.op == ir::Op::concat || instruction.op == ir::Op::to_string) return "makes text";
  if (instruction.op != ir::Op::serve) return "changes an array, or uses a map or set";
  switch (symbols.requests[instruction.operands[0].index].service) {
    case Service::start_event:
    case Service::send:
    case Service::send_to_all: return "sends an event";
    case Service::call_override:
    case Service::call_interface: return "calls a function that depends on the target's class";
    case Service::time_node: return "is being timed for a profile";
    default: return "needs the world";
  }
}

}  // namespace

// Dividing an int by zero gives a warning, which is the back end's to give.
Id Translator::arithmetic(Op op, Id a, Id b) {
  if ((op == Op::divide || op == Op::modulo) && recipe_[b].lane == Lane::i64)
    hand_over(recipe_.apply(Op::equal, b, recipe_.constant_like(b, 0)), {});
  return recipe_.apply(op, a, b);
}

Id Translator::are_equal() {
  const Ids a = read(1);
  const Ids b = read(2);
  Id all = recipe_.constant(true);
  for (std::size_t i = 0; i < a.size(); ++i)
    all = recipe_.apply(Op::both, all, recipe_.apply(Op::equal, a[i], b[i]));
  return all;
}

void Translator::compute() {
  if (const std::optional<Op> op = counterpart_of(instruction_->op)) {
    Ids values = read(1);
    const Ids others = info_of(*op).operands == 2 ? read(2) : Ids(values.size(), Id::none);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = arithmetic(*op, values[i], others[i]);
    return write(0, values);
  }
  const auto converted = [&](std::size_t i, Lane lane) {
    return recipe_.convert(lane, read_one(i));
  };
  const auto known = [&](std::size_t i) { return *frame_->owner.symbols.integer_of(operand(i)); };
  switch (instruction_->op) {
    case ir::Op::copy: return copy(*frame_, operand(0), *frame_, operand(1));
    case ir::Op::clear: {
      if (operand(0).space == ir::Space::reg && !frame_->scope.is_reference(operand(0)) &&
          !whole_parts_of(type_of(0)))
        return bind({});
      const Value initial(type_of(0));
      return write(
          0, read({Place::Kind::constant, 0, 0, static_cast<const std::byte*>(initial.data())},
                  type_of(0)));
    }
    case ir::Op::address: return bind(place_of(1));
    case ir::Op::to_int: return write(0, {converted(1, Lane::i64)});
    case ir::Op::to_float: return write(0, {converted(1, Lane::f64)});
    case ir::Op::splat: return write(0, Ids(type_of(0).lanes.size(), converted(1, Lane::f32)));
    case ir::Op::make_vec3:
      return write(0, {converted(1, Lane::f32), converted(2, Lane::f32), converted(3, Lane::f32)});
    case ir::Op::lane:
      return write(0, {recipe_.convert(Lane::f64, read(1)[static_cast<std::size_t>(known(2))])});
    case ir::Op::equal: return write(0, {are_equal()});
    case ir::Op::not_equal: return write(0, {recipe_.apply(Op::invert, are_equal())});
    case ir::Op::array_length: return write(0, {array_length()});
    case ir::Op::array_get: return write(0, read(element(), type_of(0)));
    case ir::Op::element: return bind(element());
    case ir::Op::self: return write(0, {recipe_.entity()});
    case ir::Op::component:
    case ir::Op::own_component: return find_component();
    case ir::Op::mark_changed:
      if (place_of(0).kind != Place::Kind::source) throw Unsupported{"changes another entity"};
      path_.marks[place_of(0).root] = recipe_.constant(true);
      return;
    case ir::Op::read_field:
    case ir::Op::write_field:
    case ir::Op::field:
    case ir::Op::writable_field: return reach_field();
    case ir::Op::check_step:
      return hand_over(recipe_.apply(Op::equal, read_one(0), recipe_.constant(std::int64_t{0})),
                       {});
    case ir::Op::check_exit: {
      const Id exit = converted(0, Lane::u64);
      return hand_over(recipe_.apply(Op::less_equal, converted(1, Lane::u64), exit), {});
    }
    case ir::Op::call_node: return call_node();
    default: throw Unsupported{reason_against(*instruction_, frame_->owner.symbols)};
  }
}

}  // namespace magnetar::vectorize
