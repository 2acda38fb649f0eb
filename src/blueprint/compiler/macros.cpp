#include "blueprint/compiler/macros.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "blueprint/graph/node_limit.hpp"
#include "core/suggest.hpp"
#include "core/suggestion_limit.hpp"
#include "expression/expression.hpp"

namespace magnetar::compiler {
namespace {

using graph::Node;
using graph::Wire;

constexpr std::size_t deepest_macro = 100;

// What the graphs of one class have expanded so far.
struct Tally {
  std::map<const TypeInfo*, NameMap<const graph::Function*>> macros;  // of each holder
  std::set<const graph::Function*> used;
  // Macros within macros multiply, so a few short ones could fill the memory.
  std::size_t nodes = 0;
  bool is_past_limit = false;
};

enum class Side : char { input = 'i', output = 'o', entry = 'e', exit = 'x' };

std::string pin_id(std::string_view use, Side side, std::string_view pin) {
  return fmt::format("{}..{}{}", use, static_cast<char>(side), pin);
}

bool uses_macro(const Node& node) { return node.type.starts_with("macro:"); }

template <class Member>
const Member* find_named(const std::vector<Member>& members, std::string_view name) {
  auto found = std::ranges::find(members, name, &Member::name);
  if (found == members.end()) {
    found = std::ranges::find_if(
        members, [&](const Member& member) { return std::ranges::contains(member.was, name); });
  }
  return found == members.end() ? nullptr : &*found;
}

// A macro's pins on one side. The main execution input has no name.
std::vector<std::string> pins_of(const graph::Function& macro, Side side) {
  if (side == Side::exit) return macro.exits;
  std::vector<std::string> names;
  if (side == Side::entry) {
    if (!macro.is_pure) names.emplace_back();
    names.append_range(macro.entries);
    return names;
  }
  for (const graph::Variable& pin : side == Side::input ? macro.params : macro.returns)
    names.push_back(pin.name);
  return names;
}

// Each of its pins becomes a node, and each of its variables costs as much as one.
std::size_t nodes_made_by(const graph::Function& macro) {
  return macro.nodes.size() + macro.params.size() + macro.returns.size() + macro.entries.size() +
         macro.exits.size() + macro.locals.size() + macro.variables.size();
}

class Expander {
 public:
  Expander(const TypeInfo& type, Graph& graph, Environment& environment, Tally& tally)
      : type_(type), graph_(graph), environment_(environment), tally_(tally) {}

  void run() {
    expand(graph_.nodes, {.home = &type_});
    if (tally_.is_past_limit) graph_.expanded.clear();
    graph_.nodes = graph_.expanded;
  }

 private:
  // One use of a macro; or with none, the graph itself.
  struct Use {
    const graph::Function* macro = nullptr;
    const TypeInfo* home = nullptr;  // the class or library that holds the macro
    std::string id;
    const graph::MacroUse* about = nullptr;
  };
  // The nodes of one graph that stand for pins: uses, and a macro's own `entry` and `return`.
  struct Level {
    const Use& within;
    NameMap<Use> uses;
    const Node* entry = nullptr;
    const Node* exit = nullptr;

    [[nodiscard]] std::string id_of(std::string_view node) const {
      return std::string(within.about == nullptr ? "" : within.about->prefix).append(node);
    }
  };

  void report(const Level& level, const Node& node, std::string_view pin, const Problem& found) {
    const graph::MacroUse* about = level.within.about;
    environment_.diagnostics.error({environment_.sources.at(&type_).blueprint->file,
                                    about != nullptr ? about->position : node.source->position,
                                    graph_.name, level.id_of(node.id), std::string(pin)},
                                   found.message, found.hint);
  }

  // By their names, and else by their former ones.
  const NameMap<const graph::Function*>& macros_of(const TypeInfo& holder) {
    const auto [known, is_new] = tally_.macros.try_emplace(&holder);
    if (!is_new) return known->second;
    const std::vector<graph::Function>& macros = environment_.sources.at(&holder).blueprint->macros;
    for (const graph::Function& macro : macros) known->second.emplace(macro.name, &macro);
    for (const graph::Function& macro : macros) {
      for (const std::string& former : macro.was) known->second.emplace(former, &macro);
    }
    return known->second;
  }

