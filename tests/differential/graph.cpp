#include "differential/graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json/write.hpp"

namespace magnetar::testing::differential {

std::string in_quotes(std::string_view text) { return json::write_line(json::Value::string(text)); }

std::string object(const Members& members, std::string_view separator) {
  Strings items;
  for (const auto& [key, json] : members) items.push_back(in_quotes(key) + ": " + json);
  return fmt::format("{{{}}}", fmt::join(items, separator));
}

std::string list(const Strings& items) { return fmt::format("[{}]", fmt::join(items, ", ")); }

std::string Graph::add(const std::string& type, const Inputs& inputs, Members keys) {
  std::string id = names_.member("n");
  nodes_[id] = {type, std::move(keys)};
  add_inputs(id, inputs);
  return id;
}

void Graph::add_inputs(const std::string& id, const Inputs& inputs) {
  Node& node = nodes_.at(id);
  for (const auto& [pin, input] : inputs) {
    if (input.starts_with('=')) {
      node.values.emplace_back(pin, input.substr(1));
    } else {
      node.wires.emplace_back(pin, in_quotes(source_of(input)));
    }
  }
}

void Graph::add_key(const std::string& id, const std::string& key, std::string json) {
  nodes_.at(id).keys.emplace_back(key, std::move(json));
}

void Graph::connect(const Exit& from, const std::string& target) {
  nodes_.at(from.node).next.emplace_back(from.pin, in_quotes(target));
}

std::string Graph::output(const std::string& id, const std::string& pin) {
  sources_.push_back(pin == "result" ? id : id + "." + pin);
  return fmt::format("@{}@", sources_.size() - 1);
}

std::string Graph::shared(const std::string& formula) { return output(source_of(formula)); }

std::string Graph::source_of(std::string formula) {
  Members wires;
  for (auto at = formula.find('@'); at != std::string::npos; at = formula.find('@')) {
    const std::size_t length = formula.find('@', at + 1) - at + 1;
    const std::string& source = sources_[std::stoul(formula.substr(at + 1))];
    if (length == formula.size()) return source;
    wires.emplace_back(fmt::format("pin{}", wires.size()), in_quotes(source));
    formula.replace(at, length, wires.back().first);
  }
  std::string id = add("formula", {}, {{"text", in_quotes(formula)}});
  nodes_[id].wires = std::move(wires);
  return id;
}

std::string Graph::text() const {
  Members lines;
  for (const auto& [id, node] : nodes_) {
    Members members{{"type", in_quotes(node.type)}};
    members.append_range(node.keys);
    if (!node.wires.empty()) members.emplace_back("wires", object(node.wires));
    if (!node.values.empty()) members.emplace_back("values", object(node.values));
    if (!node.next.empty()) members.emplace_back("next", object(node.next));
    lines.emplace_back(id, object(members));
  }
  return object(lines, ",\n    ");
}

void Graph::count_types(std::map<std::string, std::size_t>& counts) const {
  for (const auto& [id, node] : nodes_) {
    ++counts[node.type.contains(':') ? node.type.substr(0, node.type.find(':') + 1) : node.type];
  }
}

}  // namespace magnetar::testing::differential
