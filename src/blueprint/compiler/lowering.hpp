#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/actions.hpp"
#include "blueprint/compiler/builder.hpp"
#include "blueprint/compiler/evaluator.hpp"
#include "blueprint/compiler/flow.hpp"

namespace magnetar::compiler {

// Lowers the execution nodes of one flow. Each `lower_` function starts in its node's first block,
// and ends every block that it makes.
class Lowering {
 public:
  Lowering(const Body& body, std::uint32_t function, const Flow& flow, ir::Symbols& symbols);
  ir::Function run();

 private:
  void lower_node(NodeId id);
  void lower_start();
  void lower_sequence();
  // Ends the block by taking one of the node's exits.
  void follow(std::size_t exit);
  void end_chain();
  // Takes the exit if the condition holds, and otherwise goes on in a new block.
  void follow_if(Operand condition, std::size_t exit);
  void end_chain_if(Operand condition);
  [[nodiscard]] std::int64_t number_of(std::uint32_t resumption) const;
  Operand test(Op op, Operand a, Operand b) {
    return builder_.compute(op, builder_.types.boolean, {a, b});
  }
  // A value that the node reads once, and needs for longer than that.
  Operand kept(Operand value, std::string_view pin);

  void leave(const std::vector<Operand>& results);

  // In probes.cpp.
  void probe_node();
  void probe_exit(std::size_t exit);
  void probe_entry();

  // In lower_loops.cpp.
  void start_counting(Operand index, Operand first);
  void finish_counting(Operand index, Operand end, Operand step);
  void lower_for_loop();
  void lower_for_each();
  void lower_while_loop();
  void lower_declared();

  // In lower_gates.cpp.
  Operand state_of(const Node& node) const;
  void enter_by_the_side(const Node& node, std::string_view entry);
  void lower_do_once();
  void lower_do_n();
  void lower_flip_flop();
  void lower_gate();
  void lower_multi_gate();
  void lower_multi_branch();
  void lower_switch();
  void lower_cast();

  // In lower_waits.cpp.
  [[nodiscard]] Request point(Service service) const;
  // Saves the frame and returns. It goes on at `target`.
  void suspend(BlockId target, const std::vector<Operand>& received = {});
  // Likewise if a wait has just begun; otherwise it goes on in a new block.
  void suspend_if_waiting(BlockId target, const std::vector<Operand>& received = {});
  // An operand for each of the node's slots: the inputs, `kept` if asked, and the outputs.
  std::vector<Operand> slots_of_node(bool keeps);
  void release(const std::vector<Operand>& slots);
  void lower_call();
  void lower_delay();
  void lower_wait_until();
  void lower_await_event();
  void lower_background();
  void lower_fork();

  const Body& body_;
  std::uint32_t function_;
  const FunctionInfo& signature_;
  const Flow& flow_;
  Builder builder_;
  Evaluator evaluator_;
  Actions actions_;

  std::unordered_map<NodeId, BlockId> entries_;
  std::unordered_map<NodeId, BlockId> completions_;
  std::vector<BlockId> resumptions_;
  std::optional<Operand> resume_;

  // The node at hand.
  NodeId id_ = no_node;
  const Node* node_ = nullptr;
  const Flow::Stop* stop_ = nullptr;
  Operand outer_resume_;
  BlockId turn_ = 0;
};

}  // namespace magnetar::compiler
