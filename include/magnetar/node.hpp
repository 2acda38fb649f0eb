#pragma once

// What a header of nodes and components includes. See docs/cpp.md.

#include <cstdint>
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

// Something to wait for, from `World::new_signal`.
enum class Signal : std::int64_t { none = 0 };

namespace detail {
struct Wake {
  std::int64_t tick = 0;
  std::int64_t signal = 0;
};
}  // namespace detail

// Lets a node suspend its activation. It makes no pin. A node that asks to wait takes no exit yet:
// it is called again when the wait is over. Its inputs are read once, even if it also loops.
class Wait {
 public:
  explicit Wait(detail::Wake& slot) : slot_(slot), last_(slot) { slot = {}; }

  // Until `tick_count` is `tick`, and at least until the next.
  void until(std::int64_t tick) { slot_ = {tick > 0 ? tick : 1}; }
  // Until the tick after the signal is raised, or until the tick `deadline`, unless that is 0.
  void until(Signal signal, std::int64_t deadline = 0) {
    slot_ = {deadline, static_cast<std::int64_t>(signal)};
  }

  // Whether this is the call after a wait, and what that wait was for.
  [[nodiscard]] bool is_over() const { return last_.tick != 0 || last_.signal != 0; }
  [[nodiscard]] Signal signal() const { return static_cast<Signal>(last_.signal); }
  [[nodiscard]] std::int64_t deadline() const { return last_.tick; }

 private:
  detail::Wake& slot_;
  detail::Wake last_;
};

// An event that C++ sends with `World::send`, and that graphs receive as the node `name`.
template <class... Outputs>
struct Event {
  std::string_view name;
};

// The engine's own events, for components that handle them in C++.
namespace events {
inline constexpr Event<> begin_play{"begin_play"};
inline constexpr Event<double> on_tick{"on_tick"};
inline constexpr Event<> end_play{"end_play"};
}  // namespace events

}  // namespace magnetar
