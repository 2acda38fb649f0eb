#pragma once

// Reading an instruction's operand, wherever it lies. Each kind has
// `each(state, use)`, which calls `use(i, vector)` for each vector of the tile.

#include "batch/handlers/handler.hpp"

namespace magnetar::batch::handlers {

template <class T>
struct InSlot {
  template <class Use>
  MAGNETAR_INLINE static void each(const State& state, Use use) {
    const T* slot = &state.at<T>(state.step->operand);
    each_vector<T>([&](std::size_t i)
                       MAGNETAR_INLINE { use(i, hn::Load(Tag<T>(), slot + i * lanes<T>)); });
  }
};

template <class T>
struct Uniform {
  template <class Use>
  MAGNETAR_INLINE static void each(const State& state, Use use) {
    const Vector<T> all = hn::Set(Tag<T>(), state.at<T>(state.step->operand));
    each_vector<T>([&](std::size_t i) MAGNETAR_INLINE { use(i, all); });
  }
};

// The addresses of a field in four instances.
struct Four {
  std::byte *a, *b, *c, *d;
};

// Calls `work(next)`, in which each call of `next()` gives the next four.
template <class Work>
MAGNETAR_INLINE inline void with_addresses(const State& state, Work work) {
  const Row& row = state.row();
  const std::size_t offset = state.step->offset;
  if (row.first != nullptr) [[likely]] {
    std::byte* at = row.first + offset;
    const std::size_t stride = row.stride;
    std::size_t thrice = 3 * stride;
    // Hides how the addresses are related, or the compiler makes one long chain of additions.
    asm("" : "+r"(thrice));
    work([&] MAGNETAR_INLINE {
      const Four four{at, at + stride, at + 2 * stride, at + thrice};
      at += 4 * stride;
      asm("" : "+r"(at));
      return four;
    });
  } else {
    std::byte* const* each = row.each;
    work([&] MAGNETAR_INLINE {
      each += 4;
      return Four{each[-4] + offset, each[-3] + offset, each[-2] + offset, each[-1] + offset};
    });
  }
}

template <class S>
MAGNETAR_INLINE inline S read(const std::byte* at) {
  S value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

// The processor's own gather is slower than this on most.
template <class S>
MAGNETAR_INLINE inline auto gather(Four at) {
  const hn::Full128<S> half;
  if constexpr (sizeof(S) == sizeof(float)) {
    return hn::Dup128VecFromValues(half, read<S>(at.a), read<S>(at.b), read<S>(at.c),
                                   read<S>(at.d));
  } else {
    return hn::Combine(Tag<S>(), hn::Dup128VecFromValues(half, read<S>(at.c), read<S>(at.d)),
                       hn::Dup128VecFromValues(half, read<S>(at.a), read<S>(at.b)));
  }
}

// A field that is stored as S.
template <class T, class S = T>
struct InField {
  template <class Use>
  MAGNETAR_INLINE static void each(const State& state, Use use) {
    with_addresses(state, [&](auto next) MAGNETAR_INLINE {
      each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
        const auto first = gather<S>(next());
        if constexpr (sizeof(T) == sizeof(float)) {
          use(i, hn::Combine(Tag<T>(), gather<S>(next()), first));
        } else if constexpr (sizeof(S) == sizeof(T)) {
          use(i, first);
        } else {
          use(i, hn::PromoteTo(Tag<T>(), first));
        }
      });
    });
  }
};

// accumulator = Operation(accumulator, operand), or the other way round.
template <class T, class Operand, class Operation, bool IsReversed>
MAGNETAR_INLINE inline void combine(State& state) {
  Operand::each(state, [&](std::size_t i, Vector<T> operand) MAGNETAR_INLINE {
    const Vector<T> own = state.get<T>(i);
    state.set(i, IsReversed ? Operation()(operand, own) : Operation()(own, operand));
  });
}

template <class T, class Operation>
MAGNETAR_INLINE inline void transform(State& state) {
  each_vector<T>([&](std::size_t i)
                     MAGNETAR_INLINE { state.set(i, Operation()(state.get<T>(i))); });
}

// Calls `pick.operator()<Operand, IsReversed>()` for an operand that lies in the frame.
template <class T, class Pick>
Handler for_frame_operand(const Instruction& instruction, Pick pick) {
  if (instruction.home == Home::uniform) {
    return instruction.is_reversed ? pick.template operator()<Uniform<T>, true>()
                                   : pick.template operator()<Uniform<T>, false>();
  }
  return instruction.is_reversed ? pick.template operator()<InSlot<T>, true>()
                                 : pick.template operator()<InSlot<T>, false>();
}

}  // namespace magnetar::batch::handlers
