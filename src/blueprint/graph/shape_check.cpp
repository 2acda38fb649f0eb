#include "blueprint/graph/shape_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "json/read.hpp"

namespace magnetar::graph {
namespace {

std::string_view kind_name(json::Kind kind) {
  switch (kind) {
    case json::Kind::null: return "null";
    case json::Kind::boolean: return "true or false";
    case json::Kind::number: return "a number";
    case json::Kind::string: return "text";
    case json::Kind::array: return "a list";
    case json::Kind::object: return "an object";
  }
  std::unreachable();
}

}  // namespace

ShapeCheck ShapeCheck::in_graph(std::string_view graph) const {
  ShapeCheck narrower = *this;
  narrower.graph_ = graph;
  return narrower;
}

ShapeCheck ShapeCheck::at_node(std::string_view node) const {
  ShapeCheck narrower = *this;
  narrower.node_ = node;
  return narrower;
}

ShapeCheck ShapeCheck::at_pin(std::string_view pin) const {
  ShapeCheck narrower = *this;
  narrower.pin_ = pin;
  return narrower;
}

void ShapeCheck::error(const json::Value& at, std::string message, std::string hint) const {
  diagnostics_->error(location(at), std::move(message), std::move(hint));
}

void ShapeCheck::warn_of_unknown_keys(const json::Value& object,
                                      std::initializer_list<std::string_view> known) const {
  const auto is_known = [&](std::string_view key) { return std::ranges::contains(known, key); };
  if (std::ranges::all_of(object.items, is_known, &json::Value::key)) return;
  json::warn_of_unknown_keys(object, known, location(object), *diagnostics_);
}

void ShapeCheck::check_name(std::string_view name, std::string_view noun,
                            const json::Value& at) const {
  if (name.empty()) {
    error(at, fmt::format("this {} has an empty name", noun), "give it a name");
  } else if (const std::size_t mark = name.find_first_of(".:"); mark != name.npos) {
    error(
        at,
        fmt::format("the {} name '{}' holds a {}", noun, name, name[mark] == '.' ? "dot" : "colon"),
        "rename it: dots and colons part the names in a node type such as get:Door.speed");
  }
}

const json::Value* ShapeCheck::member(const json::Value& owner, std::string_view key,
                                      json::Kind kind, std::string_view example) const {
  const json::Value* found = owner.find(key);
  if (found == nullptr || found->kind == json::Kind::null) return nullptr;
  if (found->kind == kind) return found;
  error(*found, fmt::format(R"("{}" must be {}, not {})", key, kind_name(kind), found->describe()),
        fmt::format(R"(write it like "{}": {})", key, example));
  return nullptr;
}

void ShapeCheck::check_member(const json::Value& owner, std::string_view key, json::Kind kind,
                              std::string_view example) const {
  std::ignore = member(owner, key, kind, example);
}

std::span<const json::Value> ShapeCheck::section(const json::Value& owner, std::string_view key,
                                                 std::string_view example) const {
  const json::Value* object = member(owner, key, json::Kind::object, example);
  if (object == nullptr) return {};
  return object->items;
}

std::string ShapeCheck::doc(const json::Value& definition) const {
  const json::Value* text = member(definition, "doc", json::Kind::string, R"("What it is for.")");
  return text != nullptr ? text->text : "";
}

bool ShapeCheck::flag(const json::Value& owner, std::string_view key) const {
  const json::Value* found = member(owner, key, json::Kind::boolean, "true");
  return found != nullptr && found->is_true();
}

std::vector<const json::Value*> ShapeCheck::names(const json::Value& owner, std::string_view key,
                                                  std::string_view example) const {
  std::vector<const json::Value*> found;
  const json::Value* list = member(owner, key, json::Kind::array, example);
  if (list == nullptr) return found;
  for (const json::Value& name : list->items) {
    if (name.kind == json::Kind::string && !name.text.empty()) {
      found.push_back(&name);
    } else {
      error(name, fmt::format(R"("{}" must list names, not {})", key, name.describe()),
            fmt::format(R"(write it like "{}": {})", key, example));
    }
  }
  return found;
}

std::vector<std::string> ShapeCheck::former_names(const json::Value& definition) const {
  std::vector<std::string> former;
  for (const json::Value* name : names(definition, "was", R"(["old name"])"))
    former.push_back(name->text);
  return former;
}

Location ShapeCheck::location(const json::Value& at) const {
  return {.file = std::string(file_),
          .position = at.position,
          .graph = std::string(graph_),
          .node = std::string(node_),
          .pin = std::string(pin_)};
}

}  // namespace magnetar::graph
