#pragma once

// Subsystems, and the components that mirror themselves in one. See docs/subsystems.md.

#include <optional>
#include <string_view>

#include "magnetar/world.hpp"

namespace magnetar {

class EngineContext;

// What a subsystem keeps in a saved game, as named values of any type that a graph could hold.
// It is part of the world's hash, to which a subsystem that writes nothing adds nothing.
class SubsystemState {
 public:
  SubsystemState(const SubsystemState&) = delete;
  SubsystemState& operator=(const SubsystemState&) = delete;

  template <class T>
  void write(std::string_view name, const T& value) {
    write_value(name, detail::Passed<T>(value));
  }
  // Nothing if it was not saved, or had another type.
  template <class T>
  [[nodiscard]] std::optional<T> read(std::string_view name) const {
    detail::Held<T> value{};
    if (!read_value(name, {detail::spelling<T>(), &value})) return std::nullopt;
    return T(detail::to_cpp<T>(value));
  }
  // If so, leave out what no graph can observe, such as caches.
  [[nodiscard]] bool is_for_hash() const;

 protected:
  SubsystemState() = default;
  ~SubsystemState() = default;

 private:
  void write_value(std::string_view name, detail::Argument value);
  [[nodiscard]] bool read_value(std::string_view name, detail::Argument value) const;
};

// A part of the engine, such as physics. All of these are called on the game's thread. If one
// throws, that is reported, and the subsystem is shut down with all that need it.
class Subsystem {
 public:
  Subsystem() = default;
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;
  virtual ~Subsystem() = default;

  // After those that it needs. Both arguments outlive it.
  virtual void init(EngineContext&, World&) {}
  virtual void tick(World&) {}
  // After a sync pass in which anything was synced or unsynced, to take it all in at once.
  virtual void after_sync(World&) {}
  // Once, if `init` returned, and before those that it needs.
  virtual void shutdown() {}
  // Whether something will come of more ticks, so that a run with no set length goes on.
  [[nodiscard]] virtual bool is_busy() const { return false; }

  virtual void save(SubsystemState&) const {}
  // The old world's components have been unsynced, and the loaded one's are synced next.
  virtual void load(World&, const SubsystemState&) {}
};

// What a component is given in order to push its state to subsystems, or to take it back.
struct Sync {
  World& world;
  Entity entity;
  // In the world. Only for a component that follows its transform, and not when it is unsynced.
  Transform transform;
  // The entity or one of its parents has moved, but the component itself was not written.
  bool only_moved = false;

  // Null unless it is running.
  template <class S>
  [[nodiscard]] S* subsystem() const {
    return world.subsystem<S>();
  }
};

// What a component shows of itself in a snapshot of the scene, beside its fields.
class Properties {
 public:
  Properties(const Properties&) = delete;
  Properties& operator=(const Properties&) = delete;

  template <class T>
  void add(std::string_view name, const T& value) {
    add_value(name, detail::Passed<T>(value));
  }

 protected:
  Properties() = default;
  ~Properties() = default;

 private:
  void add_value(std::string_view name, detail::Argument value);
};

}  // namespace magnetar
