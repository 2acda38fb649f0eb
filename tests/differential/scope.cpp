#include "differential/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::testing::differential {
namespace {

Scope::Reference own(const std::string& verb, const std::string& name) {
  return {verb + ":" + name, {}, Names::fits_in_formula(name) ? name : ""};
}

}  // namespace

bool Scope::inherits(Owner owner) const {
  return routine_.owner == owner || (routine_.owner == Owner::heir && owner == Owner::base);
}

Owner Scope::some_owner() {
  if (design_.has_companion && dice_.one_in(5)) return Owner::companion;
  return routine_.owner == Owner::library || dice_.one_in(3) ? Owner::base : routine_.owner;
}

std::string Scope::target() {
  if (dice_.one_in(40)) return graph_.output(graph_.add("literal", {{"value", "=null"}}));
  if (!outputs['e'].empty() && dice_.one_in(2)) return dice_.pick(outputs['e']);
  return dice_.one_in(4) ? "self()" : read(base_variable("get", "peer"));
}

Scope::Reference Scope::base_variable(const std::string& verb, const std::string& name) {
  if (inherits(Owner::base)) return own(verb, name);
  return {fmt::format("{}:{}.{}", verb, design_[Owner::base].name, name)};
}

std::string Scope::read(const Reference& getter) {
  if (!getter.bare_name.empty() && !dice_.one_in(8)) return getter.bare_name;
  return graph_.output(graph_.add(getter.type, getter.inputs));
}

Scope::Reference Scope::reach(const std::string& verb, Owner owner, const std::string& name,
                              bool& is_public) {
  // A macro's nodes are checked as those of whichever class uses it.
  is_public = is_public || owner != routine_.owner || routine_.is_macro();
  const bool is_variable = verb == "get" || verb == "set";
  if (inherits(owner) && !dice_.one_in(is_variable ? 8 : 3)) return own(verb, name);
  Reference reference{fmt::format("{}:{}.{}", verb, design_[owner].name, name)};
  if (owner != Owner::library && !dice_.one_in(4)) reference.inputs = {{"target", target()}};
  return reference;
}

Scope::Reference Scope::local(const std::string& verb, char type, bool is_changed) {
  Strings names;
  const auto gather = [&](const Slots& slots) {
    for (const Slot& slot : slots) {
      if (slot.type == type) names.push_back(slot.name);
    }
  };
  gather(routine_.locals);
  gather(routine_.variables);
  if (!is_changed || !routine_.is_macro()) gather(routine_.params);
  if (names.empty()) {
    const bool lasts = routine_.is_macro() && !routine_.is_stateless && dice_.one_in(2);
    Slots& slots = lasts ? routine_.variables : routine_.locals;
    names.push_back(slots.emplace_back(design_.slot("local", type)).name);
  }
  return own(verb, dice_.pick(names));
}

Scope::Reference Scope::variable(const std::string& verb, char type, bool is_changed) {
  if (is_changed && routine_.is_pure()) return local(verb, type, true);
  if (routine_.graph && type != 'e' && !dice_.one_in(3)) return local(verb, type, is_changed);
  std::vector<Variable*> known;
  for (Variable& variable : design_.variables) {
    if (variable.type == type && (variable.owner != Owner::heir || inherits(Owner::heir)))
      known.push_back(&variable);
  }
  if (known.empty() || (type != 'e' && dice_.one_in(5 * known.size()))) {
    Slot slot = design_.slot("var", type);
    known = {&design_.variables.emplace_back(std::move(slot), some_owner())};
  }
  Variable& chosen = *dice_.pick(known);
  return reach(verb, chosen.owner, chosen.name, chosen.is_public);
}

bool Scope::can_use(const Routine& other) const {
  if (other.is_override) return false;
  if (other.is_macro()) {
    // Macros use only later ones, so that none is recursive.
    return (other.owner == Owner::library || inherits(other.owner)) &&
           (!routine_.is_macro() || other.number > routine_.number) &&
           (other.is_stateless || !routine_.is_stateless);
  }
  return other.owner != Owner::heir || inherits(Owner::heir);
}

Routine* Scope::routine(Kind kind, char result) {
  // Recursion seldom ends but by the budget, so it is kept rare.
  const bool may_recurse = !routine_.graph || dice_.one_in(5);
  std::vector<Routine*> known;
  for (Routine& other : design_.routines) {
    if (other.kind == kind && can_use(other) &&
        (may_recurse || !other.graph || other.number > routine_.number) &&
        (result == 0 || std::ranges::contains(other.results, result, &Slot::type))) {
      known.push_back(&other);
    }
  }
  if (design_.routines_left == 0 || (!known.empty() && !dice_.one_in(3))) {
    return known.empty() ? nullptr : dice_.pick(known);
  }
  --design_.routines_left;
  const bool is_macro = kind == Kind::macro || kind == Kind::pure_macro;
  const bool is_shared = kind != Kind::event && kind != Kind::dispatcher && dice_.one_in(4);
  Routine& made = design_.declare(kind, is_shared  ? Owner::library
                                        : is_macro ? routine_.owner
                                                   : some_owner());
  made.is_stateless = made.is_stateless || (is_macro && routine_.is_stateless);
  if (result != 0) made.results[0] = design_.slot("result", result);
  return &made;
}

Scope::Reference Scope::member(const std::string& verb, Routine& routine) {
  if (routine.is_macro()) {
    routine.is_public = true;
    const bool is_shared = routine.owner == Owner::library;
    return {"macro:" + (is_shared ? design_[Owner::library].name + "." : "") + routine.name};
  }
  if (verb == "call" && routine.owner == Owner::base &&
      (routine.is_in_interface ? dice_.one_in(2)
                               : !design_.is_interface_closed && dice_.one_in(5))) {
    routine.is_in_interface = routine.is_public = true;
    design_.used_assets.insert(design_.interface);
    return {fmt::format("call:{}.{}", design_.interface, routine.name), {{"target", target()}}};
  }
  return reach(verb, routine.owner, routine.name, routine.is_public);
}

std::string Scope::some_class() {
  Strings names{design_[Owner::base].name};
  if (design_.has_heir) names.push_back(design_[Owner::heir].name);
  if (design_.has_companion) names.push_back(design_[Owner::companion].name);
  if (design_.used_assets.contains(design_.interface)) names.push_back(design_.interface);
  return dice_.pick(names);
}

}  // namespace magnetar::testing::differential
