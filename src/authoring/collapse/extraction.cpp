#include "authoring/collapse/extraction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "authoring/graphs/node_pins.hpp"
#include "authoring/members/members.hpp"

namespace magnetar::authoring {

std::vector<std::string> names_used_by(const DrawnNode& node) {
  const NodeTypeName type(text_at(*node.source, "type"));
  if (type.owner.empty() && (type.verb == "get" || type.verb == "set"))
    return {std::string(type.member)};
  return free_names_of(*node.source);
}

Outcome<Extraction::Marks> Extraction::select(const Diagram& diagram, const NodeIds& ids) {
  Marks marks(diagram.nodes().size());
  bool has_any = false;
  for (const std::string& id : ids) {
    const DrawnNode* node = diagram.node(id);
    if (node == nullptr) continue;
    const auto refuse = [&](std::string_view why) {
      return problem(fmt::format("'{}' {}", id, why), "leave it out of the selection");
    };
    if (node->entry == nullptr) return refuse("is of an unknown type");
    if (node->entry->kind == NodeKind::event || node->type == "return")
      return refuse("starts or ends this graph");
    if (node->type.starts_with("set:") && !names_used_by(*node).empty() &&
        diagram.scope().local(names_used_by(*node)[0]) != nullptr)
      return refuse("sets a local, which another graph cannot do");
    marks[*diagram.index_of(id)] = true;
    has_any = has_any || !node->is_comment();
  }
  if (!has_any) return problem("no nodes are selected", "select some first");
  return marks;
}

Extraction::Extraction(GraphEdit& edit, Marks moved, Marks stays, bool is_macro)
    : edit_(edit),
      diagram_(edit.diagram()),
      moved_(std::move(moved)),
      stays_(std::move(stays)),
      is_macro_(is_macro),
      reserved_{"target"} {
  const auto is_taken = [&](const std::string& id) {
    return diagram_.node(id) && moved_[*diagram_.index_of(id)];
  };
  start_ = unused_name("start", is_taken);
  done_ = unused_name("done", is_taken);
  Json& nodes = object_at(definition_, "nodes");
  nodes.add(start_, object_of({{"type", Json::string("entry")}}));
  for (std::size_t i = 0; i < moved_.size(); ++i) {
    if (!moved_[i]) continue;
    nodes.add(diagram_.nodes()[i].id, *diagram_.nodes()[i].source);
    reserved_.insert_range(names_used_by(diagram_.nodes()[i]));
  }
  nodes.add(done_, object_of({{"type", Json::string("return")}}));
}

Outcome<std::string> Extraction::declare(const char* list, const PinName& source,
                                         const TypeName& type) {
  if (const auto known = passed_.find(source); known != passed_.end()) return known->second;
  const bool is_known = diagram_.scope().vocabulary().knows(type);
  if (!is_known && !is_macro_) {
    return problem(fmt::format("the type of what '{}' gives is not known", source.node),
                   "correct the graph's errors first");
  }
  Json& declared = object_at(definition_, list);
  const bool is_input = list[0] == 'p';
  const NodeTypeName from(diagram_.node(source.node)->type);
  std::string wanted = source.pin != "result" ? source.pin
                       : !is_input            ? "result"
                       : from.verb == "get"   ? std::string(from.member)
                                              : "value";
  const std::string name = unused_name(wanted, [&](const std::string& tried) {
    return declared.find(tried) != nullptr || (is_input && reserved_.contains(tried));
  });
  const bool takes_any = is_macro_ && (!is_known || diagram_.pin(source)->pattern.is_generic());
  declared.add(name, Json::string(takes_any ? "any" : type.text()));
  if (is_input) joins_.push_back({source, {"", name}});
  if (!is_input) put(object_at(copy_of(done_), "wires"), name, Json::string(spelling_of(source)));
  return passed_[source] = name;
}

void Extraction::pass_locals() {
  for (const std::string& name : reserved_) {
    const PinEntry* local = diagram_.scope().local(name);
    const auto is_user = [&](std::size_t i) {
      return moved_[i] && std::ranges::contains(names_used_by(diagram_.nodes()[i]), name);
    };
    if (local == nullptr || std::ranges::none_of(std::views::iota(0UZ, moved_.size()), is_user))
      continue;
    object_at(definition_, "params").add(name, Json::string(local->type));
    locals_.push_back(name);
  }
}

Outcome<void> Extraction::pass_data() {
  pass_locals();
  for (const DrawnWire& wire : diagram_.wires()) {
    if (wire.is_execution) continue;
    const PinName from = diagram_.start_of(wire);
    const PinName to = diagram_.end_of(wire);
    const bool comes_in = moved_[wire.to] && !moved_[wire.from];
    const bool goes_out =
        (!moved_[wire.to] || stays_[wire.to]) && moved_[wire.from] && !stays_[wire.from];
    if (!comes_in && !goes_out) continue;
    const auto name = declare(comes_in ? "params" : "returns", from, diagram_.type_of(wire));
    if (!name) return std::unexpected(name.error());
    if (goes_out) joins_.push_back({{"", *name, true}, to});
    if (comes_in)
      put(object_at(copy_of(to.node), "wires"), wire.key,
          Json::string(spelling_of({start_, *name, true})));
  }
  // Data that nothing reads yet is still what the new graph is for.
  if (!flag_at(definition_, "pure") || definition_.find("returns") != nullptr) return {};
  for (std::uint32_t i = 0; i < moved_.size(); ++i) {
    const DrawnNode& node = diagram_.nodes()[i];
    if (!moved_[i] || node.outputs.empty() ||
        std::ranges::any_of(node.outputs, &DrawnPin::is_wired))
      continue;
    const auto name =
        declare("returns", {node.id, node.outputs[0].name, true}, node.outputs[0].type);
    if (!name) return std::unexpected(name.error());
  }
  return {};
}

void Extraction::enter(const std::string& exit, const PinName& to) {
  const PinName target = to.node.empty() ? PinName{done_, "", false, true} : to;
  put(object_at(copy_of(start_), "next"), exit, Json::string(spelling_of(target)));
}

void Extraction::leave(const PinName& from, const std::string& entry) {
  put(object_at(copy_of(from.node), "next"), from.pin,
      Json::string(spelling_of({done_, entry, false, true})));
}

void Extraction::lead_in(const PinName& from, const std::string& entry) {
  joins_.push_back({from, {"", entry, false, true}});
}

void Extraction::lead_out(const std::string& exit, const PinName& to) {
  joins_.push_back({{"", exit, true, true}, to});
}

void Extraction::write_layout(const Places& places) {
  constexpr double far = std::numeric_limits<double>::max();
  Point least{far, far};
  double right = -far;
  corner_ = least;
  for (const Json& node : members_at(definition_, "nodes")) {
    const auto index = diagram_.index_of(node.key);
    const auto place = places.find(node.key);
    if (!index || !moved_[*index] || place == places.end()) continue;
    const Point at = place->second.corner;
    least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    right = std::max(right, at.x);
    const DrawnNode& drawn = diagram_.nodes()[*index];
    const bool leads = !drawn.is_comment() && drawn.is_data() == flag_at(definition_, "pure");
    if (leads && at.x < corner_.x) corner_ = at;
  }
  if (corner_.x == far) {
    corner_ = {};
    return;
  }
  Json& layout = object_at(definition_, "layout");
  for (const Json& node : members_at(definition_, "nodes")) {
    const auto known = places.find(node.key);
    if (node.key != start_ && node.key != done_ && known == places.end()) continue;
    Place place = node.key == start_  ? Place{{least.x - 256, corner_.y}}
                  : node.key == done_ ? Place{{right + 352, corner_.y}}
                                      : known->second;
    place.corner = {place.corner.x - least.x + 256, place.corner.y - corner_.y};
    layout.add(node.key, as_json(place));
  }
}

Outcome<std::string> Extraction::finish(const Places& places, const std::string& name) {
  const Path list{is_macro_ ? "macros" : "functions"};
  if (const Outcome<void> sound = check_member_name(edit_.root(), list, name); !sound)
    return std::unexpected(sound.error());
  const std::string type = (is_macro_ ? "macro:" : "call:") + name;
  if (diagram_.scope().find(type) != nullptr)
    return problem(fmt::format("'{}' means something else already", name), "choose another name");
  write_layout(places);

  NodeIds gone;
  for (std::size_t i = 0; i < moved_.size(); ++i) {
    if (moved_[i] && !stays_[i]) gone.insert(diagram_.nodes()[i].id);
  }
  edit_.remove(gone);
  std::string use = edit_.add(type, corner_);
  for (double y = corner_.y; const std::string& local : locals_) {
    const std::string getter = edit_.add("get:" + local, {corner_.x - 176, y += 48});
    edit_.join({getter, "result", true}, {use, local});
  }
  for (Join& join : joins_) {
    (join.from.node.empty() ? join.from : join.to).node = use;
    edit_.join(join.from, join.to);
  }
  object_at(edit_.root(), list).add(name, std::move(definition_));
  return use;
}

}  // namespace magnetar::authoring
