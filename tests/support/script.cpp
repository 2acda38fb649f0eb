#include "support/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace magnetar::testing {
namespace {

std::string in_quotes(const std::string& text) { return '"' + text + '"'; }

std::string object(const char* name, const std::map<std::string, std::string>& members) {
  std::vector<std::string> items;
  items.reserve(members.size());
  for (const auto& [key, value] : members) items.push_back(in_quotes(key) + ": " + value);
  return items.empty() ? "" : fmt::format(R"(, "{}": {{{}}})", name, fmt::join(items, ", "));
}

}  // namespace

std::string Script::source_of(const std::string& input) {
  Node node{"formula", input};
  for (auto at = input.find('{'); at != std::string::npos; at = node.formula.find('{')) {
    const std::size_t length = node.formula.find('}') - at + 1;
    std::string source = node.formula.substr(at + 1, length - 2);
    if (source.contains(':')) {
      const std::string type = std::exchange(source, new_id());
      add(source, type);
    }
    if (node.wires.empty() && length == input.size()) return source;
    const std::string pin = fmt::format("pin{}", node.wires.size());
    node.wires[pin] = in_quotes(source);
    node.formula.replace(at, length, pin);
  }
  return nodes_.emplace(new_id(), std::move(node)).first->first;
}

Script& Script::add(const std::string& id, const std::string& type, const Inputs& inputs) {
  Node node{type};
  for (const auto& [pin, input] : inputs) {
    if (input.starts_with('=')) {
      node.values[pin] = input.substr(1);
    } else {
      node.wires[pin] = in_quotes(source_of(input));
    }
  }
  nodes_[id] = std::move(node);
  return *this;
}

Script& Script::run(const std::string& id, const std::string& type, const Inputs& inputs) {
  const std::string name = id.empty() ? new_id() : id;
  return add(name, type, inputs).to(name).from(name, "then");
}

Script& Script::from(const std::string& id, const std::string& exit) {
  end_ = {id, exit};
  return *this;
}

Script& Script::to(const std::string& target) {
  nodes_.at(end_.first).next[end_.second] = in_quotes(target);
  return *this;
}

std::string Script::text() const {
  std::vector<std::string> lines;
  lines.reserve(nodes_.size());
  for (const auto& [id, node] : nodes_) {
    lines.push_back(fmt::format(
        R"("{}": {{"type": "{}"{}{}{}{}}})", id, node.type,
        node.formula.empty() ? "" : ", \"text\": " + in_quotes(node.formula),
        object("wires", node.wires), object("values", node.values), object("next", node.next)));
  }
  return fmt::format("\"nodes\": {{\n{}}}", fmt::join(lines, ",\n"));
}

}  // namespace magnetar::testing
