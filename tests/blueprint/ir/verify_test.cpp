#include "blueprint/ir/verify.hpp"

#include <gmock/gmock.h>

#include "support/compiled.hpp"

namespace magnetar::ir {
namespace {

using ::testing::HasSubstr;

class Verifier : public ::testing::Test {
 public:
  // The verdict on a function that runs this code and leaves.
  std::string verdict_on(std::vector<Instruction> code) {
    code.push_back(make_instruction(Op::leave, 0, {}));
    function.blocks = {{std::move(code)}};
    return verify(compiled.main).error_or("sound");
  }
  std::string verdict_on(Op op, Operands operands) {
    return verdict_on({make_instruction(op, 0, std::move(operands))});
  }
  Operand constant(std::int64_t value) { return symbols.constant(types.integer, value); }

  testing::Compiled compiled{R"("nodes": {"start": {"type": "begin_play"}})"};
  Types& types = compiled.project->catalogue.types;
  Symbols& symbols = compiled.main.symbols;
  Function& function = compiled.main.functions[0];
  Operand integer = function.add_register({&types.integer});
  Operand real = function.add_register({&types.real});
  Operand vector = function.add_register({&types.vec3});
};

TEST_F(Verifier, RefusesOperandsThatDoNotFit) {
  EXPECT_EQ(verdict_on(Op::add, {integer, integer, constant(1)}), "sound");
  EXPECT_THAT(verdict_on(Op::add, {integer, integer, real}), HasSubstr("add: operand 2"));
  EXPECT_THAT(verdict_on(Op::add, {integer, integer}), HasSubstr("operand 2"));
  EXPECT_THAT(verdict_on(Op::copy, {constant(1), integer}), HasSubstr("operand 0"));
  EXPECT_THAT(verdict_on(Op::address, {integer, integer}), HasSubstr("operand 0"));
  EXPECT_THAT(verdict_on(Op::array_length, {integer, vector}), HasSubstr("operand 1"));
  EXPECT_THAT(verdict_on(Op::lane, {real, vector, constant(3)}), HasSubstr("no such component"));
  for (const Space space : {Space::reg, Space::variable, Space::constant, Space::node}) {
    EXPECT_THAT(verdict_on(Op::copy, {integer, {space, Access::read, 99}}), HasSubstr("operand 1"));
  }
}

TEST_F(Verifier, RefusesCallsThatDoNotFit) {
  const Operand node = symbols.node(*compiled.project->catalogue.find_node("insist"));
  const Operand result = integer.with(Access::write);
  EXPECT_EQ(verdict_on(Op::call_node, {node, constant(0), integer, result}), "sound");
  EXPECT_THAT(verdict_on(Op::call_node, {node, constant(0), real, result}),
              HasSubstr("do not fit"));
  EXPECT_THAT(verdict_on(Op::call_node, {node, constant(0), integer}), HasSubstr("do not fit"));
  EXPECT_THAT(verdict_on(Op::call_node, {node, constant(-1), integer, result}), HasSubstr("depth"));
  EXPECT_THAT(verdict_on(Op::call, {node, constant(0)}), HasSubstr("no callee"));
}

TEST_F(Verifier, RefusesBrokenStructure) {
  EXPECT_THAT(verdict_on(Op::leave, {}), HasSubstr("out of place"));
  EXPECT_THAT(verdict_on({make_instruction(Op::step, 99, {})}), HasSubstr("out of place"));
  function.registers[integer.index].is_temporary = true;
  const Instruction write = make_instruction(Op::copy, 0, {integer, constant(1)});
  EXPECT_THAT(verdict_on({write, write}), HasSubstr("written 2 times"));
  EXPECT_THAT(verdict_on(Op::to_float, {real, integer}), HasSubstr("written 0 times"));
  function.blocks = {{{make_instruction(Op::jump, 0, {}, {1})}}};
  EXPECT_FALSE(verify(compiled.main));
}

}  // namespace
}  // namespace magnetar::ir
