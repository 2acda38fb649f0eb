// A macro is copied in where it is used and its pins are reroutes, so nearly anything can be one.

#include <algorithm>

#include "authoring/collapse/collapse.hpp"
#include "authoring/collapse/extraction.hpp"

namespace magnetar::authoring {
namespace {

// A name for each place that wires lead to. The first is "then".
class Doors {
 public:
  std::string name_for(const PinName& target, const std::string& wanted) {
    const auto [known, is_new] = by_target_.try_emplace(target);
    if (!is_new) return known->second;
    const bool is_sound = !wanted.empty() && wanted.find_first_of(".:") == std::string::npos;
    known->second =
        unused_name(names.empty() ? "then"
                    : is_sound    ? wanted
                                  : "other",
                    [&](const std::string& name) { return std::ranges::contains(names, name); });
    return names.emplace_back(known->second);
  }

  std::vector<std::string> names;

 private:
  std::map<PinName, std::string> by_target_;
};

// The one execution pin on that side that has no wire, if there is just one.
std::optional<PinName> only_open_pin(const Diagram& diagram, const Extraction::Marks& inside,
                                     bool is_output) {
  std::vector<PinName> open;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    for (const DrawnPin& pin : diagram.nodes()[i].pins(is_output)) {
      if (inside[i] && pin.is_execution && !pin.is_wired && pin.name == (is_output ? "then" : ""))
        open.push_back({diagram.nodes()[i].id, pin.name, is_output, true});
    }
  }
  return open.size() == 1 ? std::optional(open[0]) : std::nullopt;
}

void pass_execution(const Diagram& diagram, const Extraction::Marks& inside, Extraction& macro) {
  Doors entries;
  Doors exits;
  for (const bool is_main : {true, false}) {
    for (const DrawnWire& wire : diagram.wires()) {
      const PinName from = diagram.start_of(wire);
      const PinName to = diagram.end_of(wire);
      if (!wire.is_execution || inside[wire.from] == inside[wire.to] || to.pin.empty() != is_main)
        continue;
      if (inside[wire.to]) {
        const std::string name = entries.name_for(to, is_main ? to.node : to.pin);
        macro.enter(name, to);
        macro.lead_in(from, name == "then" ? "" : name);
      } else {
        const std::string name = exits.name_for(to, from.pin);
        macro.leave(from, name);
        macro.lead_out(name, to);
      }
    }
  }
  if (const auto head = only_open_pin(diagram, inside, false); head && entries.names.empty())
    macro.enter("then", *head);
  if (const auto tail = only_open_pin(diagram, inside, true); tail && exits.names.empty())
    macro.leave(*tail, exits.name_for({}, ""));
  if (entries.names.size() > 1)
    put_names(macro.definition(), "entries", std::span(entries.names).subspan(1));
  if (exits.names.size() > 1) put_names(macro.definition(), "exits", exits.names);
}

}  // namespace

Outcome<std::string> collapse_to_macro(GraphEdit& edit, const NodeIds& ids, const Places& places,
                                       const std::string& name) {
  const Diagram& diagram = edit.diagram();
  const Outcome<Extraction::Marks> inside = Extraction::select(diagram, ids);
  if (!inside) return std::unexpected(inside.error());
  Extraction macro(edit, *inside, Extraction::Marks(inside->size()), true);
  const auto is_data = [&](const std::string& id) {
    return diagram.node(id) == nullptr || diagram.node(id)->is_data();
  };
  if (std::ranges::all_of(ids, is_data)) {
    put_in_place(macro.definition(), "pure", Json::boolean(true));
  } else {
    pass_execution(diagram, *inside, macro);
  }
  return macro.pass_data().and_then([&] { return macro.finish(places, name); });
}

}  // namespace magnetar::authoring
