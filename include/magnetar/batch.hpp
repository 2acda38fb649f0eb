#pragma once

// Batch expressions: compiled once, and run over every entity of a view. See docs/batch.md.
//
//   auto move = batch::Program::compile(world, {.with = {"pos = Transform.position", "Mover"}},
//                                       "pos += Mover.velocity * dt", {.inputs = {{"dt", 0.0}}});
//   move->run({{"dt", world.delta_time()}});

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "magnetar/batch_code.hpp"
#include "magnetar/batch_value.hpp"
#include "magnetar/entity.hpp"

namespace magnetar {
class World;
}

namespace magnetar::batch {

struct Error {
  // What the position is in.
  enum class In : std::uint8_t { nothing, text, filter, with, without };

  std::string message;
  std::string hint;
  In in = In::nothing;
  std::uint32_t line = 0;    // from 1; in `with` and `without`, the entry's number
  std::uint32_t column = 0;  // from 1, in characters

  // "line 1, column 5: message", and the hint on a line of its own.
  [[nodiscard]] std::string text() const;
};

template <class T>
using Result = std::expected<T, Error>;

// Which entities to work on. A class stands for its heirs too. Names are written as in the text,
// so see `quoted`. Every entity has a Transform, which the text may use unasked.
struct View {
  // Each is a component, "Mover", or an alias for one or for a field: "pos = Transform.position".
  std::vector<std::string> with;
  std::vector<std::string> without;
  // Gives a bool, and stores nothing. If it is empty, all pass.
  Code filter;
};

// A name in the text whose value is the same for all entities.
struct Input {
  std::string_view name;
  Value value;
};

// The inputs of one run, as a braced list or an array. Any that is left out has its default.
class Inputs : public std::span<const Input> {
 public:
  Inputs() = default;
  template <std::convertible_to<std::span<const Input>> List>
  Inputs(const List& all) : std::span<const Input>(all) {}
  Inputs(std::initializer_list<Input> all) : std::span<const Input>(all.begin(), all.size()) {}
};

enum class Precision : std::uint8_t { f64, f32 };

struct Options {
  // Each value gives the input's type and its default. The names are copied.
  std::vector<Input> inputs;
  Precision precision = Precision::f64;
};

// What a reduction gives. With a count of 0, the value is 0.
struct Total {
  Value value;
  std::size_t count = 0;
};

// Text that either stores, or ends in an expression and so has a value. It must not outlive its
// world, and only the thread that has the world may use it. A call allocates only the first time
// that it is made, or when the view's pools have grown.
class Program {
 public:
  static Result<Program> compile(World& world, const View& view, const Code& code,
                                 const Options& options = {});
  Program(Program&&) noexcept;
  Program& operator=(Program&&) noexcept;
  ~Program();

  // Of its value, if it has one: floats are of its precision, and integers i64 or u64.
  [[nodiscard]] std::optional<ValueType> type() const;
  [[nodiscard]] std::string disassemble() const;

  // A random number depends on the world's seed, the tick, the entity and the draw's number alone.
  // `random(n)` is draw n. The others count on from the first draw, which by default is a hash of
  // the program. So to get new numbers from a second run in one tick, move the first draw on.
  [[nodiscard]] std::uint64_t draw_count() const;
  [[nodiscard]] std::uint64_t first_draw() const;
  void set_first_draw(std::uint64_t draw);

  // Stores. Gives how many entities are in the view.
  Result<std::size_t> run(Inputs inputs = {});
  // Likewise for one entity. Gives whether it is in the view.
  Result<bool> run_on(Entity entity, Inputs inputs = {});

  // Nothing from here on stores anything.

  // The value for one entity, or nothing if it is not in the view.
  Result<std::optional<Value>> evaluate(Entity entity, Inputs inputs = {});
  // The value for each entity. `make_room` is given the count, and gives room for as many times
  // `type()->size()` bytes. The order is repeatable, and alike for views that differ only in their
  // aliases and filters, until an entity or component comes or goes.
  Result<std::size_t> collect(const std::function<void*(std::size_t count)>& make_room,
                              Inputs inputs = {});
  // These two are of the entities in the view. If the value is a bool, only those for which it is
  // true count. The order is that of `collect`.
  Result<std::size_t> count(Inputs inputs = {});
  Result<void> entities(std::vector<Entity>& found, Inputs inputs = {});
  // Vectors are reduced lane by lane, and a bool counts as 0 or 1. Floats give an f64, which is NaN
  // if any is. Integers give their own type and wrap, but a mean is always an f64.
  Result<Total> sum(Inputs inputs = {});
  Result<Total> mean(Inputs inputs = {});
  Result<Total> min(Inputs inputs = {});
  Result<Total> max(Inputs inputs = {});

 private:
  class Parts;
  explicit Program(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

// How a field such as "Transform.position.x" is stored.
Result<ValueType> field_type(World& world, std::string_view path);

}  // namespace magnetar::batch
