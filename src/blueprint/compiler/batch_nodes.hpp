#pragma once

// run_batch and reduce_batch. Each is one request, whose inputs are whatever pins the node names.

#include "blueprint/compiler/body.hpp"

namespace magnetar::compiler {

[[nodiscard]] inline bool is_batch_node(const Node& node) {
  return node.form == Form::service && node.service == Service::batch;
}

// Checks the text against the types of the inputs, and gives the pins their types. The request's
// script is left as the constant of the last pin.
void settle_batch_node(Body& body, Node& node);

}  // namespace magnetar::compiler
