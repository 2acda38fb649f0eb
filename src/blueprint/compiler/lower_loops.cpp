// Loops, and nodes from C++, which may loop and wait.

#include "blueprint/compiler/lowering.hpp"

namespace magnetar::compiler {

// Takes the first turn of a counted loop, and goes on in the block that starts each.
void Lowering::start_counting(Operand index, Operand first) {
  turn_ = builder_.new_block();
  builder_.emit(Op::copy, {index, first});
  builder_.jump(turn_);
  builder_.block = turn_;
  builder_.emit(Op::step, {});
}

// Runs the body, and goes on in the block that completes the loop.
void Lowering::finish_counting(Operand index, Operand end, Operand step) {
  follow(0);
  builder_.block = resumptions_[stop_->first_own];
  builder_.emit(Op::advance, {index, end, step}, {turn_, completions_[id_]});
  builder_.block = completions_[id_];
}

void Lowering::lower_for_loop() {
  const std::vector<Operand> inputs = evaluator_.inputs_of(id_);
  const Operand first = inputs[0];
  const Operand end = kept(inputs[1], "end");
  const Operand step = kept(inputs[2], "step");
  builder_.speak_for(*node_, "step");
  builder_.emit(Op::check_step, {step});
  builder_.speak_for(*node_);

  const BlockId up = builder_.new_block();
  const BlockId down = builder_.new_block();
  const BlockId begin = builder_.new_block();
  builder_.emit(Op::branch, {test(Op::less, builder_.integer(0), step)}, {up, down});
  builder_.block = up;
  builder_.emit(Op::branch, {test(Op::less, first, end)}, {begin, completions_[id_]});
  builder_.block = down;
  builder_.emit(Op::branch, {test(Op::less, end, first)}, {begin, completions_[id_]});
  builder_.block = begin;
  const Operand index = evaluator_.output_of(id_, 3);
  start_counting(index, first);
  finish_counting(index, end, step);
  follow(1);
}

void Lowering::lower_for_each() {
  const Operand array = kept(evaluator_.inputs_of(id_)[0], "array");
  // A literal is not kept over a wait, and may have been edited meanwhile, so its length is not
  // either.
  const Operand length =
      array.space == ir::Space::constant
          ? builder_.integer(
                static_cast<const detail::RawArray*>(builder_.symbols.constants[array.index].data())
                    ->size)
          : kept(builder_.compute(Op::array_length, builder_.types.integer, {array}), "length");
  const Operand index = evaluator_.output_of(id_, 2);
  const BlockId begin = builder_.new_block();
  builder_.emit(Op::branch, {test(Op::less, builder_.integer(0), length)},
                {begin, completions_[id_]});
  builder_.block = begin;
  start_counting(index, builder_.integer(0));
  builder_.emit(Op::array_get, {evaluator_.output_of(id_, 1), array, index});
  finish_counting(index, length, builder_.integer(1));
  if (array.space != ir::Space::constant) builder_.emit(Op::clear, {array});
  follow(1);
}

void Lowering::lower_while_loop() {
  const BlockId again = resumptions_[stop_->first_own];
  const BlockId turn = builder_.new_block();
  builder_.jump(again);
  builder_.block = again;
  const Operand condition = evaluator_.inputs_of(id_)[0];
  builder_.emit(Op::branch, {condition}, {turn, completions_[id_]});
  builder_.block = turn;
  builder_.emit(Op::step, {});
  follow(0);
  builder_.block = completions_[id_];
  follow(1);
}

// A loop reads its inputs anew for each turn, unless it waits: then they are read once.
void Lowering::lower_declared() {
  const bool waits = node_->info->has_slot(Role::wait);
  std::vector<Operand> slots = waits ? slots_of_node(true) : std::vector<Operand>();
  Operand wake;
  for (std::uint32_t i = 0; i < node_->pins.size(); ++i) {
    const Role role = node_->info->slots[i].role;
    if (role == Role::wait) wake = slots[i];
    if (role == Role::state || role == Role::wait)
      builder_.emit(Op::clear, {evaluator_.output_of(id_, i)});
  }
  const BlockId again = builder_.new_block();
  builder_.jump(again);
  builder_.block = again;
  const Operand chosen = actions_.call_declared(id_, waits ? slots : evaluator_.inputs_of(id_));
  if (waits) {
    builder_.serve({Service::wait}, {wake});
    suspend_if_waiting(again);
    if (!node_->is_loop()) release(slots);
  }
  if (node_->info->kind != NodeKind::flow) return follow(0);

  const std::size_t exits = node_->exits.size();
  std::vector<std::pair<std::int64_t, BlockId>> cases;
  cases.reserve(exits);
  for (std::size_t exit = 0; exit < exits; ++exit) cases.emplace_back(exit, builder_.new_block());
  if (node_->is_loop()) cases.back().second = completions_[id_];
  builder_.emit(Op::check_exit, {chosen, builder_.integer(std::ssize(cases))});
  builder_.dispatch(chosen, cases);
  for (std::size_t exit = 0; exit < exits; ++exit) {
    if (node_->resumes_after(exit)) {
      builder_.block = resumptions_[stop_->first_own + exit];
      builder_.jump(again);
    }
    builder_.block = cases[exit].second;
    if (node_->resumes_after(exit)) builder_.emit(Op::step, {});
    follow(exit);
  }
}

}  // namespace magnetar::compiler
