#include "host/plugin/cmake_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ranges>
#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>
#include <set>

#include "blueprint/native/toolchain.hpp"
#include "core/cpp_compiler.hpp"
#include "core/installation.hpp"
#include "host/plugin/plugin_library.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

bool run_tool(const std::vector<std::string>& command, std::string& said) {
  const char* inherited = std::getenv("PATH");
  const std::string path = fmt::format("{}:{}", installation().tools.string(),
                                       inherited != nullptr ? inherited : "/usr/bin:/bin");
  // The messages are read, so they must have no colours.
  std::vector<std::string> words{
      find_tool("cmake"), "-E", "env", "--unset=CLICOLOR_FORCE", "--unset=CMAKE_COLOR_DIAGNOSTICS",
      "PATH=" + path,     "--"};
  words.append_range(command);
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::stdout_;
  const auto [status, error] =
      reproc::run(words, options, reproc::sink::string(said), reproc::sink::null);
  if (error) said += fmt::format("cannot run {}: {}\n", words[0], error.message());
  return !error && status == 0;
}

bool is_within(const fs::path& file, const fs::path& folder) {
  return file.native().starts_with((folder / "").native());
}

}  // namespace

// The flags are spelt out, or CMake would take them from the environment.
CMakeBuild::CMakeBuild(const fs::path& source, fs::path folder,
                       std::span<const PluginManifest> enabled, Part part)
    : folder_(std::move(folder)) {
  std::vector<std::string> names;
  std::vector<std::string> includes;
  for (const PluginManifest& plugin : enabled) {
    names.push_back(plugin.name);
    includes.insert(includes.end(), {plugin.headers, plugin.headers / plugin.name});
  }
  arguments_ = {find_tool("cmake"),
                "-S" + source.string(),
                "-B" + folder_.string(),
                "-GNinja",
                "-DCMAKE_MAKE_PROGRAM=" + find_tool("ninja").string(),
                "-DCMAKE_CXX_COMPILER=" + cpp_compiler(),
                "-DCMAKE_BUILD_TYPE=Release",
                "-DCMAKE_CXX_FLAGS=",
                "-DCMAKE_CXX_FLAGS_RELEASE=-O2",
                "-DCMAKE_MODULE_LINKER_FLAGS=",
                "-DCMAKE_POSITION_INDEPENDENT_CODE=ON",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-Dmagnetar_DIR=" + installation().cmake_package.string(),
                "-DMAGNETAR_PROJECT_OUTPUT=" + output().string(),
                fmt::format("-DMAGNETAR_PROJECT_PLUGINS={}", fmt::join(names, ";")),
                fmt::format("-DMAGNETAR_PROJECT_INCLUDES={}", fmt::join(includes, ";"))};
  if (part == Part::editor) arguments_.emplace_back("-DMAGNETAR_PROJECT_PART=editor");
}

std::string CMakeBuild::tools() {
  return fmt::format("{}\n{}", plugin_abi(), native::Toolchain({}).identity());
}

bool CMakeBuild::run(std::string& log) const {
  return run_tool(arguments_, log) &&
         run_tool({find_tool("ninja"), "-C", folder_, "-k", "0", "--quiet"}, log);
}

std::vector<fs::path> CMakeBuild::inputs(const fs::path& root) const {
  // The headers, then the sources and libraries, then CMake's own files. Each has a line.
  std::string said;
  run_tool({find_tool("ninja"), "-C", folder_, "-t", "deps"}, said);
  run_tool({find_tool("ninja"), "-C", folder_, "-t", "inputs", "--no-shell-escape", "all"}, said);
  run_tool({find_tool("ninja"), "-C", folder_, "-t", "query", "build.ninja"}, said);
  const Installation& engine = installation();
  const std::array<fs::path, 4> fixed{engine.dependencies, "/usr", engine.root / "include",
                                      engine.root / "cmake"};
  const auto is_fixed = [&](const fs::path& file) {
    return file.parent_path() == engine.cmake_package ||
           std::ranges::any_of(fixed, [&](const fs::path& one) { return is_within(file, one); });
  };
  std::set<std::string_view> lines;
  for (const auto line : said | std::views::split('\n')) lines.emplace(line);

  std::vector<fs::path> files;
  for (std::string_view line : lines) {
    while (line.starts_with(' ') || line.starts_with("| ")) line.remove_prefix(1);
    const fs::path file = (folder_ / line).lexically_normal();
    if (is_within(file, folder_.parent_path()) || (is_fixed(file) && !is_within(file, root)))
      continue;
    if (std::error_code ignored; fs::is_regular_file(file, ignored)) files.push_back(file);
  }
  return files;
}

}  // namespace magnetar::host
