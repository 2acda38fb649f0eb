#include "live/control/autopsy.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "core/one_line.hpp"

namespace magnetar::live {
namespace {

using Trouble = BlackBox::Trouble;

std::string shown(std::string_view text) {
  std::string line = as_one_line(text);
  line.pop_back();
  return line;
}

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV: return "SIGSEGV (bad memory access)";
    case SIGBUS: return "SIGBUS (bad memory access)";
    case SIGILL: return "SIGILL (illegal instruction)";
    case SIGFPE: return "SIGFPE (arithmetic error, such as a division by zero)";
    case SIGABRT: return "SIGABRT (it aborted, or an assertion failed)";
    case SIGTRAP: return "SIGTRAP (a trap with no debugger)";
    case SIGPIPE: return "SIGPIPE (it wrote to a pipe that nobody reads)";
    case SIGTERM: return "SIGTERM (another program ended it)";
    case SIGKILL: return "SIGKILL (another program ended it, or the machine ran out of memory)";
    default: return fmt::format("signal {}", signal);
  }
}

std::string describe_death(int signal, const BlackBox& box) {
  switch (box.trouble) {
    case Trouble::bad_address:
      return fmt::format("SIGSEGV (bad memory access at {:#x})", box.address);
    case Trouble::stack_overflow: return "SIGSEGV (stack overflow)";
    case Trouble::exception:
      return fmt::format("SIGABRT (uncaught exception: {})", shown(box.exception.view()));
    default: return describe_signal(signal);
  }
}

std::string describe_call(const BlackBox::Call& call) {
  const std::string symbol(call.function.view());
  if (symbol.empty()) {
    const std::string library = shown(call.library.view());
    return fmt::format("{}{}{:#x}", library, library.empty() ? "" : "+", call.address);
  }
  const std::unique_ptr<char, decltype(&std::free)> name(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      &std::free);
  return shown(name != nullptr ? name.get() : symbol);
}

std::vector<std::string> stack_in(const BlackBox& box) {
  const std::size_t depth = std::min<std::size_t>(box.depth, box.calls.size());
  std::vector<std::string> lines;
  std::string last;
  std::size_t times = 0;
  for (const BlackBox::Call& call : std::span(box.calls).first(depth)) {
    if (std::string line = describe_call(call); line != last) {
      lines.push_back(last = std::move(line));
      times = 1;
    } else {
      lines.back() = fmt::format("{} ({} times)", last, ++times);
    }
  }
  if (depth == box.calls.size()) lines.emplace_back("...");
  return lines;
}

}  // namespace

Crash autopsy(Process::Ending ending, const BlackBox& left_behind, std::size_t memory_cap) {
  auto copy = std::make_unique<BlackBox>(left_behind);
  if (copy->mark != BlackBox::written) copy = std::make_unique<BlackBox>();
  const BlackBox& box = *copy;

  Crash crash{.stack = stack_in(box),
              .at = {shown(box.file.view()), shown(box.graph.view()), shown(box.node.view())},
              .component = shown(box.component.view()),
              .routine = shown(box.routine.view()),
              .entity = box.entity};
  // The recording itself may have been ended by another signal.
  const int signal = box.signal > 0 && box.signal < NSIG ? box.signal : ending.signal;
  const char* where = box.is_on_another_thread != 0 ? " on another thread" : "";
  if (box.trouble == Trouble::memory) {
    crash.cause = Crash::Cause::memory;
    crash.message = fmt::format("the game went over its cap of {} MiB of memory", memory_cap >> 20);
  } else if (signal != 0) {
    crash.code = signal;
    crash.message = fmt::format("the game crashed{}: {}", where, describe_death(signal, box));
  } else {
    crash.cause = Crash::Cause::exit;
    crash.code = ending.status;
    // The calls within `exit` are those that made the record.
    if (const auto exit = std::ranges::find(crash.stack, "exit"); exit != crash.stack.end())
      crash.stack.erase(crash.stack.begin(), exit);
    crash.message = fmt::format("the game exited unasked{}, with status {}", where, ending.status);
  }
  return crash;
}

std::string to_text(const Crash& crash) {
  std::string text = to_text(Diagnostic{
      .location = {.file = crash.at.file, .graph = crash.at.graph, .node = crash.at.node},
      .message = crash.message});
  if (!crash.component.empty() || !crash.routine.empty()) {
    const bool has_both = !crash.component.empty() && !crash.routine.empty();
    text +=
        fmt::format("  while running {}{}{}", crash.component, has_both ? "." : "", crash.routine);
    if (crash.entity != Entity::none)
      text += fmt::format(" for entity {}", std::to_underlying(crash.entity));
    text += '\n';
  }
  for (const std::string& call : crash.stack) text += fmt::format("    at {}\n", call);
  text.pop_back();
  return text;
}

}  // namespace magnetar::live
