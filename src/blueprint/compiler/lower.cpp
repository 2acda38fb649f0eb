// Execution wires become jumps, and each node is emitted once. Where a chain ends is mostly known
// here. Where chains from different loops or sequence outputs share a tail it is not, and the local
// `resume` holds it: each loop or sequence sets it on the way in, and puts it back on the way out.

#include "blueprint/compiler/lower.hpp"

#include <utility>

#include "blueprint/compiler/actions.hpp"
#include "blueprint/compiler/builder.hpp"
#include "blueprint/compiler/declare_class.hpp"
#include "blueprint/compiler/evaluator.hpp"

namespace magnetar::compiler {
namespace {

std::vector<Operand> declare_locals(const Body& body, const FunctionInfo& signature,
                                    Builder& builder) {
  std::vector<Operand> locals;
  locals.reserve(body.locals.size());
  for (const ParameterInfo& param : signature.params) {
    locals.push_back(builder.temporary(*param.type, param.name));
  }
  locals.resize(body.locals.size());
  for (std::size_t i = 0; i < locals.size(); ++i) {
    const Local& local = body.locals[i];
    if (i >= signature.params.size()) {
      locals[i] = builder.local(*local.type, local.name, &local.initial);
    } else if (local.is_changed) {
      // The entry's output keeps the value that was passed.
      const Operand passed = std::exchange(locals[i], builder.local(*local.type, local.name));
      builder.emit(Op::copy, {locals[i], passed});
    }
  }
  return locals;
}

class Lowering {
 public:
  Lowering(const Body& body, const FunctionInfo& signature, const Flow& flow, ir::Symbols& symbols)
      : body_(body),
        signature_(signature),
        flow_(flow),
        builder_(body, symbols),
        evaluator_(body, builder_, declare_locals(body, signature, builder_)),
        actions_(body, builder_, evaluator_) {}

  ir::Function run() {
    for (std::size_t i = 0; i < flow_.resumptions.size(); ++i) {
      resumptions_.push_back(builder_.new_block());
    }
    for (const NodeId id : flow_.order) {
      entries_[id] = builder_.new_block();
      if (body_.nodes[id].is_loop()) completions_[id] = builder_.new_block();
      if (!resume_ && flow_.stops.at(id).resumptions.size() > 1) {
        resume_ = builder_.local(builder_.types.integer, "resume");
      }
    }
    builder_.jump(flow_.order.empty() ? resumptions_[0] : entries_[flow_.order[0]]);
    for (const NodeId id : flow_.order) lower_node(id);

    if (!flow_.order.empty()) builder_.speak_for(body_.nodes[flow_.order[0]]);
    builder_.block = resumptions_[0];
    std::vector<Operand> defaults;
    defaults.reserve(signature_.results.size());
    for (const ParameterInfo& result : signature_.results) {
      defaults.push_back(builder_.symbols.constant(result.initial));
    }
    builder_.emit(Op::leave, std::move(defaults));
    return builder_.finish();
  }

 private:
  void lower_node(NodeId id) {
    id_ = id;
    node_ = &body_.nodes[id];
    stop_ = &flow_.stops.at(id);
    builder_.block = entries_[id];
    builder_.speak_for(*node_);
    if (resume_ && node_->resumes_after(0)) {
      outer_resume_ = builder_.local(builder_.types.integer, node_->source->id + ".resume");
      builder_.emit(Op::copy, {outer_resume_, *resume_});
    }
    switch (node_->form) {
      case Form::start: return lower_start();
      case Form::leave: return builder_.emit(Op::leave, evaluator_.inputs_of(id));
      case Form::branch: return fork(evaluator_.inputs_of(id)[0], [](std::size_t) {});
      case Form::sequence: return lower_sequence();
      case Form::for_loop: return lower_for_loop();
      case Form::while_loop: return lower_while_loop();
      case Form::for_each: return lower_for_each();
      case Form::do_once: return lower_do_once();
      case Form::flip_flop: return lower_flip_flop();
      case Form::declared: return lower_declared();
      case Form::call: actions_.call(id); break;
      case Form::mutation: actions_.mutate(id); break;
      default: actions_.set(id);
    }
    follow(0);
  }

