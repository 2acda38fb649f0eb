#pragma once

#include <deque>
#include <optional>
#include <set>
#include <utility>

#include "differential/graph.hpp"
#include "differential/program.hpp"

namespace magnetar::testing::differential {

// Every entity has the base class or its heir, and some have the companion too.
enum class Owner : std::uint8_t { base, heir, companion, library };

// A variable, local, parameter, result or field.
struct Slot {
  std::string name;
  char type = 'i';
  std::string initial;  // JSON, or empty
  bool is_generic = false;
};
using Slots = std::vector<Slot>;

struct Variable : Slot {
  Owner owner = Owner::base;
  bool is_public = false;
};

enum class Kind : std::uint8_t {
  function,
  pure_function,
  event,
  engine_event,
  dispatcher,
  macro,
  pure_macro
};

struct Routine {
  Kind kind = Kind::function;
  Owner owner = Owner::base;
  std::string name;
  Slots params, results, locals, variables;
  std::size_t number = 0;
  std::size_t size = 0;  // in statements
  bool is_public = false;
  bool is_in_interface = false;
  bool is_override = false;
  // Whether it can do without an instance to keep node state in.
  bool is_stateless = false;
  // Whether on_tick should fire it, because something listens or it should overlap itself.
  bool is_wanted = false;
  std::string overlap;
  const Routine* handles = nullptr;  // a dispatcher
  // A macro's execution pins. If it loops, these are its body and its break.
  std::string second_exit, second_entry;
  bool loops = false;
  std::string start;           // its first node
  std::optional<Graph> graph;  // an event is in its owner's

  [[nodiscard]] bool is_macro() const { return kind == Kind::macro || kind == Kind::pure_macro; }
  [[nodiscard]] bool is_pure() const {
    return kind == Kind::pure_function || kind == Kind::pure_macro;
  }
};

struct Blueprint {
  std::string name;
  Graph events;
  // Chains and execution inputs that any event may lead to.
  Strings tails, entries;
};

struct Struct {
  std::string name;
  Slots fields;
};

// What one program declares. Things are declared when a graph first wants them, so that even a
// small program uses all that it has.
struct Design {
  explicit Design(const Recipe& wanted);
  Design(const Design&) = delete;
  Design& operator=(const Design&) = delete;

  Blueprint& operator[](Owner owner) { return blueprints[std::to_underlying(owner)]; }
  Struct& struct_of(char type) { return type == 'n' ? inner : outer; }
  std::string asset_name(std::string_view role);

  // Mostly one of a few, so that what one node writes another is likely to read.
  char some_type();
  // Notes that the type's file is needed.
  std::string spelling(char type);
  std::string literal(char type);
  Slot slot(std::string_view stem, char type);
  Slots some_slots(std::string_view stem, std::size_t least, std::size_t most);
  std::string declarations(const Slots& slots);

  Routine& declare(Kind kind, Owner owner);
  // One like `model`, to override it or to implement the same interface.
  Routine& declare_like(const Routine& model, Owner owner);

  Recipe recipe;
  Dice dice;
  Names names;
  std::string favourite_types;
  bool has_heir, has_companion;
  std::vector<Blueprint> blueprints;
  std::string interface, prefab, table, enumeration, alias;
  Strings enumerators;
  Struct inner, outer;
  std::set<std::string> used_assets;
  // The first is `peer`, which starts as another of the program's entities.
  std::deque<Variable> variables;
  std::deque<Routine> routines;
  std::size_t routines_left;
  bool is_interface_closed = false;
  bool companion_implements = false;
  // Indices of the statements that it draws from. With few, each meets the others more often.
  std::vector<std::size_t> repertoire;
};

// Variables of the base class that bound how much a program starts.
inline constexpr const char* litter_variable = "litter";
inline constexpr const char* fuel_variable = "fuel";
// Checksums of where the program has been, and of what it has seen of that.
inline constexpr const char* trail_variable = "trail";
inline constexpr const char* seen_variable = "seen";

Program write_files(Design& design);

}  // namespace magnetar::testing::differential
