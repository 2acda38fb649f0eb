#pragma once

// What a kernel does for each entity: a graph of values, each computed once, with no branches.
// Batch expressions and vectorised ticks are both written as one, and `compile` makes it bytecode.
//
// Every load sees the fields as they were before any store. Equal values are shared, and those
// that are constant are folded as they are made.

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/operations.hpp"

namespace magnetar::batch {

enum class Id : std::uint32_t { none = UINT32_MAX };

// The bits of one value, in the low bytes. A bool is 0 or 1.
using Scalar = std::uint64_t;
constexpr Scalar scalar(bool value) { return value ? 1 : 0; }
constexpr Scalar scalar(float value) { return std::bit_cast<std::uint32_t>(value); }
constexpr Scalar scalar(double value) { return std::bit_cast<Scalar>(value); }
constexpr Scalar scalar(std::int64_t value) { return static_cast<Scalar>(value); }
constexpr Scalar scalar(std::uint64_t value) { return value; }

// A number in the instances of one of the join's sources, or in the record of a call.
struct Field {
  std::uint32_t source = 0;
  std::uint32_t offset = 0;
  Stored stored = Stored::f64;
  auto operator<=>(const Field&) const = default;
};

// A function that a kernel calls for one lane at a time, from any thread.
struct Call {
  std::string name;
  std::uint32_t record_size = 0;               // of its arguments and results together
  std::function<bool(std::byte* record)> run;  // gives false if it fails, and its results are 0
  bool is_harmless = false;  // whatever its arguments, so it may be made where no entity needs it
};

class Recipe {
 public:
  struct Value {
    Op op = Op::constant;
    Lane lane = Lane::f64;
    Id a = Id::none, b = Id::none, c = Id::none;
    Field field;
    Scalar detail = 0;        // a constant's bits, or the number of a parameter or call
    bool is_uniform = false;  // the same for every entity of a run
    auto operator<=>(const Value&) const = default;
  };
  // A `store`, `mark` or `output`.
  struct Effect {
    Op op;
    Field field;
    Id value;
    Id mask;
  };

  Recipe() = default;
  // A copy of a finished recipe, from what that gave.
  Recipe(std::vector<Value> values, std::vector<Effect> effects, std::vector<Call> calls,
         std::vector<std::string> parameter_names);

  template <class T>
  Id constant(T value) {
    return constant(lane_of<T>(), scalar(value));
  }
  Id constant(Lane lane, Scalar bits);
  // The number, as a constant of the lane of `other`.
  Id constant_like(Id other, double number);
  // Given anew for each run. They are numbered in the order in which they are made.
  Id parameter(Lane lane, std::string name);
  // Its lane is `lane_of(field.stored)`. The name is for listings.
  Id load(Field field, std::string name = {});
  Id entity();                       // its id, as u64
  Id present(std::uint32_t source);  // whether it has an optional source

  // The operands are of one lane, for which `can_apply` holds.
  Id apply(Op op, Id a, Id b = Id::none);
  Id select(Id condition, Id if_true, Id if_false);
  // Between number lanes. A float truncates and saturates, with NaN as 0; between i64 and u64 the
  // bits stay; anything else rounds to the nearest.
  Id convert(Lane lane, Id value);

  // Puts the arguments in a record and calls, in the lanes of `mask`. Gives where it failed. The
  // `source` of a record's fields is ignored. With uniform arguments it is called once a run, if
  // the mask is uniform too or the call is harmless.
  Id call(Call callee, std::span<const std::pair<Field, Id>> arguments, Id mask);
  Id result(Id call, Field field);

  // The value's lane is `lane_of(field.stored)`, and a 32-bit integer saturates. Stores happen in
  // the order in which they are made. With no mask, they are for every entity.
  void store(Field field, Id value, Id mask = Id::none, std::string name = {});
  // Marks instances of a watched source as changed.
  void mark(std::uint32_t source, Id mask = Id::none);
  // Leaves the value for whoever runs the kernel. Gives its number.
  std::size_t output(Id value);

  [[nodiscard]] const Value& operator[](Id id) const {
    return values_[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] std::optional<Scalar> constant_of(Id id) const;
  // Each comes after its operands.
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] std::span<const Effect> effects() const { return effects_; }
  [[nodiscard]] std::span<const Call> calls() const { return calls_; }
  [[nodiscard]] std::span<const std::string> parameter_names() const { return parameter_names_; }
  [[nodiscard]] std::string name_of(Field field) const;

 private:
  Id add(Value value);
  Id simplify_logic(Op op, Id a, Id b);

  std::vector<Value> values_;
  std::map<Value, Id> known_;
  std::vector<Effect> effects_;
  std::vector<Call> calls_;
  std::vector<std::string> parameter_names_;
  std::map<Field, std::string> field_names_;
  std::size_t output_count_ = 0;
};

}  // namespace magnetar::batch
