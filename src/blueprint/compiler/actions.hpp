#pragma once

#include <vector>

#include "blueprint/compiler/builder.hpp"
#include "blueprint/compiler/evaluator.hpp"

namespace magnetar::compiler {

// Lowers what execution nodes do, apart from deciding what runs next.
class Actions {
 public:
  Actions(const Body& body, Builder& builder, Evaluator& evaluator)
      : body_(body), builder_(builder), evaluator_(evaluator) {}

  void set(NodeId id);
  // Starts an event, or makes another request that needs only the node's inputs.
  void request(NodeId id);
  void mutate(NodeId id);
  // For a flow node, gives the index of the exit that it chose.
  Operand call_declared(NodeId id, std::vector<Operand> slots);

 private:
  // A converted field is changed in a copy, which is then stored.
  struct WriteBack {
    Operand whole;
    Operand field;
    Operand copy;
  };

  Operand set_aside(Operand value);
  Operand set_aside_if_shared(Operand value);
  void set_keys_aside(const Pin& place);
  Operand take_out(const Pin& place, Operand value);
  void put_back(const Pin& place, Operand value);
  Operand writable(const Pin& place);
  Operand writable_field(Operand whole, const TypeInfo& owner, std::uint32_t index);
  Operand writable_component(const Node& node, const std::vector<Operand>& operands);
  void write_back();
  void finish_change();

  const Body& body_;
  Builder& builder_;
  Evaluator& evaluator_;
  std::unordered_map<NodeId, std::vector<Operand>> links_;
  std::vector<WriteBack> write_backs_;
  std::vector<Operand> copies_;
};

}  // namespace magnetar::compiler
