#include "authoring/graphs/diagram.hpp"

#include <algorithm>

#include "authoring/graphs/node_pins.hpp"
#include "core/dependency_order.hpp"

namespace magnetar::authoring {
namespace {

// Further out, the canvas could not tell neighbouring pixels apart.
constexpr double farthest = 1e7;

std::optional<Place> place_in(const Json& entry) {
  std::vector<double> numbers;
  for (const Json& item : entry.items) {
    const std::optional<double> number = item.to_real();
    if (!number) return std::nullopt;
    numbers.push_back(std::clamp(*number, -farthest, farthest));
  }
  if (numbers.size() < 2) return std::nullopt;
  Place place{{numbers[0], numbers[1]}};
  if (numbers.size() >= 4) place.size = {numbers[2], numbers[3]};
  return place;
}

// By its name, or else a former one. One that the node lacks is added, so that nothing is hidden.
std::uint32_t pin_for(DrawnNode& node, bool is_output, bool is_execution, std::string_view name) {
  std::vector<DrawnPin>& pins = is_output ? node.outputs : node.inputs;
  auto found = std::ranges::find_if(pins, [&](const DrawnPin& pin) {
    return pin.is_execution == is_execution && pin.name == name;
  });
  if (found == pins.end()) {
    found = std::ranges::find_if(pins, [&](const DrawnPin& pin) {
      if (pin.is_execution != is_execution) return false;
      if (!is_execution) return pin.entry != nullptr && std::ranges::contains(pin.entry->was, name);
      return name.empty() && node.type == "return";  // which means a macro's first exit
    });
  }
  if (found != pins.end()) return static_cast<std::uint32_t>(found - pins.begin());
  pins.push_back({.name = std::string(name), .is_execution = is_execution, .is_orphan = true});
  return static_cast<std::uint32_t>(pins.size() - 1);
}

}  // namespace

Diagram::Diagram(std::shared_ptr<const Scope> scope, std::span<const live::NodeFacts> facts)
    : scope_(std::move(scope)) {
  NameMap<const live::NodeFacts*> known;
  for (const live::NodeFacts& fact : facts) {
    if (fact.graph == scope_->name().name) known.emplace(fact.node, &fact);
  }
  const std::span<const Json> sources = members_at(scope_->graph(), "nodes");
  nodes_.reserve(sources.size());
  for (const Json& source : sources) {
    indices_.emplace(source.key, nodes_.size());
    const live::NodeFacts* fact = find_or_null(known, source.key);
    DrawnNode& node = nodes_.emplace_back(draw_node(*scope_, source, fact ? fact->meaning : ""));
    node.may_wait = node.may_wait || (fact != nullptr && fact->may_wait);
    for (const Json& value : members_at(source, "values"))
      node.inputs[pin_for(node, false, false, value.key)].value = &value;
  }
  for (const Json& entry : members_at(scope_->graph(), "layout")) {
    if (const auto index = index_of(entry.key)) nodes_[*index].place = place_in(entry);
  }
  wires_at_.resize(nodes_.size());
  for (const bool is_execution : {true, false}) {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) connect(i, is_execution);
  }

  std::vector<std::vector<std::uint32_t>> needs(nodes_.size());
  for (const DrawnWire& wire : wires_) {
    if (!wire.is_execution) needs[wire.to].push_back(wire.from);
  }
  for (const std::uint32_t index : order_by_dependencies(needs).order)
    settle_types(index, find_or_null(known, nodes_[index].id));
}

