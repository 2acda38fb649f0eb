#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/body.hpp"

namespace magnetar::compiler {

// Where control goes when a chain ends: back to a loop or sequence, after one of its exits.
struct Resumption {
  NodeId owner = no_node;  // with none, the activation or call ends
  std::uint32_t exit = 0;
};

// The execution nodes that one event or function can reach.
struct Flow {
  struct Stop {
    // Where a chain that ends here goes on. There are several where chains from different loops or
    // sequence outputs share this node.
    std::vector<std::uint32_t> resumptions;
    // That after exit e is `first_own + e`, if the node resumes after it.
    std::uint32_t first_own = 0;
    // For each exit, whether it leads back to a node on the way here. Those cost a step.
    std::vector<bool> is_backward;
    bool is_on_path = false;
  };

  std::vector<NodeId> order;  // the start comes first
  std::unordered_map<NodeId, Stop> stops;
  std::vector<Resumption> resumptions{{}};
};

// Follows the execution wires of a graph from each start, and reports those that make no sense.
class FlowTracer {
 public:
  explicit FlowTracer(Body& body) : body_(body), visited_by_(body.nodes.size(), no_node) {}

  Flow trace(NodeId start);

 private:
  void walk(Flow& flow, NodeId start) const;
  void spread_resumptions(Flow& flow) const;
  void check_nesting(const Flow& flow);
  void check_reads(const Flow& flow);
  void report_once(NodeId node, std::string_view pin, const Problem& found);

  Body& body_;
  std::vector<NodeId> visited_by_;  // the last start whose reads passed each data node
  std::set<std::pair<NodeId, std::string>> reported_;
};

}  // namespace magnetar::compiler
