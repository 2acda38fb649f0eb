#include "ship/engine_build.hpp"

#include <fmt/format.h>

#include <ranges>
#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>

#include "core/cpp_compiler.hpp"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "ship/failure.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_quoted_output = 4000;

std::string path_of(Tool tool) {
  switch (tool) {
    case Tool::compiler: return cpp_compiler();
    case Tool::loader: return "/lib64/ld-linux-x86-64.so.2";
    case Tool::ninja: return find_tool("ninja");
    case Tool::nm: return find_tool("nm");
    case Tool::patchelf: return find_tool("patchelf");
    default: return find_tool("strip");
  }
}

std::vector<std::string> read_list(const char* name) {
  const fs::path file = installation().link_lists / name;
  const auto text = read_bytes(file);
  if (!text) fail(file, "the file " + text.error(), "build or install the engine again");
  return lines_of(*text);
}

}  // namespace

std::string run(Tool tool, std::vector<std::string> arguments, const fs::path& folder) {
  arguments.insert(arguments.begin(), path_of(tool));
  reproc::options options;
  options.working_directory = folder.c_str();
  // LD_LIBRARY_PATH and LD_PRELOAD must have no say in what is shipped.
  if (tool == Tool::loader) options.env.behavior = reproc::env::empty;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::stdout_;
  std::string said;
  const auto [status, error] =
      reproc::run(arguments, options, reproc::sink::string(said), reproc::sink::null);
  if (error) fail(arguments[0], "it cannot be run: " + error.message());
  if (status != 0) {
    fail(arguments[0], fmt::format("it failed with status {}: {}", status,
                                   said.substr(0, longest_quoted_output)));
  }
  return said;
}

std::vector<std::string> link_inputs(bool is_server) {
  std::vector<std::string> inputs = read_list(is_server ? "server.txt" : "client.txt");
  // A package names its files from the list's folder.
  for (std::string& input : inputs) {
    if (!input.starts_with('-')) input = (installation().link_lists / input).lexically_normal();
  }
  return inputs;
}

std::vector<std::pair<std::string, std::string>> standard_parts() {
  std::vector<std::pair<std::string, std::string>> parts;
  for (const std::string& line : read_list("standard.txt"))
    parts.emplace_back(line.substr(0, line.rfind(' ')), line.substr(line.rfind(' ') + 1));
  return parts;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  for (const auto line : text | std::views::split('\n')) {
    if (!line.empty()) lines.emplace_back(std::string_view(line));
  }
  return lines;
}

}  // namespace magnetar::ship
