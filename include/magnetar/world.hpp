#pragma once

#include <cstdint>
#include <expected>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "magnetar/detail/spelling.hpp"
#include "magnetar/node.hpp"

namespace magnetar {

class Subsystem;

namespace detail {

struct Argument {
  std::string_view type;
  void* value;
};

// An argument in the form that graphs hold, alive until the end of the call.
template <class T>
struct Passed {
  using Cpp = std::conditional_t<std::is_convertible_v<T, const char*>, std::string_view, T>;
  explicit Passed(const Cpp& argument) : value(from_cpp<Cpp>(argument)) {}
  operator Argument() { return {spelling<Cpp>(), &value}; }
  Held<Cpp> value;
};

}  // namespace detail

// How far a call from C++ got. One that waits goes on by itself.
enum class Called : std::uint8_t { finished, waiting };

// The entities of a running game. A pointer to a component stays good until the end of the tick.
class World {
 public:
  template <class T>
  using Result = std::expected<T, std::string>;

  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] std::int64_t tick_count() const;
  // The length of a tick, in seconds.
  [[nodiscard]] double delta_time() const;
  // How many ticks a delay of so many seconds takes: at least one.
  [[nodiscard]] std::int64_t ticks_in(double seconds) const;
  // Writes a line to the game's output.
  void print(std::string_view line);
  // Writes a line to the game's log, which is apart from its output.
  void log(std::string_view line);
  // Logs an error or a warning about an entity, with its file and path. Repeats are only counted.
  void report_error(Entity entity, std::string_view message, std::string_view hint = {});
  void report_warning(Entity entity, std::string_view message, std::string_view hint = {});
  // Ends the game after this tick.
  void quit();
  // From the next tick on, only what is marked to tick when paused does.
  void set_paused(bool paused);

  [[nodiscard]] bool is_paused() const;
  // At the end of the tick, replaces all but the persistent entities by those of the scene.
  Result<void> load_scene(Asset<"scene"> scene);

  // Null unless it is running. The pointer stays good until the end of the tick.
  template <class S>
  [[nodiscard]] S* subsystem() const {
    return static_cast<S*>(find_subsystem(detail::cpp_name<S>(), false));
  }
  // Likewise, but throws, which in a node is an error that names the subsystem.
  template <class S>
  [[nodiscard]] S& require() const {
    return *static_cast<S*>(find_subsystem(detail::cpp_name<S>(), true));
  }
  // At the end of the tick, starts it afresh, with those that need it.
  Result<void> restart_subsystem(std::string_view id);

  // A signal that no one else has. Raising it has all who wait for it go on at the next tick.
  Signal new_signal();
  void raise(Signal signal);

  // An entity with nothing but a Transform.
  Entity create();
  Result<Entity> spawn(Asset<"prefab"> prefab);
  // The entity and its children are at once not valid, and are removed at the end of the tick.
  void destroy(Entity entity);
  [[nodiscard]] bool is_valid(Entity entity) const;
  // The scene's entity with a path such as "house/door", or none.
  [[nodiscard]] Entity find(std::string_view path) const;
  // Grows with each entity that is created, so it gives a repeatable order. 0 once it is removed.
  [[nodiscard]] std::uint64_t serial_of(Entity entity) const;

  // Good until the entity is renamed or removed.
  [[nodiscard]] std::string_view name_of(Entity entity) const;
  void set_name(Entity entity, std::string_view name);
  // Each of these is none if there is none. Children are in the order in which they were attached.
  [[nodiscard]] Entity parent_of(Entity entity) const;
  [[nodiscard]] Entity first_child_of(Entity entity) const;
  [[nodiscard]] Entity next_sibling_of(Entity entity) const;
  // With no parent, detaches it. Either its place in the world stays, or else its Transform does.
  Result<void> set_parent(Entity entity, Entity parent, bool stays_in_place = true);
  // Its Transform, composed with those of its parents.
  [[nodiscard]] Transform world_transform(Entity entity) const;
  void set_world_transform(Entity entity, const Transform& transform);

