#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "differential/names.hpp"

namespace magnetar::testing::differential {

using Strings = std::vector<std::string>;
// The keys of an object, each with its value as JSON.
using Members = std::vector<std::pair<std::string, std::string>>;

std::string in_quotes(std::string_view text);
std::string object(const Members& members, std::string_view separator = ", ");
std::string list(const Strings& items);

// The nodes of one graph. Unlike Script it takes any names, so formulas refer to wires by number.
class Graph {
 public:
  // Each is a pin and a formula, which may hold what `output` gives; or "=" and a literal.
  using Inputs = Members;
  struct Exit {
    std::string node, pin;
  };

  explicit Graph(Names& names) : names_(names) {}

  // Gives its id. `keys` are further members of the node.
  std::string add(const std::string& type, const Inputs& inputs = {}, Members keys = {});
  void add_inputs(const std::string& id, const Inputs& inputs);
  void add_key(const std::string& id, const std::string& key, std::string json);
  void connect(const Exit& from, const std::string& target);
  // What stands for that output in a formula.
  std::string output(const std::string& id, const std::string& pin = "result");
  // The same for a formula's result, so that several inputs can share its node.
  std::string shared(const std::string& formula);

  [[nodiscard]] std::string text() const;
  // Adds one for each node to its type's count. A type such as "get:x" counts as "get:".
  void count_types(std::map<std::string, std::size_t>& counts) const;

 private:
  struct Node {
    std::string type;
    Members keys, wires, values, next;
  };

  std::string source_of(std::string formula);

  Names& names_;
  std::map<std::string, Node> nodes_;
  Strings sources_;
};

}  // namespace magnetar::testing::differential
