#pragma once

#include <cstdint>
#include <string_view>

#include "blueprint/ir/ops.hpp"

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
  call,
  mutation,  // one IR op on a place
  branch,
  sequence,
  for_loop,
  while_loop,
  for_each,
  do_once,
  flip_flop,
};

struct Meaning {
  Form form = Form::unknown;
  ir::Op op = ir::Op::copy;
};

// The form is `unknown` if no core node has that name.
Meaning meaning_of_core_node(std::string_view name);

}  // namespace magnetar::compiler
