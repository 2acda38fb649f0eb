#pragma once

// What generated code is written in terms of. It is compiled each time a graph is, so it is light.

#include <cstddef>
#include <type_traits>
#include <utility>

#include "abi/native_abi.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "magnetar/node.hpp"

namespace magnetar::generated {

using detail::Activation;
using detail::Fault;
using maths::Int;

// The node and pin that an operation belongs to, by number.
enum class Site : std::uint32_t {};

// Unwinds an activation whose error has been reported.
struct Ended {};

[[gnu::cold, gnu::noinline]] inline void report(const Activation& run, Fault fault, Site site,
                                                Int a = 0, Int b = 0) {
  run.host->report(*run.host, fault, static_cast<std::uint32_t>(site), a, b);
}

[[noreturn, gnu::cold, gnu::noinline]] inline void fail(const Activation& run, Fault fault,
                                                        Site site, Int a = 0, Int b = 0) {
  report(run, fault, site, a, b);
  throw Ended{};
}

// From within a handler.
[[noreturn, gnu::cold, gnu::noinline]] inline void fail_on_exception(const Activation& run,
                                                                     Site site) {
  try {
    throw;
  } catch (Ended) {
    throw;
  } catch (...) {
    fail(run, Fault::exception, site);
  }
}

// Lets the report of a crash name the node.
class Noted {
 public:
  Noted(const Activation& run, Site site) : calling_(*run.host->calling) {
    calling_ = run.host->first_site + static_cast<std::uint32_t>(site);
  }
  Noted(const Noted&) = delete;
  Noted& operator=(const Noted&) = delete;
  ~Noted() { calling_ = UINT32_MAX; }

 private:
  volatile std::uint32_t& calling_;
};

template <class T>
T& linked(const Activation& run, std::size_t link) {
  return *static_cast<T*>(run.host->links[link]);
}

template <std::size_t Size>
constexpr String text(const char (&literal)[Size]) {
  return std::string_view(literal, Size - 1);
}

// A function's own count of the steps that are left, which can stay in a register.
class Steps {
 public:
  explicit Steps(Activation& run) : run_(run), left_(run.steps) {}

  Steps(const Steps&) = delete;
  Steps& operator=(const Steps&) = delete;
  // After an error in a callee, that has left the lower count.
  ~Steps() { run_.steps = left_ < run_.steps ? left_ : run_.steps; }

  void take(Site site) {
    if (--left_ < 0) fail(run_, Fault::out_of_steps, site);
  }
  // Takes the step of a call to this depth.
  void enter(int depth, Site site) {
    take(site);
    if (depth > detail::deepest_call) fail(run_, Fault::too_deep, site);
  }
  // To a callee, and back.
  void hand_over() { run_.steps = left_; }
  void take_back() { left_ = run_.steps; }

 private:
  Activation& run_;
  long long left_;
};

inline void need_stack(const Activation& run, std::size_t bytes, Site site) {
  if (run.host->free_stack() < bytes) fail(run, Fault::out_of_stack, site);
}

inline Int divisor(const Activation& run, Int value, Site site) {
  if (value == 0) report(run, Fault::divide_by_zero, site);
  return value;
}

template <class T>
Int checked(const Activation& run, const Array<T>& array, Int index, Site site) {
  if (!array.has_index(index)) fail(run, Fault::bad_index, site, index, array.size());
  return index;
}

template <class K, class V>
const V& value_or(const Map<K, V>& map, const K& key, const V& fallback) {
  const V* found = map.find(key);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a temporary one is copied at once
  return found != nullptr ? *found : fallback;
}

inline String to_string(const Activation& run, const Type& type, const void* value, Site site) {
  try {
    return type.to_string(value);
  } catch (...) {
    fail(run, Fault::too_long, site);
  }
}

template <class... Operands>
void serve(Activation& run, std::size_t request, Operands&... operands) {
  void* const addresses[] = {const_cast<std::remove_const_t<Operands>*>(&operands)..., nullptr};
  if (!run.host->serve(run, run.host->links[request], addresses)) throw Ended{};
}

// What a library's functions are given for an instance.
template <class Library>
inline Library no_instance;

// Makes another entity `self` for the length of a call.
class Visit {
 public:
  Visit(Activation& run, Entity entity)
      : run_(run), caller_(std::exchange(run.context.self, entity)) {}
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { run_.context.self = caller_; }