  Outcome<Use> find_macro(const Spelling& spelling, const TypeInfo& from) {
    const TypeInfo* home = &from;
    if (!spelling.owner.empty()) {
      const Outcome<const TypeInfo*> library =
          environment_.catalogue.types.component(spelling.owner);
      if (!library) return std::unexpected(library.error());
      if (!(*library)->is_library) {
        return problem(fmt::format("{} is no library", spelling.owner),
                       "move the macro to one, to share it");
      }
      environment_.declare(*(home = *library));
    }
    if (home->is_unreadable) return Use();
    for (const TypeInfo* holder = home; holder != nullptr; holder = holder->parent) {
      const graph::Function* macro = find_or_null(macros_of(*holder), spelling.name);
      if (macro == nullptr) continue;
      if (!macro->is_private || holder == &from) return Use{macro, holder};
      return problem(fmt::format("the macro '{}' is private to {}", macro->name, holder->name),
                     R"(remove its "private")");
    }
    std::vector<std::string> names;
    for (const TypeInfo* holder = home;
         holder != nullptr && is_worth_suggesting(environment_.diagnostics);
         holder = holder->parent) {
      for (const graph::Function& macro : environment_.sources.at(holder).blueprint->macros)
        names.push_back(macro.name);
    }
    return problem(fmt::format("{} has no macro '{}'", home->name, spelling.name),
                   suggest(spelling.name, names, R"(add it to "macros")"));
  }

  Outcome<Use> check_limits(Use use) {
    if (std::ranges::contains(path_, use.macro)) {
      std::vector<std::string_view> names;
      names.reserve(path_.size());
      for (const graph::Function* macro : path_) names.push_back(macro->name);
      return problem(fmt::format("the macro '{}' is recursive: {} -> {}", use.macro->name,
                                 fmt::join(names, " -> "), use.macro->name),
                     "a macro is copied in where it is used; for recursion, use a function");
    }
    if (use.macro == nullptr || tally_.is_past_limit) return Use();
    tally_.nodes += nodes_made_by(*use.macro);
    if (path_.size() < deepest_macro && tally_.nodes <= graph::most_nodes) return use;
    // What has been made so far is not worth compiling.
    tally_.is_past_limit = environment_.catalogue.types.change(type_).is_unreadable = true;
    return problem(path_.size() == deepest_macro
                       ? fmt::format("macros nest deeper than the limit of {}", deepest_macro)
                       : fmt::format("the class's macros make more than the limit of {} nodes",
                                     graph::most_nodes),
                   "use a function for what is repeated");
  }

  Level survey(std::span<const Node> nodes, const Use& within) {
    Level level{within};
    for (const Node& node : nodes) {
      if (uses_macro(node)) {
        Outcome<Use> use = find_macro(Spelling(node.type), *within.home).and_then([&](Use found) {
          return check_limits(std::move(found));
        });
        if (!use) report(level, node, "", use.error());
        if (!use || use->macro == nullptr) continue;
        use->id = level.id_of(node.id);
        level.uses.emplace(node.id, std::move(*use));
      } else if (within.macro != nullptr && (node.type == "entry" || node.type == "return")) {
        const Node*& known = node.type == "entry" ? level.entry : level.exit;
        if (std::exchange(known, &node) == nullptr) continue;
        report(level, node, "",
               {fmt::format("a macro has one {} node", node.type),
                R"(lead every wire to one; "node.name" reaches a further exit)"});
      }
    }
    return level;
  }

  // The id of the reroute for a pin. Nothing, after a report, if the macro has no such pin.
  std::optional<std::string> find_pin(const Level& level, const Node& node, std::string_view at,
                                      const Use& use, Side side, std::string_view pin) {
    if (side == Side::input || side == Side::output) {
      const auto* found =
          find_named(side == Side::input ? use.macro->params : use.macro->returns, pin);
      if (found != nullptr) pin = found->name;
    }
    std::vector<std::string> names = pins_of(*use.macro, side);
    if (std::ranges::contains(names, pin)) return pin_id(use.id, side, pin);
    std::erase(names, "");
    const char* noun = side == Side::input    ? "input"
                       : side == Side::output ? "output"
                       : side == Side::entry  ? "execution input"
                                              : "execution output";
    report(level, node, at,
           {fmt::format("the macro '{}' has no {}{}", use.macro->name, noun,
                        pin.empty() ? "" : fmt::format(" '{}'", pin)),
            suggest(pin, names,
                    names.empty() ? "remove the wire"
                                  : fmt::format("it has {}", fmt::join(names, ", ")))});
    return std::nullopt;
  }

