#include "ship/plugin_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/plugin/project_sources.hpp"
#include "ship/engine_build.hpp"
#include "ship/failure.hpp"
#include "ship/shared_libraries.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> symbols_of(const fs::path& file, const char* table, const char* which) {
  return lines_of(run(Tool::nm, {table, which, "--format=just-symbols", file}, "/"));
}

// Ninja lists a target's inputs and then its outputs, each on an indented line. A bar marks an
// input that is not on the command line as such.
std::vector<std::string> inputs_of(const std::string& target, const fs::path& build) {
  std::vector<std::string> inputs;
  for (const std::string& line : lines_of(run(Tool::ninja, {"-t", "query", target}, build))) {
    if (line == "  outputs:") break;
    if (line.starts_with("    ") && !line.starts_with("    ||"))
      inputs.push_back(line.substr(line.starts_with("    | ") ? 6 : 4));
  }
  return inputs;
}

// Those from which its library was linked, so that nothing is compiled twice.
std::vector<std::string> objects_of(const host::PluginManifest& own, const Target& target) {
  const fs::path build = target.cache_folder() / sources_folder / "build";
  const auto require = [&](const fs::path& file) {
    if (!fs::exists(file))
      fail(file, "this part of the build of src/ is gone", "delete .magnetar/");
    return file;
  };
  require(build / "build.ninja");
  std::vector<std::string> objects;
  for (const std::string& library : inputs_of(own.name + "_plugin", build)) {
    for (const std::string& input : inputs_of(library, build)) {
      if (input.ends_with(".o") || input.ends_with(".a")) objects.push_back(require(build / input));
    }
  }
  return objects;
}

}  // namespace

void add_usage_of_plugins(const host::Plugins& plugins, std::span<const Library> built_in,
                          Usage& usage) {
  std::set<std::string> wanted;
  for (const host::PluginManifest& plugin : plugins.manifests()) {
    usage.add_names_within(read_file(plugin.library));
    wanted.insert_range(symbols_of(plugin.library, "--dynamic", "--undefined-only"));
  }
  if (wanted.empty()) return;
  for (const std::string& archive : link_inputs(true)) {
    for (const Library& library : built_in) {
      if (usage.has(library) || !archive.ends_with(fmt::format("/libmagnetar_{}.a", library.name)))
        continue;
      if (std::ranges::any_of(symbols_of(archive, "--extern-only", "--defined-only"),
                              [&](const std::string& symbol) { return wanted.contains(symbol); }))
        usage.add_library(library.name);
    }
  }
}

std::vector<std::string> plugin_link_inputs(const host::Project& project, const fs::path& folder) {
  fs::remove_all(folder);
  fs::create_directories(folder);
  std::vector<std::string> inputs{"-L" + folder.string()};
  const auto add = [&](const SharedLibrary& library) {
    if (fs::exists(folder / library.name)) return;
    fs::create_symlink(library.file, folder / library.name);
    inputs.push_back("-l:" + library.name);
  };
  const std::span manifests = project.plugins.manifests();
  for (const host::PluginManifest& plugin : manifests) {
    if (project.plugins.has_own_code() && &plugin == &manifests.back()) {
      inputs.append_range(objects_of(plugin, project.target));
    } else {
      add({fmt::format("{}{}.so", plugin_prefix, plugin.name), plugin.library});
    }
    for (const SharedLibrary& library : needs_of(plugin.library, folder)) add(library);
  }
  return inputs;
}

}  // namespace magnetar::ship
