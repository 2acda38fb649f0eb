#include "authoring/review/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "authoring/graphs/node_pins.hpp"
#include "json/write.hpp"

namespace magnetar::authoring::review {
namespace {

using json::Kind;

constexpr std::size_t few_members = 8;
// An object has no text of its own, so that is where it remembers its short form.
constexpr std::string_view was_a_list = "list";
constexpr std::string_view was_a_type = "type";

struct Section {
  Role owner;
  std::string_view key;
  Role each;
  std::string_view noun;
  bool is_ordered = false;
};

// A document also has those of a graph and of an entity.
constexpr Section sections[] = {
    {Role::node, "wires", Role::wire, "input"},
    {Role::node, "next", Role::exit, "output"},
    {Role::node, "values", Role::pin_literal, "pin"},
    {Role::node, "types", Role::literal, "type"},
    {Role::node, "params", Role::definition, "parameter", true},
    {Role::entity, "components", Role::component, "component", true},
    {Role::entity, "children", Role::entity, "entity", true},
    {Role::graph, "nodes", Role::node, "node"},
    {Role::graph, "layout", Role::place, "place"},
    {Role::graph, "variables", Role::definition, "variable"},
    {Role::graph, "locals", Role::definition, "local"},
    {Role::graph, "params", Role::definition, "parameter", true},
    {Role::graph, "returns", Role::definition, "result", true},
    {Role::graph, "entries", Role::name, "entry", true},
    {Role::graph, "exits", Role::name, "exit", true},
    {Role::document, "functions", Role::graph, "function"},
    {Role::document, "macros", Role::graph, "macro"},
    {Role::document, "dispatchers", Role::graph, "dispatcher"},
    {Role::document, "defaults", Role::literal, "default of"},
    {Role::document, "implements", Role::name, "interface"},
    {Role::document, "entities", Role::entity, "entity", true},
    {Role::document, "fields", Role::definition, "field", true},
    {Role::document, "values", Role::definition, "value", true},
    {Role::document, "rows", Role::row, "row", true},
};
constexpr std::string_view flags[] = {"pure", "private", "transient", "test", "angle"};

bool is_list_of_names(const Json& value) {
  std::unordered_set<std::string_view> seen;
  return value.kind == Kind::array && std::ranges::all_of(value.items, [&](const Json& item) {
           return item.kind == Kind::string && seen.insert(item.text).second;
         });
}

bool are_equal_numbers(const Json& a, const Json& b, const Shape& shape) {
  if (shape.role == Role::pin_literal && a.is_spelt_as_integer() != b.is_spelt_as_integer())
    return false;
  const std::optional<double> one = a.to_real();
  const std::optional<double> other = b.to_real();
  return one && one == other && std::signbit(*one) == std::signbit(*other) &&
         a.to_integer() == b.to_integer();
}

std::string_view without_result(std::string_view wire) {
  const std::size_t dot = wire.find('.');
  return dot != std::string_view::npos && wire.substr(dot) == ".result" ? wire.substr(0, dot)
                                                                        : wire;
}

bool have_same_members(const Json& a, const Json& b, const Shape& shape) {
  if (shape.is_ordered && !std::ranges::equal(a.items, b.items, {}, &Json::key, &Json::key))
    return false;
  const Members ones(&a);
  const Members others(&b);
  return std::ranges::all_of(ones,
                             [&](const Json& one) {
                               return mean_the_same(&one, others[one.key], shape.of(one.key, &a));
                             }) &&
         std::ranges::all_of(others, [&](const Json& other) {
           return ones[other.key] != nullptr || says_nothing(&other, shape.of(other.key, &b));
         });
}

}  // namespace

Shape Shape::of(std::string_view key, const Json* own) const {
  switch (role) {
    case Role::section: return {each, noun};
    case Role::pin_literal: return {role, "field"};
    case Role::document:
    case Role::graph:
    case Role::node:
    case Role::definition:
    case Role::entity: break;
    default: return {Role::literal, "field"};
  }
  for (const Section& section : sections) {
    const bool is_inherited = role == Role::document && section.owner != Role::node;
    if (section.key != key || (section.owner != role && !is_inherited)) continue;
    const bool is_open = section.each == Role::exit && own != nullptr && keeps_open_exits(*own);
    return {Role::section, section.noun, is_open ? Role::open_exit : section.each,
            section.is_ordered};
  }
  if (key == "was") return {Role::section, "former name", Role::name};
  return {std::ranges::contains(flags, key) ? Role::flag : Role::literal};
}

Shape shape_at(PathView path) {
  Shape shape;
  for (const std::string& key : path) shape = shape.of(key);
  return shape;
}

std::string describe(PathView path) {
  std::string text;
  Shape shape;
  Role last = Role::document;
  for (const std::string& key : path) {
    shape = shape.of(key);
    if (shape.role == Role::section && &key != &path.back()) continue;
    if (std::exchange(last, shape.role) == Role::entity && shape.role == Role::entity) {
      text.insert(text.size() - 1, "/" + key);
      continue;
    }
    if (!text.empty()) text += ", ";
    const bool is_key = shape.noun.empty() || shape.role == Role::section;
    text += is_key ? key : fmt::format("{} '{}'", shape.noun, key);
  }
  return text.empty() ? "the file" : text;
}

std::optional<PathView> graph_of(PathView path) {
  for (const std::size_t size : {0, 2}) {
    if (path.size() >= size + 2 && shape_at(path.first(size + 2)).role == Role::node)
      return path.first(size);
  }
  return std::nullopt;
}

Location location_of(PathView path, const std::string& file) {
  Location location{file};
  if (path.size() > 1 && (path[0] == "functions" || path[0] == "macros")) location.graph = path[1];
  if (const std::optional<PathView> graph = graph_of(path)) {
    if (graph->empty()) location.graph = event_graph;
    location.node = path[graph->size() + 1];
    if (path.size() > graph->size() + 3) location.pin = path[graph->size() + 3];
  }
  return location;
}

void spell_out(Json& value, const Shape& shape) {
  const bool may_be_list =
      shape.holds(Role::name) || (shape.holds(Role::definition) && shape.noun == "value");
  if (may_be_list && is_list_of_names(value)) {
    value.kind = Kind::object;
    value.text = was_a_list;
    for (Json& name : value.items) {
      name.kind = Kind::object;
      name.key = std::exchange(name.text, "");
    }
  } else if (shape.role == Role::definition && value.kind == Kind::string) {
    value.kind = Kind::object;
    value.add("type", Json::string(std::exchange(value.text, was_a_type)));
  } else if (value.kind == Kind::object && shape.role != Role::component) {
    for (Json& member : value.items) {
      if (member.is_container() || shape.holds(Role::definition))
        spell_out(member, shape.of(member.key));
    }
  }
}

void abbreviate(Json& value) {
  if (value.kind != Kind::object) return;
  for (Json& member : value.items) abbreviate(member);
  const std::string form = std::exchange(value.text, "");
  const auto is_bare = [](const Json& name) {
    return name.kind == Kind::object && name.items.empty();
  };
  if (form == was_a_list && std::ranges::all_of(value.items, is_bare)) {
    value.kind = Kind::array;
    for (Json& name : value.items) {
      name.kind = Kind::string;
      name.text = std::exchange(name.key, "");
    }
  } else if (form == was_a_type && value.items.size() == 1 && !text_at(value, "type").empty() &&
             value.items[0].comments == nullptr) {
    value.text = value.items[0].text;
    value.kind = Kind::string;
    value.items.clear();
  }
}

Json new_section(const Shape& shape) {
  Json section = Json::object();
  if (shape.holds(Role::name)) section.text = was_a_list;
  return section;
}

bool says_nothing(const Json* value, const Shape& shape) {
  if (value == nullptr || shape.holds(Role::place)) return true;
  switch (shape.role) {
    case Role::wire:
    case Role::exit: return value->kind == Kind::null;
    case Role::flag: return value->kind == Kind::boolean && !value->is_true();
    case Role::section:
      return value->kind == Kind::null ||
             (is_object(value) && std::ranges::all_of(value->items, [&](const Json& member) {
                return says_nothing(&member, shape.of(member.key));
              }));
    default: return false;
  }
}

bool mean_the_same(const Json* a, const Json* b, const Shape& shape) {
  if (const bool is_void = says_nothing(a, shape); is_void || says_nothing(b, shape))
    return is_void && says_nothing(b, shape);
  if (a->kind != b->kind) return false;
  if (a->kind == Kind::object) return have_same_members(*a, *b, shape);
  if (a->kind == Kind::array) {
    const Shape each{shape.role == Role::pin_literal ? shape.role : Role::literal};
    return std::ranges::equal(a->items, b->items, [&](const Json& one, const Json& other) {
      return mean_the_same(&one, &other, each);
    });
  }
  if (a->text == b->text) return true;
  if (a->kind == Kind::number) return are_equal_numbers(*a, *b, shape);
  return shape.role == Role::wire && without_result(a->text) == without_result(b->text);
}

std::string spelling(Json value) {
  abbreviate(value);
  return json::write_line(value);
}

Members::Members(const Json* object) {
  if (is_object(object)) all_ = object->items;
  if (all_.size() <= few_members) return;
  by_key_ = NameIndex<const Json*>(all_.size());
  for (const Json& member : all_) by_key_.add(member.key, &member);
}

const Json* Members::operator[](std::string_view key) const {
  if (!by_key_.empty()) {
    const Json* const* found = by_key_.find(key);
    return found != nullptr ? *found : nullptr;
  }
  const auto found = std::ranges::find(all_, key, &Json::key);
  return found == all_.end() ? nullptr : &*found;
}

const Json* Finder::operator[](PathView path) const {
  const Json* value = &root;
  for (const std::string& key : path) {
    value = value->items.size() <= few_members
                ? value->find(key)
                : members_.try_emplace(value, value).first->second[key];
    if (value == nullptr) break;
  }
  return value;
}

}  // namespace magnetar::authoring::review
