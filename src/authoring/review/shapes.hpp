#pragma once

// What each part of a document stands for, as far as comparing it needs to know. No type is known
// here, since git hands over a few versions of one file and nothing of their project.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "authoring/json_edits.hpp"
#include "core/name_index.hpp"

namespace magnetar::authoring::review {

enum class Role : std::uint8_t {
  document,
  section,  // of things of one role, by name. An empty one is as good as none
  literal,
  pin_literal,  // which may be on a generic pin, where 2 is not 2.0
  flag,
  wire,
  exit,
  open_exit,  // that counts even if it leads nowhere, as a switch's case does
  place,
  // These have a name by which others know them.
  graph,  // or the bare signature of a dispatcher
  node,
  definition,
  entity,
  component,
  row,
  name,  // one of a list
};

struct Shape {
  // That of a member. `own` is the value that has this shape, if that is at hand.
  [[nodiscard]] Shape of(std::string_view key, const Json* own = nullptr) const;
  [[nodiscard]] bool is_named() const { return role >= Role::graph; }
  [[nodiscard]] bool holds(Role wanted) const { return role == Role::section && each == wanted; }

  Role role = Role::document;
  std::string_view noun;  // for a section, that of its members
  Role each = Role::literal;
  bool is_ordered = false;
};

using PathView = std::span<const std::string>;

Shape shape_at(PathView path);
// Such as "function 'open', node 'say', pin 'value'".
std::string describe(PathView path);
// The keys that lead to the graph whose node the path is or lies in. Nothing if there is none.
std::optional<PathView> graph_of(PathView path);
// The graph, node and pin that the path leads to, as far as it does.
Location location_of(PathView path, const std::string& file);
inline Path whole(PathView path) { return {path.begin(), path.end()}; }
inline bool lies_in(PathView path, PathView above) {
  return path.size() >= above.size() && std::ranges::equal(path.first(above.size()), above);
}

// Makes an object of each list of names, and of each definition that is only a type, so that every
// part has a path. `abbreviate` gives back the short forms, where they can still say it all.
void spell_out(Json& value, const Shape& shape = {});
void abbreviate(Json& value);
// An empty section, in the form that is usual for it.
Json new_section(const Shape& shape);

// In these, null is what is not there.
inline bool is_object(const Json* value) {
  return value != nullptr && value->kind == json::Kind::object;
}
bool says_nothing(const Json* value, const Shape& shape);
bool mean_the_same(const Json* a, const Json* b, const Shape& shape);
// On one line, with no comments.
std::string spelling(Json value);

// An object's members by key, each found in constant time. Anything else has none.
class Members {
 public:
  explicit Members(const Json* object);

  [[nodiscard]] const Json* operator[](std::string_view key) const;
  [[nodiscard]] auto begin() const { return all_.begin(); }
  [[nodiscard]] auto end() const { return all_.end(); }

 private:
  std::span<const Json> all_;
  NameIndex<const Json*> by_key_;  // if they are many
};

// Finds the parts of a document that does not change meanwhile.
class Finder {
 public:
  explicit Finder(const Json& document) : root(document) {}

  [[nodiscard]] const Json* operator[](PathView path) const;

  const Json& root;

 private:
  mutable std::unordered_map<const Json*, Members> members_;
};

}  // namespace magnetar::authoring::review
