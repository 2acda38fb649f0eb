#pragma once

// What the nodes run_batch and reduce_batch say. The compiler reads it from the node, and hands the
// same JSON on to the runtime, as a string constant.

#include <cstdint>
#include <optional>
#include <string>

#include "batch/language/script.hpp"
#include "json/value.hpp"

namespace magnetar::batch::language {

struct NodeScript {
  Script script;  // with no inputs, which are the node's pins
  std::optional<Statistic> statistic;
};

// Its key, and what is wrong with that.
using KeyProblem = std::pair<std::string, Problem>;
std::expected<NodeScript, KeyProblem> read_node_script(const json::Value& node, bool reduces);

// For the runtime. Components are noted by names that find them in a project that is closed.
std::string pack_node_script(const json::Value& node, const Translation& translation);
NodeScript unpack_node_script(std::string_view packed);

}  // namespace magnetar::batch::language
