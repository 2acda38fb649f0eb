#pragma once

#include <cstdint>
#include <string_view>

#include "blueprint/ir/ops.hpp"
#include "reflect/types.hpp"

namespace magnetar::compiler {

// How a node is checked and lowered.
enum class Form : std::uint8_t {
  unknown,
  declared,    // a call to C++
  operation,   // one IR op on its inputs
  arithmetic,  // likewise, and a scalar may meet a vector
  reversed,    // one IR op on its two inputs, swapped
  conversion,  // to_int or to_float, which leave their own kind of number alone
  select,
  both,
  either,
  break_vector,
  member,  // `v.x` and `s.field` in a formula
  formula,
  format,  // a formula that is written as a template
  pass,    // a reroute or literal: its result is its input
  comment,
  make_struct,
  break_struct,  // its outputs are read through `member` nodes
  make_array,
  table,
  row,
  has_component,
  find_component,

  array_get,
  map_get,
  map_values,
  get_local,
  get_variable,
  get_field,
  start,  // an event, or a function's entry
  leave,
  set_local,
  set_variable,
  set_field,
  call,      // a data node if its function is pure
  mutation,  // one IR op on a place
  set_member,
  service,  // one request to the runtime
  relay,    // a reroute of execution
  delay,
  retriggerable_delay,
  background,
  branch,
  sequence,
  for_loop,
  while_loop,
  for_each,
  do_once,
  flip_flop,
  switch_value,
  switch_range,
  multi_branch,
  gate,
  multi_gate,
  do_n,
  cast,
  wait_until,
  await_event,
  fork,
  timer,
};

struct Meaning {
  Form form = Form::unknown;
  ir::Op op = ir::Op::copy;
};

// The form is `unknown` if no core node has that name.
Meaning meaning_of_core_node(std::string_view name);
// The type of what such a node remembers in each instance, or null.
const TypeInfo* state_of_core_node(std::string_view name, const Types& types);
// Whether the chain from that execution output runs as a new activation.
bool starts_activation(std::string_view name, std::string_view exit);

}  // namespace magnetar::compiler
