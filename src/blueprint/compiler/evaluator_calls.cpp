// Calls to blueprints' functions, which are direct unless the target's class decides.

#include "blueprint/compiler/evaluator.hpp"

namespace magnetar::compiler {

bool is_own_call(const Body& body, const Node& node) {
  return node.component == nullptr ||
         (!node.component->is_interface && body.author.is_a(*node.component) && targets_self(node));
}

Operand Evaluator::entity_of(const Node& node, const std::vector<Operand>& operands) {
  return node.component == nullptr || targets_self(node)
             ? builder_.compute(Op::self, builder_.types.entity, {})
             : operands[target_slot(node)];
}

void Evaluator::call_function(const Node& node, const std::vector<Operand>& slots,
                              std::optional<Operand> next) {
  const bool is_own = is_own_call(body_, node);
  const TypeInfo& subject = is_own && !node.subject->is_library ? body_.owner : *node.subject;
  const bool is_direct = is_own || (!subject.is_interface && subject.heirs.empty());
  std::vector<Operand> operands;
  if (is_direct)
    operands = {builder_.symbols.function({&subject, node.index}), builder_.integer(0)};
  if (is_direct && !is_own) operands.push_back(component_of(node, slots));
  if (!is_own) operands.push_back(entity_of(node, slots));
  if (subject.is_interface && !next) {
    next = builder_.function.add_register({&builder_.types.integer, node.source->id});
    builder_.emit(Op::copy, {*next, builder_.integer(0)});
  }
  if (next) operands.push_back(next->with(ir::Access::update));
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Role role = node.info->slots[i].role;
    if (role != Role::target) operands.push_back(slots[i].with(ir::access_of(role)));
  }
  if (is_direct) return builder_.emit(is_own ? Op::call : Op::call_on, operands);
  builder_.serve({.service = next ? Service::call_interface : Service::call_override,
                  .owner = &subject,
                  .function = node.index},
                 std::move(operands));
}

Operand Evaluator::find_component(const Node& node) {
  const Operand result = builder_.temporary(*node.info->slots[0].type, node.source->id);
  builder_.serve({.service = node.service, .owner = node.subject},
                 {result.with(ir::Access::write)});
  return result;
}

Operand Evaluator::has_component(const Node& node, Operand entity) {
  const Operand result = builder_.temporary(builder_.types.boolean, node.source->id);
  builder_.serve({.service = Service::has_component, .owner = node.subject},
                 {entity, result.with(ir::Access::write)});
  return result;
}

}  // namespace magnetar::compiler
