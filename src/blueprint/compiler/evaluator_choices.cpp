// select, and and or, which work out only the inputs that they need.
//
// What one side has worked out is unknown on the other, so a node that both need is emitted twice.
// With choices that feed choices, that would double the code at each level. So a choice that is
// asked for a third time becomes a subroutine, which remembers its result.

#include <algorithm>

#include "blueprint/compiler/evaluator.hpp"

namespace magnetar::compiler {

void Evaluator::start(NodeId id) {
  const Node& node = body_.nodes[id];
  if (is_choice(node) && ++choice_counts_[id] > 2) return start_shared(id);
  tasks_.push_back({id, std::vector<Operand>(node.pins.size())});
}

void Evaluator::choose(Task& task, Operand value) {
  const Operand result = task.operands.back();
  builder_.emit(builder_.is_reference(result) ? Op::address : Op::copy, {result, value});
  builder_.jump(task.join);
  forget_since(task.known_before);
}

// Called after each input is taken.
void Evaluator::continue_choice(Task& task, const Node& node) {
  const Operand taken = task.operands[task.next];
  if (task.next == 0) {
    const TypeInfo& type = *node.pins.back().type;
    task.operands.back() = type.is_plain()
                               ? builder_.function.add_register({&type, node.source->id})
                               : builder_.reference(type, node.source->id);
    const BlockId first = builder_.new_block();
    task.otherwise = builder_.new_block();
    task.join = builder_.new_block();
    task.known_before = known_order_.size();
    builder_.emit(Op::branch, {taken},
                  node.form == Form::either ? std::vector{task.otherwise, first}
                                            : std::vector{first, task.otherwise});
    builder_.block = first;
    return;
  }
  choose(task, taken);
  builder_.block = task.next == 1 ? task.otherwise : task.join;
  if (node.form != Form::select) {
    choose(task, builder_.boolean(node.form == Form::either));
    builder_.block = task.join;
  }
}

void Evaluator::start_shared(NodeId id) {
  const Node& node = body_.nodes[id];
  builder_.speak_for(node);
  const auto [entry, is_new] = shared_.try_emplace(id);
  Shared& shared = entry->second;
  if (is_new) {
    shared_order_.push_back(id);
    shared.entry = builder_.new_block();
    shared.done = builder_.new_block();
    shared.is_known = builder_.local(builder_.types.boolean, node.source->id + ".known");
    shared.caller = builder_.local(builder_.types.integer, node.source->id + ".caller");
  }
  const auto number = std::ssize(shared.callers);
  shared.callers.emplace_back(number, builder_.new_block());
  builder_.emit(Op::copy, {shared.caller, builder_.integer(number)});
  builder_.emit(Op::branch, {shared.is_known}, {shared.callers.back().second, shared.entry});
  if (!is_new) return resume_after_shared(id, shared);

  // It may be called from anywhere, so it can rely on nothing that is known here.
  shared.hidden.swap(known_);
  shared.hidden_order.swap(known_order_);
  builder_.block = shared.entry;
  tasks_.push_back(
      {.id = id, .operands = std::vector<Operand>(node.pins.size()), .is_shared = true});
}

void Evaluator::finish_shared(const Task& task) {
  Shared& shared = shared_.at(task.id);
  shared.result = task.operands.back();
  builder_.emit(Op::copy, {shared.is_known, builder_.boolean(true)});
  builder_.jump(shared.done);
  shared.hidden.swap(known_);
  shared.hidden_order.swap(known_order_);
  resume_after_shared(task.id, shared);
}

void Evaluator::resume_after_shared(NodeId id, const Shared& shared) {
  builder_.block = shared.callers.back().second;
  remember(id, std::vector<Operand>(body_.nodes[id].pins.size(), shared.result));
}

// Now that all callers are known, each subroutine can return to them. Its result is forgotten at
// `position` in `prologue`, where the execution node's inputs begin.
void Evaluator::close_shared(BlockId prologue, std::size_t position) {
  const BlockId current = builder_.block;
  for (const NodeId id : shared_order_) {
    const Shared& shared = shared_.at(id);
    builder_.speak_for(body_.nodes[id]);
    builder_.block = shared.done;
    builder_.dispatch(shared.caller, shared.callers);

    builder_.block = prologue;
    builder_.emit(Op::copy, {shared.is_known, builder_.boolean(false)});
    std::vector<ir::Instruction>& code = builder_.function.blocks[prologue].code;
    std::rotate(code.begin() + static_cast<std::ptrdiff_t>(position), code.end() - 1, code.end());
  }
  builder_.block = current;
  shared_order_.clear();
  if (!choice_counts_.empty()) {
    shared_ = decltype(shared_)();
    choice_counts_ = decltype(choice_counts_)();
  }
}

}  // namespace magnetar::compiler
