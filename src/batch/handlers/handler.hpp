#pragma once

// What all handlers are made of. Each does one instruction and jumps to the next one's, with the
// accumulator in the eight vector registers that the calling convention passes arguments in.

// Magnetar requires AVX2, so there is one target, and Highway is not to want AES beside it.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_PCLMUL_AES
#include <hwy/highway.h>

#include <cstring>
#include <utility>

#include "batch/frame.hpp"

#define MAGNETAR_INLINE __attribute__((always_inline))

namespace magnetar::batch::handlers {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
inline constexpr std::size_t lanes = hn::MaxLanes(Tag<T>());

using Register = Vector<double>;
inline constexpr std::size_t register_count = 8;
static_assert(register_count * lanes<double> == tile_length);

// Calls `visit(i)` for each vector of a tile, with no loop.
template <class T, class Visit>
MAGNETAR_INLINE inline void each_vector(Visit visit) {
  [&]<std::size_t... I>(std::index_sequence<I...>)
      MAGNETAR_INLINE { (visit(I), ...); }(std::make_index_sequence<tile_length / lanes<T>>());
}

struct State {
  template <class T>
  [[nodiscard]] MAGNETAR_INLINE T& at(std::uint32_t offset) const {
    return *reinterpret_cast<T*>(frame + offset);
  }
  [[nodiscard]] MAGNETAR_INLINE FrameHeader& header() const { return at<FrameHeader>(0); }
  [[nodiscard]] MAGNETAR_INLINE Row& row() const { return at<Row>(step->operand); }
  [[nodiscard]] MAGNETAR_INLINE Mask mask() const { return at<Mask>(step->mask); }
  [[nodiscard]] MAGNETAR_INLINE Mask active_mask() const { return mask() & header().active; }
  MAGNETAR_INLINE void give(Mask result) const { at<Mask>(step->other) = result; }

  template <class T>
  [[nodiscard]] MAGNETAR_INLINE Vector<T> get(std::size_t i) const {
    return hn::BitCast(Tag<T>(), accumulator[i]);
  }
  template <class V>
  MAGNETAR_INLINE void set(std::size_t i, V vector) {
    accumulator[i] = hn::BitCast(Tag<double>(), vector);
  }

  const Step* step;
  std::byte* frame;
  Register accumulator[register_count];
};

using Handler = void (*)(const Step*, std::byte*, Register, Register, Register, Register, Register,
                         Register, Register, Register);

// Each begins a cache line. Otherwise their speed depends on where the linker puts them.
template <void (*Body)(State&)>
[[gnu::aligned(64)]] void handle(const Step* step, std::byte* frame, Register a, Register b,
                                 Register c, Register d, Register e, Register f, Register g,
                                 Register h) {
  State state{step, frame, {a, b, c, d, e, f, g, h}};
  [[clang::always_inline]] Body(state);
  const Step* next = state.step + 1;
  const Register* now = state.accumulator;
  [[clang::musttail]] return reinterpret_cast<Handler>(next->handler)(
      next, frame, now[0], now[1], now[2], now[3], now[4], now[5], now[6], now[7]);
}

// By the mask's bits from `first` on, each of which is shifted into the sign of its lane.
template <class V>
MAGNETAR_INLINE inline V choose(Mask mask, std::size_t first, V yes, V no) {
  const hn::DFromV<V> tag;
  const hn::RebindToFloat<decltype(tag)> floats;
  const hn::RebindToUnsigned<decltype(tag)> words;
  using Word = hn::TFromD<decltype(words)>;
  const auto shifts =
      hn::Set(words, static_cast<Word>(sizeof(Word) * 8 - 1 - first)) - hn::Iota(words, 0);
  const auto signs = hn::BitCast(floats, hn::Set(words, mask) << shifts);
  return hn::BitCast(
      tag, hn::IfNegativeThenElse(signs, hn::BitCast(floats, yes), hn::BitCast(floats, no)));
}

// Calls `pick(T())` for the type of a number lane.
template <class Pick>
auto for_lane(Lane lane, Pick pick) {
  switch (lane) {
    case Lane::f32: return pick(float());
    case Lane::f64: return pick(double());
    case Lane::i64: return pick(std::int64_t());
    default: return pick(std::uint64_t());
  }
}

// Each gives null for an instruction that is another's.
Handler for_updates(const Instruction& instruction);
Handler for_fields(const Instruction& instruction);
Handler for_arithmetic(const Instruction& instruction);
Handler for_functions(const Instruction& instruction);
Handler for_control(const Instruction& instruction);

}  // namespace magnetar::batch::handlers
