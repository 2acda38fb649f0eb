#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/body.hpp"
#include "blueprint/ir/ir.hpp"

namespace magnetar::compiler {

using ir::BlockId;
using ir::Op;
using ir::Operand;

// A value under the name that a debugger shows.
struct Shown {
  std::string name;
  Operand value;
};

// Gives the class's probes their requests, after all others.
void place_probes(ir::Class& compiled);
bool is_probe(const ir::Instruction& instruction);

// Writes one IR function, on behalf of one node at a time.
class Builder {
 public:
  // The first block is kept for what must happen before the first node.
  Builder(const Body& body, std::uint32_t index, ir::Symbols& class_symbols);
  // The first `params` registers are the parameters.
  ir::Function finish(std::size_t params);

  // Says where the next instructions come from.
  void speak_for(const Node& node, std::string_view pin = {});

  Operand temporary(const TypeInfo& type, std::string name = {});
  Operand reference(const TypeInfo& type, std::string name = {});
  // A register that holds `initial`, or else its type's default, when the function starts.
  Operand local(const TypeInfo& type, std::string name, const Value* initial = nullptr);
  Operand integer(std::int64_t value) { return symbols.constant(types.integer, value); }
  Operand boolean(bool value) { return symbols.constant(types.boolean, value); }
  [[nodiscard]] const TypeInfo& type_of(Operand operand) const;
  [[nodiscard]] bool is_reference(Operand operand) const;

  BlockId new_block();
  void emit(Op op, ir::Operands operands, ir::Targets targets = {});
  // Emits an op that writes a new temporary, named after the node.
  Operand compute(Op op, const TypeInfo& type, std::vector<Operand> inputs);
  // Emits an op that binds a new reference.
  Operand refer(Op op, const TypeInfo& type, std::vector<Operand> inputs);
  void jump(BlockId target) { emit(Op::jump, {}, {target}); }
  // Goes to the target of the case that equals `value`, as one must. They are in ascending order.
  void dispatch(Operand value, std::span<const std::pair<std::int64_t, BlockId>> cases);

  // Emits a request. The operands' access says how it uses them, and `names` are those of the last.
  void serve(Request request, std::vector<Operand> operands,
             const std::vector<std::string>& names = {});
  // Emits a request that saves a frame, whose values `finish` adds to the operands. The frame goes
  // on at `target`, with `received` filled in.
  void save_frame(Request point, std::vector<Operand> operands,
                  const std::vector<Operand>& received, BlockId target);

  // Whether the code tells a debugger what it does. The rest of this is in probes.cpp.
  [[nodiscard]] bool has_probes() const { return body_.environment.options.has_probes; }
  // With `again`, that is the last operand, which the debugger may set.
  void probe(ir::Probe::Kind kind, std::span<const Shown> values = {}, std::string exit = {},
             std::optional<Operand> again = std::nullopt);
  // In the first block, once all of the values are known. The first are the `locals`.
  void probe_entry(std::span<const Shown> values, std::size_t locals);

  ir::Symbols& symbols;
  Types& types;
  ir::Function function;
  BlockId block = 1;

 private:
  struct Point {
    BlockId save;     // its last instruction but the jump is the request
    BlockId restore;  // likewise
  };

  std::uint32_t site();
  // In kept_values.cpp.
  void keep_values(std::size_t params);
  void name_kept_values();

  const Body& body_;
  std::uint32_t index_;  // of the function
  std::vector<Point> points_;
  std::vector<std::uint32_t> locals_;
  const Node* node_ = nullptr;
  std::string_view pin_;
  std::optional<std::uint32_t> site_;
};

}  // namespace magnetar::compiler
