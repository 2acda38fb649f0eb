#include "differential/design.hpp"

#include <fmt/format.h>

#include "differential/types.hpp"

namespace magnetar::testing::differential {

using namespace std::string_view_literals;

Design::Design(const Recipe& wanted)
    : recipe(wanted),
      dice(wanted.seed),
      names(dice),
      favourite_types("iii"),
      has_heir(dice.one_in(5)),
      has_companion(dice.one_in(5)),
      routines_left((2 + dice.below(2)) * wanted.scale) {
  for (std::size_t i = 0; i < 2 + recipe.scale; ++i) {
    favourite_types +=
        dice.pick(recipe.uses_samples ? "fbsvagwmlnppc"sv : "ffbssveaagwmltknnoor"sv);
  }
  for (const char* role : {"Base", "Heir", "Companion", "Library"}) {
    blueprints.push_back({asset_name(role), Graph(names)});
  }
  interface = asset_name("Interface");
  prefab = asset_name("Prefab");
  table = asset_name("Table");
  enumeration = asset_name("Enum");
  alias = asset_name("Alias");
  for (int i = 0; i < 3; ++i) enumerators.push_back(names.member("Value"));
  inner = {asset_name("Inner"), {slot("field", 'i')}};
  inner.fields.push_back(slot("field", dice.pick("fbskva"sv)));
  outer = {asset_name("Outer"), {slot("field", dice.pick("ibfk"sv))}};
  outer.fields.push_back(slot("field", 'n'));
  outer.fields.push_back(slot("field", dice.pick("isarm"sv)));
  variables.push_back({{"peer", 'e'}, Owner::base, true});
}

std::string Design::asset_name(std::string_view role) {
  return names.asset(fmt::format("S{}{}", recipe.seed, role));
}

char Design::some_type() { return dice.pick(favourite_types); }

std::string Design::spelling(char type) {
  if (type == 'r') return fmt::format("array<{}>", spelling('n'));
  if (type == 'a' && dice.one_in(8)) return *used_assets.insert(alias).first;
  if (!type_of(type).name.empty()) return std::string(type_of(type).name);
  return *used_assets.insert(type == 'k' ? enumeration : struct_of(type).name).first;
}

std::string Design::literal(char type) {
  if (type == 'k') return in_quotes(dice.pick(enumerators));
  if (type == 'r') return list({literal('n'), "{}", literal('n')});
  if (type != 'n' && type != 'o') return std::string(dice.pick(type_of(type).defaults));
  Members given;
  for (const Slot& field : struct_of(type).fields) {
    if (dice.one_in(2)) given.emplace_back(field.name, literal(field.type));
  }
  return object(given);
}

Slot Design::slot(std::string_view stem, char type) {
  // An empty array would end most activations at their first index.
  const bool needs_default = "agwr"sv.contains(type) ? !dice.one_in(10) : !dice.one_in(3);
  return {names.member(stem), type, needs_default ? literal(type) : ""};
}

Slots Design::some_slots(std::string_view stem, std::size_t least, std::size_t most) {
  Slots slots(least + dice.below(most - least + 1));
  for (Slot& made : slots) made = slot(stem, some_type());
  return slots;
}

std::string Design::declarations(const Slots& slots) {
  Members members;
  for (const Slot& declared : slots) {
    const std::string type = in_quotes(declared.is_generic ? "any" : spelling(declared.type));
    members.emplace_back(declared.name,
                         declared.initial.empty() || declared.is_generic
                             ? type
                             : object({{"type", type}, {"default", declared.initial}}));
  }
  return object(members);
}

Routine& Design::declare(Kind kind, Owner owner) {
  Routine& routine = routines.emplace_back(kind, owner);
  routine.number = routines.size();
  routine.size = 1 + dice.below(recipe.scale == 1 ? 2 : 6);
  routine.is_stateless = routine.is_pure() || (owner == Owner::library && kind != Kind::macro);
  if (kind == Kind::engine_event) return routine;
  routine.name = names.member(routine.is_macro() ? "macro" : "routine");
  routine.params = some_slots("param", 0, 2);
  if (kind == Kind::event) {
    // An event sent to all must not reach the programs of other seeds.
    routine.name += fmt::format("_{}", recipe.seed);
    routine.overlap = dice.pick({"", "parallel", "ignore", "restart", "queue", "queue"});
    routine.is_wanted = !routine.overlap.empty();
  } else if (kind != Kind::dispatcher) {
    routine.results = some_slots("result", routine.is_pure() ? 1 : 0, 2);
  }
  if (!routine.is_macro()) return routine;
  for (Slots* pins : {&routine.params, &routine.results}) {
    for (Slot& pin : *pins) pin.is_generic = dice.one_in(3);
  }
  if (kind == Kind::pure_macro) return routine;
  routine.loops = dice.one_in(3);
  if (routine.loops || dice.one_in(3)) routine.second_exit = names.member("exit");
  if (routine.loops || dice.one_in(3)) routine.second_entry = names.member("entry");
  return routine;
}

Routine& Design::declare_like(const Routine& model, Owner owner) {
  Routine& routine = declare(model.kind, owner);
  routine.name = model.name;
  routine.params = model.params;
  routine.results = model.results;
  routine.is_public = true;
  routine.is_override = owner == Owner::heir;
  routine.is_wanted = false;
  return routine;
}

}  // namespace magnetar::testing::differential
