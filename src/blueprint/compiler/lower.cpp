// Execution wires become jumps, and each node is emitted once. Where a chain ends is mostly known
// here. Where chains from different loops or sequence outputs share a tail it is not, and the local
// `resume` holds it: each loop or sequence sets it on the way in, and puts it back on the way out.

#include "blueprint/compiler/lower.hpp"

#include <algorithm>
#include <utility>

#include "blueprint/compiler/lowering.hpp"

namespace magnetar::compiler {
namespace {

std::vector<Operand> declare_locals(const Body& body, const FunctionInfo& signature,
                                    Builder& builder) {
  std::vector<Operand> locals;
  locals.reserve(body.locals.size());
  for (const ParameterInfo& param : signature.params)
    locals.push_back(builder.temporary(*param.type, param.name));
  // An event's parameters are only the outputs of its node.
  const std::size_t params = body.function == nullptr ? 0 : signature.params.size();
  locals.resize(body.locals.size());
  for (std::size_t i = 0; i < locals.size(); ++i) {
    const Local& local = body.locals[i];
    if (i >= params) {
      locals[i] = builder.local(*local.type, local.name, &local.initial);
    } else if (local.is_changed) {
      // The entry's output keeps the value that was passed.
      const Operand passed = std::exchange(locals[i], builder.local(*local.type, local.name));
      builder.emit(Op::copy, {locals[i], passed});
    }
  }
  return locals;
}

}  // namespace

Lowering::Lowering(const Body& body, std::uint32_t function, const Flow& flow, ir::Symbols& symbols)
    : body_(body),
      function_(function),
      signature_(body.owner.functions[function]),
      flow_(flow),
      builder_(body, function, symbols),
      evaluator_(body, builder_, declare_locals(body, signature_, builder_)),
      actions_(body, builder_, evaluator_) {}

ir::Function Lowering::run() {
  for (std::size_t i = 0; i < flow_.resumptions.size(); ++i)
    resumptions_.push_back(builder_.new_block());
  for (const NodeId id : flow_.order) {
    entries_[id] = builder_.new_block();
    if (body_.nodes[id].is_loop()) completions_[id] = builder_.new_block();
    if (!resume_ && flow_.stops.at(id).resumptions.size() > 1) {
      resume_ = builder_.local(builder_.types.integer, ":resume");
    }
  }
  builder_.jump(flow_.order.empty() ? resumptions_[0] : entries_[flow_.order[0]]);
  for (const NodeId id : flow_.order) lower_node(id);

  if (!flow_.order.empty()) builder_.speak_for(body_.nodes[flow_.order[0]]);
  builder_.block = resumptions_[0];
  std::vector<Operand> defaults;
  defaults.reserve(signature_.results.size());
  for (const ParameterInfo& result : signature_.results)
    defaults.push_back(builder_.symbols.constant(result.initial));
  leave(defaults);
  probe_entry();
  return builder_.finish(signature_.params.size());
}

void Lowering::leave(const std::vector<Operand>& results) {
  builder_.probe(ir::Probe::Kind::leave);
  builder_.emit(Op::leave, results);
}

void Lowering::lower_node(NodeId id) {
  id_ = id;
  node_ = &body_.nodes[id];
  stop_ = &flow_.stops.at(id);
  builder_.block = entries_[id];
  builder_.speak_for(*node_);
  if (resume_ && node_->resumes_after(0)) outer_resume_ = kept(*resume_, "resume");
  probe_node();
  switch (node_->form) {
    case Form::start: return lower_start();
    case Form::leave: return leave(evaluator_.inputs_of(id));
    case Form::branch: follow_if(evaluator_.inputs_of(id)[0], 0); return follow(1);
    case Form::sequence: return lower_sequence();
    case Form::for_loop: return lower_for_loop();
    case Form::while_loop: return lower_while_loop();
    case Form::for_each: return lower_for_each();
    case Form::declared: return lower_declared();
    case Form::do_once: return lower_do_once();
    case Form::do_n: return lower_do_n();
    case Form::flip_flop: return lower_flip_flop();
    case Form::gate: return lower_gate();
    case Form::multi_gate: return lower_multi_gate();
    case Form::multi_branch: return lower_multi_branch();
    case Form::switch_value:
    case Form::switch_range: return lower_switch();
    case Form::cast: return lower_cast();
    case Form::call: return lower_call();
    case Form::delay:
    case Form::retriggerable_delay: return lower_delay();
    case Form::wait_until: return lower_wait_until();
    case Form::await_event: return lower_await_event();
    case Form::background: return lower_background();
    case Form::fork:
    case Form::timer: return lower_fork();
    case Form::relay: break;
    case Form::service: actions_.request(id); break;
    case Form::mutation:
    case Form::set_member: actions_.mutate(id); break;
    default: actions_.set(id);
  }
  follow(0);
}

void Lowering::lower_start() {
  for (std::uint32_t i = 0; i < node_->pins.size(); ++i) {
    evaluator_.set_output(id_, i, {ir::Space::reg, ir::Access::read, i});
  }
  follow(0);
}

void Lowering::lower_sequence() {
  for (std::size_t exit = 0; exit < node_->exits.size(); ++exit) {
    if (exit > 0) builder_.block = resumptions_[stop_->first_own + exit - 1];
    follow(exit);
  }
}

// A saved frame may hold it, so it rests on names, and outlasts edits elsewhere in the graph.
std::int64_t Lowering::number_of(std::uint32_t resumption) const {
  const auto [owner, exit] = flow_.resumptions[resumption];
  if (owner == no_node) return 0;
  const Node& node = body_.nodes[owner];
  const std::string name =
      (node.source->id + ".")
          .append(node.form == Form::sequence ? node.exits[exit].name
                                              : std::string_view(node.info->exits[exit]));
  return static_cast<std::int64_t>(detail::hash_bytes(name.data(), name.size()) >> 1 | 1);
}

void Lowering::follow(std::size_t exit) {
  probe_exit(exit);
  const bool resumes = node_->resumes_after(exit);
  const bool is_new = node_->starts_activation(exit);
  const auto own = static_cast<std::uint32_t>(is_new ? 0 : stop_->first_own + exit);
  if (resume_ && (is_new || node_->resumes_after(0))) {
    builder_.emit(Op::copy,
                  {*resume_, resumes || is_new ? builder_.integer(number_of(own)) : outer_resume_});
  }
  const auto [to, is_side_entry, name, entry] = node_->exits[exit];
  if (to != no_node && !is_side_entry) {
    if (stop_->is_backward[exit]) builder_.emit(Op::step, {});
    return builder_.jump(entries_[to]);
  }
  if (is_side_entry && body_.nodes[to].is_loop()) return builder_.jump(completions_[to]);
  if (is_side_entry) enter_by_the_side(body_.nodes[to], entry);
  resumes || is_new ? builder_.jump(resumptions_[own]) : end_chain();
}

void Lowering::end_chain() {
  std::vector<std::pair<std::int64_t, BlockId>> cases;
  cases.reserve(stop_->resumptions.size());
  for (const std::uint32_t id : stop_->resumptions) {
    cases.emplace_back(stop_->resumptions.size() == 1 ? 0 : number_of(id), resumptions_[id]);
  }
  std::ranges::sort(cases);
  builder_.dispatch(resume_.value_or(Operand()), cases);
}

void Lowering::follow_if(Operand condition, std::size_t exit) {
  const std::vector<BlockId> sides{builder_.new_block(), builder_.new_block()};
  builder_.emit(Op::branch, {condition}, sides);
  builder_.block = sides[0];
  follow(exit);
  builder_.block = sides[1];
}

void Lowering::end_chain_if(Operand condition) {
  const std::vector<BlockId> sides{builder_.new_block(), builder_.new_block()};
  builder_.emit(Op::branch, {condition}, sides);
  builder_.block = sides[0];
  end_chain();
  builder_.block = sides[1];
}

Operand Lowering::kept(Operand value, std::string_view pin) {
  if (value.space == ir::Space::constant) return value;
  const Operand copy =
      builder_.local(builder_.type_of(value), (node_->source->id + ".:").append(pin));
  builder_.emit(Op::copy, {copy, value});
  return copy;
}

ir::Function lower(const Body& body, std::uint32_t function, const Flow& flow,
                   ir::Symbols& symbols) {
  return Lowering(body, function, flow, symbols).run();
}

}  // namespace magnetar::compiler
