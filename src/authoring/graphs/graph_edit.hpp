#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>

#include "authoring/graphs/diagram.hpp"
#include "reflect/problem.hpp"

namespace magnetar::authoring {

using NodeIds = std::set<std::string, std::less<>>;
using Places = std::map<std::string, Place, std::less<>>;

// Changes one graph of a document. The diagram shows that graph as it was before any of them.
class GraphEdit {
 public:
  GraphEdit(Json& root, const Diagram& diagram);

  [[nodiscard]] const Diagram& diagram() const { return diagram_; }
  [[nodiscard]] Json& root() const { return root_; }
  [[nodiscard]] Json& graph() const;
  // It must be there.
  Json& node(std::string_view id);

  // Each gives the new node's id. A type gets what it needs to be of use, such as two outputs.
  std::string add(std::string_view type, Point corner);
  std::string add(std::string_view wanted_id, Json source, const Place& place);
  // Also joins it to the pin. An execution wire that left that pin now leaves the new node.
  Outcome<std::string> add_joined(std::string_view type, Point corner, const PinName& from);
  void remove(const NodeIds& ids);
  void place(const Places& places);

  // It replaces the wire that an input or an execution output had. If the types need a node between
  // them, that is put at `halfway`.
  Outcome<void> connect(const PinName& a, const PinName& b, Point halfway = {});
  // With no judging, so that either may be on a node that has just been added.
  void join(const PinName& from, const PinName& to);
  void cut(const DrawnWire& wire);
  void disconnect(const PinName& pin);
  std::string add_reroute(const DrawnWire& wire, Point corner);

  // With none, the pin has its default again.
  void set_value(const PinName& pin, std::optional<Json> value);
  // For a node that can grow. The name is only for those whose pins are named.
  Outcome<void> add_pin(std::string_view id, const std::string& name = {});
  // One that is removable or an orphan, with its wires.
  void remove_pin(const PinName& pin);

 private:
  void forget_keys(const PinName& pin, std::string_view section);
  void add_cases(std::string_view id, const TypeName& type);
  void close_gap_in_array(Json& source, std::size_t gap);

  Json& root_;
  const Diagram& diagram_;
  NameMap<std::size_t> indices_;  // of the nodes; made when it is first needed
};

// `wanted`, or that with a number, whichever `is_taken` does not hold of.
std::string unused_name(std::string_view wanted,
                        const std::function<bool(const std::string&)>& is_taken);
Json as_json(const Place& place);
// As the far end of a wire is written.
std::string spelling_of(const PinName& pin);
// The node that such a spelling names.
std::string_view node_named_by(const Json& wire);

}  // namespace magnetar::authoring
