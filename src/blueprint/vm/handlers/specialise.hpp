#pragma once

// Makes handlers from a plain function, one for each combination of its operands' modes.
//
// The function's parameters are the instruction's operands. `T&` is a value that it writes, and
// `const T&` one that it reads; `Bytes` stands for a type that it does not know. What it returns
// says what comes next: nothing, for the next instruction; a bool, for whether to jump; or a
// `Checked`, which may end the activation.

#include <array>
#include <optional>
#include <type_traits>
#include <utility>

#include "blueprint/vm/handlers/choose.hpp"

namespace magnetar::vm {

using maths::Int;
using Checked = std::optional<Failure>;

struct Bytes {};

// An operand that is a register itself, even if that is a reference.
template <class T>
struct InFrame {
  T& value;
};

// An operand that is always among the constants.
template <class T>
struct Linked {
  const T& value;
};

// A last parameter that is no operand.
struct Here {
  Machine& machine;
  Code pc;
};

namespace specialise {

template <class P>
struct Operand {
  static constexpr std::array modes{Mode::frame, Mode::self};
  static P at(void* place, const Here&) { return *static_cast<std::remove_reference_t<P>*>(place); }
};
template <class T>
struct Operand<const T&> : Operand<T&> {
  static constexpr std::array modes{Mode::frame, Mode::self, Mode::constant};
};
template <class T>
struct Operand<InFrame<T>> {
  static constexpr std::array modes{Mode::frame};
  static InFrame<T> at(void* place, const Here&) { return {*static_cast<T*>(place)}; }
};
template <class T>
struct Operand<Linked<T>> {
  static constexpr std::array modes{Mode::constant};
  static Linked<T> at(void* place, const Here&) { return {*static_cast<const T*>(place)}; }
};
template <>
struct Operand<Here> {
  static constexpr std::array modes{Mode::frame};
  static Here at(void*, const Here& here) { return here; }
};

template <auto Function, class Indices, class Signature = decltype(Function)>
struct Family;

template <auto Function, std::size_t... I, class R, class... P>
struct Family<Function, std::index_sequence<I...>, R (*)(P...)> {
  static constexpr std::size_t words = ((std::is_same_v<P, Here> ? 0 : 1) + ... + 0);
  static constexpr std::array<std::size_t, sizeof...(P)> choices{Operand<P>::modes.size()...};
  static constexpr std::size_t variants = (choices[I] * ... * 1);
  static constexpr bool jumps = std::is_same_v<R, bool>;

  // A variant's number has a digit for each operand. The number after the last is for `any`.
  static constexpr std::size_t weight(std::size_t operand) {
    return ((I < operand ? choices[I] : 1) * ... * 1);
  }
  template <class Parameter>
  static constexpr Mode mode_in(std::size_t variant, std::size_t operand) {
    if (variant == variants && choices[operand] > 1) return Mode::any;
    return Operand<Parameter>::modes[variant / weight(operand) % choices[operand]];
  }

  template <std::size_t Variant, bool TakesStep>
  static MAGNETAR_HANDLER(handle) {
#define MAGNETAR_APPLY()   \
  Function(Operand<P>::at( \
      I < words ? locate<mode_in<P>(Variant, I)>(pc, frame, self, I) : nullptr, {machine, pc})...)
    if constexpr (jumps) {
      if (MAGNETAR_APPLY()) {
        pc += word(pc, words);
        // With no step left, the step itself is run, to fail in its own name.
        if constexpr (TakesStep) {
          if (--steps < 0) [[unlikely]] {
            MAGNETAR_DISPATCH();
          }
          pc += instruction_size(0);
        }
        asm volatile("");  // keeps this a branch: a conditional move would stall the next dispatch
        MAGNETAR_DISPATCH();
      }
    } else if constexpr (std::is_void_v<R>) {
      MAGNETAR_APPLY();
    } else if (const Checked failure = MAGNETAR_APPLY(); failure) [[unlikely]] {
      machine.failure = *failure;
      MAGNETAR_GO(fail);
    }
#undef MAGNETAR_APPLY
    pc += instruction_size(words + (jumps ? 1 : 0));
    MAGNETAR_DISPATCH();
  }

  template <std::size_t Variant>
  static Handler variant_for(const Shape& shape) {
    return shape.jumps_to_step ? handle<Variant, jumps> : handle<Variant, false>;
  }

  template <std::size_t... Variant>
  static Choice choose(const Shape& shape, std::index_sequence<Variant...>) {
    static constexpr std::array<Handler, variants> plain{handle<Variant, false>...};
    static constexpr std::array<Handler, variants> stepping{handle<Variant, jumps>...};
    constexpr std::array<std::span<const Mode>, sizeof...(P)> known{Operand<P>::modes...};
    std::size_t variant = 0;
    for (std::size_t operand = 0; operand < shape.modes.size(); ++operand) {
      if (choices[operand] == 1) continue;
      const auto mode = static_cast<std::size_t>(shape.modes[operand]);
      if (mode >= known[operand].size()) return {variant_for<variants>(shape), true};
      variant += mode * weight(operand);
    }
    return {(shape.jumps_to_step ? stepping : plain)[variant]};
  }
};

template <class R, class... P>
std::index_sequence_for<P...> indices_of(R (*)(P...));

template <auto Function>
using FamilyOf = Family<Function, decltype(indices_of(Function))>;

}  // namespace specialise

// A handler made for the very modes of the instruction's operands: for what runs often.
template <auto Function>
Choice quick(const Shape& shape) {
  using Family = specialise::FamilyOf<Function>;
  return Family::choose(shape, std::make_index_sequence<Family::variants>());
}

// The one handler that takes any modes: for what is rare, or slow anyway.
template <auto Function>
Choice general(const Shape& shape) {
  using Family = specialise::FamilyOf<Function>;
  return {Family::template variant_for<Family::variants>(shape), true};
}

// Plain values of one size are all copied alike.
template <std::size_t Size>
struct Plain {
  std::array<std::conditional_t<Size % 4 == 0, std::uint32_t, std::uint8_t>,
             Size % 4 == 0 ? Size / 4 : Size>
      parts;
};

// Calls `choose` with a Plain of the type's size, if that is one of the common ones.
template <class Choose>
Choice for_size_of(const TypeInfo& type, Choose choose) {
  if (!type.is_plain()) return {};
  switch (type.size()) {
    case 1: return choose(Plain<1>());
    case 8: return choose(Plain<8>());
    case 12: return choose(Plain<12>());
    case 16: return choose(Plain<16>());
    default: return {};
  }
}

}  // namespace magnetar::vm
