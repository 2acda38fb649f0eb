#include "blueprint/graph/read_variables.hpp"

#include <fmt/format.h>

namespace magnetar::graph {
namespace {

using json::Kind;
using json::Value;

std::optional<double> read_limit(const Value& source, const char* key, const ShapeCheck& check) {
  const Value* limit = source.find(key);
  if (limit == nullptr || limit->kind == Kind::null) return std::nullopt;
  if (limit->kind == Kind::number && limit->to_real()) return limit->to_real();
  check.error(*limit, fmt::format(R"("{}" cannot be {})", key, limit->describe()),
              "write a number, or leave it out");
  return std::nullopt;
}

detail::FieldHints read_hints(const Value& source, const ShapeCheck& check) {
  detail::FieldHints hints{.least = read_limit(source, "min", check),
                           .most = read_limit(source, "max", check),
                           .is_angle = check.flag(source, "angle")};
  if (hints.least && hints.most && *hints.least > *hints.most)
    check.error(*source.find("min"), R"("min" is above "max")", "swap them");
  const Value* category = source.find("category");
  if (category == nullptr || category->kind == Kind::null) return hints;
  if (category->kind != Kind::string)
    check.error(*category, fmt::format(R"("category" cannot be {})", category->describe()),
                "write a name in quotes");
  hints.category = category->text;
  return hints;
}

Variable read_variable(const Value& source, std::string_view noun, const ShapeCheck& check) {
  Variable variable{.name = source.key, .position = source.position};
  check.check_name(variable.name, noun, source);
  const Value* type = &source;
  if (source.kind == Kind::object) {
    if (noun == "variable") {
      check.warn_of_unknown_keys(source, {"type", "default", "was", "doc", "private", "transient",
                                          "category", "min", "max", "angle"});
      variable.hints = read_hints(source, check);
      variable.is_private = check.flag(source, "private");
      variable.is_transient = check.flag(source, "transient");
    } else if (noun == "field") {
      check.warn_of_unknown_keys(
          source, {"type", "default", "was", "doc", "category", "min", "max", "angle"});
      variable.hints = read_hints(source, check);
    } else {
      check.warn_of_unknown_keys(source, {"type", "default", "was", "doc"});
    }
    type = source.find("type");
    variable.initial = source.find("default");
    variable.was = check.former_names(source);
    variable.doc = check.doc(source);
  }
  if (type == nullptr) {
    check.error(source, fmt::format(R"(the {} '{}' has no "type")", noun, variable.name),
                R"(add one, such as "type": "float")");
  } else if (type->kind != Kind::string || type->text.empty()) {
    check.error(
        *type,
        fmt::format("the {} '{}' needs a type, not {}", noun, variable.name, type->describe()),
        R"(write "float", say, or {"type": "float", "default": 1})");
  } else {
    variable.type = type->text;
  }
  return variable;
}

}  // namespace

std::vector<Variable> read_variables(const Value& owner, std::string_view key,
                                     std::string_view noun, const ShapeCheck& check) {
  std::vector<Variable> variables;
  for (const Value& source : check.section(owner, key, R"({"speed": {"type": "float"}})")) {
    // An event's parameters are pins of its node.
    variables.push_back(
        read_variable(source, noun, check.is_at_node() ? check.at_pin(source.key) : check));
  }
  return variables;
}

}  // namespace magnetar::graph
