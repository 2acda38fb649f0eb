#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "blueprint/codegen/unit.hpp"

namespace magnetar::codegen {

// Whether it can take a container past its limit.
inline bool adds_to_container(ir::Op op) {
  return op == ir::Op::array_push || op == ir::Op::map_set || op == ir::Op::writable_entry;
}

// Writes one function: a labelled scope for each block, and a statement for each instruction.
class FunctionWriter {
 public:
  FunctionWriter(Unit& unit, const ir::Class& owner, std::size_t index);
  std::string write();

 private:
  // Of the instruction at hand.
  [[nodiscard]] ir::Operand operand(std::size_t i) const { return instruction_->operands[i]; }
  [[nodiscard]] const TypeInfo& type(std::size_t i) const { return scope_.type_of(operand(i)); }
  [[nodiscard]] std::int64_t integer(std::size_t i) const {
    return *scope_.symbols.integer_of(operand(i));
  }
  std::string site();
  std::string value(std::size_t i);
  // An operand that has an address, which outlives the statement.
  std::string stored(std::size_t i);

  [[nodiscard]] std::string register_name(std::uint32_t reg) const;
  std::string register_type(std::uint32_t reg);
  void declare_outputs();
  void assign(std::size_t i, const std::string& expression);

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_line(fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  void add_line(const std::string& statement);

  void write_instruction();
  // What the instruction gives its first operand, if it is one that does nothing else.
  std::optional<std::string> expression();
  std::optional<std::string> numeric_expression();
  std::string own_component();
  std::string map_lookup(bool is_writable);
  std::string field_of(std::size_t owner);
  void write_statement();
  void write_call();
  void write_node_call();
  void write_service();
  void write_ending();
  [[nodiscard]] std::string go_to(ir::BlockId target) const;

  Unit& unit_;
  const ir::Class& owner_;
  std::size_t index_;
  const ir::Function& function_;
  ir::Scope scope_;
  std::vector<const TypeInfo*> handed_;
  bool counts_steps_ = false;
  bool may_throw_ = false;
  std::vector<bool> is_declared_;
  std::vector<bool> is_writable_;  // of a reference

  std::string text_;
  ir::BlockId block_ = 0;
  const ir::Instruction* instruction_ = nullptr;
  const Location* commented_ = nullptr;
};

// Whether the function is so long that the C++ compiler would take minutes to optimise it.
bool is_huge(const ir::Function& function);

}  // namespace magnetar::codegen
