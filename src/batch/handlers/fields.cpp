// The instructions that reach instances where they lie.

#include <atomic>

#include "batch/handlers/operands.hpp"

namespace magnetar::batch::handlers {
namespace {

using detail::Mark;
using detail::PoolView;

template <class T, class S>
void load(State& state) {
  InField<T, S>::each(state,
                      [&](std::size_t i, Vector<T> found) MAGNETAR_INLINE { state.set(i, found); });
}

template <class S>
MAGNETAR_INLINE inline void write(std::byte* at, S value) {
  std::memcpy(at, &value, sizeof value);
}

template <class V>
MAGNETAR_INLINE inline void scatter(Four at, V four) {
  write(at.a, hn::ExtractLane(four, 0));
  write(at.b, hn::ExtractLane(four, 1));
  write(at.c, hn::ExtractLane(four, 2));
  write(at.d, hn::ExtractLane(four, 3));
}

// Calls `use` with the accumulator as S, four lanes at a time.
template <class T, class S, class Use>
MAGNETAR_INLINE inline void each_four(const State& state, Use use) {
  each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
    const Vector<T> own = state.get<T>(i);
    const hn::FixedTag<S, 4> four;
    if constexpr (sizeof(T) == sizeof(float)) {
      use(hn::LowerHalf(four, own));
      use(hn::UpperHalf(four, own));
    } else if constexpr (sizeof(S) == sizeof(T)) {
      use(own);
    } else {
      use(hn::DemoteTo(four, own));
    }
  });
}

// Visiting each lane of the mask ends in a mispredicted branch. Where it has many, the others
// rather get back what they hold.
template <class T, class S>
void store(State& state) {
  constexpr int most_visited = 8;
  const Mask mask = state.active_mask();
  if (mask == 0) return;
  if (std::popcount(mask) <= most_visited) {
    S values[tile_length];
    S* next = values;
    each_four<T, S>(state, [&](auto four) MAGNETAR_INLINE {
      hn::StoreU(four, hn::FixedTag<S, 4>(), std::exchange(next, next + 4));
    });
    const Row& row = state.row();
    const std::size_t offset = state.step->offset;
    each_lane(mask, [&](std::size_t lane)
                        MAGNETAR_INLINE { write(row.at(lane) + offset, values[lane]); });
    return;
  }
  with_addresses(state, [&](auto next) MAGNETAR_INLINE {
    if (mask == every_lane)
      return each_four<T, S>(state, [&](auto four) MAGNETAR_INLINE { scatter(next(), four); });
    std::size_t first = 0;
    each_four<T, S>(state, [&](auto four) MAGNETAR_INLINE {
      const Four at = next();
      scatter(at, choose(mask, std::exchange(first, first + 4), four, gather<S>(at)));
    });
  });
}

void load_bools(State& state) {
  Mask mask = 0;
  with_addresses(state, [&](auto next) MAGNETAR_INLINE {
    each_vector<double>([&](std::size_t i) MAGNETAR_INLINE {
      const Four at = next();
      const auto bit = [](const std::byte* from)
                           MAGNETAR_INLINE { return std::to_integer<Mask>(*from) & 1; };
      mask |= (bit(at.a) | bit(at.b) << 1 | bit(at.c) << 2 | bit(at.d) << 3) << 4 * i;
    });
  });
  state.give(mask);
}

void store_bools(State& state) {
  const Mask values = state.at<Mask>(state.step->other);
  const Row& row = state.row();
  const std::size_t offset = state.step->offset;
  each_lane(state.active_mask(), [&](std::size_t lane) MAGNETAR_INLINE {
    write(row.at(lane) + offset, (values >> lane & 1) != 0);
  });
}

// For these, the step's `offset` is the number of the source.
const PoolView& pool_at(const State& state, Join::Spot spot) {
  return state.header().join->pool_at(state.step->offset, spot);
}

void load_entities(State& state) {
  const Row& row = state.row();
  Entity found[tile_length]{};
  const Entity* entities = found;
  if (row.first != nullptr) {
    entities = row.pool->entities + row.start.index;
  } else {
    each_lane(state.header().active, [&](std::size_t lane) MAGNETAR_INLINE {
      found[lane] = pool_at(state, row.spot(lane)).entities[row.spot(lane).index];
    });
  }
  const auto* ids = reinterpret_cast<const std::uint64_t*>(entities);
  each_vector<double>([&](std::size_t i) MAGNETAR_INLINE {
    state.set(i, hn::LoadU(Tag<std::uint64_t>(), ids + i * lanes<double>));
  });
}

