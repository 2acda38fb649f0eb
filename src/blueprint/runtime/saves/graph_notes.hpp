#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "reflect/name_map.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::runtime {

// What a load must know of a graph, and its compiled code does not say.
struct GraphNotes {
  struct Call {
    const TypeInfo* subject = nullptr;  // null for a function of the caller's own instance
    std::uint32_t place = 0;
  };

  NameMap<Call> calls;         // by node
  NameMap<std::string> waits;  // by node, the type of each that waits in C++
  // Its locals; and as "node.pin", the outputs that have former names.
  std::vector<ParameterInfo> values;
};

// By the class that wrote the graph, and the name of its function or `event_graph`.
using NotesByGraph = std::map<std::pair<const TypeInfo*, std::string>, GraphNotes>;

}  // namespace magnetar::runtime
