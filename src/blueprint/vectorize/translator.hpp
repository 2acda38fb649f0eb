#pragma once

// Follows every path through a tick's IR, and writes what they do as one recipe. Calls are inlined
// and loops unrolled on the way. translate.cpp has the control flow, memory.cpp the reading and
// writing, instructions.cpp the arithmetic, and node_calls.cpp the nodes.

#include <set>
#include <span>
#include <utility>

#include "blueprint/vectorize/path.hpp"
#include "blueprint/vectorize/tick_plan.hpp"
#include "blueprint/vectorize/worklist.hpp"

namespace magnetar::vectorize {

// Thrown at what a kernel cannot do. The path's instances are then handed over.
struct Unsupported {
  std::string reason;
};

class Translator {
 public:
  // Instances that would go round one of the `rolled` loops are handed over.
  Translator(const FindClass& find_class, const std::set<Loop>& rolled)
      : find_class_(find_class), rolled_(rolled) {}

  Planned run(const ir::Class& compiled, std::size_t function) &&;

 private:
  // A function that is being followed.
  struct Frame {
    const ir::Class& owner;
    const ir::Function& function;
    ir::Scope scope;
    std::uint32_t first_register;
    std::uint32_t self;  // the source that its variables are in
    int depth;
    const Frame* caller;
    std::span<const ir::Operand> results;  // among the caller's operands
  };

  // These three leave `path_` as it is afterwards, and give false if no instance gets there.
  bool follow(const Frame& frame);
  bool follow_call();
  bool follow_instruction(const ir::Instruction& instruction);
  void end_block(const ir::Instruction& ending, Worklist& work);
  void go_on(ir::BlockId target, Id condition, Worklist& work);
  [[nodiscard]] TooLong find_longest() const;
  void note_conflicts();
  void leave();
  // With no reason, it is for an error or a warning.
  void hand_over(Id where, std::string reason);
  // The path's instances that have not been handed over. The others' values may be anything.
  Id sound_lanes();
  // `finishes` makes the mask of the instances that are done from that of those handed over.
  void store_results(batch::Recipe& recipe, batch::Op finishes) const;

  void compute();
  Id arithmetic(batch::Op op, Id a, Id b);
  Id are_equal();
  void reach_field();
  Id array_length();
  Place element();
  void find_component();
  std::uint32_t own_source(const TypeInfo& component);
  Id look_up(const TypeInfo& component, Id entity);
  void call_node();
  bool lower_node(const NodeInfo& node);

  [[nodiscard]] const ir::Operand& operand(std::size_t i) const {
    return instruction_->operands[i];
  }
  [[nodiscard]] const TypeInfo& type_of(std::size_t i) const {
    return frame_->scope.type_of(operand(i));
  }
  Place place_of(const Frame& frame, ir::Operand value);
  Place place_of(std::size_t i) { return place_of(*frame_, operand(i)); }
  void bind(Place place) { path_.places[frame_->first_register + operand(0).index] = place; }
  Id read_part(Place place, const batch::Part& part);
  void write_part(Place place, const batch::Part& part, Id value);
  Ids read(Place place, const TypeInfo& type);
  void write(Place place, const TypeInfo& type, const Ids& values);
  Ids read(std::size_t i) { return read(place_of(i), type_of(i)); }
  Id read_one(std::size_t i) { return read(i)[0]; }
  void write(std::size_t i, const Ids& values) { write(place_of(i), type_of(i), values); }
  void copy(const Frame& to_frame, ir::Operand to, const Frame& from_frame, ir::Operand from);

  const FindClass& find_class_;
  const std::set<Loop>& rolled_;
  TickPlan plan_;
  batch::Recipe& recipe_ = plan_.recipe;
  Id handed_over_ = recipe_.constant(false);
  std::map<Id, Lookup*> lookups_;  // by the address that each gives

  std::uint32_t register_count_ = 0;
  std::size_t followed_ = 0;  // instructions
  // How many instructions had been followed at the end of each loop's first turn, and its last.
  std::map<Loop, std::pair<std::size_t, std::size_t>> turns_;

  const Frame* frame_ = nullptr;
  const ir::Instruction* instruction_ = nullptr;
  Path path_;
};

// Nothing unless the parts are all that there is to such a value.
std::optional<std::vector<batch::Part>> whole_parts_of(const TypeInfo& type);
std::vector<batch::Part> require_parts(const TypeInfo& type);

}  // namespace magnetar::vectorize
