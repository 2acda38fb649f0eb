#include "cooking/cooker.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <reproc++/reproc.hpp>

#include "core/installation.hpp"
#include "frame/cooked/record.hpp"

namespace magnetar::cooking {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr reproc::milliseconds glance{10};  // how long a request to stop may go unseen
constexpr int signal_status = 128;          // what reproc adds to the signal that ended a process
constexpr const char* reinstall = "magnetar-cook belongs beside magnetar, from the same build";

fs::path usual_program() { return engine_program("magnetar-cook"); }

Import failure(const std::string& why, std::string hint) {
  return {{.notes = {{Severity::error, "cannot be imported: " + why, std::move(hint)}}}};
}

// The cooker writes the size of its receipt, the receipt, and the cooked file.
Import understand(std::string output) {
  std::uint64_t size = 0;
  if (output.size() >= sizeof size) std::memcpy(&size, output.data(), sizeof size);
  output.erase(0, sizeof size);
  auto receipt = frame::read_receipt(std::string_view(output).substr(0, size));
  if (!receipt) return failure("the importer's answer " + receipt.error(), reinstall);
  output.erase(0, size);
  if (receipt->checksum != frame::checksum_in(output) || (output.empty() && receipt->notes.empty()))
    return failure("the importer's answer is incomplete", reinstall);
  return {std::move(*receipt), std::move(output)};
}

struct Heard {
  std::string output;
  std::string errors;
  std::optional<int> status;  // unless it had yet to end
};

Heard listen(reproc::process& child, Clock::time_point deadline, const std::stop_token& stop) {
  Heard heard;
  std::array<std::uint8_t, 1 << 16> block;
  while (!stop.stop_requested() && Clock::now() < deadline) {
    const auto [events, closed] = child.poll(reproc::event::out | reproc::event::err, glance);
    if (closed == std::errc::broken_pipe) {
      const auto [status, is_running] = child.wait(glance);
      if (is_running) continue;
      heard.status = status;
      break;
    }
    if (closed || events == 0) continue;
    const bool is_output = (events & reproc::event::out) != 0;
    const auto [size, failed] = child.read(is_output ? reproc::stream::out : reproc::stream::err,
                                           block.data(), block.size());
    if (failed) continue;
    (is_output ? heard.output : heard.errors)
        .append(reinterpret_cast<const char*>(block.data()), size);
  }
  return heard;
}

}  // namespace

std::vector<Diagnostic> Import::diagnostics(const std::string& file) const {
  std::vector<Diagnostic> all;
  all.reserve(receipt.notes.size());
  for (const auto& [severity, message, hint] : receipt.notes) {
    all.push_back({severity, {file}, message, hint});
  }
  return all;
}

Import Cooker::run(const fs::path& source, const std::string& kind,
                   const std::stop_token& stop) const {
  const fs::path path = program.empty() ? usual_program() : program;
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::pipe;
  options.stop.first = {reproc::stop::kill, reproc::infinite};
  reproc::process child;
  if (const std::error_code error =
          child.start(std::vector{path.string(), kind, source.string()}, options)) {
    return failure(fmt::format("{} did not start: {}", path.string(), error.message()), reinstall);
  }
  Heard heard = listen(child, Clock::now() + patience, stop);
  if (heard.status == 0) return understand(std::move(heard.output));
  constexpr const char* export_again = "export the file again, or a simpler one";
  if (!heard.status) {
    return failure(fmt::format("the importer had not finished after {:g} s, and was stopped",
                               std::chrono::duration<double>(patience).count()),
                   export_again);
  }
  const std::string said = heard.errors.substr(0, heard.errors.find('\n'));
  const std::string detail = said.empty() ? "" : ": " + said;
  if (*heard.status > signal_status) {
    return failure(
        fmt::format("the importer crashed with signal {}{}", *heard.status - signal_status, detail),
        export_again);
  }
  return failure(fmt::format("the importer ended with status {}{}", *heard.status, detail),
                 reinstall);
}

}  // namespace magnetar::cooking
