#include "authoring/members/references.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "authoring/graphs/graph_edit.hpp"
#include "authoring/graphs/node_pins.hpp"
#include "core/utf8.hpp"

namespace magnetar::authoring {
namespace {

using Verbs = std::initializer_list<std::string_view>;

bool can_stand_in_formula(const std::string& name) {
  const auto terms = expression::parse(name);
  return terms && terms->size() == 1 && terms->front().kind == expression::Kind::name &&
         terms->front().text == name;
}

std::size_t offset_of_column(std::string_view text, std::uint32_t column) {
  std::size_t offset = 0;
  for (std::uint32_t i = 1; i < column && offset < text.size(); ++i)
    offset += utf8::first_character(text.substr(offset)).size;
  return offset;
}

class Renaming {
 public:
  Renaming(Json& root, const std::string& from, const std::string& to)
      : root_(root), from_(from), to_(to) {}

  void variable() {
    for (const GraphName& graph : graphs_of(root_)) {
      if (has_local(graph, from_) || !names_variable(*find(root_, graph.path()), from_)) continue;
      if (has_local(graph, to_))
        refuse(fmt::format("'{}' uses it, and has a '{}' of its own", graph.name, to_));
      reads_and_writes(graph);
    }
  }

  void local(const GraphName& graph) { reads_and_writes(graph); }

  void callable(Verbs verbs) {
    for (const GraphName& graph : graphs_of(root_)) {
      for (Json& node : nodes_of(graph)) {
        retype(node, verbs);
        if (text_at(node, "handler") == from_ && verbs.size() > 1)
          put(node, "handler", Json::string(to_));
      }
    }
  }

  // The pin as it is named on the nodes of those types: in their own keys, or by others' wires.
  void own_keys(const GraphName& graph, std::span<const std::string> types, Verbs sections) {
    for (Json& node : nodes_of(graph)) {
      if (!std::ranges::contains(types, text_at(node, "type"))) continue;
      for (const std::string_view section : sections) {
        Json* keys = node.find(section);
        Json* key = keys != nullptr ? keys->find(from_) : nullptr;
        if (key != nullptr && keys->find(to_) == nullptr) key->key = to_;
      }
    }
  }

  void far_ends(const GraphName& graph, std::span<const std::string> types, bool is_execution) {
    NodeIds ends;
    for (const Json& node : nodes_of(graph)) {
      if (std::ranges::contains(types, text_at(node, "type"))) ends.insert(node.key);
    }
    for (Json& node : nodes_of(graph)) {
      for (Json& wire : members_at(node, is_execution ? "next" : "wires")) {
        const std::string end(node_named_by(wire));
        const bool is_implied = !is_execution && from_ == "result" && wire.text == end;
        if (ends.contains(end) && (is_implied || wire.text == end + "." + from_))
          wire.text = spelling_of({end, to_, !is_execution, is_execution});
      }
    }
  }

  Outcome<void> outcome;

 private:
  void refuse(std::string why, std::string hint = {}) {
    outcome = problem(std::move(why), std::move(hint));
  }

  std::span<Json> nodes_of(const GraphName& graph) {
    return members_at(*find(root_, graph.path()), "nodes");
  }

  bool has_local(const GraphName& graph, const std::string& name) {
    return graph.kind != GraphName::Kind::events &&
           is_name_taken(root_, graph.path() / "locals", name);
  }

  void retype(Json& node, Verbs verbs) {
    const NodeTypeName type(text_at(node, "type"));
    if (type.owner.empty() && type.member == from_ && std::ranges::contains(verbs, type.verb))
      put(node, "type", Json::string(std::string(type.verb) + ":" + to_));
  }

  void reads_and_writes(const GraphName& graph) {
    for (Json& node : nodes_of(graph)) {
      retype(node, {"get", "set"});
      if (!std::ranges::contains(free_names_of(node), from_)) continue;
      if (!can_stand_in_formula(to_))
        refuse("a formula uses it", "choose one word of letters, digits and _");
      if (find(node, {"wires", to_}) != nullptr || find(node, {"values", to_}) != nullptr)
        refuse(fmt::format("a formula that uses it has a pin '{}'", to_));
      std::vector<std::size_t> offsets;
      std::string text(text_at(node, "text"));
      for (const expression::Term& term : terms_of(node)) {
        if (term.kind == expression::Kind::name && term.text == from_)
          offsets.push_back(text.find(from_, offset_of_column(text, term.column)));
      }
      std::ranges::sort(offsets, std::greater());
      for (const std::size_t offset : offsets) {
        if (offset != std::string::npos) text.replace(offset, from_.size(), to_);
      }
      put(node, "text", Json::string(text));
    }
  }

  Json& root_;
  const std::string& from_;
  const std::string& to_;
};

// `list` is one of the lists of a function, macro, event or dispatcher.
void follow_pin(Json& root, const Path& list, Renaming& renaming) {
  const std::string owner = name_of(root, {{list[0]}, list[1]});
  const std::string& side = list[2];
  const bool is_macro = list[0] == "macros";
  std::vector<std::string> uses{"macro:" + owner};
  if (!is_macro) uses = {"call:" + owner, "background:" + owner, "broadcast:" + owner};
  const std::vector<std::string> listeners{"event:" + owner, "wait:" + owner};
  for (const GraphName& graph : graphs_of(root)) {
    if (side == "params") renaming.own_keys(graph, uses, {"wires", "values"});
    if (side == "params" && !is_macro) renaming.far_ends(graph, listeners, false);
    if (side == "returns") renaming.far_ends(graph, uses, false);
    if (side == "entries") renaming.far_ends(graph, uses, true);
    if (side == "exits") renaming.own_keys(graph, uses, {"next"});
  }
  if (!is_macro && list[0] != "functions") return;
  const GraphName own{is_macro ? GraphName::Kind::macro : GraphName::Kind::function, owner};
  const std::string entry[] = {"entry"};
  const std::string leave[] = {"return"};
  if (side == "params") renaming.far_ends(own, entry, false);
  if (side == "returns") renaming.own_keys(own, leave, {"wires", "values"});
  if (side == "entries") renaming.own_keys(own, entry, {"next"});
  if (side == "exits") renaming.far_ends(own, leave, true);
  if (side == "params" || side == "locals" || side == "variables") renaming.local(own);
}

}  // namespace

bool names_variable(const Json& graph, std::string_view name) {
  return std::ranges::any_of(members_at(graph, "nodes"), [&](const Json& node) {
    return std::ranges::contains(variables_named_by(node), name);
  });
}

Outcome<void> follow_rename(Json& root, const Member& member, const std::string& from,
                            const std::string& to) {
  Renaming renaming(root, from, to);
  const std::string& kind = member.list[0];
  if (member.list.size() == 3) {
    follow_pin(root, member.list, renaming);
  } else if (kind == "variables") {
    renaming.variable();
  } else if (kind == "macros") {
    renaming.callable({"macro"});
  } else if (kind == "functions" || kind == "nodes" || kind == "dispatchers") {
    renaming.callable(
        {"call", "background", "cancel", "wait", "broadcast", "bind", "unbind", "unbind_all"});
  }
  return renaming.outcome;
}

}  // namespace magnetar::authoring
