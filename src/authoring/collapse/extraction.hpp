#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "authoring/graphs/graph_edit.hpp"

namespace magnetar::authoring {

// What both kinds of collapsing do once they know which nodes go, and that they may.
class Extraction {
 public:
  // Each of these is by the index of a node.
  using Marks = std::vector<bool>;

  // Refuses nodes that cannot leave their graph.
  static Outcome<Marks> select(const Diagram& diagram, const NodeIds& ids);

  // `moved` go to the new graph. Those that also `stay` are copied.
  Extraction(GraphEdit& edit, Marks moved, Marks stays, bool is_macro);

  // Has wires that cross the border pass through inputs and outputs, as do the locals that are
  // read.
  Outcome<void> pass_data();
  // `exit` is a pin of the new graph's entry, and `entry` one of its return or of its use.
  void enter(const std::string& exit, const PinName& to);
  void leave(const PinName& from, const std::string& entry);
  void lead_in(const PinName& from, const std::string& entry);
  void lead_out(const std::string& exit, const PinName& to);
  // Its "params", "nodes" and so on. They are complete only after `finish`.
  Json& definition() { return definition_; }

  Outcome<std::string> finish(const Places& places, const std::string& name);

 private:
  struct Join {
    PinName from;
    PinName to;  // one of the two has no node, and stands for the use
  };

  Outcome<std::string> declare(const char* list, const PinName& source, const TypeName& type);
  void pass_locals();
  void write_layout(const Places& places);
  Json& copy_of(const std::string& id) { return object_at(definition_, Path{"nodes", id}); }

  GraphEdit& edit_;
  const Diagram& diagram_;
  Marks moved_;
  Marks stays_;
  bool is_macro_;
  Json definition_ = Json::object();
  std::string start_;
  std::string done_;
  NodeIds reserved_;  // names that no input may have, since it would hide something
  std::map<PinName, std::string> passed_;  // by the output that each carries
  std::vector<std::string> locals_;
  std::vector<Join> joins_;
  Point corner_;
};

// The locals, variables and enums that a node names.
std::vector<std::string> names_used_by(const DrawnNode& node);

}  // namespace magnetar::authoring
