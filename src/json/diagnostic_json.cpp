#include "json/diagnostic_json.hpp"

namespace magnetar::json {

Value to_json(const Diagnostic& diagnostic) {
  const Location& location = diagnostic.location;
  const auto [line, column] = location.position;
  Value object = Value::object();
  object.add("severity", Value::string(severity_name(diagnostic.severity)));
  object.add("file", Value::string(location.file));
  if (line != 0) object.add("line", Value::integer(line));
  if (column != 0) object.add("column", Value::integer(column));
  object.add("graph", Value::string(location.graph));
  object.add("node", Value::string(location.node));
  object.add("pin", Value::string(location.pin));
  object.add("message", Value::string(diagnostic.message));
  object.add("hint", Value::string(diagnostic.hint));
  return object;
}

}  // namespace magnetar::json
