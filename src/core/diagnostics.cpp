#include "core/diagnostics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <utility>

#include "core/one_line.hpp"

namespace magnetar {
namespace {

std::string place_in_file(const Location& location) {
  std::vector<std::string> parts;
  const auto [line, column] = location.position;
  if (!location.file.empty()) parts.push_back(location.file);
  if (line != 0) parts.push_back(std::to_string(line));
  if (line != 0 && column != 0) parts.push_back(std::to_string(column));
  return parts.empty() ? "" : fmt::format("{}: ", fmt::join(parts, ":"));
}

std::string place_in_graph(const Location& location) {
  std::vector<std::string> parts;
  if (!location.graph.empty() && location.graph != event_graph) {
    parts.push_back(fmt::format("graph '{}'", location.graph));
  }
  if (!location.node.empty()) parts.push_back(fmt::format("node '{}'", location.node));
  if (!location.pin.empty()) parts.push_back(fmt::format("pin '{}'", location.pin));
  return parts.empty() ? "" : fmt::format("{}: ", fmt::join(parts, ", "));
}

}  // namespace

std::string to_text(const Diagnostic& diagnostic) {
  std::string text = as_one_line(fmt::format(
      "{}{}: {}{}", place_in_file(diagnostic.location), severity_name(diagnostic.severity),
      place_in_graph(diagnostic.location), diagnostic.message));
  if (!diagnostic.hint.empty()) text += "  hint: " + as_one_line(diagnostic.hint);
  return text;
}

void Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::error) ++error_count_;
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(Location location, std::string message, std::string hint) {
  add({Severity::error, std::move(location), std::move(message), std::move(hint)});
}

void Diagnostics::warning(Location location, std::string message, std::string hint) {
  add({Severity::warning, std::move(location), std::move(message), std::move(hint)});
}

std::string Diagnostics::text() const {
  std::string text;
  for (const Diagnostic& diagnostic : all_) text += to_text(diagnostic);
  return text;
}

}  // namespace magnetar