 private:
  Activation& run_;
  Entity caller_;
};

// A component of an entity.
template <class T>
struct Found {
  T* data;
  std::size_t index;
  detail::PoolView* pool;

  T& operator*() const { return *data; }
  void mark_changed() const { pool->mark_changed(index); }
};

template <class T>
Found<T> find(const Activation& run, detail::PoolView& pool, Entity entity, Site site) {
  detail::Instance instance{};
  if (pool.find_any(entity, instance) == nullptr) {
    fail(run, Fault::no_component, site, static_cast<Int>(entity), reinterpret_cast<Int>(&pool));
  }
  return {static_cast<T*>(instance.data), instance.index, &pool};
}

// A component of `self`, which a tick has mostly found beforehand.
template <class T>
Found<T> find_own(const Activation& run, Found<T> known, detail::PoolView& pool, Site site) {
  if (known.data != nullptr) [[likely]] {
    return known;
  }
  return find<T>(run, pool, run.context.self, site);
}

template <class Parameter>
struct Argument {
  static Parameter from(void* const* values, std::size_t index) {
    return *static_cast<std::remove_reference_t<Parameter>*>(values[index]);
  }
};
template <class T>
struct Argument<Found<T>> {
  static Found<T> from(void* const*, std::size_t) { return {}; }
};

// A function's parameters are values, and its results are returned, or are references if several.
template <auto Function, class Self, class Result, class... Parameters>
bool enter_with(Result (*)(Activation&, Self&, int, Parameters...), Activation& run, void* instance,
                void* const* values) {
  try {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      const auto call = [&] {
        return Function(run, *static_cast<Self*>(instance), run.depth,
                        Argument<Parameters>::from(values, I)...);
      };
      if constexpr (std::is_void_v<Result>) {
        call();
      } else {
        *static_cast<Result*>(values[sizeof...(I)]) = call();
      }
    }(std::index_sequence_for<Parameters...>());
    return true;
  } catch (Ended) {
    return false;
  }
}

template <auto Function>
bool entry(Activation& run, void* instance, void* const* values) {
  return enter_with<Function>(Function, run, instance, values);
}

// Finds the first entity's component, and cuts `length` down to the entities whose components
// follow it in memory.
template <class T>
Found<T> find_row(detail::PoolView& pool, const Entity* entities, std::size_t& length) {
  detail::Instance first{};
  length = pool.find_row(entities, length, first);
  return {static_cast<T*>(first.data), first.index, &pool};
}

// Entities that were made alike lie in the same order in each pool. So a tick goes through them a
// row at a time, in which finding the next one's components is an addition.
template <class Self, auto OnTick, class... Components, class... Pools>
void tick(Activation& run, const detail::PoolView& pool, std::size_t count, double delta_time,
          Pools&... pools) {
  const long long budget = run.steps;
  const int depth = run.depth;
  for (std::size_t start = 0, length = 0; start < count; start += length) {
    length = pool.row_length(start, count - start);
    [&](Self* selves, const Found<Components>... firsts) {
      for (std::size_t i = 0, end = length; i < end; ++i) {
        if (pool.leaving[start + i] == detail::Mark::set) continue;
        run.context.self = pool.entities[start + i];
        run.steps = budget;
        try {
          [[clang::always_inline]] OnTick(run, selves[i], depth, delta_time,
                                          {firsts.data + i, firsts.index + i, firsts.pool}...);
        } catch (Ended) {  // NOLINT(bugprone-empty-catch): it has been reported
        }
      }
    }(static_cast<Self*>(pool.at(start)),
      find_row<Components>(pools, pool.entities + start, length)...);
  }
}

}  // namespace magnetar::generated
