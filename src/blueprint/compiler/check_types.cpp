// Gives every pin its type, and checks every wire and literal against it. A node whose type an
// error hides passes that on in silence, so that one mistake gets one report.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "blueprint/compiler/batch_nodes.hpp"
#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/infer.hpp"
#include "blueprint/compiler/macros.hpp"
#include "core/dependency_order.hpp"
#include "core/suggest.hpp"
#include "reflect/type_nesting.hpp"

namespace magnetar::compiler {
namespace {

bool is_generic(const Node& node) {
  return node.info != nullptr && std::ranges::any_of(node.info->slots, [](const Slot& slot) {
           return slot.type != nullptr && slot.type->is_generic();
         });
}

// What the node's first input must be, if its type is not that.
std::optional<std::string_view> unmet_need(const Node& node, const TypeInfo& type) {
  const auto need = [](bool met, std::string_view what) {
    return met ? std::nullopt : std::optional(what);
  };
  if (node.op == ir::Op::modulo || node.op == ir::Op::to_int || node.op == ir::Op::to_float) {
    return need(type.is_number(), "numbers");
  }
  if (node.op == ir::Op::less || node.op == ir::Op::less_equal) {
    return need(type.is_number() || type.kind == TypeKind::string, "numbers or strings");
  }
  return need(node.form != Form::arithmetic || type.is_number() || type.is_lanewise(),
              "numbers or vectors");
}

class Checker {
 public:
  explicit Checker(Body& body) : body_(body), demands_(body.nodes.size()) {}

  void run() {
    // A node's types rest on the data nodes that it reads, and on any output that is generic.
    std::vector<std::vector<NodeId>> needs(body_.nodes.size());
    for (NodeId id = 0; id < body_.nodes.size(); ++id) {
      Node& node = body_.nodes[id];
      for (std::size_t i = 0; i < node.pins.size(); ++i) {
        Pin& pin = node.pins[i];
        const Slot& slot = node.info->slots[i];
        body_.is_sound = body_.is_sound && slot.type != nullptr;
        if (slot.type != nullptr && !slot.type->is_generic()) pin.type = slot.type;
        if (!pin.is_wired()) {
          if (pin.literal == nullptr && slot.initial) pin.literal = &*slot.initial;
          continue;
        }
        note_demand(pin);
        const Node& from = body_.nodes[pin.from];
        const TypeInfo* given = from.info->slots[pin.from_slot].type;
        const bool decides = node.is_data() || pin.type == nullptr;
        if (decides && (from.is_data() || (given != nullptr && given->is_generic()))) {
          needs[id].push_back(pin.from);
        }
      }
    }
    const DependencyOrder sorted = order_by_dependencies(needs);
    for (const std::vector<NodeId>& cycle : sorted.cycles) report_cycle(cycle);
    for (const NodeId id : sorted.order | std::views::reverse) pass_demand_on(id);
    for (const NodeId id : sorted.order) {
      if (is_batch_node(body_.nodes[id])) {
        settle_batch_node(body_, body_.nodes[id]);
      } else if (is_generic(body_.nodes[id])) {
        settle_types(id);
      }
    }
    for (Node& node : body_.nodes) {
      for (std::size_t i = 0; i < node.pins.size(); ++i) {
        if (node.info->slots[i].is_input()) check_input(node, node.info->slots[i], node.pins[i]);
      }
    }
  }

 private:
  // Of several demands the one that sorts first counts, so that the order of nodes does not.
  void note_demand(const Pin& pin) {
    Demand& demand = demands_[pin.from];
    if (pin.type == nullptr) return;
    if (demand.type == nullptr ||
        std::tie(pin.from_slot, pin.type->name) < std::tie(demand.slot, demand.type->name)) {
      demand = {pin.from_slot, pin.type};
    }
  }

