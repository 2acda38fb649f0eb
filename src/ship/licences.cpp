#include "ship/licences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/ascii.hpp"
#include "core/installation.hpp"
#include "ship/failure.hpp"
#include "ship/packages.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

// What each thing is called, by a file of the package that it comes from.
using Parts = std::map<std::string, std::string>;

Parts compiled_in(bool is_server) {
  Parts parts{{"include/entt/entt.hpp", "EnTT, in the program"},
              {"include/hwy/highway.h", "Highway, in the program"},
              {"include/CLI/CLI.hpp", "CLI11, in the program"}};
  if (!is_server) parts["fonts/Ubuntu-R.ttf"] = "the built-in font";
  return parts;
}

bool is_notice(const fs::path& file) {
  const std::string name = ascii::lower_case(file.filename().native());
  return std::ranges::any_of(std::array{"license", "licence", "copying", "notice"},
                             [&](const char* start) { return name.starts_with(start); });
}

class Notices {
 public:
  Notices(fs::path folder, Diagnostics& diagnostics)
      : folder_(std::move(folder)), diagnostics_(diagnostics) {}

  void add_engine() {
    place_copy(installation().root / "LICENSE", folder_ / "magnetar" / "LICENSE");
    entries_["magnetar"] = "  In the program.\n";
  }

  std::vector<Package> add_packages(Parts parts) {
    std::vector<std::string> files;
    for (const auto& [file, name] : parts) files.push_back(file);
    std::vector<Package> packages = packages_holding(files);
    for (const Package& package : packages) {
      std::vector<std::string> names;
      for (const std::string& file : package.files) {
        if (const auto part = parts.extract(file)) names.push_back(part.mapped());
      }
      if (!names.empty()) add_package(package, names);
    }
    for (const auto& [file, name] : parts) miss(name, "it belongs to no package of the engine");
    return packages;
  }

  void add_plugin(const host::PluginManifest& plugin) {
    const std::string name = "plugin-" + plugin.name;
    bool has_any = false;
    for (const fs::directory_entry& file : fs::directory_iterator(plugin.library.parent_path())) {
      if (!file.is_regular_file() || !is_notice(file)) continue;
      place_copy(file, folder_ / name / file.path().filename());
      has_any = true;
    }
    entries_[name] = fmt::format("  For: {}{}.so\n", plugin_prefix, plugin.name);
    if (!has_any) miss("the plugin " + plugin.name, "there is no LICENSE beside its library");
  }

  void write_list(std::string_view whole) const {
    std::string text =
        fmt::format("{} is made with the following. Each has its notices in its folder.\n", whole);
    for (const auto& [name, entry] : entries_) text += fmt::format("\n{}\n{}", name, entry);
    write_file(folder_ / "README.txt", text);
  }

 private:
  void miss(const std::string& what, const std::string& why) {
    diagnostics_.warning({licences_folder},
                         fmt::format("no notice was found for {}: {}", what, why),
                         "add its licence to the copies that you hand out");
  }

  void add_package(const Package& package, std::span<const std::string> parts) {
    for (const auto& [name, file] : package.notices)
      place_copy(file, folder_ / package.name / name);
    std::string& entry = entries_[package.name] =
        fmt::format("  Version: {}\n  Licence: {}\n  For: {}\n", package.version, package.licence,
                    fmt::join(parts, ", "));
    if (!package.source.empty()) entry += fmt::format("  Source: {}\n", package.source);
    if (package.notices.empty())
      miss(fmt::format("{} ({})", package.name, package.licence), "its package has none");
  }

  fs::path folder_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::string> entries_;  // by their folders
};

}  // namespace

void write_licences(const fs::path& folder, std::span<const SharedLibrary> libraries,
                    const host::Plugins& plugins, bool is_server, Diagnostics& diagnostics) {
  Notices notices(folder, diagnostics);
  notices.add_engine();
  Parts parts = compiled_in(is_server);
  const fs::path prefix = fs::weakly_canonical(installation().dependencies);
  for (const SharedLibrary& library : libraries) {
    if (!library.name.starts_with(plugin_prefix))
      parts[library.file.lexically_relative(prefix)] = library.name;
  }
  notices.add_packages(std::move(parts));
  const std::span manifests = plugins.manifests();
  for (const auto& plugin : manifests.first(manifests.size() - (plugins.has_own_code() ? 1 : 0)))
    notices.add_plugin(plugin);
  notices.write_list("This game");
}

void write_engine_licences(const fs::path& folder, std::span<const std::string> files,
                           Diagnostics& diagnostics) {
  Notices notices(folder, diagnostics);
  notices.add_engine();
  Parts parts = compiled_in(false);
  parts["include/toml++/toml.h"] = "toml++, in the program";
  for (const std::string& file : files) parts[file] = fs::path(file).filename();
  write_package_list(folder, notices.add_packages(std::move(parts)));
  notices.write_list("Magnetar");
}

}  // namespace magnetar::ship
