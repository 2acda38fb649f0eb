#include "blueprint/compiler/infer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::compiler {
namespace {

using Literals = std::vector<const json::Value*>;

// The type that several literals have in common, going by the first that says anything.
// Null for none, or for objects, which do not say what struct they are.
const TypeInfo* natural_type(const Literals& literals, Types& types) {
  if (literals.empty()) return nullptr;
  switch (literals[0]->kind) {
    case json::Kind::boolean: return &types.boolean;
    case json::Kind::string: return &types.string;
    case json::Kind::null: return &types.entity;
    case json::Kind::object: return nullptr;
    case json::Kind::number:
      for (const json::Value* literal : literals) {
        if (literal->kind == json::Kind::number && !literal->is_spelt_as_integer())
          return &types.real;
      }
      return &types.integer;
    default: {
      Literals items;
      for (const json::Value* literal : literals) {
        for (const json::Value& item : literal->items) items.push_back(&item);
      }
      const TypeInfo* element = natural_type(items, types);
      return &types.array_of(element != nullptr ? *element : types.integer);
    }
  }
}

class Inference {
 public:
  Inference(Body& body, const Node& node) : body_(body), node_(node), slots_(node.info->slots) {}

  Bindings run(Demand demand) {
    take_explicit_types();
    each_generic_input([&](const TypeInfo& pattern, const Pin& pin) {
      const TypeInfo* type = wire_type(body_, pin);
      if (pattern.kind != TypeKind::variable && type != nullptr) bindings_.match(pattern, *type);
    });
    each_generic_input([&](const TypeInfo& pattern, const Pin& pin) {
      if (pattern.kind != TypeKind::variable && pin.literal != nullptr)
        take({pin.literal}, pattern);
    });
    each_generic_input([&](const TypeInfo& pattern, const Pin&) {
      if (pattern.kind == TypeKind::variable && bindings_[pattern] == nullptr) {
        bindings_[pattern] = common_type(pattern, demand);
      }
    });
    if (demand.type != nullptr) bindings_.match(*slots_[demand.slot].type, *demand.type);
    return bindings_;
  }

 private:
  template <class Visit>
  void each_generic_input(Visit visit) const {
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i].is_input() && slots_[i].type->is_generic())
        visit(*slots_[i].type, node_.pins[i]);
    }
  }

  void take_explicit_types() {
    const json::Value* given = node_.column == 0 ? node_.source->source->find("types") : nullptr;
    if (given == nullptr) return;
    for (const json::Value& entry : given->items) {
      const Outcome<const TypeInfo*> variable = body_.types().parse(entry.key, true);
      Outcome<const TypeInfo*> type = body_.types().parse(entry.text);
      if (!variable || (*variable)->kind != TypeKind::variable) {
        type = problem(fmt::format("'{}' is no type variable", entry.key), R"(write {"T": "int"})");
      }
      if (type) {
        bindings_[**variable] = *type;
      } else {
        body_.report(node_, "", type.error());
      }
    }
  }

  void take(const Literals& literals, const TypeInfo& pattern) {
    if (pattern.kind == TypeKind::variable) {
      if (bindings_[pattern] == nullptr) bindings_[pattern] = natural_type(literals, body_.types());
      return;
    }
    if (!pattern.is_generic()) return;
    Literals firsts;
    Literals seconds;
    for (const json::Value* literal : literals) {
      for (const json::Value& item : literal->items) {
        if (pattern.kind != TypeKind::map) {
          firsts.push_back(&item);
        } else if (item.items.size() == 2) {
          firsts.push_back(&item.items[0]);
          seconds.push_back(&item.items[1]);
        }
      }
    }
    take(firsts, pattern.key != nullptr ? *pattern.key : *pattern.element);
    if (pattern.kind == TypeKind::map) take(seconds, *pattern.element);
  }

  const TypeInfo* wider(const TypeInfo* a, const TypeInfo* b) const {
    if (a == nullptr || b == nullptr || a == b) return a != nullptr ? a : b;
    if (interchangeable(*a, *b)) return &body_.types().entity;
    const bool widens = (a->kind == TypeKind::integer && b->kind == TypeKind::real) ||
                        (node_.splats() && a->is_number() && b->is_lanewise()) ||
                        body_.environment.catalogue.find_conversion(*a, *b) != nullptr;
    return widens ? b : a;
  }

  // On a node that takes only some types, a list or object is the first of them that it can be read
  // as.
  const TypeInfo* first_among(const Literals& literals, Demand demand) const {
    if (std::ranges::none_of(literals, &json::Value::is_container)) return nullptr;
    const auto fits = [&](const TypeInfo* type) {
      return std::ranges::all_of(literals, [&](const json::Value* literal) {
        return (literal->kind == json::Kind::number && type->is_lanewise()) ||
               from_json(*literal, *type);
      });
    };
    const std::vector<const TypeInfo*>& among = node_.info->among;
    if (std::ranges::contains(among, demand.type) && fits(demand.type)) return demand.type;
    const auto found = std::ranges::find_if(among, fits);
    return found == among.end() ? nullptr : *found;
  }

  const TypeInfo* common_type(const TypeInfo& variable, Demand demand) const {
    const TypeInfo* wires = nullptr;
    const TypeInfo* place = nullptr;
    Literals literals;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (!slots_[i].is_input() || slots_[i].type != &variable) continue;
      const Pin& pin = node_.pins[i];
      wires = wider(wires, wire_type(body_, pin));
      if (slots_[i].role == Role::place) place = wire_type(body_, pin);
      if (pin.literal != nullptr) literals.push_back(pin.literal);
    }
    if (place != nullptr) return place;
    const TypeInfo* natural = natural_type(literals, body_.types());
    if (node_.form == Form::make_array && demand.type != nullptr &&
        demand.type->kind == TypeKind::array) {
      return demand.type->element;
    }
    // A literal is read as the wire's type, unless it is a float that meets an int.
    if (wires != nullptr) return natural == &body_.types().real ? wider(wires, natural) : wires;

    if (const TypeInfo* fitting = first_among(literals, demand)) return fitting;
    // Lists, objects and names that are only passed on take the type that is asked of them.
    const bool passes_on = node_.form == Form::select || node_.passes_on();
    if (passes_on && demand.type != nullptr && (natural == nullptr || !natural->is_number()) &&
        std::ranges::all_of(literals, [&](const json::Value* literal) {
          return from_json(*literal, *demand.type).has_value();
        })) {
      return demand.type;
    }
    return natural;
  }

  Body& body_;
  const Node& node_;
  const std::vector<Slot>& slots_;
  Bindings bindings_;
};

}  // namespace

const TypeInfo* wire_type(const Body& body, const Pin& pin) {
  return pin.is_wired() ? body.nodes[pin.from].pins[pin.from_slot].type : nullptr;
}

Bindings infer(Body& body, const Node& node, Demand demand) {
  return Inference(body, node).run(demand);
}

}  // namespace magnetar::compiler
