#include "blueprint/nodes/debugging/logging.hpp"

#include <fmt/format.h>

#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/conversion/number_reading.hpp"
#include "blueprint/nodes/debugging/shown_value.hpp"
#include "core/ascii.hpp"
#include "magnetar/world.hpp"

namespace magnetar::nodes {
namespace {

std::string_view name_of(LogLevel level) {
  switch (level) {
    case LogLevel::debug: return "debug";
    case LogLevel::warning: return "warning";
    case LogLevel::error: return "error";
    default: return "info";
  }
}

// From a line such as "VmRSS:    1234 kB".
std::optional<std::int64_t> bytes_in(std::string_view line, std::string_view key) {
  if (!ascii::take(line, key)) return std::nullopt;
  return read_int(ascii::take_until(line, 'k'), 10).transform([](std::int64_t size) {
    return size * 1024;
  });
}

}  // namespace

void write_log(const Context& context, Any<"T"> value, LogLevel level) {
  context.world.log(
      fmt::format("{}: {}", name_of(level), value.type.to_string(value.value).view()));
}

void inspect(const Context& context, Any<"T"> value, std::string_view label, AnyOut<"T"> result) {
  context.world.log(fmt::format("{}: {} = {}", label.empty() ? "value" : label,
                                value.type.type_name(), shown_value(value)));
  result.type.assign(result.value, value.value);
}

void print_if(const Context& context, bool condition, Any<"T"> value) {
  if (condition) context.world.print(value.type.to_string(value.value).view());
}

String type_name_of(Any<"T"> value) { return value.type.type_name(); }

std::int64_t memory_usage(Out<std::int64_t> peak) {
  std::ifstream status("/proc/self/status");
  std::optional<std::int64_t> held;
  std::optional<std::int64_t> most;
  for (std::string line; std::getline(status, line);) {
    if (!held) held = bytes_in(line, "VmRSS:");
    if (!most) most = bytes_in(line, "VmHWM:");
  }
  if (!held) throw std::runtime_error("the system does not say how much memory the game holds");
  peak = most.value_or(*held);
  return *held;
}

}  // namespace magnetar::nodes
