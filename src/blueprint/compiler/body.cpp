#include "blueprint/compiler/body.hpp"

#include <fmt/format.h>

namespace magnetar::compiler {

void Body::report(const Node& node, std::string_view pin, const Problem& found, Severity severity) {
  Diagnostic diagnostic{
      severity,
      {file, node.source->source->position, name, node.source->id, std::string(pin)},
      found.message,
      found.hint};
  if (node.column != 0) {
    diagnostic.location.pin = "text";
    diagnostic.message = fmt::format("column {}: {}", node.column, found.message);
  }
  environment.diagnostics.add(std::move(diagnostic));
  is_sound = is_sound && severity != Severity::error;
}

}  // namespace magnetar::compiler
