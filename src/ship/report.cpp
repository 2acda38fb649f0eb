#include "ship/report.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <tuple>

#include "core/descriptor.hpp"
#include "json/diagnostic_json.hpp"
#include "json/write.hpp"

namespace magnetar::ship {

void build_and_report(Order order, Diagnostics& diagnostics) {
  // Whatever a plugin prints must not get among the lines.
  const Descriptor out(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  const auto send = [&](const json::Value& line) {
    std::ignore = out.write_all(json::write_line(line) + '\n');
  };
  order.progress = [&](std::string_view doing, double share) {
    json::Value line = json::Value::object();
    line.add("doing", json::Value::string(doing));
    line.add("share", json::Value::real(share));
    send(line);
  };
  const std::filesystem::path program = build(order, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) send(json::to_json(diagnostic));
  if (program.empty()) return;
  json::Value line = json::Value::object();
  line.add("program", json::Value::string(program.filename().native()));
  send(line);
}

}  // namespace magnetar::ship