  // The wire as it runs in the expanded graph.
  std::optional<Wire> translate(const Level& level, const Node& node, const Wire& wire,
                                bool is_data) {
    const Node* boundary = is_data ? level.entry : level.exit;
    const std::string_view pin =
        is_data && wire.other_pin.empty() ? std::string_view("result") : wire.other_pin;
    std::optional<std::string> id;
    if (const auto use = level.uses.find(wire.other_node); use != level.uses.end()) {
      id = find_pin(level, node, wire.pin, use->second, is_data ? Side::output : Side::entry, pin);
    } else if (boundary != nullptr && boundary->id == wire.other_node) {
      const std::vector<std::string>& exits = level.within.macro->exits;
      id = find_pin(level, node, wire.pin, level.within, is_data ? Side::input : Side::exit,
                    pin.empty() && !exits.empty() ? exits[0] : pin);
    } else {
      return Wire{wire.pin, level.id_of(wire.other_node), wire.other_pin};
    }
    return id.transform([&](std::string& found) { return Wire{wire.pin, std::move(found)}; });
  }

  Node translated(const Level& level, const Node& source) {
    Node node = source;
    node.id = level.id_of(source.id);
    node.use = level.within.about;
    for (const bool is_data : {true, false}) {
      std::vector<Wire>& wires = is_data ? node.wires : node.next;
      for (const Wire& wire : std::exchange(wires, {})) {
        std::optional<Wire> moved = translate(level, source, wire, is_data);
        if (moved) wires.push_back(std::move(*moved));
        if (!moved) (is_data ? node.lost_wires : node.lost_next) = true;
      }
    }
    return node;
  }

  const json::Value* value_for_reroute(json::Value literal) {
    json::Value& values = graph_.values.emplace_back(json::Value::object());
    values.add("value", std::move(literal));
    return &values;
  }

  void add_pins(const Use& use) {
    for (const Side side : {Side::input, Side::output, Side::entry, Side::exit}) {
      for (const std::string& name : pins_of(*use.macro, side)) {
        json::Value& source = graph_.values.emplace_back(json::Value::object());
        source.position = use.about->position;
        pins_[pin_id(use.id, side, name)] = graph_.expanded.size();
        Node& node = graph_.expanded.emplace_back(
            Node{.id = pin_id(use.id, side, name), .type = "reroute", .source = &source});
        if (side == Side::entry || side == Side::exit) continue;
        const graph::Variable& pin =
            *find_named(side == Side::input ? use.macro->params : use.macro->returns, name);
        json::Value types = json::Value::object();
        if (pin.type != "any" && !pin.type.empty()) types.add("T", json::Value::string(pin.type));
        source.add("types", std::move(types));
        if (pin.initial != nullptr) node.values = value_for_reroute(*pin.initial);
      }
    }
  }

  // Hands the wires and literals of a use, or of an `entry` or `return`, to the pins' reroutes.
  void connect_pins(const Level& level, const Node& source, const Use& use, Side data,
                    Side execution) {
    const Node node = translated(level, source);
    const auto reroute = [&](Side side, std::string_view pin) -> Node* {
      const auto id =
          find_pin(level, source, pin, use, side, side == Side::entry && pin == "then" ? "" : pin);
      return id ? &graph_.expanded[pins_.at(*id)] : nullptr;
    };
    for (const json::Value& literal :
         node.values == nullptr ? std::span<const json::Value>() : node.values->items) {
      if (Node* pin = reroute(data, literal.key)) pin->values = value_for_reroute(literal);
    }
    for (const Wire& wire : node.wires) {
      if (Node* pin = reroute(data, wire.pin))
        pin->wires = {{"value", wire.other_node, wire.other_pin}};
    }
    for (const Wire& wire : node.next) {
      if (Node* pin = reroute(execution, wire.pin))
        pin->next = {{"then", wire.other_node, wire.other_pin}};
    }
  }

  // Within a macro, `get` and formulas can name its inputs, as they can a function's parameters.
  void wire_inputs_by_name(Node& node, const Use& within) {
    const auto wire = [&](std::string_view pin, std::string_view name) {
      const graph::Variable* input = find_named(within.macro->params, name);
      if (input == nullptr || std::ranges::contains(node.wires, pin, &Wire::pin) ||
          (node.values != nullptr && node.values->find(pin) != nullptr))
        return false;
      node.wires.push_back({std::string(pin), pin_id(within.id, Side::input, input->name)});
      return true;
    };
    const Spelling spelling(node.type);
    if (spelling.verb == "get" && wire("value", spelling.rest)) node.type = "reroute";
    const json::Value* text = node.source->find("text");
    if (text == nullptr || (node.type != "formula" && node.type != "format")) return;
    const auto terms = node.type == "formula" ? expression::parse(text->text)
                                              : expression::parse_template(text->text);
    for (const expression::Term& term : terms.value_or(expression::Expression())) {
      if (term.kind == expression::Kind::name) wire(term.text, term.text);
    }
  }

