#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "engine/pool.hpp"
#include "magnetar/world.hpp"

namespace magnetar {

// What the engine asks of whoever runs the functions of components that have any.
// `function` is an index into the `functions` of the pool's type.
class Behaviours {
 public:
  virtual ~Behaviours() = default;

  // Runs a function on one instance. `values` are its arguments and then its results, all live.
  // An error has been reported by the time that it is returned, and stays valid as long as this.
  virtual std::expected<void, std::string_view> run(Pool& pool, Entity entity, std::size_t function,
                                                    std::span<void* const> values) = 0;

  // Runs `on_tick` on each of the first `count` instances that is not leaving.
  virtual void tick(Pool& pool, std::size_t function, std::size_t count, double delta_time) = 0;
};

}  // namespace magnetar