// Another thread may have instances of the same page, and would lose its cache line to each write.
MAGNETAR_INLINE inline void mark_page(const PoolView& pool, std::size_t index) {
  const std::atomic_ref page(pool.page_mark(index / PoolView::page_length));
  if (page.load(std::memory_order_relaxed) != Mark::set)
    page.store(Mark::set, std::memory_order_relaxed);
}

void mark(State& state) {
  const Mask mask = state.active_mask();
  const Row& row = state.row();
  if (mask == every_lane && row.first != nullptr) {
    const PoolView& pool = *row.pool;
    std::memset(pool.changed + row.start.index, std::to_underlying(Mark::set), tile_length);
    return mark_page(pool, row.start.index);
  }
  each_lane(mask, [&](std::size_t lane) MAGNETAR_INLINE {
    const Join::Spot spot = row.spot(lane);
    const PoolView& pool = pool_at(state, spot);
    pool.changed[spot.index] = Mark::set;
    mark_page(pool, spot.index);
  });
}

// The next share of a later tile, which has been halved `other` times.
void prefetch(State& state) {
  constexpr std::size_t line = 64;
  Row& row = state.row();
  if (row.ahead == nullptr) return;
  const std::byte* end = row.ahead + (row.stride * tile_length >> state.step->other);
  for (const std::byte* at = std::exchange(row.ahead, end); at < end; at += line)
    __builtin_prefetch(at);
}

void present(State& state) { state.give(state.row().present); }

// A failure in the prologue, where one lane stands for all, is that of all.
void call(State& state) {
  const Row& records = state.row();
  const Kernel& kernel = *state.header().kernel;
  const Call& callee = kernel.calls[state.step->offset - kernel.sources];
  Mask failed = 0;
  each_lane(state.active_mask(), [&](std::size_t lane) {
    if (callee.run(records.at(lane))) return;
    failed |= records.stride == 0 ? every_lane : Mask{1} << lane;
    std::memset(records.at(lane), 0, callee.record_size);
  });
  state.give(failed);
}

template <class T, class S = T>
Handler transfer(Op op) {
  return op == Op::load ? handle<load<T, S>> : handle<store<T, S>>;
}

Handler for_transfer(const Instruction& instruction) {
  const Op op = instruction.op;
  switch (instruction.field.stored) {
    case Stored::f32:
      return instruction.lane == Lane::f32 ? transfer<float>(op) : transfer<double, float>(op);
    case Stored::i32: return transfer<std::int64_t, std::int32_t>(op);
    case Stored::u32: return transfer<std::int64_t, std::uint32_t>(op);
    case Stored::boolean: return op == Op::load ? handle<load_bools> : handle<store_bools>;
    default: return transfer<double>(op);
  }
}

template <class T, class S, class Operation>
Handler in_place(bool is_reversed) {
  return is_reversed ? handle<combine<T, InField<T, S>, Operation, true>>
                     : handle<combine<T, InField<T, S>, Operation, false>>;
}

template <class Operation>
Handler in_place(const Instruction& instruction) {
  if (instruction.lane == Lane::f32)
    return in_place<float, float, Operation>(instruction.is_reversed);
  return instruction.field.stored == Stored::f32
             ? in_place<double, float, Operation>(instruction.is_reversed)
             : in_place<double, double, Operation>(instruction.is_reversed);
}

}  // namespace

Handler for_fields(const Instruction& instruction) {
  if (instruction.home != Home::field) return nullptr;
  switch (instruction.op) {
    case Op::add: return in_place<std::plus<>>(instruction);
    case Op::subtract: return in_place<std::minus<>>(instruction);
    case Op::multiply: return in_place<std::multiplies<>>(instruction);
    case Op::entity: return handle<load_entities>;
    case Op::present: return handle<present>;
    case Op::prefetch: return handle<prefetch>;
    case Op::mark: return handle<mark>;
    case Op::call: return handle<call>;
    default: return for_transfer(instruction);
  }
}

}  // namespace magnetar::batch::handlers