  void expand_use(const Level& level, const Node& node, Use use) {
    const graph::MacroUse* outer = level.within.about;
    use.about = &graph_.uses.emplace_back(
        use.id + ".", use.home->is_library ? use.home->name : "",
        outer != nullptr ? outer->position : node.source->position, use.macro->name,
        environment_.sources.at(use.home).blueprint->file);
    add_pins(use);
    connect_pins(level, node, use, Side::input, Side::exit);
    const auto within_use = [&](graph::Variable variable) {
      variable.name.insert(0, use.about->prefix);
      for (std::string& former : variable.was) former.insert(0, use.about->prefix);
      return variable;
    };
    for (const graph::Variable& local : use.macro->locals)
      graph_.macro_locals.push_back(within_use(local));
    for (const graph::Variable& variable : use.macro->variables)
      graph_.macro_variables.push_back(within_use(variable));
    tally_.used.insert(use.macro);
    path_.push_back(use.macro);
    expand(use.macro->nodes, use);
    path_.pop_back();
  }

  void expand(std::span<const Node> nodes, const Use& within) {
    const Level level = survey(nodes, within);
    for (const Node& node : nodes) {
      if (tally_.is_past_limit) return;
      if (const auto use = level.uses.find(node.id); use != level.uses.end()) {
        expand_use(level, node, use->second);
      } else if (within.macro != nullptr && (node.type == "entry" || node.type == "return")) {
        connect_pins(level, node, within, Side::output, Side::entry);
      } else {
        Node& copy = graph_.expanded.emplace_back(translated(level, node));
        if (uses_macro(node)) copy.type.clear();
        if (within.macro != nullptr) wire_inputs_by_name(copy, within);
      }
    }
  }

  const TypeInfo& type_;
  Graph& graph_;
  Environment& environment_;
  Tally& tally_;
  std::vector<const graph::Function*> path_;
  NameMap<std::size_t> pins_;  // where each pin's reroute is
};

}  // namespace

void expand_macros(const TypeInfo& type, ClassSource& source, Environment& environment) {
  Tally tally;
  for (Graph& graph : source.graphs) {
    if (std::ranges::any_of(graph.nodes, uses_macro))
      Expander(type, graph, environment, tally).run();
  }
  // One that is not used yet has no types to check, but may be recursive or wrongly wired.
  for (const graph::Function& macro : source.blueprint->macros) {
    if (tally.used.contains(&macro)) continue;
    json::Value position;
    position.position = macro.position;
    const Node use{.id = macro.name, .type = "macro:" + macro.name, .source = &position};
    Graph trial{.name = macro.name, .nodes = {&use, 1}};
    Expander(type, trial, environment, tally).run();
  }
}

NodeInfo macro_node(const TypeInfo& library, const graph::Function& macro, Types& types) {
  NodeInfo node{.kind = macro.is_pure ? NodeKind::data : NodeKind::flow,
                .name = fmt::format("macro:{}.{}", library.name, macro.name),
                .doc = macro.doc,
                .category = library.name,
                .exits = macro.exits,
                .entries = macro.entries};
  for (const Role role : {Role::input, Role::output}) {
    for (const graph::Variable& pin : role == Role::input ? macro.params : macro.returns) {
      const Outcome<const TypeInfo*> type =
          pin.type == "any" ? types.parse("T", true) : types.parse(pin.type);
      Slot& slot = node.slots.emplace_back(role, pin.name, type.value_or(nullptr));
      if (pin.initial != nullptr && role == Role::input) slot.initial = *pin.initial;
    }
  }
  return node;
}

std::pair<std::string_view, std::string_view> as_macro_pin(std::string_view id) {
  const std::size_t mark = id.find("..");
  if (mark == std::string_view::npos || mark + 3 > id.size()) return {id, {}};
  return {id.substr(0, mark), id.substr(mark + 3)};
}

}  // namespace magnetar::compiler
