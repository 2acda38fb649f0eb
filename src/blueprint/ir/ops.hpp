#pragma once

#include <cstdint>
#include <string_view>

// The operations of the IR, each with its signature: a word per operand.
//
// A word starts with how the operand is used, unless it is only read:
//   >  written     &  changed in place     *  a reference register, made to refer to something
// and ends with what it is:
//   b i f s e  a bool, int, float, string or entity    #  a constant int
//   T  any type, the same throughout the instruction. These also stand for T, and narrow it:
//      N  a number or vector    U  a number    O  a number or string    V  a vector
//   A  an array of T     M  a map from K to T     K  its key
//   R  a struct or component     C  a component     x  a field of it, of type T     c  its type
//   @  a block to go to
// "..." stands for the operands of a call, which its first operand decides.
//
// An instruction reads all its operands before it writes any. All but the last four go on to the
// next instruction.
// clang-format off
#define MAGNETAR_IR_OPS(X)                                                                         \
  X(copy,             ">T T",       pure)                                                          \
  X(clear,            ">T",         pure)     /* to the type's default */                          \
  X(address,          "*T T",       pure)                                                          \
  X(add,              ">N N N",     pure)                                                          \
  X(subtract,         ">N N N",     pure)                                                          \
  X(multiply,         ">N N N",     pure)                                                          \
  X(divide,           ">N N N",     pure)     /* warns, for ints, if dividing by zero */           \
  X(modulo,           ">U U U",     pure)     /* likewise */                                       \
  X(min,              ">N N N",     pure)                                                          \
  X(max,              ">N N N",     pure)                                                          \
  X(negate,           ">N N",       pure)                                                          \
  X(abs,              ">N N",       pure)                                                          \
  X(sqrt,             ">f f",       pure)                                                          \
  X(sin,              ">f f",       pure)                                                          \
  X(cos,              ">f f",       pure)                                                          \
  X(floor,            ">f f",       pure)                                                          \
  X(to_int,           ">i f",       pure)                                                          \
  X(to_float,         ">f i",       pure)                                                          \
  X(splat,            ">V f",       pure)                                                          \
  X(make_vec3,        ">V f f f",   pure)                                                          \
  X(lane,             ">f V #",     pure)                                                          \
  X(invert,           ">b b",       pure)                                                          \
  X(equal,            ">b T T",     pure)                                                          \
  X(not_equal,        ">b T T",     pure)                                                          \
  X(less,             ">b O O",     pure)                                                          \
  X(less_equal,       ">b O O",     pure)                                                          \
  X(concat,           ">s s s",     fallible)                                                      \
  X(to_string,        ">s T",       fallible)                                                      \
  X(array_length,     ">i A",       pure)                                                          \
  X(array_get,        ">T A i",     fallible)                                                      \
  X(element,          "*T A i",     fallible)                                                      \
  X(writable_element, "*T &A i",    effect)                                                        \
  X(array_set,        "&A i T",     effect)                                                        \
  X(array_push,       "&A T",       effect)                                                        \
  X(map_get,          ">T M K T",   pure)                                                          \
  X(entry,            "*T M K T",   pure)                                                          \
  X(writable_entry,   "*T &M K T",  effect)   /* adds the fallback if the key is new */            \
  X(map_set,          "&M K T",     effect)                                                        \
  X(map_values,       "*A M",       pure)                                                          \
  X(self,             ">e",         pure)                                                          \
  X(component,        "*C c e",     fallible)                                                      \
  X(own_component,    "*C c",       fallible)                                                      \
  X(mark_changed,     "&C c",       effect)                                                        \
  X(read_field,       ">T R x",     pure)                                                          \
  X(write_field,      "&R x T",     effect)                                                        \
  X(field,            "*T R x",     pure)                                                          \
  X(writable_field,   "*T &R x",    effect)                                                        \
  X(call_node,        "...",        effect)   /* node, # inlined depth, its slots */               \
  X(serve,            "...",        effect)   /* request, # inlined depth, its operands */         \
  X(call,             "...",        effect)   /* function, # inlined depth, arguments, results */  \
  X(call_on,          "...",        effect)   /* the same, with C and e after the depth */         \
  X(enter,            "#",          effect)   /* what is left of an inlined call at this depth */  \
  X(step,             "",           effect)                                                        \
  X(check_step,       "i",          effect)   /* fails if it is 0 */                               \
  X(check_exit,       "i #",        effect)   /* fails unless it is below the count */             \
  X(resume_point,     ">i",         effect)   /* takes it from the activation */                   \
  X(is_suspending,    ">b",         effect)                                                        \
  X(jump,             "@",          effect)                                                        \
  X(branch,           "b @ @",      effect)                                                        \
  X(advance,          "&i i i @ @", effect)   /* index, end, step; see maths::advance */           \
  X(leave,            "...",        effect)   /* the results */
// clang-format on

namespace magnetar::ir {

enum class Op : std::uint8_t {
#define MAGNETAR_OP(name, signature, nature) name,
  MAGNETAR_IR_OPS(MAGNETAR_OP)
#undef MAGNETAR_OP
};

enum class Nature : std::uint8_t {
  pure,      // its result depends on its operands alone
  fallible,  // likewise, unless it ends the activation
  effect,
};

struct OpInfo {
  std::string_view name;
  std::string_view signature;
  Nature nature;
};

inline constexpr OpInfo op_infos[] = {
#define MAGNETAR_OP(name, signature, nature) {#name, signature, Nature::nature},
    MAGNETAR_IR_OPS(MAGNETAR_OP)
#undef MAGNETAR_OP
};

constexpr const OpInfo& info_of(Op op) { return op_infos[static_cast<int>(op)]; }
constexpr bool ends_block(Op op) { return op >= Op::jump; }

}  // namespace magnetar::ir
