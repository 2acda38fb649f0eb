#include "blueprint/vm/bytecode.hpp"

#include <fmt/format.h>

#include "blueprint/ir/print.hpp"

namespace magnetar::vm {
namespace {

std::span<const std::uint32_t> targets_of(const Instruction& instruction) {
  return {&instruction.target, instruction.target == no_target ? 0U : 1U};
}

ir::Verdict verify_instruction(const ir::Scope& scope, const Function& function,
                               const Instruction& instruction) {
  const auto& [opcode, site, operands, target] = instruction;
  if (std::to_underlying(opcode) >= std::size(opcode_infos))
    return std::unexpected("unknown opcode");
  if (site >= scope.symbols.sites.size()) return std::unexpected("it belongs to no node");
  if (target != no_target && target >= function.code.size()) {
    return std::unexpected("it jumps out of its function");
  }
  const std::size_t targets = targets_of(instruction).size();
  return opcode <= Opcode::leave
             ? ir::verify_operands(scope, static_cast<ir::Op>(opcode), operands, targets)
             : ir::verify_operands(scope, info_of(opcode).signature, operands, targets);
}

}  // namespace

ir::Verdict verify(const Bytecode& bytecode) {
  if (bytecode.functions.size() != bytecode.type->functions.size()) {
    return std::unexpected("the class has other functions");
  }
  for (std::size_t i = 0; i < bytecode.functions.size(); ++i) {
    const Function& function = bytecode.functions[i];
    const ir::Scope scope = bytecode.scope_of(i);
    if (ir::Verdict registers = ir::verify_registers(scope); !registers) return registers;
    if (function.code.empty() || (function.code.back().opcode != Opcode::leave &&
                                  function.code.back().opcode != Opcode::jump)) {
      return std::unexpected(fmt::format("'{}' runs past its end", scope.signature.name));
    }
    for (std::size_t at = 0; at < function.code.size(); ++at) {
      if (const ir::Verdict verdict = verify_instruction(scope, function, function.code[at]);
          !verdict) {
        return std::unexpected(
            fmt::format("'{}', instruction {}: {}", scope.signature.name, at, verdict.error()));
      }
    }
  }
  return {};
}

std::string print(const Bytecode& bytecode) {
  std::string text = fmt::format("class {}\n", bytecode.type->name);
  for (std::size_t i = 0; i < bytecode.functions.size(); ++i) {
    const ir::Scope scope = bytecode.scope_of(i);
    text += fmt::format("\n{}\n", ir::print_heading(scope));
    for (std::size_t at = 0; const Instruction& instruction : bytecode.functions[i].code) {
      text += fmt::format(
          "{:>4}  {}\n", at++,
          ir::print_instruction(scope, info_of(instruction.opcode).name, instruction.site,
                                instruction.operands, targets_of(instruction)));
    }
  }
  return text;
}

}  // namespace magnetar::vm