  // What is asked of a formula or reroute is asked of the node that it passes on.
  void pass_demand_on(NodeId id) {
    const Node& node = body_.nodes[id];
    if (!node.passes_on() || node.pins[0].type != nullptr || !node.pins[0].is_wired()) return;
    Pin asked{node.pins[0].from, node.pins[0].from_slot};
    asked.type = demands_[id].type;
    const json::Value* types =
        node.form == Form::pass ? node.source->source->find("types") : nullptr;
    if (const json::Value* given = types == nullptr ? nullptr : types->find("T")) {
      asked.type = body_.types().parse(given->text).value_or(nullptr);
    }
    note_demand(asked);
  }

  void report_cycle(const std::vector<NodeId>& cycle) {
    const auto is_inside = [&](const Pin& pin) {
      return pin.is_wired() && std::ranges::binary_search(cycle, pin.from);
    };
    // By id, so that the order of nodes does not decide which one the report is about.
    std::vector<NodeId> drawn = cycle;
    std::erase_if(drawn, [&](NodeId id) { return body_.nodes[id].column != 0; });
    std::ranges::sort(drawn, {},
                      [&](NodeId id) { return std::string_view(body_.nodes[id].source->id); });
    std::vector<std::string> names;
    names.reserve(drawn.size());
    for (const NodeId id : drawn)
      names.push_back(fmt::format("'{}'", as_macro_pin(body_.nodes[id].source->id).first));
    names.erase(std::ranges::unique(names).begin(), names.end());
    const Node& first = body_.nodes[drawn[0]];
    const auto slot = std::ranges::find_if(first.pins, is_inside) - first.pins.begin();
    body_.report(first, first.info->slots[slot].name,
                 {fmt::format("data wires run in a cycle through {}", fmt::join(names, ", ")),
                  "keep the value in a variable, and read it back with a get node"});
    for (const NodeId id : cycle) {
      for (Pin& pin : body_.nodes[id].pins) {
        if (is_inside(pin)) pin = {.is_broken = true, .type = pin.type};
      }
    }
  }

