#include "blueprint/compiler/body.hpp"

#include <fmt/format.h>

#include "blueprint/compiler/macros.hpp"

namespace magnetar::compiler {

void Body::report(const Node& node, std::string_view pin, const Problem& found, Severity severity) {
  is_sound = is_sound && severity != Severity::error;
  // An inherited graph is reported with the class that it was drawn in.
  if (&author != &owner) return;
  const graph::Node& drawn = *node.source;
  const auto [id, macro_pin] = as_macro_pin(drawn.id);
  Diagnostic diagnostic{
      severity,
      {source.blueprint->file, drawn.use != nullptr ? drawn.use->position : drawn.source->position,
       name, std::string(id), std::string(id.size() == drawn.id.size() ? pin : macro_pin)},
      found.message,
      found.hint};
  if (node.column != 0) {
    diagnostic.location.pin = "text";
    diagnostic.message = fmt::format("column {}: {}", node.column, found.message);
  }
  environment.diagnostics.add(std::move(diagnostic));
}

}  // namespace magnetar::compiler
