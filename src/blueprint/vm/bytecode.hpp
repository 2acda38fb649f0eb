#pragma once

// The VM's bytecode: a flat list of instructions over typed registers.
//
// It holds no address, offset or size. Operands name registers, variables and symbols, and jumps
// name instructions, so it can be stored, verified against a later catalogue, and linked anew.
// The linker turns it into threaded code, and there picks a handler for each instruction by its
// operands' types and homes; so there is one `add` here, and dozens of handlers for it.
//
// Every straight-line op of the IR is an opcode, with the meaning and signature that ir/ops.hpp
// gives it. So are `jump` and `leave`. But here writing a field also marks a watched component.
// The opcodes below stand for several IR instructions each.

#include <cstdint>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "blueprint/ir/verify.hpp"

// clang-format off
#define MAGNETAR_FUSED_OPS(X)                                                                      \
  /* Each jump goes to its target or on to the next instruction. */                                \
  X(jump_if,                "b @")                                                                 \
  X(jump_unless,            "b @")                                                                 \
  X(jump_if_equal,          "U U @")                                                               \
  X(jump_unless_equal,      "U U @")                                                               \
  X(jump_if_less,           "U U @")                                                               \
  X(jump_unless_less,       "U U @")                                                               \
  X(jump_if_less_equal,     "U U @")                                                               \
  X(jump_unless_less_equal, "U U @")                                                               \
  X(jump_if_multiple,       "i # @")      /* of a constant above 1 */                              \
  X(jump_unless_multiple,   "i # @")                                                               \
  X(jump_if_advanced,       "&i i i @")   /* index, end, step */                                   \
  X(jump_if_incremented,    "&i i @")     /* the same, with a step of 1 */                         \
  /* (a first b) second c, each rounded as it would be alone. */                                   \
  X(add_add,                ">N N N N")                                                            \
  X(add_subtract,           ">N N N N")                                                            \
  X(add_multiply,           ">N N N N")                                                            \
  X(subtract_add,           ">N N N N")                                                            \
  X(subtract_subtract,      ">N N N N")                                                            \
  X(subtract_multiply,      ">N N N N")                                                            \
  X(multiply_add,           ">N N N N")                                                            \
  X(multiply_subtract,      ">N N N N")                                                            \
  X(multiply_multiply,      ">N N N N")                                                            \
  X(multiply_subtract_from, ">N N N N")   /* c - a * b */                                          \
  X(divide_by,              ">i i #")     /* a constant above 1 */                                 \
  X(modulo_by,              ">i i #")                                                              \
  X(scale,                  ">V V f")                                                              \
  X(break_vec3,             ">f >f >f V")                                                          \
  X(break_field,            ">f >f >f C x")   /* of a vec3 */                                      \
  X(make_field,             "&C x f f f")
// clang-format on

namespace magnetar::vm {

// Raise this with any change to the opcodes or to the file's layout.
inline constexpr std::uint32_t bytecode_version = 2;

enum class Opcode : std::uint8_t {
#define MAGNETAR_OP(name, ...) name,
  MAGNETAR_IR_OPS(MAGNETAR_OP) MAGNETAR_FUSED_OPS(MAGNETAR_OP)
#undef MAGNETAR_OP
};

struct OpcodeInfo {
  std::string_view name;
  std::string_view signature;
};

inline constexpr OpcodeInfo opcode_infos[] = {
#define MAGNETAR_OP(name, signature, ...) {#name, signature},
    MAGNETAR_IR_OPS(MAGNETAR_OP) MAGNETAR_FUSED_OPS(MAGNETAR_OP)
#undef MAGNETAR_OP
};

constexpr const OpcodeInfo& info_of(Opcode opcode) {
  return opcode_infos[static_cast<int>(opcode)];
}

inline constexpr std::uint32_t no_target = UINT32_MAX;

struct Instruction {
  Opcode opcode = Opcode::step;
  std::uint32_t site = 0;
  std::vector<ir::Operand> operands;
  std::uint32_t target = no_target;
};

struct Function {
  std::vector<ir::Register> registers;  // the parameters come first
  std::vector<Instruction> code;
};

struct Bytecode {
  const TypeInfo* type = nullptr;
  std::string file;
  ir::Symbols symbols;
  std::vector<Function> functions;  // in the order of the type's

  [[nodiscard]] ir::Scope scope_of(std::size_t function) const {
    return {*type, type->functions[function], symbols, functions[function].registers};
  }
};

// Without `optimise`, nothing is fused and no register is shared, as a debugger needs it.
Bytecode emit(ir::Class compiled, bool optimise);

// Checks that every operand exists and has the type that its instruction needs, and that control
// stays within each function.
ir::Verdict verify(const Bytecode& bytecode);

std::string print(const Bytecode& bytecode);

}  // namespace magnetar::vm