  // Ends the block by taking one of the node's exits.
  void follow(std::size_t exit) {
    const bool resumes = node_->resumes_after(exit);
    const auto own = static_cast<std::uint32_t>(stop_->first_own + exit);
    if (resume_ && node_->resumes_after(0)) {
      builder_.emit(Op::copy, {*resume_, resumes ? builder_.integer(own) : outer_resume_});
    }
    const auto [to, is_side_entry, name] = node_->exits[exit];
    if (to != no_node && !is_side_entry) {
      if (stop_->is_backward[exit]) builder_.emit(Op::step, {});
      return builder_.jump(entries_[to]);
    }
    if (is_side_entry && body_.nodes[to].is_loop()) return builder_.jump(completions_[to]);
    if (is_side_entry)
      builder_.emit(Op::copy, {state_of(body_.nodes[to]), builder_.boolean(false)});
    resumes ? builder_.jump(resumptions_[own]) : end_chain();
  }

  void end_chain() {
    std::vector<std::pair<std::int64_t, BlockId>> cases;
    cases.reserve(stop_->resumptions.size());
    for (const std::uint32_t id : stop_->resumptions) cases.emplace_back(id, resumptions_[id]);
    builder_.dispatch(resume_.value_or(Operand()), cases);
  }

  // Takes exit 0 if the condition holds and else exit 1, each after `before(exit)`.
  template <class Before>
  void fork(Operand condition, Before before) {
    const std::vector<BlockId> sides{builder_.new_block(), builder_.new_block()};
    builder_.emit(Op::branch, {condition}, sides);
    for (std::size_t exit = 0; exit < 2; ++exit) {
      builder_.block = sides[exit];
      before(exit);
      follow(exit);
    }
  }

  Operand state_of(const Node& node) {
    if (states_.empty()) {
      for (std::uint32_t i = 0; i < body_.owner.fields.size(); ++i) {
        if (body_.owner.fields[i].is_node_state) states_.emplace(body_.owner.fields[i].name, i);
      }
    }
    return {ir::Space::variable, ir::Access::read,
            states_.at(node_state_name(body_.name, node.source->id))};
  }

  void lower_start() {
    for (std::uint32_t i = 0; i < node_->pins.size(); ++i) {
      evaluator_.set_output(id_, i, {ir::Space::reg, ir::Access::read, i});
    }
    if (signature_.kind == FunctionKind::custom_event && body_.environment.options.trace_events) {
      const String name(body_.owner.name + "." + signature_.name);
      builder_.emit(Op::trace, {builder_.symbols.constant(builder_.types.string, name)});
    }
    follow(0);
  }

  void lower_sequence() {
    for (std::size_t exit = 0; exit < node_->exits.size(); ++exit) {
      if (exit > 0) builder_.block = resumptions_[stop_->first_own + exit - 1];
      follow(exit);
    }
  }

  void lower_do_once() {
    const BlockId spent = builder_.new_block();
    const BlockId armed = builder_.new_block();
    builder_.emit(Op::branch, {state_of(*node_)}, {spent, armed});
    builder_.block = spent;
    end_chain();
    builder_.block = armed;
    builder_.emit(Op::copy, {state_of(*node_), builder_.boolean(true)});
    follow(0);
  }

  void lower_flip_flop() {
    const Operand state = state_of(*node_);
    builder_.emit(Op::invert, {state, state});
    fork(state, [](std::size_t) {});
  }

  // A value that a loop reads once.
  Operand kept(Operand value, const char* pin) {
    if (value.space == ir::Space::constant) return value;
    const Operand copy = builder_.local(builder_.type_of(value), node_->source->id + pin);
    builder_.emit(Op::copy, {copy, value});
    return copy;
  }

