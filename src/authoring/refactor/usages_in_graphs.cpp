// Usages in node types, pins and wires.

#include <algorithm>
#include <ranges>

#include "authoring/language/scope.hpp"
#include "authoring/refactor/usage_finder.hpp"

namespace magnetar::authoring {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

bool is_wired(const Json& node, std::string_view pin) {
  const Json* wires = node.find("wires");
  return wires != nullptr && !text_at(*wires, pin).empty();
}

void reserve(Symbol& callable, const char* pin) {
  if (!std::ranges::contains(callable.own_pins, pin)) callable.own_pins.emplace_back(pin);
}

}  // namespace

void UsageFinder::in_graph(Symbol& graph) {
  here_.graph = graph_ = &graph;
  const std::span<Json> nodes = members_at(*graph.definition, "nodes");
  nodes_ = NameIndex<Pins>(nodes.size());
  for (Json& node : nodes) {
    here_.node = &node;
    nodes_.add(node.key, in_node_type(node));
  }
  for (Json& node : nodes) {
    here_.node = &node;
    in_node(node, *nodes_.find(node.key));
  }
  here_.node = nullptr;
}

// A macro is copied into the graph that uses it, so it may name what only an heir has.
Symbol* UsageFinder::of_class(Symbol::Kinds kinds, std::string_view name) const {
  Symbol* found = file_->member(kinds, name);
  if (found != nullptr || graph_->kind != Kind::macro) return found;
  for (std::vector<Symbol*> heirs = file_->heirs; !heirs.empty();) {
    const Symbol* heir = heirs.back();
    heirs.pop_back();
    Symbol* own = heir->member(kinds, name);
    if (own == nullptr) heirs.append_range(heir->heirs);
    if (own != nullptr && found != nullptr) symbols_.join(*found, *own);
    if (own != nullptr) found = own;
  }
  return found;
}

// With or without its class and a dot.
Symbol* UsageFinder::in_member(Stretch at, Symbol::Kinds kinds) {
  const std::size_t dot = at.text.rfind('.');
  if (dot == std::string_view::npos) return note(at, of_class(kinds, at.text));
  const Symbol* owner = note_file(part_of(at, at.text.substr(0, dot)), "class");
  const Stretch name = part_of(at, at.text.substr(dot + 1));
  return owner == nullptr ? nullptr : note(name, owner->member(kinds, name.text));
}

Symbol* UsageFinder::in_variable(Stretch at, bool sets) {
  Symbol* local = nullptr;
  if (graph_->kind == Kind::macro) {
    if (!sets) local = graph_->member({Kind::parameter}, at.text);
    if (local == nullptr) local = graph_->member({Kind::local, Kind::variable}, at.text);
  } else if (graph_ != file_) {
    local = graph_->own({Kind::local, Kind::parameter}, at.text, false);
    if (local == nullptr) local = graph_->own({Kind::parameter, Kind::local}, at.text, true);
  }
  return local != nullptr ? note(at, local) : in_member(at, {Kind::variable});
}

UsageFinder::Pins UsageFinder::in_node_type(Json& node) {
  Json* type = string_at(node, "type");
  if (type == nullptr) return {};
  const Stretch whole = text_of(*type);
  if (const std::size_t colon = whole.text.find(':'); colon != std::string_view::npos)
    return in_member_node(part_of(whole, whole.text.substr(colon + 1)),
                          whole.text.substr(0, colon));
  const NodeEntry* entry = symbols_.built_in_node(whole.text);
  if (entry == nullptr) return {};
  note(whole, &symbols_.built_in(Kind::node, entry->name));
  if (entry->name == "entry")
    return {.owner = graph_, .outputs = Kind::parameter, .exits = Kind::entry};
  if (entry->name == "return")
    return {.owner = graph_, .inputs = Kind::result, .entries = Kind::exit};
  return {.built_in = entry};
}

