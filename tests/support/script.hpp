#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace magnetar::testing {

// Writes the nodes of one graph, a chain at a time. An input is given as text:
//   "=[1, 2]"           a literal
//   "{hit.taken}"       a wire; "{get:Gauge.level}" makes a node of that type to wire from
//   "{hit.taken} * 2"   a formula, in which braces are wires
class Script {
 public:
  using Inputs = std::vector<std::pair<std::string, std::string>>;

  // Adds a node that no chain leads to: a data node, or an event, from which the chain goes on.
  Script& add(const std::string& id, const std::string& type, const Inputs& inputs = {});
  Script& on(const std::string& event) { return add(event, event).from(event, "then"); }
  // Adds a node to the chain, which goes on from its `then`. An empty id is made up.
  Script& run(const std::string& id, const std::string& type, const Inputs& inputs = {});
  Script& say(const std::string& value) { return run("", "print", {{"value", value}}); }
  Script& set(const std::string& name, const std::string& value) {
    return run("", "set:" + name, {{"value", value}});
  }
  // Has the chain go on from this execution output instead.
  Script& from(const std::string& id, const std::string& exit);
  // Ends the chain at a node that is already there.
  Script& to(const std::string& target);
  // What a pin is wired to in order to get this input, which is not a literal.
  std::string source_of(const std::string& input);

  // `"nodes": {...}`
  [[nodiscard]] std::string text() const;

 private:
  using Members = std::map<std::string, std::string>;
  struct Node {
    std::string type;
    std::string formula;
    Members wires, values, next;
  };

  std::string new_id() { return "n" + std::to_string(++made_up_); }

  std::map<std::string, Node> nodes_;
  std::pair<std::string, std::string> end_;
  std::size_t made_up_ = 0;
};

}  // namespace magnetar::testing
