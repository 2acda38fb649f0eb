#pragma once

// What a header of nodes and components includes. See docs/cpp.md.

#include <string_view>

#include "magnetar/array.hpp"
#include "magnetar/asset.hpp"
#include "magnetar/detail/convert.hpp"
#include "magnetar/detail/text_constant.hpp"
#include "magnetar/entity.hpp"
#include "magnetar/map.hpp"
#include "magnetar/string.hpp"
#include "magnetar/type.hpp"
#include "magnetar/vectors.hpp"

// Declares a node, component, struct, enum or event, with the functions of declare.hpp. Only the
// library's entry point reads declarations; to every other file they cost nothing.
#ifndef MAGNETAR_DECLARE
#define MAGNETAR_DECLARE(...) static_assert(true)
#endif

namespace magnetar {

class World;

// A node that takes `const Context&` is told where it runs. It makes no pin.
struct Context {
  World& world;
  Entity self;
};

// A parameter that is an output pin. It holds its default until it is assigned.
template <class T>
class Out {
 public:
  explicit Out(detail::Held<T>& slot) : slot_(slot) { slot_ = detail::from_cpp<T>(T()); }
  Out& operator=(const T& value) {
    slot_ = detail::from_cpp<T>(value);
    return *this;
  }

 private:
  detail::Held<T>& slot_;
};

// Generic pins. A pattern is a type in which a capital letter stands for any type: "T", "array<T>".
template <detail::TextConstant Pattern>
struct Any {
  const Type& type;
  const void* value;
};

// A generic output. `value` is live, and holds its default.
template <detail::TextConstant Pattern>
struct AnyOut {
  AnyOut(const Type& value_type, void* slot) : type(value_type), value(slot) { type.reset(value); }
  const Type& type;
  void* value;
};

// A generic input that is changed in place, as a `T&` parameter is.
template <detail::TextConstant Pattern>
struct AnyPlace {
  const Type& type;
  void* value;
};

// The progress of a looping node: a declared struct, reset whenever the loop is entered.
template <class State>
class Loop {
 public:
  explicit Loop(State& state) : state_(state) {}
  State* operator->() const { return &state_; }

 private:
  State& state_;
};

// An event that C++ sends with `World::send`, and that graphs receive as the node `name`.
template <class... Outputs>
struct Event {
  std::string_view name;
};

}  // namespace magnetar
