#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "abi/raw_map.hpp"
#include "blueprint/compiler/body.hpp"
#include "core/suggest.hpp"
#include "json/read.hpp"

namespace magnetar::compiler {
namespace {

Outcome<Value> read_case(std::string_view name, const TypeInfo& type) {
  // "=default" is the text "default", which would otherwise name the last exit.
  if (name.starts_with('=')) name.remove_prefix(1);
  Diagnostics ignored;
  const bool is_name = type.kind == TypeKind::string || type.kind == TypeKind::enumeration;
  const std::optional<json::Value> literal =
      is_name ? std::nullopt : json::parse(name, "", ignored);
  return from_json(literal.value_or(json::Value::string(name)), type);
}

void read_values(Body& body, Node& node) {
  const TypeInfo& type = *node.pins[0].type;
  if (type.kind > TypeKind::integer && type.kind != TypeKind::string &&
      type.kind != TypeKind::enumeration) {
    return body.report(node, "value",
                       {fmt::format("switch does not work on {}", type.name),
                        "it takes an int, string, enum or bool; for a float, use switch_range"});
  }
  NameMap<std::string_view> taken;
  for (const std::string& name : std::span(node.info->exits).first(node.exits.size() - 1)) {
    Outcome<Value> value = read_case(name, type);
    if (value) {
      const auto [first, is_new] = taken.emplace(type.to_string(value->data()).view(), name);
      if (!is_new)
        value = problem(fmt::format("it is the same case as '{}'", first->second), "remove one");
    }
    value ? node.cases.push_back(std::move(*value)) : body.report(node, name, value.error());
  }
}

void read_ranges(Body& body, Node& node) {
  using Limits = std::numeric_limits<double>;
  struct Range {
    double first, end;
    std::string_view name;
  };
  std::vector<Range> ranges;
  const TypeInfo& real = body.types().real;
  for (const std::string_view name : std::span(node.info->exits).first(node.exits.size() - 1)) {
    const auto bound = [&](std::string_view text, double open) {
      const Outcome<Value> value = read_case(text, real);
      return text.empty() ? open : value ? value->as<double>() : Limits::quiet_NaN();
    };
    const std::size_t dots = std::min(name.find(".."), name.size());
    const Range range{bound(name.substr(0, dots), -Limits::infinity()),
                      dots == name.size() ? Limits::quiet_NaN()
                                          : bound(name.substr(dots + 2), Limits::infinity()),
                      name};
    if (!(range.first < range.end)) {
      body.report(node, name,
                  {"this is no range that holds a number",
                   R"(write "0..10", "..0" or "10.."; the end is left out)"});
      continue;
    }
    ranges.push_back(range);
    node.cases.append_range(std::array{Value(real, &range.first), Value(real, &range.end)});
  }
  std::ranges::stable_sort(ranges, {}, &Range::first);
  for (std::size_t i = 1; i < ranges.size(); ++i) {
    if (ranges[i].first >= ranges[i - 1].end) continue;
    body.report(
        node, ranges[i].name,
        {fmt::format("it overlaps '{}'", ranges[i - 1].name), "let each number lie in one range"});
  }
}

void check_row(Body& body, const Node& node) {
  const Pin& name = node.pins[0];
  if (name.is_wired() || !name.constant ||
      detail::position_in_set(node.table->type(), node.table->data(), name.constant.data()) >= 0)
    return;
  std::vector<std::string> names;
  for (const String& row : node.table->as<Set<String>>().keys()) names.emplace_back(row.view());
  const std::string_view wanted = name.constant.as<String>().view();
  body.report(node, "name",
              {fmt::format("the table has no row '{}'", wanted),
               suggest(wanted, names, R"(add it to the table's "rows")")});
}

}  // namespace

void check_cases(Body& body) {
  for (Node& node : body.nodes) {
    if (node.form == Form::switch_value && node.pins[0].type != nullptr) read_values(body, node);
    if (node.form == Form::switch_range) read_ranges(body, node);
    if (node.form == Form::row) check_row(body, node);
  }
}

}  // namespace magnetar::compiler
