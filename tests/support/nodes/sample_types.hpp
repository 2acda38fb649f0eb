#pragma once

// Structs, enums and components of every sort that C++ can declare.

#include <atomic>
#include <cstdint>
#include <magnetar/detail/arithmetic.hpp>
#include <magnetar/node.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace sample {

using Int = std::int64_t;

enum class Mood : std::uint8_t { calm = 3, angry = 7, sleepy = 200 };
MAGNETAR_DECLARE(enumeration<Mood>("Mood", "An enum that does not start at 0.")
                     .value("Calm", Mood::calm)
                     .value("Angry", Mood::angry)
                     .value("Sleepy", Mood::sleepy));

struct Cell {
  std::int16_t x = 0;
  Int y = 0;
};
MAGNETAR_DECLARE(structure<Cell>("Cell", "A plain struct with padding.")
                     .field<&Cell::x>("x")
                     .field<&Cell::y>("y"));

struct alignas(64) Slab {
  Int first = 1;
  char filling[184] = {};
  Int last = 2;
};
MAGNETAR_DECLARE(structure<Slab>("Slab", "200 bytes, over-aligned.")
                     .field<&Slab::first>("first")
                     .field<&Slab::last>("last"));

// Counts its kind, and knows if it was moved as bytes.
struct Census {
  static inline Int alive = 0;
  static inline Int misplaced = 0;

  Census() { ++std::atomic_ref(alive); }
  Census(const Census& other) : Census() { other.check(); }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing
  Census& operator=(const Census& other) {
    check();
    other.check();
    return *this;
  }
  ~Census() {
    check();
    home = nullptr;
    --std::atomic_ref(alive);
  }
  void check() const {
    if (home != this) ++std::atomic_ref(misplaced);
  }

  const Census* volatile home = this;
};

struct Parcel {
  std::string label = "none";
  magnetar::Array<Int> sizes{1, 2, 3};
  std::int32_t count = 0;
  Census census;
};
MAGNETAR_DECLARE(structure<Parcel>("Parcel", "A struct that is not plain.")
                     .field<&Parcel::label>("label")
                     .field<&Parcel::sizes>("sizes")
                     .field<&Parcel::count>("count"));

struct Tree {
  magnetar::Array<Tree> branches;
  magnetar::String name;
  Census census;
};
MAGNETAR_DECLARE(structure<Tree>("Tree", "A struct that holds its own kind.")
                     .field<&Tree::branches>("branches")
                     .field<&Tree::name>("name"));

enum class Fill : std::uint8_t { fits, spills };

struct Tank {
  Int level = 0;
  std::int8_t tiny = 0;
  std::uint16_t positive = 0;
  std::int32_t medium = 0;
  std::uint64_t huge = UINT64_MAX;
  float ratio = 0.5F;
  Mood mood = Mood::angry;
  std::string title = "tank";
  std::vector<std::int16_t> readings{1, 2, 3};
  magnetar::Array<Int> marks{4, 5, 6};
  Parcel parcel;

  // These wrap, since random programs give a tank any level.
  [[nodiscard]] Int room(Int capacity) const noexcept {
    return magnetar::maths::subtract(capacity, level);
  }
  Int pour(Int amount) { return level = magnetar::maths::add(level, amount); }
  Fill fill(Int amount) { return pour(amount) > 10 ? Fill::spills : Fill::fits; }
  void burst() const { throw std::runtime_error(title + " has burst"); }
};
MAGNETAR_DECLARE(
    component<Tank>("Tank", "A watched component with fields of many types.")
        .watched()
        .field<&Tank::level>("level", "How full it is.")
        .field<&Tank::tiny>("tiny")
        .field<&Tank::positive>("positive")
        .field<&Tank::medium>("medium")
        .field<&Tank::huge>("huge")
        .field<&Tank::ratio>("ratio")
        .field<&Tank::mood>("mood")
        .field<&Tank::title>("title")
        .field<&Tank::readings>("readings")
        .field<&Tank::marks>("marks")
        .field<&Tank::parcel>("parcel")
        .method(data_node<&Tank::room>("room", "").inputs("capacity = 10").effects(Effects::none))
        .method(execution_node<&Tank::pour>("pour", "").inputs("amount").effects(Effects::none))
        .method(flow_node<&Tank::fill>("fill", "").inputs("amount").exits("fits", "spills"))
        .method(execution_node<&Tank::burst>("burst", "")));

struct Painted {
  Int paint = 11;
};
struct Wheeled {
  Int wheels = 4;
  Int add_wheel() { return ++wheels; }
};
struct Cart : Painted, Wheeled {};
MAGNETAR_DECLARE(component<Cart>("Cart", "A component whose members are inherited.")
                     .field<&Cart::paint>("paint")
                     .field<&Cart::wheels>("wheels")
                     .method(execution_node<&Cart::add_wheel>("add_wheel", "")));

}  // namespace sample
