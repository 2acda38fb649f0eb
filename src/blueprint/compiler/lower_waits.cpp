// Waits, and calls, which may wait. A function that is suspended saves its frame and returns its
// defaults. When it is called again, its first block sends it to where the frame is restored.

#include "blueprint/compiler/lowering.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::compiler {

using ir::Access;

Request Lowering::point(Service service) const {
  return {.service = service, .owner = &body_.owner, .function = function_};
}

void Lowering::suspend(BlockId target, const std::vector<Operand>& received) {
  builder_.save_frame(point(Service::suspend), {}, received, target);
  builder_.jump(resumptions_[0]);
}

void Lowering::suspend_if_waiting(BlockId target, const std::vector<Operand>& received) {
  const std::vector<BlockId> sides{builder_.new_block(), builder_.new_block()};
  builder_.emit(Op::branch, {builder_.compute(Op::is_suspending, builder_.types.boolean, {})},
                sides);
  builder_.block = sides[0];
  suspend(target, received);
  builder_.block = sides[1];
}

std::vector<Operand> Lowering::slots_of_node(bool keeps) {
  std::vector<Operand> slots = evaluator_.inputs_of(id_);
  for (std::uint32_t i = 0; i < slots.size(); ++i) {
    const Slot& slot = node_->info->slots[i];
    if (!slot.is_input()) {
      if (slot.role != Role::exit) slots[i] = evaluator_.output_of(id_, i);
    } else if (keeps && (slot.role != Role::target || !targets_self(*node_))) {
      slots[i] = kept(slots[i], slot.name);
    }
  }
  return slots;
}

// While a kept container shares its elements, the next change to the original must copy them all.
void Lowering::release(const std::vector<Operand>& slots) {
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (node_->info->slots[i].role == Role::input && slots[i].space == ir::Space::reg &&
        !builder_.type_of(slots[i]).is_plain()) {
      builder_.emit(Op::clear, {slots[i]});
    }
  }
}

void Lowering::lower_call() {
  const bool is_own = is_own_call(body_, *node_) && !node_->subject->is_library;
  const TypeInfo& subject = is_own ? body_.owner : *node_->subject;
  const FunctionInfo& callee = subject.functions[node_->index];
  if (callee.kind != FunctionKind::function) {
    actions_.request(id_);
    return follow(0);
  }
  // With no results to choose among, every component that has the interface is called.
  const bool goes_round = subject.is_interface && callee.results.empty();
  const std::vector<Operand> slots = slots_of_node(goes_round);
  const BlockId again = builder_.new_block();
  const BlockId after = builder_.new_block();
  std::optional<Operand> next;
  if (goes_round) {
    next = builder_.local(builder_.types.integer, node_->source->id + ".::next");
    builder_.emit(Op::copy, {*next, builder_.integer(0)});
  }
  builder_.jump(again);
  builder_.block = again;
  evaluator_.call_function(*node_, slots, next);
  if (call_may_wait(subject, callee, is_own)) {
    suspend_if_waiting(after, {slots.end() - std::ssize(callee.results), slots.end()});
  }
  builder_.jump(after);
  builder_.block = after;
  if (goes_round) {
    const BlockId done = builder_.new_block();
    builder_.emit(Op::branch, {test(Op::less, *next, builder_.integer(0))}, {done, again});
    builder_.block = done;
    release(slots);
  }
  follow(0);
}

void Lowering::lower_delay() {
  const bool retriggers = node_->form == Form::retriggerable_delay;
  builder_.serve({Service::delay}, evaluator_.inputs_of(id_));
  if (retriggers) builder_.serve({Service::retrigger}, {state_of(*node_).with(Access::update)});
  const BlockId after = builder_.new_block();
  suspend(after);
  builder_.block = after;
  if (retriggers) builder_.emit(Op::copy, {state_of(*node_), builder_.integer(0)});
  follow(0);
}

void Lowering::lower_wait_until() {
  const Operand timeout = kept(evaluator_.inputs_of(id_, 1, 2)[1], "timeout");
  const Operand waited = builder_.local(builder_.types.integer, node_->source->id + ".:waited");
  builder_.emit(Op::copy, {waited, builder_.integer(0)});
  const BlockId again = builder_.new_block();
  builder_.jump(again);
  builder_.block = again;
  follow_if(evaluator_.inputs_of(id_, 0, 1)[0], 0);
  builder_.serve({Service::poll}, {waited.with(Access::update), timeout});
  suspend_if_waiting(again);
  follow(1);
}

void Lowering::lower_await_event() {
  std::vector<Operand> slots = slots_of_node(false);
  builder_.serve({.service = Service::await_event,
                  .owner = node_->subject,
                  .function = node_->index,
                  .event = node_->event},
                 {slots[0], slots[1]});
  slots.erase(slots.begin());
  slots[0] = builder_.local(builder_.types.boolean, node_->source->id + ".:came");
  const BlockId after = builder_.new_block();
  suspend(after, slots);
  builder_.block = after;
  follow_if(slots[0], 0);
  follow(1);
}

void Lowering::lower_background() {
  const std::vector<Operand> slots = slots_of_node(true);
  const Operand wake = builder_.local(builder_.types.wake, node_->source->id + ".(wait)");
  builder_.emit(Op::clear, {wake});
  const BlockId again = builder_.new_block();
  builder_.jump(again);
  builder_.block = again;
  std::vector<Operand> operands{wake.with(Access::update)};
  for (std::size_t i = 0; i < slots.size(); ++i)
    operands.push_back(slots[i].with(ir::access_of(node_->info->slots[i].role)));
  builder_.serve(
      {.service = Service::background, .owner = node_->subject, .function = node_->index},
      std::move(operands));
  builder_.serve({Service::wait}, {wake});
  suspend_if_waiting(again);
  release(slots);
  follow(0);
}

// The new activation is a frame that is resumed at once, or for a timer, each time that it fires.
void Lowering::lower_fork() {
  std::vector<Operand> operands;
  if (node_->form == Form::timer) {
    const std::vector<Operand> slots = slots_of_node(false);
    operands = {slots[2], builder_.compute(Op::copy, builder_.types.real, {slots[0]}),
                builder_.compute(Op::copy, builder_.types.boolean, {slots[1]})};
    builder_.serve({Service::new_timer}, {slots[2].with(Access::write)});
  }
  const BlockId started = builder_.new_block();
  builder_.save_frame(point(node_->form == Form::timer ? Service::start_timer : Service::fork),
                      std::move(operands), {}, started);
  follow(1);
  builder_.block = started;
  follow(0);
}

}  // namespace magnetar::compiler