  // The turns of a counted loop. Control is in the block that takes the first.
  template <class StartTurn>
  void count(Operand index, Operand first, Operand end, Operand step, StartTurn start_turn) {
    const BlockId turn = builder_.new_block();
    builder_.emit(Op::copy, {index, first});
    builder_.jump(turn);
    builder_.block = turn;
    builder_.emit(Op::step, {});
    start_turn();
    follow(0);
    builder_.block = resumptions_[stop_->first_own];
    builder_.emit(Op::advance, {index, end, step}, {turn, completions_[id_]});
    builder_.block = completions_[id_];
  }

  void go_if_less(Operand a, Operand b, BlockId yes, BlockId no) {
    builder_.emit(Op::branch, {builder_.compute(Op::less, builder_.types.boolean, {a, b})},
                  {yes, no});
  }

  void lower_for_loop() {
    const std::vector<Operand> inputs = evaluator_.inputs_of(id_);
    const Operand first = inputs[0];
    const Operand end = kept(inputs[1], ".end");
    const Operand step = kept(inputs[2], ".step");
    builder_.speak_for(*node_, "step");
    builder_.emit(Op::check_step, {step});
    builder_.speak_for(*node_);
    const BlockId up = builder_.new_block();
    const BlockId down = builder_.new_block();
    const BlockId begin = builder_.new_block();
    go_if_less(builder_.integer(0), step, up, down);
    builder_.block = up;
    go_if_less(first, end, begin, completions_[id_]);
    builder_.block = down;
    go_if_less(end, first, begin, completions_[id_]);
    builder_.block = begin;
    count(evaluator_.output_of(id_, 3), first, end, step, [] {});
    follow(1);
  }

  void lower_for_each() {
    const Operand array = kept(evaluator_.inputs_of(id_)[0], ".array");
    const Operand length =
        kept(builder_.compute(Op::array_length, builder_.types.integer, {array}), ".length");
    const Operand index = evaluator_.output_of(id_, 2);
    const BlockId begin = builder_.new_block();
    go_if_less(builder_.integer(0), length, begin, completions_[id_]);
    builder_.block = begin;
    count(index, builder_.integer(0), length, builder_.integer(1),
          [&] { builder_.emit(Op::array_get, {evaluator_.output_of(id_, 1), array, index}); });
    if (array.space != ir::Space::constant) builder_.emit(Op::clear, {array});
    follow(1);
  }

  void lower_while_loop() {
    const BlockId test = resumptions_[stop_->first_own];
    const BlockId turn = builder_.new_block();
    builder_.jump(test);
    builder_.block = test;
    const Operand condition = evaluator_.inputs_of(id_)[0];
    builder_.emit(Op::branch, {condition}, {turn, completions_[id_]});
    builder_.block = turn;
    builder_.emit(Op::step, {});
    follow(0);
    builder_.block = completions_[id_];
    follow(1);
  }

  void lower_declared() {
    const BlockId again = builder_.new_block();
    for (std::uint32_t i = 0; i < node_->pins.size(); ++i) {
      if (node_->info->slots[i].role == Role::state) {
        builder_.emit(Op::clear, {evaluator_.output_of(id_, i)});
      }
    }
    builder_.jump(again);
    builder_.block = again;
    const Operand chosen = actions_.call_declared(id_);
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

  const Body& body_;
  const FunctionInfo& signature_;
  const Flow& flow_;
  Builder builder_;
  Evaluator evaluator_;
  Actions actions_;
  std::unordered_map<NodeId, BlockId> entries_;
  std::unordered_map<NodeId, BlockId> completions_;
  std::vector<BlockId> resumptions_;
  NameMap<std::uint32_t> states_;
  std::optional<Operand> resume_;

  // The node at hand.
  NodeId id_ = no_node;
  const Node* node_ = nullptr;
  const Flow::Stop* stop_ = nullptr;
  Operand outer_resume_;
};

}  // namespace

ir::Function lower(const Body& body, const FunctionInfo& signature, const Flow& flow,
                   ir::Symbols& symbols) {
  return Lowering(body, signature, flow, symbols).run();
}

}  // namespace magnetar::compiler
