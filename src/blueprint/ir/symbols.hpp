#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/diagnostics.hpp"
#include "reflect/node_info.hpp"
#include "reflect/request.hpp"
#include "reflect/value.hpp"

namespace magnetar::ir {

enum class Space : std::uint8_t {
  reg,       // a register of the function
  variable,  // a field of the running instance
  constant,
  field,
  component,
  function,
  request,
  node,
};

enum class Access : std::uint8_t { read, write, update, bind };

struct Operand {
  Space space = Space::reg;
  Access access = Access::read;
  std::uint32_t index = 0;

  // Whether the two name one thing, however they use it.
  [[nodiscard]] bool is(Operand other) const {
    return space == other.space && index == other.index;
  }
  [[nodiscard]] Operand with(Access use) const { return {space, use, index}; }
  [[nodiscard]] bool is_read() const { return access == Access::read || access == Access::update; }
  [[nodiscard]] bool is_value() const { return space <= Space::constant; }
};

// A field or function, by its index in its type.
struct Member {
  const TypeInfo* owner = nullptr;
  std::uint32_t index = 0;

  [[nodiscard]] const FieldInfo& field() const { return owner->fields[index]; }
  [[nodiscard]] const FunctionInfo& function() const { return owner->functions[index]; }
  bool operator==(const Member&) const = default;
};

// A place where code that was compiled for the debugger tells it what happens. It is a request,
// whose operands are the values that it shows, under their names.
struct Probe {
  enum class Kind : std::uint8_t {
    enter,  // a function starts or is resumed: its parameters, locals and nodes' outputs
    leave,
    call,  // a data node is about to call a function
    data,  // a data node has been worked out: its pins
    // An execution node has its inputs, and has done nothing yet. If it has any, a last operand can
    // be set to have them worked out again.
    node,
    exit,  // an execution output is taken
  };

  Kind kind = Kind::node;
  std::uint32_t function = 0;
  std::string exit;
  Request request;  // whose `function` is the probe's number
  // For each value: whether it is reached through a reference, which the next change may break.
  std::vector<bool> is_fleeting;
  // Of `enter`: how many of its values are locals, which come first; and what a wait calls each.
  std::size_t locals = 0;
  std::vector<std::string> kept_as;

  // Until the class is complete, an instruction names a probe's request as this plus its number.
  static constexpr std::uint32_t unplaced = 1U << 31;
};

// Everything outside its functions that a class's instructions refer to.
class Symbols {
 public:
  // Each of these gives the same operand for the same thing, except for a struct or request.
  Operand constant(Value value);
  Operand field(Member member);
  Operand function(Member member);
  Operand component(const TypeInfo& type);
  Operand node(const NodeInfo& info);
  Operand request(Request added);

  template <class T>
  Operand constant(const TypeInfo& type, const T& value) {
    return constant(Value(type, &value));
  }
  [[nodiscard]] std::optional<std::int64_t> integer_of(Operand operand) const;
  // How many there are in the space, which is neither `reg` nor `variable`.
  [[nodiscard]] std::size_t count(Space space) const;

  std::vector<Value> constants;
  std::vector<Member> fields;
  std::vector<Member> functions;
  std::vector<const TypeInfo*> components;
  std::vector<const NodeInfo*> nodes;
  std::vector<Request> requests;
  // Their requests come after all others, which so have the same numbers with them and without.
  std::vector<Probe> probes;
  std::vector<Location> sites;  // the graph, node and pin that an instruction came from

 private:
  std::unordered_map<std::string, std::uint32_t> interned_;
};

}  // namespace magnetar::ir
