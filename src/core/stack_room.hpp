#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

namespace magnetar {

// How many bytes of this thread's stack are free.
std::size_t stack_left();

// Runs it on a thread of its own while this one waits, and passes on what it throws.
void run_on_fresh_stack(const std::function<void()>& run);

// For each level of a recursion whose depth has no bound, such as that through a struct that holds
// its own kind. The call may be made on another thread.
template <class Run>
std::invoke_result_t<Run> with_stack_room(Run run) {
  // A level may hold a hundred structs within one another, each with frames of its own.
  constexpr std::size_t margin = std::size_t{256} << 10;
  if (stack_left() >= margin) [[likely]] {
    return run();
  }
  if constexpr (std::is_void_v<std::invoke_result_t<Run>>) {
    run_on_fresh_stack(run);
  } else {
    std::optional<std::invoke_result_t<Run>> result;
    run_on_fresh_stack([&] { result.emplace(run()); });
    return std::move(*result);
  }
}

}  // namespace magnetar
