#include "differential/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "differential/types.hpp"

namespace magnetar::testing::differential {

bool Values::accept(std::string_view& pattern) const {
  if (!pattern.starts_with('+')) return true;
  pattern.remove_prefix(1);
  return design_.recipe.uses_samples;
}

std::string Values::from_patterns(const std::vector<std::string_view>& patterns, int depth) {
  if (patterns.empty()) return "";
  std::string_view pattern = dice_.pick(patterns);
  return accept(pattern) ? expand(pattern, depth) : "";
}

std::string Values::leaf(char type) {
  const Strings& outputs = scope_.outputs[type];
  if (!outputs.empty() && dice_.one_in(2)) return dice_.pick(outputs);
  if (const auto& literals = type_of(type).literals; !literals.empty() && dice_.one_in(3)) {
    return std::string(dice_.pick(literals));
  }
  if (type == 'k' && dice_.one_in(2)) {
    const std::string name = design_.spelling('k');
    const std::string chosen = dice_.pick(design_.enumerators);
    if (Names::fits_in_formula(name) && Names::fits_in_formula(chosen)) return name + "." + chosen;
  }
  if (type != 'e' && dice_.one_in(16)) {
    const Graph::Inputs inputs{{"value", "=" + design_.literal(type)}};
    const std::string types = object({{"T", in_quotes(design_.spelling(type))}});
    return graph_.output(graph_.add("literal", inputs, {{"types", types}}));
  }
  return scope_.read(scope_.variable("get", type, false));
}

std::string Values::value(char type, int depth) {
  if (depth <= 0) return leaf(type);
  std::string made;
  switch (dice_.below(14)) {
    case 0: made = expand(fmt::format("select($b, ${0}, ${0})", type), depth - 1); break;
    case 1: made = call(type, depth - 1); break;
    case 2:
    case 3: made = field(type, false, depth - 1); break;
    case 4:
    case 5: made = from_special_node(type, depth - 1); break;
    default: break;
  }
  if (made.empty()) made = from_patterns(type_of(type).patterns, depth - 1);
  if (made.empty()) return leaf(type);
  // Repeating a formula is what gives value numbering its chances, and its traps.
  if (made.size() < 60 && dice_.one_in(3)) scope_.outputs[type].push_back(made);
  return made;
}

std::string Values::value_or_literal(char type) {
  return dice_.one_in(5) ? "=" + design_.literal(type) : value(type);
}

std::string Values::place(char type, int depth) {
  std::string made;
  if (dice_.one_in(3)) made = field(type, true, depth);
  // Some of these lie in a component, which a pure function may not change.
  if (made.empty() && dice_.one_in(3) && !(design_.recipe.uses_samples && scope_.is_pure())) {
    made = from_patterns(type_of(type).places, depth);
  }
  return made.empty() ? scope_.read(scope_.variable("get", type, true)) : made;
}

std::string Values::field(char type, bool is_place, int depth) {
  const char whole = dice_.one_in(2) ? 'n' : 'o';
  const Slots& fields = design_.struct_of(whole).fields;
  const auto found = std::ranges::find(fields, type, &Slot::type);
  if (found == fields.end()) return "";
  const std::string holder = is_place ? place(whole, depth) : value(whole, depth);
  if (Names::fits_in_formula(found->name) && !dice_.one_in(3)) return holder + "." + found->name;
  return graph_.output(graph_.add("break:" + design_.spelling(whole), {{"value", holder}}),
                       found->name);
}

Graph::Inputs Values::arguments(const Slots& params, int depth) {
  Graph::Inputs inputs;
  for (const Slot& param : params) {
    const std::size_t choice = param.is_generic ? 3 : dice_.below(8);
    if (choice == 0) continue;
    inputs.emplace_back(param.name, choice < 3 ? "=" + design_.literal(param.type)
                                               : value(param.type, std::min(depth, some_depth())));
  }
  return inputs;
}

std::string Values::call(char type, int depth) {
  Routine* callee = scope_.routine(dice_.one_in(3) ? Kind::pure_macro : Kind::pure_function, type);
  if (callee == nullptr) return "";
  const std::string result = std::ranges::find(callee->results, type, &Slot::type)->name;
  Scope::Reference node = scope_.member("call", *callee);
  if (!node.bare_name.empty() && Names::fits_in_formula(result) && dice_.one_in(2)) {
    Strings given;
    for (const Slot& param : callee->params) given.push_back(value(param.type, depth));
    return fmt::format("{}({}).{}", node.bare_name, fmt::join(given, ", "), result);
  }
  node.inputs.append_range(arguments(callee->params, depth));
  const std::string id = graph_.add(node.type, node.inputs);
  for (const Slot& other : callee->results) {
    scope_.outputs[other.type].push_back(graph_.output(id, other.name));
  }
  return graph_.output(id, result);
}

std::string Values::row(const std::string& output, int depth) {
  design_.used_assets.insert(design_.table);
  // A literal that names no row is a compile error, and a formula can be a mere literal.
  const std::string name =
      dice_.one_in(2) ? R"(="a")" : fmt::format("concat({}, '')", value('s', depth));
  return graph_.output(graph_.add("row:" + design_.table, {{"name", name}}), output);
}

std::string Values::from_special_node(char type, int depth) {
  const auto node = [&](const std::string& name, const Graph::Inputs& inputs, Members keys = {}) {
    return graph_.output(graph_.add(name, inputs, std::move(keys)));
  };
  switch (type) {
    case 'b':
      if (dice_.one_in(3)) return row("found", depth);
      return node("has:" + scope_.some_class(), {{"target", scope_.target()}});
    case 's':
      return node("format", {{"a b", value('i', depth)}, {"x", value('f', depth)}},
                  {{"text", R"("{{{a b}}} %d \"{x}\"")"}});
    case 'r':
      design_.used_assets.insert(design_.table);
      return fmt::format("map_values({})", node("table:" + design_.table, {}));
    case 'a': return node("make_array", {{"0", value('i', depth)}, {"2", value('i', depth)}});
    case 'n':
      if (dice_.one_in(2)) return row("result", depth);
      [[fallthrough]];
    case 'o': {
      const Graph::Inputs fields = arguments(design_.struct_of(type).fields, depth);
      return node("make:" + design_.spelling(type), fields);
    }
    default: return dice_.one_in(4) ? node("reroute", {{"value", value(type, depth)}}) : "";
  }
}

void Values::share() {
  const char type = design_.some_type();
  std::string made;
  if (dice_.one_in(design_.recipe.scale == 1 ? 16 : 6)) {
    // A choice that many sides of other choices need, which the compiler makes a subroutine.
    const std::string choice = graph_.shared(input("select($b, $i, $i)"));
    const std::string side = fmt::format("select($i < {0} or $b, ${1}, ${1})", choice, type);
    made = expand(fmt::format("select($b, {0}, select($b, {0}, select($b, {0}, {0})))", side), 0);
  } else {
    made = value(type, 1 + some_depth());
  }
  scope_.outputs[type].insert(scope_.outputs[type].end(), 2, graph_.shared(made));
}

std::string Values::expand(std::string_view pattern, int depth) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$') {
      text += value(pattern[++i], depth);
    } else if (pattern[i] == '&') {
      text += place(pattern[++i], depth);
    } else if (pattern[i] == '#') {
      text += expand(dice_.one_in(8) ? "$i" : dice_.one_in(2) ? "abs($i % 3)" : "1", 0);
    } else if (pattern[i] == '{') {
      const std::size_t end = pattern.find('}', i);
      text += graph_.output(graph_.add(std::string(pattern.substr(i + 1, end - i - 1))));
      i = end;
    } else {
      text += pattern[i];
    }
  }
  return text;
}

}  // namespace magnetar::testing::differential