void Diagram::connect(std::uint32_t index, bool is_execution) {
  for (const Json& written : members_at(*nodes_[index].source, is_execution ? "next" : "wires")) {
    if (written.kind != json::Kind::string) continue;
    const std::string_view text = written.text;
    const std::size_t dot = std::min(text.find('.'), text.size());
    const std::uint32_t own = pin_for(nodes_[index], is_execution, is_execution, written.key);
    const std::optional<std::uint32_t> other = index_of(text.substr(0, dot));
    if (!other) continue;
    const std::string_view pin = dot < text.size() ? text.substr(dot + 1)
                                 : is_execution    ? ""
                                                   : "result";
    const std::uint32_t far = pin_for(nodes_[*other], !is_execution, is_execution, pin);
    const DrawnWire wire = is_execution ? DrawnWire{index, own, *other, far, true, written.key}
                                        : DrawnWire{*other, far, index, own, false, written.key};
    nodes_[wire.from].outputs[wire.output].is_wired = true;
    nodes_[wire.to].inputs[wire.input].is_wired = true;
    wires_at_[index].push_back(static_cast<std::uint32_t>(wires_.size()));
    if (*other != index) wires_at_[*other].push_back(static_cast<std::uint32_t>(wires_.size()));
    wires_.push_back(wire);
  }
}

// The compiler has the last word, but that comes a moment later, and calls a free pin an int.
void Diagram::settle_types(std::uint32_t index, const live::NodeFacts* facts) {
  DrawnNode& node = nodes_[index];
  const bool shares_letters = !has_independent_pins(node);
  TypeName::Bindings bindings;
  for (const Json& given : members_at(*node.source, "types"))
    bindings.emplace(given.key, scope_->vocabulary().meaning_of(given.text));
  bool is_free = bindings.empty() && shares_letters;
  for (const std::uint32_t at : wires_at_[index]) {
    const DrawnWire& wire = wires_[at];
    if (wire.is_execution) continue;
    const TypeName& given = type_of(wire);
    if (wire.from == index) {
      is_free = is_free && !node.outputs[wire.output].pattern.is_generic();
      continue;
    }
    DrawnPin& pin = node.inputs[wire.input];
    if (pin.is_orphan || (!shares_letters && pin.pattern.is_generic())) pin.type = given;
    if (!pin.pattern.is_generic() || given.head.empty() || given.is_generic()) continue;
    is_free = false;
    if (shares_letters) pin.pattern.match(given, bindings);
  }
  for (const DrawnPin& pin : node.inputs)
    is_free = is_free && (pin.value == nullptr || !pin.pattern.is_generic());
  for (const bool is_output : {false, true}) {
    for (DrawnPin& pin : is_output ? node.outputs : node.inputs) {
      if (!pin.pattern.is_generic()) continue;
      if (shares_letters) pin.type = pin.pattern.with(bindings);
      if (facts == nullptr || is_free) continue;
      for (const live::PinType& told : facts->types) {
        if (told.pin == pin.name && told.is_output == is_output) pin.type = TypeName(told.type);
      }
    }
  }
}

std::optional<std::uint32_t> Diagram::index_of(std::string_view id) const {
  const auto found = indices_.find(id);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

const DrawnNode* Diagram::node(std::string_view id) const {
  const auto index = index_of(id);
  return index ? &nodes_[*index] : nullptr;
}

const DrawnPin* Diagram::pin(const PinName& name) const {
  const DrawnNode* owner = node(name.node);
  if (owner == nullptr) return nullptr;
  for (const DrawnPin& pin : owner->pins(name.is_output)) {
    if (pin.name == name.pin && pin.is_execution == name.is_execution) return &pin;
  }
  return nullptr;
}

std::vector<const DrawnWire*> Diagram::wires_of(const PinName& name) const {
  std::vector<const DrawnWire*> found;
  const auto index = index_of(name.node);
  if (!index) return found;
  for (const std::uint32_t at : wires_at_[*index]) {
    if ((name.is_output ? start_of(wires_[at]) : end_of(wires_[at])) == name)
      found.push_back(&wires_[at]);
  }
  return found;
}

PinName Diagram::start_of(const DrawnWire& wire) const {
  return {nodes_[wire.from].id, nodes_[wire.from].outputs[wire.output].name, true,
          wire.is_execution};
}

PinName Diagram::end_of(const DrawnWire& wire) const {
  return {nodes_[wire.to].id, nodes_[wire.to].inputs[wire.input].name, false, wire.is_execution};
}

}  // namespace magnetar::authoring
