#include "blueprint/compiler/builder.hpp"

#include <utility>

#include "blueprint/compiler/macros.hpp"

namespace magnetar::compiler {

Builder::Builder(const Body& body, std::uint32_t index, ir::Symbols& class_symbols)
    : symbols(class_symbols), types(body.types()), body_(body), index_(index) {
  function.blocks.resize(2);
}

ir::Function Builder::finish(std::size_t params) {
  block = 0;
  if (points_.empty()) {
    jump(1);
    return std::move(function);
  }
  keep_values(params);
  name_kept_values();
  std::vector<std::pair<std::int64_t, BlockId>> entries{{0, 1}};
  for (const Point& point : points_) {
    entries.emplace_back((function.blocks[point.save].code.end() - 2)->operands[0].index + 1,
                         point.restore);
  }
  dispatch(compute(Op::resume_point, types.integer, {}), entries);
  return std::move(function);
}

void Builder::speak_for(const Node& node, std::string_view pin) {
  if (node_ == nullptr || node_->source != node.source || pin_ != pin) site_.reset();
  node_ = &node;
  pin_ = pin;
}

Operand Builder::temporary(const TypeInfo& type, std::string name) {
  return function.add_register({&type, std::move(name), true});
}

Operand Builder::reference(const TypeInfo& type, std::string name) {
  return function.add_register({&type, std::move(name), false, true});
}

Operand Builder::local(const TypeInfo& type, std::string name, const Value* initial) {
  const Operand added = function.add_register({&type, std::move(name)});
  locals_.push_back(added.index);
  Value start = initial != nullptr ? *initial : Value(type);
  // Generated C++ does not know the defaults of a project's struct.
  if (type.is_plain() || type.is_authored() || !type.equal(start.data(), Value(type).data())) {
    const BlockId current = std::exchange(block, 0);
    emit(Op::copy, {added, symbols.constant(std::move(start))});
    block = current;
  }
  return added;
}

const TypeInfo& Builder::type_of(Operand operand) const {
  if (operand.space == ir::Space::reg) return *function.registers[operand.index].type;
  if (operand.space == ir::Space::variable) return *body_.owner.fields[operand.index].type;
  return symbols.constants[operand.index].type();
}

bool Builder::is_reference(Operand operand) const {
  return operand.space == ir::Space::reg && function.registers[operand.index].is_reference;
}

BlockId Builder::new_block() {
  function.blocks.emplace_back();
  return static_cast<BlockId>(function.blocks.size() - 1);
}

std::uint32_t Builder::site() {
  if (!site_) {
    site_ = static_cast<std::uint32_t>(symbols.sites.size());
    symbols.sites.push_back(
        {.file = &body_.author == &body_.owner ? "" : body_.source.blueprint->file,
         .graph = body_.name,
         .node = node_ == nullptr ? "" : std::string(as_macro_pin(node_->source->id).first),
         .pin = std::string(pin_)});
  }
  return *site_;
}

void Builder::emit(Op op, ir::Operands operands, ir::Targets targets) {
  body_.operations.add(1);
  function.blocks[block].code.push_back(
      ir::make_instruction(op, site(), std::move(operands), std::move(targets)));
}

void Builder::serve(Request request, std::vector<Operand> operands,
                    const std::vector<std::string>& names) {
  request.site = site();
  for (std::size_t left = operands.size(); const Operand operand : operands) {
    const Role role = operand.access == ir::Access::read ? Role::input
                      : operand.is_read()                ? Role::place
                                                         : Role::output;
    request.operands.push_back(
        {left <= names.size() ? names[names.size() - left] : "", &type_of(operand), role});
    --left;
  }
  operands.insert(operands.begin(), {symbols.request(std::move(request)), integer(0)});
  emit(Op::serve, operands);
}

void Builder::save_frame(Request point, std::vector<Operand> operands,
                         const std::vector<Operand>& received, BlockId target) {
  std::vector<Operand> written;
  for (const Operand value : received) {
    point.received.push_back({function.registers[value.index].name, &type_of(value)});
    written.push_back(value.with(ir::Access::write));
  }
  const BlockId next = new_block();
  points_.push_back({block, new_block()});
  serve(std::move(point), std::move(operands));
  jump(next);
  block = points_.back().restore;
  serve({Service::restore}, std::move(written));
  jump(target);
  block = next;
}

Operand Builder::compute(Op op, const TypeInfo& type, std::vector<Operand> inputs) {
  const Operand result = temporary(type, node_->source->id);
  inputs.insert(inputs.begin(), result);
  emit(op, inputs);
  return result;
}

Operand Builder::refer(Op op, const TypeInfo& type, std::vector<Operand> inputs) {
  const Operand result = compute(op, type, std::move(inputs));
  function.registers[result.index].is_reference = true;
  return result;
}

void Builder::dispatch(Operand value, std::span<const std::pair<std::int64_t, BlockId>> cases) {
  // Halving, since a tail that thousands of chains share comes here once for each of them.
  constexpr std::size_t most_tried_in_turn = 4;
  while (cases.size() > most_tried_in_turn) {
    const std::size_t half = cases.size() / 2;
    const std::vector<BlockId> sides{new_block(), new_block()};
    emit(Op::branch, {compute(Op::less, types.boolean, {value, integer(cases[half].first)})},
         sides);
    block = sides[0];
    dispatch(value, cases.first(half));
    block = sides[1];
    cases = cases.subspan(half);
  }
  for (const auto& [number, target] : cases.first(cases.size() - 1)) {
    const BlockId otherwise = new_block();
    emit(Op::branch, {compute(Op::equal, types.boolean, {value, integer(number)})},
         {target, otherwise});
    block = otherwise;
  }
  jump(cases.back().second);
}

}  // namespace magnetar::compiler
