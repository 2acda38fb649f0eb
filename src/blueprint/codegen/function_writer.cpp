// A function's frame: its registers, blocks and jumps.

#include "blueprint/codegen/function_writer.hpp"

#include "blueprint/codegen/spelling.hpp"

namespace magnetar::codegen {

using ir::Op;

bool is_huge(const ir::Function& function) {
  return length_of(function) > longest_optimised_function;
}

std::string write_function(Unit& unit, const ir::Class& owner, std::size_t function) {
  return FunctionWriter(unit, owner, function).write();
}

FunctionWriter::FunctionWriter(Unit& unit, const ir::Class& owner, std::size_t index)
    : unit_(unit),
      owner_(owner),
      index_(index),
      function_(owner.functions[index]),
      scope_(ir::scope_of(owner, index)),
      handed_(Unit::handed_components(owner, index)),
      is_declared_(function_.registers.size()),
      is_writable_(function_.registers.size()) {
  for (const ir::Block& block : function_.blocks) {
    for (const ir::Instruction& instruction : block.code) {
      const Op op = instruction.op;
      may_throw_ = may_throw_ || op == Op::call_node || adds_to_container(op);
      counts_steps_ = counts_steps_ || (op >= Op::serve && op <= Op::step);
      if (op == Op::writable_element || op == Op::writable_entry || op == Op::writable_field) {
        is_writable_[instruction.operands[0].index] = true;
      }
    }
  }
}

std::string FunctionWriter::write() {
  text_ = fmt::format("{}{} {{\n", is_huge(function_) ? "[[clang::optnone]] " : "",
                      unit_.heading(owner_, index_));
  if (counts_steps_) text_ += "  Steps steps(run);\n";
  // No jump may pass a declaration, so only a temporary of one block is declared where it is made.
  const std::vector<ir::Uses> uses = ir::count_uses(function_);
  for (std::uint32_t i = 0; i < uses.size(); ++i) {
    const ir::Register& reg = function_.registers[i];
    const bool is_param = i < scope_.signature.params.size();
    const bool is_in_one_block =
        reg.is_temporary && !uses[i].spans_blocks && (reg.is_reference || reg.type->is_plain());
    is_declared_[i] = is_param || !is_in_one_block;
    if (!is_param && !is_in_one_block && uses[i].reads + uses[i].writes > 0) {
      text_ += fmt::format("  {} {}{{}};\n", register_type(i), register_name(i));
    }
  }
  if (may_throw_)
    text_ += "  Site calling{};\n  try {  // for what a C++ node or a full container throws\n";
  for (block_ = 0; block_ < function_.blocks.size(); ++block_) {
    text_ += block_ == 0 ? "  {\n" : fmt::format("  block_{}: {{\n", block_);
    for (const ir::Instruction& instruction : function_.blocks[block_].code) {
      instruction_ = &instruction;
      ir::ends_block(instruction.op) ? write_ending() : write_instruction();
    }
    text_ += "  }\n";
  }
  if (may_throw_) text_ += "  } catch (...) { fail_on_exception(run, calling); }\n";
  return std::move(text_) + "}\n";
}

std::string FunctionWriter::site() {
  return fmt::format("Site{{{}}}", unit_.site(owner_, instruction_->site));
}

std::string FunctionWriter::register_name(std::uint32_t reg) const {
  return identifier(function_.registers[reg].name, 'r', reg);
}

std::string FunctionWriter::register_type(std::uint32_t reg) {
  const TypeInfo& held = *function_.registers[reg].type;
  std::string name = unit_.type_name(held);
  if (!function_.registers[reg].is_reference) return name;
  if (held.kind == TypeKind::component) return fmt::format("Found<{}>", name);
  return fmt::format("{}{}*", is_writable_[reg] ? "" : "const ", name);
}

std::string FunctionWriter::stored(std::size_t i) {
  const ir::Operand place = operand(i);
  if (place.space == ir::Space::constant)
    return unit_.constant(scope_.symbols.constants[place.index]);
  if (place.space == ir::Space::variable)
    return "self." + unit_.field_name({owner_.type, place.index});
  const bool is_followed = scope_.is_reference(place) && place.access != ir::Access::bind;
  return is_followed ? fmt::format("(*{})", register_name(place.index))
                     : register_name(place.index);
}

std::string FunctionWriter::value(std::size_t i) {
  if (operand(i).space == ir::Space::constant) {
    if (auto text = literal(scope_.symbols.constants[operand(i).index])) return std::move(*text);
  }
  return stored(i);
}

void FunctionWriter::declare_outputs() {
  for (const ir::Operand output : instruction_->operands) {
    if (output.space != ir::Space::reg || is_declared_[output.index]) continue;
    if (!output.is_read())
      line("{} {}{{}};", register_type(output.index), register_name(output.index));
  }
}

void FunctionWriter::assign(std::size_t i, const std::string& expression) {
  const ir::Operand place = operand(i);
  if (place.space != ir::Space::reg || is_declared_[place.index]) {
    return line("{} = {};", stored(i), expression);
  }
  line("{}{} {} = {};", scope_.is_reference(place) ? "" : "const ", register_type(place.index),
       stored(i), expression);
}

void FunctionWriter::add_line(const std::string& statement) {
  const Location& from = scope_.symbols.sites[instruction_->site];
  text_ += "    " + statement;
  const bool is_new =
      commented_ == nullptr || commented_->node != from.node || commented_->graph != from.graph;
  if (is_new && !from.node.empty()) {
    text_ += "  // " + string_literal(from.node);
  }
  text_ += '\n';
  commented_ = &from;
}

std::string FunctionWriter::go_to(ir::BlockId target) const {
  return fmt::format("goto block_{};", target);
}

void FunctionWriter::write_ending() {
  const ir::Targets& targets = instruction_->targets;
  const std::size_t count = instruction_->operands.size();
  if (instruction_->op == Op::leave) {
    if (count == 1) return line("return {};", value(0));
    for (std::size_t i = 0; i < count; ++i) {
      line("{} = {};", identifier(scope_.signature.results[i].name, 'o', i), value(i));
    }
    return line("return;");
  }
  if (instruction_->op != Op::jump) {
    const std::string condition =
        instruction_->op == Op::branch
            ? value(0)
            : fmt::format("maths::advance({}, {}, {})", value(0), value(1), value(2));
    if (targets[0] == block_ + 1) return line("if (!{}) {}", condition, go_to(targets[1]));
    line("if ({}) {}", condition, go_to(targets[0]));
  }
  if (targets.back() != block_ + 1) line("{}", go_to(targets.back()));
}

}  // namespace magnetar::codegen