UsageFinder::Pins UsageFinder::in_member_node(Stretch at, std::string_view verb) {
  if (verb == "get" || verb == "set") return {.variable = in_variable(at, verb == "set")};
  if (verb == "event")
    return {.owner = file_->own({Kind::event}, at.text, false), .outputs = Kind::parameter};
  if (verb == "macro") {
    return {in_member(at, {Kind::macro}), Kind::parameter, Kind::result, Kind::entry, Kind::exit};
  }
  if (verb == "make" || verb == "break" || verb == "set_member") {
    const std::size_t dot = verb == "set_member" ? at.text.rfind('.') : at.text.size();
    if (dot == std::string_view::npos) return {};
    const Stretch name = part_of(at, at.text.substr(0, dot));
    note_file(name, "type");
    const TypeName spelt(name.text);
    Symbol* type = symbols_.find("type", symbols_.meaning_of(spelt).head);
    if (verb == "make") return {.owner = type, .inputs = Kind::field};
    if (verb == "break" || type == nullptr) return {.owner = type, .outputs = Kind::field};
    const Stretch field = part_of(at, at.text.substr(dot + 1));
    return {.variable = note(field, type->member({Kind::field}, field.text))};
  }
  if (verb == "table" || verb == "row") return {.owner = note_file(at, "table")};
  if (is_among(verb, {"has", "cast", "find", "find_all", "add", "remove"})) {
    note_file(at, "class");
    return {};
  }

  Symbol* callable = nullptr;
  if (verb == "call_parent") {
    if (file_->parent != nullptr) callable = note(at, file_->parent->member(callables, at.text));
  } else if (is_among(verb, {"call", "background", "broadcast", "bind", "unbind", "unbind_all",
                             "cancel", "wait"})) {
    callable = in_member(at, callables);
  }
  if (callable == nullptr) {
    const NodeEntry* event = symbols_.built_in_node(at.text.substr(at.text.rfind('.') + 1));
    if (event != nullptr && event->kind == NodeKind::event)
      note(at, &symbols_.built_in(Kind::node, event->name));
    return {};
  }
  if (verb == "wait") return {.owner = callable, .outputs = Kind::parameter};
  if (!is_among(verb, {"call", "call_parent", "background", "broadcast"})) return {};
  const bool is_of_library =
      callable->source != nullptr && callable->source->kind == AssetKind::library;
  if (at.text.contains('.') && !is_of_library) reserve(*callable, "target");
  return {callable, Kind::parameter, Kind::result};
}

void UsageFinder::in_node(Json& node, const Pins& pins) {
  const auto own_pin = [&](Json& member, std::optional<Kind> kind) {
    if (pins.owner == nullptr || !kind) return static_cast<Symbol*>(nullptr);
    return note(key_of(member), pins.owner->member({*kind}, member.key));
  };
  const std::string_view built_in =
      pins.built_in != nullptr ? std::string_view(pins.built_in->name) : "";
  const bool is_formula = built_in == "formula" || built_in == "format";
  const bool sends = built_in.starts_with("send_event");
  for (Json& wire : members_at(node, "wires")) {
    own_pin(wire, pins.inputs);
    in_wire(wire, false);
  }
  for (Json& literal : members_at(node, "values")) {
    const Symbol* pin = own_pin(literal, pins.inputs);
    if (!is_formula && !sends && !in_name_literal(literal, pins)) in_value(literal, pins, pin);
  }
  for (Json& exit : members_at(node, "next")) {
    own_pin(exit, pins.exits);
    in_wire(exit, true);
    if (built_in != "switch" || exit.key == "default") continue;
    const Stretch name{{&exit, true}, exit.key, Spelling::as_case};
    const bool is_typed = with_types(node.key, "value", 0, [&](const TypeName& type) {
      in_word(name, name.text.substr(name.text.starts_with('=') ? 1 : 0), type);
    });
    if (!is_typed) note_doubt(name);
  }
  for (Json& type : members_at(node, "types")) in_type(text_of(type));
  if (Json* handler = string_at(node, "handler"))
    note(text_of(*handler), of_class(callables, handler->text));
  if (is_formula) in_formula(node, built_in == "format");
  if (sends) in_sending(node);
  if (built_in == "run_batch" || built_in == "reduce_batch") in_batch(node);
}

void UsageFinder::in_wire(Json& wire, bool is_execution) {
  if (wire.kind != json::Kind::string) return;
  const Stretch whole = text_of(wire);
  const std::size_t dot = std::min(whole.text.find('.'), whole.text.size());
  const Pins* other = nodes_.find(whole.text.substr(0, dot));
  if (other == nullptr || other->owner == nullptr) return;
  const Pins& pins = *other;
  const std::optional<Kind> kind = is_execution ? pins.entries : pins.outputs;
  if (!kind) return;
  if (dot < whole.text.size()) {
    const Stretch pin = part_of(whole, whole.text.substr(dot + 1));
    note(pin, pins.owner->member({*kind}, pin.text));
  } else if (!is_execution) {
    note({whole.site, whole.text.substr(dot), Spelling::unsaid},
         pins.owner->member({*kind}, "result"));
  }
}

TypeName UsageFinder::type_of_wire(const Json& wire) const {
  const std::string_view text = wire.text;
  const std::size_t dot = text.find('.');
  const Pins* other = nodes_.find(text.substr(0, dot));
  if (other == nullptr) return {};
  const Pins& pins = *other;
  const Symbol* giver = pins.variable;
  if (pins.owner != nullptr && pins.outputs) {
    giver = pins.owner->member({*pins.outputs},
                               dot == std::string_view::npos ? "result" : text.substr(dot + 1));
  }
  return giver != nullptr ? giver->type : TypeName();
}