  void settle_types(NodeId id) {
    Node& node = body_.nodes[id];
    const std::vector<Slot>& slots = node.info->slots;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Pin& pin = node.pins[i];
      const bool is_hidden = pin.is_broken || (pin.is_wired() && wire_type(body_, pin) == nullptr);
      if (pin.type == nullptr && is_hidden) return;
    }
    Bindings bindings = infer(body_, node, node.form == Form::member ? Demand() : demands_[id]);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const TypeInfo* given = wire_type(body_, node.pins[i]);
      const TypeInfo& pattern = *slots[i].type;
      if (given != nullptr && pattern.is_generic() && pattern.kind != TypeKind::variable &&
          pattern.kind != given->kind) {
        return report_mismatch(node, slots[i], node.pins[i], pattern);
      }
      if (node.pins[i].literal != nullptr && node.pins[i].literal->kind == json::Kind::object &&
          !bindings.binds_all_of(pattern)) {
        return body_.report(node, slots[i].name,
                            {"nothing says which struct this literal is",
                             R"(add "types", such as {"T": "transform"})"});
      }
    }
    if (!node.info->among.empty() && !limit(node, bindings)) return;
    // With nothing to go by, a node that computes works on ints, and any other on text.
    const bool computes = node.form != Form::declared && node.op != ir::Op::to_string;
    const TypeInfo& otherwise = computes ? body_.types().integer : body_.types().string;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Outcome<const TypeInfo*> type =
          bindings.apply(*slots[i].type, otherwise, body_.types()).and_then(check_nesting);
      if (!type) return body_.report(node, slots[i].name, type.error());
      if (const auto need = i == 0 ? unmet_need(node, **type) : std::nullopt) {
        return report_unmet_need(node, **type, *need);
      }
      node.pins[i].type = *type;
    }
    if (node.form == Form::member) settle_member(node);
  }

  // Makes T one of the types that the node allows, if it can be.
  bool limit(const Node& node, Bindings& bindings) {
    const std::vector<const TypeInfo*>& among = node.info->among;
    const TypeInfo*& type = bindings[**body_.types().parse("T", true)];
    if (type == nullptr) type = among[0];
    if (std::ranges::contains(among, type)) return true;
    if (type == &body_.types().integer && std::ranges::contains(among, &body_.types().real)) {
      type = &body_.types().real;
      return true;
    }
    const auto is_open = [](const Slot& slot) { return slot.type->is_generic(); };
    body_.report(node, std::ranges::find_if(node.info->slots, is_open)->name,
                 {fmt::format("{} does not work on {}", node.info->name, type->name),
                  fmt::format("it works on {}", fmt::join(node.info->names_among(), ", "))});
    return false;
  }

  void report_unmet_need(const Node& node, const TypeInfo& type, std::string_view need) {
    const bool is_second = node.pins.size() > 2 && wire_type(body_, node.pins[0]) == nullptr &&
                           wire_type(body_, node.pins[1]) == &type;
    body_.report(node, node.info->slots[is_second ? 1 : 0].name,
                 {fmt::format("{} works on {}, not on {}", node.info->name, need, type.name),
                  node.op == ir::Op::add && type.kind == TypeKind::string
                      ? "to join text, use concat"
                      : fmt::format("give it {}", need)});
  }

  void settle_member(Node& node) {
    const TypeInfo& whole = *node.pins[0].type;
    const std::string& name = node.info->name;
    const FieldInfo* field = whole.find_field(name);
    const std::size_t lane = name.size() == 1 ? whole.lanes.find(name) : std::string::npos;
    node.pins[1].type = field != nullptr            ? field->type
                        : lane != std::string::npos ? &body_.types().real
                                                    : nullptr;
    node.index = static_cast<std::uint32_t>(field != nullptr ? field - whole.fields.data() : lane);
    if (node.pins[1].type != nullptr) return;
    std::vector<std::string> names = whole.field_names();
    for (const char letter : whole.lanes) names.emplace_back(1, letter);
    body_.report(
        node, "",
        {fmt::format("{} has no member '{}'", whole.name, name),
         names.empty() ? "only vectors and structs have members"
                       : suggest(name, names, fmt::format("it has {}", fmt::join(names, ", ")))});
  }

  std::string hint_for(const TypeInfo& given, const TypeInfo& wanted) const {
    const auto between = [](std::string_view name) {
      return fmt::format("put a {} node between them", name);
    };
    if (wanted.kind == TypeKind::string) return between("to_string");
    if (wanted.kind == TypeKind::integer && given.is_number()) return between("to_int");
    if (&wanted == &body_.types().vec3 && given.is_number()) return between("make_vec3");
    for (const NodeInfo& node : body_.environment.catalogue.nodes()) {
      if (node.kind == NodeKind::data && node.slots.size() > 1 && node.slots[0].type == &given &&
          node.slots[1].is_output() && node.slots[1].type == &wanted) {
        return between(node.name);
      }
    }
    if (wanted.kind == TypeKind::boolean) return "compare it with something, to get a bool";
    if (wanted.kind == given.kind && wanted.kind >= TypeKind::array &&
        wanted.kind <= TypeKind::set) {
      return "containers never convert; declare both with the same type";
    }
    return fmt::format("wire in a value of type {}", wanted.name);
  }

  void report_mismatch(const Node& node, const Slot& slot, const Pin& pin, const TypeInfo& wanted) {
    const Node& from = body_.nodes[pin.from];
    const TypeInfo& given = *wire_type(body_, pin);
    body_.report(
        node, slot.name,
        {fmt::format("{}expected {}, got {} from '{}'",
                     node.column == 0 ? "" : node.info->name + " ", wanted.name, given.name,
                     from.column == 0 ? as_macro_pin(from.source->id).first : from.info->name),
         hint_for(given, wanted)});
  }

  bool connect(const Node& node, Pin& pin, const TypeInfo& given) const {
    const TypeInfo& wanted = *pin.type;
    if (interchangeable(given, wanted)) {
      return given.element == wanted.element || given.element == nullptr ||
             wanted.element == nullptr || given.element->is_a(*wanted.element);
    }
    if (given.kind == TypeKind::integer && wanted.kind == TypeKind::real) {
      pin.conversion = Conversion::widen;
    } else if (node.splats() && given.is_number() && wanted.is_lanewise()) {
      pin.conversion = Conversion::splat;
    } else {
      pin.converter = body_.environment.catalogue.find_conversion(given, wanted);
      if (pin.converter != nullptr) pin.conversion = Conversion::node;
    }
    return pin.conversion != Conversion::none;
  }

  // A path in a prefab's graph means another entity in each instance, so it is looked up in play.
  bool take_as_child(const Node& node, const Slot& slot, Pin& pin) {
    const Environment& environment = body_.environment;
    if (pin.type->kind != TypeKind::entity || pin.literal->kind != json::Kind::string ||
        !environment.check_child)
      return false;
    pin.converter = environment.catalogue.find_node("find_child");
    if (pin.converter == nullptr) return false;
    pin.conversion = Conversion::node;
    pin.constant = from_json(*pin.literal, body_.types().string).value();
    const Outcome<void> found = environment.check_child(body_.author, pin.literal->text);
    if (!found) body_.report(node, slot.name, found.error());
    return true;
  }

  void check_literal(const Node& node, const Slot& slot, Pin& pin) {
    if (take_as_child(node, slot, pin)) return;
    const bool splats =
        node.splats() && pin.type->is_lanewise() && pin.literal->kind == json::Kind::number;
    if (splats) pin.conversion = Conversion::splat;
    Outcome<Value> value = from_json(*pin.literal, splats ? body_.types().real : *pin.type,
                                     body_.environment.literals);
    if (!value) return body_.report(node, slot.name, value.error());
    pin.constant = std::move(*value);
  }

  void check_place(const Node& node, const Slot& slot, const Pin& pin) {
    const Pin* link = &pin;
    for (; link->is_wired() && link->conversion == Conversion::none;
         link = body_.nodes[link->from].pins.data()) {
      const Node& from = body_.nodes[link->from];
      if (from.form == Form::get_local) body_.locals[from.index].is_changed = true;
      if (from.form >= Form::get_local && from.form <= Form::get_field) return;
      const bool is_part = from.form == Form::array_get || from.form == Form::map_get ||
                           from.passes_on() ||
                           (from.form == Form::member &&
                            (from.pins[0].type == nullptr || from.pins[0].type->lanes.empty()));
      if (!is_part) break;
    }
    if (link->is_broken) return;
    body_.report(
        node, slot.name,
        {link->is_wired() ? fmt::format("the value from '{}' is a copy, so changing it is lost",
                                        body_.nodes[link->from].source->id)
                          : "it needs a place to change",
         "wire in a get node, or a member, element or map value of one"});
  }

  void check_input(const Node& node, const Slot& slot, Pin& pin) {
    if (pin.type == nullptr || pin.is_broken) {
      body_.is_sound = false;
    } else if (const TypeInfo* given = wire_type(body_, pin)) {
      if (!connect(node, pin, *given)) return report_mismatch(node, slot, pin, *pin.type);
    } else if (pin.literal != nullptr && slot.role != Role::place) {
      check_literal(node, slot, pin);
    } else if (!pin.is_wired()) {
      pin.constant = Value(*pin.type);
    }
    if (slot.role == Role::place) check_place(node, slot, pin);
  }

  Body& body_;
  std::vector<Demand> demands_;
};

}  // namespace

std::vector<const TypeInfo*> types_allowed(const NodeInfo& info, const Types& types) {
  const auto [form, op] = meaning_of_core_node(info.name);
  const Node node{{.form = form, .op = op}};
  if (info.thunk != nullptr || !unmet_need(node, types.boolean)) return info.among;
  std::vector<const TypeInfo*> allowed;
  for (const TypeInfo& type : types.all()) {
    if (!unmet_need(node, type)) allowed.push_back(&type);
  }
  return allowed;
}

void check_types(Body& body) { Checker(body).run(); }

}  // namespace magnetar::compiler
