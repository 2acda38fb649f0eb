// The nodes that choose an exit: by a value, or by what they remember in the instance.

#include <cmath>

#include "blueprint/compiler/lowering.hpp"

namespace magnetar::compiler {
namespace {

// A gate can be toggled before it has read `start_closed`. Toggling flips the lowest bit.
// Saved games hold these numbers.
enum GateState : std::uint8_t { as_it_started, toggled, open, closed };

}  // namespace

Operand Lowering::state_of(const Node& node) const {
  return {ir::Space::variable, ir::Access::read,
          body_.source.states.at(state_key(body_.name, node.source->id))};
}

void Lowering::enter_by_the_side(const Node& node, std::string_view entry) {
  const Operand state = state_of(node);
  const TypeInfo& type = builder_.type_of(state);
  if (entry != "toggle") {
    return builder_.emit(
        Op::copy, {state, entry == "reset" ? builder_.symbols.constant(Value(type))
                                           : builder_.integer(entry == "open" ? open : closed)});
  }
  const Operand odd = builder_.compute(Op::modulo, type, {state, builder_.integer(2)});
  builder_.emit(Op::add, {state, state, builder_.integer(1)});
  builder_.emit(Op::subtract, {state, state, builder_.compute(Op::add, type, {odd, odd})});
}

void Lowering::lower_do_once() {
  end_chain_if(state_of(*node_));
  builder_.emit(Op::copy, {state_of(*node_), builder_.boolean(true)});
  follow(0);
}

void Lowering::lower_do_n() {
  const Operand state = state_of(*node_);
  end_chain_if(test(Op::less_equal, evaluator_.inputs_of(id_)[0], state));
  builder_.emit(Op::add, {state, state, builder_.integer(1)});
  builder_.emit(Op::copy, {evaluator_.output_of(id_, 1), state});
  follow(0);
}

void Lowering::lower_flip_flop() {
  const Operand state = state_of(*node_);
  builder_.emit(Op::invert, {state, state});
  follow_if(state, 0);
  follow(1);
}

void Lowering::lower_gate() {
  const Operand start_closed = evaluator_.inputs_of(id_)[0];
  const auto is = [&](GateState state) {
    return test(Op::equal, state_of(*node_), builder_.integer(state));
  };
  follow_if(is(open), 0);
  end_chain_if(is(closed));
  end_chain_if(test(Op::not_equal, is(toggled), start_closed));
  follow(0);
}

// It remembers how many of its exits it has taken.
void Lowering::lower_multi_gate() {
  const Operand loops = evaluator_.inputs_of(id_)[0];
  if (node_->exits.empty()) return end_chain();
  const Operand state = state_of(*node_);
  const BlockId spent = builder_.new_block();
  const BlockId ready = builder_.new_block();
  builder_.emit(Op::branch, {test(Op::less, state, builder_.integer(std::ssize(node_->exits)))},
                {ready, spent});
  builder_.block = spent;
  end_chain_if(builder_.compute(Op::invert, builder_.types.boolean, {loops}));
  builder_.emit(Op::copy, {state, builder_.integer(0)});
  builder_.jump(ready);
  builder_.block = ready;
  builder_.emit(Op::add, {state, state, builder_.integer(1)});
  for (std::int64_t exit = 0; exit + 1 < std::ssize(node_->exits); ++exit) {
    follow_if(test(Op::equal, state, builder_.integer(exit + 1)), exit);
  }
  follow(node_->exits.size() - 1);
}

void Lowering::lower_multi_branch() {
  for (std::size_t i = 0; i < node_->pins.size(); ++i)
    follow_if(evaluator_.inputs_of(id_, i, i + 1)[i], i);
  follow(node_->pins.size());
}

void Lowering::lower_switch() {
  const Operand value = evaluator_.inputs_of(id_)[0];
  const std::size_t last = node_->exits.size() - 1;
  for (std::size_t exit = 0; exit < last; ++exit) {
    if (node_->form == Form::switch_value) {
      follow_if(test(Op::equal, value, builder_.symbols.constant(node_->cases[exit])), exit);
      continue;
    }
    const Value& end = node_->cases[2 * exit + 1];
    const BlockId above = builder_.new_block();
    const BlockId outside = builder_.new_block();
    builder_.emit(Op::branch,
                  {test(Op::less_equal, builder_.symbols.constant(node_->cases[2 * exit]), value)},
                  {above, outside});
    builder_.block = above;
    follow_if(test(std::isinf(end.as<double>()) ? Op::less_equal : Op::less, value,
                   builder_.symbols.constant(end)),
              exit);
    builder_.jump(outside);
    builder_.block = outside;
  }
  follow(last);
}

void Lowering::lower_cast() {
  const Operand entity =
      builder_.compute(Op::copy, builder_.types.entity, {evaluator_.inputs_of(id_)[0]});
  const std::vector<BlockId> sides{builder_.new_block(), builder_.new_block()};
  builder_.emit(Op::branch, {evaluator_.has_component(*node_, entity)}, sides);
  for (std::size_t exit = 0; exit < 2; ++exit) {
    builder_.block = sides[exit];
    builder_.emit(Op::copy,
                  {evaluator_.output_of(id_, 1),
                   exit == 0 ? entity : builder_.symbols.constant(Value(builder_.types.entity))});
    follow(exit);
  }
}

}  // namespace magnetar::compiler
