#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "core/diagnostics.hpp"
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
  virtual std::expected<Called, std::string_view> run(Pool& pool, Entity entity,
                                                      std::size_t function,
                                                      void* const* values) = 0;

  // Runs `on_tick` on each of the first `count` instances that is not leaving.
  virtual void tick(Pool& pool, std::size_t function, std::size_t count, double delta_time) = 0;
  // Runs an event from C++ in each of the entity's components, and for those who wait for it.
  virtual void announce(Entity entity, const NodeInfo& event, void* const* values) = 0;

  // Likewise on every entity that has it or waits for it, oldest first, and heeding a pause.
  virtual void broadcast(const NodeInfo& event, void* const* values) = 0;
  // Whether any graph has a node that waits for it.
  [[nodiscard]] virtual bool is_awaited(const NodeInfo& event) const = 0;
  // Logs it, or counts it if it has been logged before.
  virtual void report(const Diagnostic& diagnostic) = 0;

  // At the start of a paused tick, makes each wait that the pause holds a tick longer.
  virtual void postpone_paused() = 0;
  // Resumes the activations that are due, oldest first.
  virtual void resume_due() = 0;
  virtual void raise(Signal signal) = 0;
  // The component, or with no pool the entity, is about to be removed.
  virtual void forget(Entity entity, Pool* pool) = 0;
  // Whether an activation will go on without being asked to.
  [[nodiscard]] virtual bool is_busy() const = 0;
  // Of the activations that wait, and of what is bound and queued.
  [[nodiscard]] virtual std::uint64_t hash() const = 0;
};

}  // namespace magnetar
