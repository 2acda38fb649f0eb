#pragma once

// Makes handlers from a plain function, one for each combination of its operands' modes.
//
// The function's parameters are the instruction's operands. `T&` is a value that it writes, and
// `const T&` one that it reads; `Bytes` stands for a type that it does not know. What it returns
// says what comes next: nothing, for the next instruction; a bool, for whether to jump; a
// `Checked`, which may end the activation; or a `Survived`, likewise, after its own report.

#include <array>
#include <optional>
#include <type_traits>
#include <utility>

#include "blueprint/vm/handlers/choose.hpp"

namespace magnetar::vm {

using maths::Int;
using Checked = std::optional<Failure>;

enum class Survived : bool { no, yes };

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
template <>
struct Operand<const double&> : Operand<double&> {
  static constexpr std::array modes{Mode::frame, Mode::self, Mode::constant, Mode::last};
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

// The number of the variant for the instruction's modes, in which each operand has a digit; or
// nothing, if one of them has a mode that is not among its `known` ones.
std::optional<std::size_t> variant_of(const Shape& shape,
                                      std::span<const std::span<const Mode>> known);

template <auto Function, class Indices, class Signature = decltype(Function)>
struct Family;

template <auto Function, std::size_t... I, class R, class... P>
struct Family<Function, std::index_sequence<I...>, R (*)(P...)> {
  static constexpr std::size_t words = ((std::is_same_v<P, Here> ? 0 : 1) + ... + 0);
  static constexpr std::array<std::span<const Mode>, sizeof...(P)> known{Operand<P>::modes...};
  static constexpr std::size_t variants = (known[I].size() * ... * 1);
  static constexpr bool jumps = std::is_same_v<R, bool>;
  static constexpr bool sets_last = ((I == 0 && std::is_same_v<P, double&>) || ...);

  // The variant after the last is the one for any modes.
  static constexpr Mode mode_in(std::size_t variant, std::size_t operand) {
    if (variant == variants && known[operand].size() > 1) return Mode::any;
    for (std::size_t i = 0; i < operand; ++i) variant /= known[i].size();
    return known[operand][variant % known[operand].size()];
  }

  template <std::size_t Variant, std::size_t Index>
  static constexpr Mode mode = mode_in(Variant, Index);

  template <std::size_t Variant, bool TakesStep>
  static MAGNETAR_HANDLER(handle) {
    [[maybe_unused]] std::array<void*, sizeof...(P)> places{
        (I == words                       ? nullptr
         : mode<Variant, I> == Mode::last ? &last
                                          : locate<mode<Variant, I>>(pc, frame, self, I))...};
    if constexpr (jumps) {
      if (Function(Operand<P>::at(places[I], {machine, pc})...)) {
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
    } else if constexpr (sets_last) {
      double result = 0;
      void* const place = std::exchange(places[0], &result);
      Function(Operand<P>::at(places[I], {machine, pc})...);
      last = *static_cast<double*>(place) = result;
    } else if constexpr (std::is_void_v<R>) {
      Function(Operand<P>::at(places[I], {machine, pc})...);
    } else if constexpr (std::is_same_v<R, Survived>) {
      if (Function(Operand<P>::at(places[I], {machine, pc})...) == Survived::no) [[unlikely]] {
        MAGNETAR_GO(unwind);
      }
    } else if (const Checked failure = Function(Operand<P>::at(places[I], {machine, pc})...);
               failure) [[unlikely]] {
      machine.failure = *failure;
      MAGNETAR_GO(fail);
    }
    pc += instruction_size(words + (jumps ? 1 : 0));
    MAGNETAR_DISPATCH();
  }

  static Choice choose_general(const Shape& shape) {
    return {shape.jumps_to_step ? handle<variants, jumps> : handle<variants, false>, true,
            sets_last};
  }

  template <std::size_t... Variant>
  static Choice choose(const Shape& shape, std::index_sequence<Variant...>) {
    static constexpr std::array<Handler, variants> plain{handle<Variant, false>...};
    static constexpr std::array<Handler, variants> stepping{handle<Variant, jumps>...};
    const std::optional<std::size_t> variant = variant_of(shape, known);
    if (!variant) return choose_general(shape);
    return {(shape.jumps_to_step ? stepping : plain)[*variant], false, sets_last};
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
  return specialise::FamilyOf<Function>::choose_general(shape);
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
