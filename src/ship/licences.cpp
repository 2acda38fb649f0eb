// The prefix has a record of each package in conda-meta/, which lists its files and says where it
// was unpacked. Its notices are there, in info/licenses/, or else among its files.

#include "ship/licences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <ranges>

#include "core/files.hpp"
#include "json/read.hpp"
#include "ship/engine_build.hpp"
#include "ship/failure.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

// Something in the game, and the file of the prefix by which its package is known.
struct Part {
  std::string name;
  std::string file;
};

std::vector<Part> compiled_in(bool is_server) {
  std::vector<Part> parts{{"EnTT, in the program", "include/entt/entt.hpp"},
                          {"Highway, in the program", "include/hwy/highway.h"},
                          {"CLI11, in the program", "include/CLI/CLI.hpp"}};
  if (!is_server) parts.emplace_back("the built-in font", "fonts/Ubuntu-R.ttf");
  return parts;
}

std::string text_of(const json::Value& object, std::string_view key) {
  const json::Value* member = object.find(key);
  return member != nullptr && member->kind == json::Kind::string ? member->text : "";
}

json::Value parse_or_null(std::string_view text) {
  Diagnostics ignored;
  return json::parse(text, "", ignored).value_or(json::Value());
}

bool is_notice(const fs::path& file) {
  std::string name = file.filename();
  for (char& letter : name)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return std::ranges::any_of(std::array{"LICENSE", "LICENCE", "COPYING", "NOTICE"},
                             [&](const char* start) { return name.starts_with(start); });
}

fs::path info_of(const json::Value& record) {
  return fs::path(text_of(record, "extracted_package_dir")) / "info";
}

json::Value about(const json::Value& record) {
  return parse_or_null(read_bytes(info_of(record) / "about.json").value_or(""));
}

std::string recipe_of(const json::Value& record) {
  const json::Value all = about(record);
  const json::Value* extra = all.find("extra");
  return extra == nullptr ? "" : text_of(*extra, "remote_url");
}

// One recipe may split a release into several packages, of which only one has the notices.
json::Value described_package(const json::Value& record) {
  const std::string recipe = recipe_of(record);
  if (recipe.empty() || fs::exists(info_of(record) / "licenses")) return record;
  const std::string version = fmt::format("-{}-", text_of(record, "version"));
  for (const fs::path& file : fs::directory_iterator(package_prefix() / "conda-meta")) {
    if (!file.filename().native().contains(version)) continue;
    json::Value other = parse_or_null(read_bytes(file).value_or(""));
    if (text_of(other, "license") == text_of(record, "license") && recipe_of(other) == recipe &&
        fs::exists(info_of(other) / "licenses")) {
      return other;
    }
  }
  return record;
}

class Notices {
 public:
  Notices(fs::path folder, Diagnostics& diagnostics)
      : folder_(std::move(folder)), diagnostics_(diagnostics) {}

  void add_engine() {
    place_copy(engine_folder() / "LICENSE", folder_ / "magnetar" / "LICENSE");
    entries_["magnetar"] = "  In the program.\n";
  }

  // Only the records that are needed are parsed, since some are large.
  void add_packages(std::vector<Part> parts) {
    std::error_code none_is_found;
    for (const fs::path& file :
         fs::directory_iterator(package_prefix() / "conda-meta", none_is_found)) {
      const std::string record = file.extension() == ".json" ? read_bytes(file).value_or("") : "";
      std::vector<std::string> names;
      std::erase_if(parts, [&](const Part& part) {
        if (!record.contains('"' + part.file + '"')) return false;
        names.push_back(part.name);
        return true;
      });
      if (!names.empty()) add_package(parse_or_null(record), names);
    }
    for (const Part& part : parts) miss(part.name, "it belongs to no package of the engine");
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

  void write_list() const {
    std::string text =
        "This game is made with the following. Each has its notices in its folder.\n";
    for (const auto& [name, entry] : entries_) text += fmt::format("\n{}\n{}", name, entry);
    write_file(folder_ / "README.txt", text);
  }

 private:
  void miss(const std::string& what, const std::string& why) {
    diagnostics_.warning({licences_folder},
                         fmt::format("no notice was found for {}: {}", what, why),
                         "add its licence to the copies that you hand out");
  }

  void add_package(const json::Value& record, std::span<const std::string> parts) {
    const std::string name = text_of(record, "name");
    if (const json::Value* files = record.find("files")) {
      for (const json::Value& file : files->items) {
        if (file.text.starts_with("share/licenses/"))
          place_copy(package_prefix() / file.text, folder_ / name / fs::path(file.text).filename());
      }
    }
    const json::Value described = fs::exists(folder_ / name) ? record : described_package(record);
    const fs::path notices = info_of(described) / "licenses";
    std::error_code none_is_found;
    for (const fs::directory_entry& file :
         fs::recursive_directory_iterator(notices, none_is_found)) {
      if (file.is_regular_file())
        place_copy(file, folder_ / name / file.path().lexically_relative(notices));
    }
    const std::string licence = text_of(record, "license");
    std::string& entry = entries_[name] =
        fmt::format("  Version: {}\n  Licence: {}\n  For: {}\n", text_of(record, "version"),
                    licence, fmt::join(parts, ", "));
    if (const std::string home = text_of(about(described), "home"); !home.empty())
      entry += fmt::format("  Source: {}\n", home);
    if (!fs::exists(folder_ / name))
      miss(fmt::format("{} ({})", name, licence), "there is none in " + notices.string());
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
  std::vector<Part> parts = compiled_in(is_server);
  const fs::path prefix = fs::weakly_canonical(package_prefix());
  for (const SharedLibrary& library : libraries) {
    if (!library.name.starts_with(plugin_prefix))
      parts.emplace_back(library.name, library.file.lexically_relative(prefix));
  }
  notices.add_packages(std::move(parts));
  const std::span manifests = plugins.manifests();
  for (const auto& plugin : manifests.first(manifests.size() - (plugins.has_own_code() ? 1 : 0)))
    notices.add_plugin(plugin);
  notices.write_list();
}

}  // namespace magnetar::ship