  // Null if the entity has no such component.
  template <class C>
  [[nodiscard]] const C* get(Entity entity) const {
    return static_cast<const C*>(find_component(detail::cpp_name<C>(), entity, false));
  }
  // Likewise, and marks a watched component as changed.
  template <class C>
  C* change(Entity entity) {
    return static_cast<C*>(find_component(detail::cpp_name<C>(), entity, true));
  }
  // Adds the component unless it is there. Null if the entity is not valid or C is not declared.
  template <class C>
  C* add(Entity entity) {
    return static_cast<C*>(add_component(detail::cpp_name<C>(), entity));
  }
  // Removes the component at the end of the tick. A Transform stays.
  template <class C>
  void remove(Entity entity) {
    remove_component(detail::cpp_name<C>(), entity);
  }
  // All that have the component, destroyed or not, in a repeatable order. Good until one is added.
  template <class C>
  [[nodiscard]] std::span<const Entity> entities_with() const {
    return find_entities(detail::cpp_name<C>());
  }
  // Fills `changed` with the entities whose watched C was added or written since the last call.
  template <class C>
  void take_changes(std::vector<Entity>& changed) {
    take_changes(detail::cpp_name<C>(), changed);
  }

  // Reads or writes "Door.speed": a blueprint's variable, or any component's field.
  template <class T>
  Result<T> read(Entity entity, std::string_view variable) const {
    static_assert(!std::is_same_v<T, std::string_view>, "the result must own its text");
    detail::Held<T> value{};
    return read_value(entity, variable, {detail::spelling<T>(), &value}).transform([&]() -> T {
      return detail::to_cpp<T>(value);
    });
  }
  template <class T>
  Result<void> write(Entity entity, std::string_view variable, const T& value) {
    return write_value(entity, variable, detail::Passed<T>(value));
  }

  // Calls "Door.open": a blueprint's function or custom event. `Results` are its first results;
  // more than one come as a tuple, and it is an error if it waits. With none, it gives a `Called`.
  template <class... Results, class... Arguments>
  auto call(Entity entity, std::string_view function, const Arguments&... arguments) {
    return [&](detail::Held<Results>... results) {
      return call_function(entity, function, {detail::Passed<Arguments>(arguments)...},
                           {detail::Argument{detail::spelling<Results>(), &results}...})
          .transform([&]([[maybe_unused]] Called called) {
            if constexpr (sizeof...(Results) == 0) {
              return called;
            } else if constexpr (sizeof...(Results) == 1) {
              return (Results(detail::to_cpp<Results>(results)), ...);
            } else {
              return std::tuple<Results...>(detail::to_cpp<Results>(results)...);
            }
          });
    }(detail::Held<Results>{}...);
  }

  // Runs the event, now, in each of the entity's components that has it.
  template <class... Outputs>
  void send(Entity entity, Event<Outputs...> event,
            const std::type_identity_t<Outputs>&... outputs) {
    send_event(entity, event.name, {detail::Passed<Outputs>(outputs)...});
  }
  // Likewise on every entity, oldest first. In a paused tick, only classes that tick then get it.
  template <class... Outputs>
  void send_to_all(Event<Outputs...> event, const std::type_identity_t<Outputs>&... outputs) {
    broadcast_event(event.name, {detail::Passed<Outputs>(outputs)...});
  }
  // Whether any class has the event, or waits for it anywhere. If not, there is no need to send it.
  template <class... Outputs>
  [[nodiscard]] bool is_heard(Event<Outputs...> event) const {
    return is_event_heard(event.name);
  }

 protected:
  World() = default;
  ~World() = default;

 private:
  using Arguments = std::initializer_list<detail::Argument>;

  [[nodiscard]] void* find_component(std::string_view cpp_name, Entity entity, bool change) const;
  [[nodiscard]] std::span<const Entity> find_entities(std::string_view cpp_name) const;
  [[nodiscard]] Subsystem* find_subsystem(std::string_view cpp_name, bool is_required) const;
  void* add_component(std::string_view cpp_name, Entity entity);
  void remove_component(std::string_view cpp_name, Entity entity);
  void take_changes(std::string_view cpp_name, std::vector<Entity>& changed);
  Result<void> read_value(Entity entity, std::string_view variable, detail::Argument value) const;
  Result<void> write_value(Entity entity, std::string_view variable, detail::Argument value);
  Result<Called> call_function(Entity entity, std::string_view function, Arguments arguments,
                               Arguments results);
  void send_event(Entity entity, std::string_view event, Arguments outputs);
  void broadcast_event(std::string_view event, Arguments outputs);
  [[nodiscard]] bool is_event_heard(std::string_view event) const;
};

}  // namespace magnetar