// `pin` is the parameter, result or field that the literal is for, if it is for one.
void UsageFinder::in_value(Json& literal, const Pins& pins, const Symbol* pin) {
  if (literal.kind != json::Kind::string && !literal.is_container()) return;
  if (pin == nullptr && literal.key == "value") pin = pins.variable;
  const bool is_open = pin != nullptr && pin->type.head == "any" && pin->owner->kind == Kind::macro;
  if (pin != nullptr && !is_open) return in_literal(literal, pin->type);
  if (pins.built_in != nullptr) {
    const auto input = std::ranges::find(pins.built_in->inputs, literal.key, &PinEntry::name);
    if (input != pins.built_in->inputs.end() && !TypeName(input->type).is_generic())
      return in_literal(literal, symbols_.type_from_cpp(input->type));
  } else if (pin == nullptr && literal.key == "target") {
    return in_literal(literal, TypeName("entity"));
  }
  const bool is_macros_own = is_open && pin->owner == graph_;
  const std::string_view node =
      is_macros_own || here_.node == nullptr ? std::string_view() : here_.node->key;
  if (!with_types(node, pin != nullptr ? pin->name : literal.key, 0,
                  [&](const TypeName& type) { in_literal(literal, type); }))
    in_unknown(literal);
}

// Some nodes take a text, and look it up as they run. Gives whether this is such a text.
bool UsageFinder::in_name_literal(Json& literal, const Pins& pins) {
  if (literal.kind != json::Kind::string || is_wired(*here_.node, literal.key)) return false;
  const Stretch whole = text_of(literal);
  const auto is = [&](std::string_view node, std::string_view pin) {
    return literal.key == pin && pins.built_in != nullptr && pins.built_in->name == node;
  };
  const auto with_type_of = [&](const char* pin, const std::function<void(const TypeName&)>& use) {
    if (!with_types(here_.node->key, pin, 0, use)) note_doubt(whole);
  };
  if (literal.key == "name" && text_at(*here_.node, "type").starts_with("row:")) {
    if (pins.owner != nullptr) note(whole, pins.owner->member({Kind::row}, whole.text));
  } else if (is("find_child", "path") && !file_->prefabs.empty()) {
    in_entity_path(whole);
  } else if (is("parse_enum", "text")) {
    with_type_of("fallback", [&](const TypeName& type) { in_word(whole, whole.text, type); });
  } else if (is("array_sort_by_field", "field")) {
    with_type_of("array", [&](const TypeName& array) {
      const TypeName* type = array.is_container() ? array.arguments.data() : nullptr;
      for (const auto range : whole.text | std::views::split('.')) {
        const std::string_view name(range);
        const Symbol* owner =
            type ? symbols_.find("type", symbols_.meaning_of(*type).head) : nullptr;
        const Symbol* field =
            owner ? note(part_of(whole, name), owner->member({Kind::field}, name)) : nullptr;
        type = field != nullptr ? &field->type : nullptr;
      }
    });
  } else {
    return false;
  }
  return true;
}

// Sending starts every public event of the name. What nothing answers to must stay so.
Symbol& UsageFinder::sent(std::string_view event) {
  Symbol*& known = sent_[std::string(event)];
  if (known != nullptr) return *known;
  for (Symbol* started : symbols_.events_named(event)) {
    if (known == nullptr) known = started;
    symbols_.join(*known, *started);
    for (const char* pin : {"name", "target"}) reserve(*started, pin);
  }
  if (known == nullptr) known = &symbols_.built_in(Kind::event, event);
  return *known;
}

// Each of them gets the parameters that are named alike.
Symbol& UsageFinder::sent(std::string_view event, const std::string& parameter) {
  Symbol*& known = sent_[std::string(event) + '.' + parameter];
  if (known != nullptr) return *known;
  for (const Symbol* started : symbols_.events_named(event)) {
    Symbol* own = started->member({Kind::parameter}, parameter);
    if (known == nullptr) known = own;
    if (own != nullptr) symbols_.join(*known, *own);
  }
  if (known == nullptr) known = &symbols_.built_in(Kind::parameter, parameter);
  return *known;
}

void UsageFinder::in_sending(Json& node) {
  Json* values = node.find("values");
  Json* name = values == nullptr || is_wired(node, "name") ? nullptr : string_at(*values, "name");
  if (name != nullptr) note(text_of(*name), &sent(name->text));
  if (name == nullptr)
    note_doubt({{&node, true}, std::string_view(node.key).substr(0, 0), Spelling::sent});
  for (Json& param : members_at(node, "params")) {
    Symbol* taken = name != nullptr ? &sent(name->text, param.key) : nullptr;
    if (name == nullptr) note_doubt({{&param, true}, param.key, Spelling::sent});
    Json* literal = values != nullptr ? values->find(param.key) : nullptr;
    for (Json* member : {&param, literal, authoring::find(node, {"wires", param.key})}) {
      if (member != nullptr) note(key_of(*member), taken);
    }
    Json* type = param.kind == json::Kind::string ? &param : string_at(param, "type");
    if (type == nullptr) continue;
    in_type(text_of(*type));
    for (Json* given : {literal, param.find("default")}) {
      if (given != nullptr) in_literal(*given, TypeName(type->text));
    }
  }
  if (Json* target = values != nullptr ? values->find("target") : nullptr)
    in_literal(*target, TypeName("entity"));
}

}  // namespace magnetar::authoring
