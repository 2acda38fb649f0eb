#pragma once

#include <optional>
#include <span>

#include "blueprint/vm/bytecode.hpp"
#include "blueprint/vm/threaded_code.hpp"
#include "maths/divisor.hpp"

// Picks the handler for an instruction. Each function gives nothing for one that is not its own.
namespace magnetar::vm {

struct Shape {
  const Instruction& instruction;
  const ir::Scope& scope;
  std::span<const Mode> modes;  // a symbol is a constant, and a reference that is bound a register
  std::optional<ir::Operand> in_last;  // what is known to be in `last`
  bool jumps_to_step;                  // so that the jump can take the step itself

  [[nodiscard]] const TypeInfo& type(std::size_t operand) const {
    return scope.type_of(instruction.operands[operand]);
  }
  [[nodiscard]] std::int64_t integer(std::size_t operand) const {
    return *scope.symbols.integer_of(instruction.operands[operand]);
  }
};

struct Choice {
  Handler handler = nullptr;
  bool takes_any = false;  // its operands are to be encoded for Mode::any
  bool sets_last = false;  // to its first operand
  // What it wants as a further operand, if anything.
  const TypeInfo* type = nullptr;
  std::optional<maths::Divisor> divisor;

  explicit operator bool() const { return handler != nullptr; }
  Choice with(const TypeInfo& described) && {
    type = &described;
    return *this;
  }
  Choice with(maths::Divisor known) && {
    divisor = known;
    return *this;
  }
};

Choice choose_arithmetic(const Shape& shape);
Choice choose_pair(const Shape& shape);
Choice choose_jump(const Shape& shape);
Choice choose_value(const Shape& shape);
Choice choose_container(const Shape& shape);
Choice choose_component(const Shape& shape);

// Calls and returns have layouts of their own; see calls.cpp.
struct CallChoice {
  Handler handler;
  bool takes_any;
};
CallChoice choose_call(const LinkedFunction& callee, std::span<const Mode> arguments);
CallChoice choose_leave(const LinkedFunction& function, std::span<const Mode> results);
// With `notes`, it keeps `Runtime::calling`.
Handler choose_node_call(std::size_t slot_count, bool notes);
MAGNETAR_HANDLER(serve);
MAGNETAR_HANDLER(call_on);
MAGNETAR_HANDLER(return_to_self);

}  // namespace magnetar::vm
