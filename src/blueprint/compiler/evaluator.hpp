#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/builder.hpp"

namespace magnetar::compiler {

// Lowers data nodes. Each time an execution node runs, its inputs are worked out afresh, and a data
// node that several of them need is worked out once. Nothing here recurses along wires.
class Evaluator {
 public:
  // `locals` are the registers of the body's locals.
  Evaluator(const Body& body, Builder& builder, std::vector<Operand> locals);

  // Emits the inputs of an execution node, in order. Gives an operand for each of its slots that
  // is an input; for a `target`, the entity, or nothing if it is self.
  std::vector<Operand> inputs_of(NodeId id) {
    return inputs_of(id, 0, body_.nodes[id].pins.size());
  }
  // Likewise, for the slots from `first` up to `end` alone.
  std::vector<Operand> inputs_of(NodeId id, std::size_t first, std::size_t end);
  // The register in which an execution node keeps an output.
  Operand output_of(NodeId id, std::uint32_t slot);
  void set_output(NodeId id, std::uint32_t slot, Operand operand);
  [[nodiscard]] Operand local(std::uint32_t index) const { return locals_[index]; }

  // The operands of a data node that the last `inputs_of` worked out.
  [[nodiscard]] const std::vector<Operand>& operands_of(NodeId id) const;
  // Looks up the component that a node with a `target` works on.
  Operand component_of(const Node& node, const std::vector<Operand>& operands);
  // Emits a call to a declared node, with an operand for each of its slots.
  void call_declared(const NodeInfo& info, std::vector<Operand> slots);

  // The entity in a node's `target`, or self if it has none.
  Operand entity_of(const Node& node, const std::vector<Operand>& operands);
  // Emits a call to a blueprint's function, with an operand for each of the node's slots. A call
  // through an interface starts from the component that `next` counts, and moves that on.
  void call_function(const Node& node, const std::vector<Operand>& slots,
                     std::optional<Operand> next = std::nullopt);
  Operand has_component(const Node& node, Operand entity);
  Operand find_component(const Node& node);

  // For the debugger, in probes.cpp: the next `inputs_of` ends in its node's probe.
  void probe_next_inputs() { owes_probe_ = true; }
  // Those that execution nodes keep.
  [[nodiscard]] std::vector<Shown> outputs() const;

 private:
  // A data node that is being worked out.
  struct Task {
    NodeId id;
    std::vector<Operand> operands;
    std::uint32_t next = 0;  // the slot to do next
    BlockId otherwise = 0;   // of a select, and, or
    BlockId join = 0;
    std::size_t known_before = 0;
    bool is_shared = false;
  };

  // A select, and or or whose code is emitted once, and jumped to from each place that needs it.
  struct Shared {
    BlockId entry = 0;
    BlockId done = 0;
    Operand is_known;
    Operand caller;
    Operand result;
    std::vector<std::pair<std::int64_t, BlockId>> callers;
    std::unordered_map<NodeId, std::vector<Operand>> hidden;
    std::vector<NodeId> hidden_order;
  };

  [[nodiscard]] bool is_ready(const Pin& pin) const;
  void start(NodeId id);
  void take_input(Task& task);
  Operand converted(const Pin& pin);
  void remember(NodeId id, std::vector<Operand> operands);
  void forget_since(std::size_t count);

  void emit_node(const Node& node, std::vector<Operand>& operands);
  Operand make_struct(const Node& node, const std::vector<Operand>& inputs);
  Operand make_array(const Node& node, const std::vector<Operand>& inputs);
  void find_row(const Node& node, std::vector<Operand>& operands);
  Operand read_part(const TypeInfo& type, Op copying, Op referring, std::vector<Operand> inputs);
  Operand read_field(Operand whole, const TypeInfo& owner, std::uint32_t index);

  [[nodiscard]] std::vector<Shown> pins_of(const Node& node, const std::vector<Operand>& operands,
                                           std::size_t first, std::size_t end) const;
  void probe_data(const Node& node, const std::vector<Operand>& operands);
  std::vector<Operand> probed_inputs_of(NodeId id, std::size_t first, std::size_t end);

  void continue_choice(Task& task, const Node& node);
  void choose(Task& task, Operand value);
  void start_shared(NodeId id);
  void finish_shared(const Task& task);
  void resume_after_shared(NodeId id, const Shared& shared);
  void close_shared(BlockId prologue, std::size_t position);

  const Body& body_;
  Builder& builder_;
  std::vector<Operand> locals_;
  std::unordered_map<std::uint64_t, Operand> outputs_;
  std::unordered_map<const Value*, Value> row_names_;  // of each table

  // Of the execution node at hand.
  bool owes_probe_ = false;
  std::vector<Task> tasks_;
  std::unordered_map<NodeId, std::vector<Operand>> known_;
  std::vector<NodeId> known_order_;
  std::unordered_map<NodeId, int> choice_counts_;
  std::unordered_map<NodeId, Shared> shared_;
  std::vector<NodeId> shared_order_;
};

// Whether the node's `target` is left to its default.
bool targets_self(const Node& node);
std::size_t target_slot(const Node& node);
bool is_choice(const Node& node);
// Whether a call goes to the running instance itself, or to a library.
bool is_own_call(const Body& body, const Node& node);

}  // namespace magnetar::compiler
