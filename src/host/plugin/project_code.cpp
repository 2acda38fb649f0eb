// In .magnetar/src/ are CMake's folder, the record of the last build, and the last few plugins.
// A finished plugin gets a folder of its own, which later builds leave alone. So only building
// takes the lock, and a game that is starting never meets half a plugin. The editor's part has the
// same again in .magnetar/src-editor/.

#include "host/plugin/project_code.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <ranges>
#include <tuple>

#include "blueprint/native/compiler_check.hpp"
#include "core/cpp_compiler.hpp"
#include "core/expected_wait.hpp"
#include "core/file_lock.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "host/plugin/build_log.hpp"
#include "host/plugin/build_record.hpp"
#include "host/plugin/cmake_build.hpp"
#include "host/plugin/project_sources.hpp"
#include "host/plugin/tame_path.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_plugins_kept = 4;
constexpr std::size_t most_messages = 20;
constexpr std::size_t digits_in_name = 16;

// Unlike the time of the last write, this is not copied along with a file.
std::pair<std::int64_t, std::int64_t> last_change_of(const fs::path& file) {
  struct stat status{};
  ::stat(file.c_str(), &status);
  return {status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  return entries;
}

void remove_oldest_plugins(const fs::path& folder) {
  std::vector<fs::path> plugins = entries_of(folder);
  std::ranges::sort(plugins, std::greater(), last_change_of);
  std::error_code ignored;
  for (const fs::path& plugin : plugins | std::views::drop(most_plugins_kept))
    fs::remove_all(plugin, ignored);
}

// The project's own plugins are reached by the same way as the project.
std::vector<PluginManifest> seen_from(const fs::path& root,
                                      std::span<const PluginManifest> enabled) {
  std::vector<PluginManifest> plugins(std::from_range, enabled);
  std::error_code ignored;
  const fs::path real = fs::canonical(root, ignored);
  for (PluginManifest& plugin : plugins) {
    const fs::path within = plugin.headers.lexically_relative(real);
    if (!within.empty() && *within.begin() != "..") plugin.headers = root / within;
  }
  return plugins;
}

class ProjectBuild {
 public:
  ProjectBuild(const Target& target, const ProjectSources& sources,
               std::span<const PluginManifest> enabled, Part part, Diagnostics& diagnostics)
      : root_(target.root),
        cache_(target.cache_folder() / (part == Part::game ? sources_folder : "src-editor")),
        lists_folder_(sources.has_cmake_lists ? sources.folder : cache_ / "generated"),
        sources_(sources),
        cmake_(lists_folder_, cache_ / "build", seen_from(root_, enabled), part),
        part_(part),
        diagnostics_(diagnostics) {
    std::string setup = fmt::format("{}\n{} {} {}", CMakeBuild::tools(), sources.has_cmake_lists,
                                    sources.headers, sources.sources);
    for (const PluginManifest& plugin : enabled) setup += plugin.sha256;
    setup_ = sha256(setup);
  }

  // The plugin's folder, from the root. Empty after an error.
  std::string obtain() {
    if (std::string plugin = current_plugin(); !plugin.empty()) return plugin;
    if (!suits_cmake(root_)) {
      return refuse(
          R"(CMake cannot build in a folder whose path has such as ; " \ | [ ] < or >, and no )"
          "link to it can be made in the user's cache folder",
          "set XDG_CACHE_HOME, or rename or move " + root_.string());
    }
    std::error_code ignored;
    fs::create_directories(cache_, ignored);
    const ExpectedWait wait;
    const FileLock lock(cache_ / "lock");
    if (!lock.is_held()) {
      return refuse(fmt::format("it cannot be built, since {} cannot be written", cache_.string()),
                    "copy the project to a folder of your own");
    }
    // Another run may have built it meanwhile.
    std::string plugin = current_plugin();
    return plugin.empty() ? build() : plugin;
  }

 private:
  [[nodiscard]] fs::path record_file() const { return cache_ / "built.json"; }
  [[nodiscard]] fs::path log_file() const { return cache_ / "build.log"; }

  std::string refuse(std::string message, std::string hint) {
    diagnostics_.error({sources_folder}, std::move(message), std::move(hint));
    return "";
  }

  [[nodiscard]] std::string current_plugin() const {
    const std::optional<BuildRecord> last = BuildRecord::read(record_file());
    return last && last->setup == setup_ && last->has_same_files(root_) ? last->plugin : "";
  }

  std::string build() {
    const ProfileScope scope("build src/", "start-up");
    if (const auto missing = native::missing_compiler(cpp_compiler()))
      return refuse(*missing, how_to_get_compiler);
    std::fputs("building the C++ in src/\n", stderr);
    BuildRecord record{setup_,
                       sha256(fmt::format("{}{}", CMakeBuild::tools(), cmake_.arguments()))};
    prepare(record);
    const auto started = last_change_of(log_file());
    std::string log;
    const bool has_worked = cmake_.run(log);
    std::ignore = write_atomically(log_file(), log);
    if (const auto unfit = has_worked ? std::nullopt : native::unfit_compiler(cpp_compiler()))
      return refuse(*unfit, how_to_get_compiler);
    report(log, has_worked);

    for (const auto* names : {&sources_.headers, &sources_.sources}) {
      for (const std::string& name : *names) record.note(root_, sources_.folder / name);
    }
    for (const fs::path& input : cmake_.inputs(root_)) record.note(root_, input);
    // The compiler may have read an older text than the one just digested.
    const bool was_edited = std::ranges::any_of(record.files, [&](const auto& file) {
      return last_change_of(root_ / file.first) > started;
    });
    if (has_worked) record.plugin = keep_output(record);
    if (!was_edited) record.write(record_file());
    return record.plugin;
  }

  // There is no record during a build, so after one that was cut short, the next starts afresh.
  void prepare(const BuildRecord& record) const {
    std::error_code ignored;
    const std::optional<BuildRecord> last = BuildRecord::read(record_file());
    if (!last || last->arguments != record.arguments ||
        last->has_change_dated_before(root_, fs::last_write_time(record_file(), ignored))) {
      fs::remove_all(cache_ / "build", ignored);
    }
    fs::remove(record_file(), ignored);
    fs::remove_all(cmake_.output(), ignored);
    std::ignore = write_atomically(log_file(), "");
    if (sources_.has_cmake_lists) return;
    fs::create_directories(lists_folder_, ignored);
    std::ignore = write_atomically(lists_folder_ / "CMakeLists.txt", sources_.cmake_lists());
  }

  void report(std::string_view log, bool has_worked) {
    std::vector<Diagnostic> found = read_build_log(log, root_, lists_folder_);
    std::ranges::stable_sort(found, std::greater(), &Diagnostic::severity);
    for (Diagnostic& one : found | std::views::take(most_messages)) {
      if (has_worked && one.severity == Severity::error) continue;
      if (one.location.file.empty()) one.location.file = sources_folder;
      diagnostics_.add(std::move(one));
    }
    if (has_worked) return;
    refuse(part_ == Part::game ? "it does not build" : "its editor library does not build",
           "all that the tools said is in " + log_file().string());
  }

  std::string keep_output(BuildRecord& record) {
    const std::vector<fs::path> made = entries_of(cmake_.output());
    if (made.size() != 1) {
      return refuse(fmt::format("its CMakeLists.txt makes {} plugins", made.size()),
                    "call magnetar_plugin() once");
    }
    const fs::path plugins = cache_ / "plugins";
    const fs::path folder =
        plugins / sha256(fmt::format("{}{}", setup_, record.files)).substr(0, digits_in_name);
    std::error_code error;
    fs::create_directories(plugins, error);
    fs::remove_all(folder, error);
    fs::rename(made[0], folder, error);
    if (error) return refuse("its plugin cannot be kept: " + error.message(), "delete .magnetar/");
    remove_oldest_plugins(plugins);
    // Damage to any of these has it built again.
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) record.note(root_, entry.path());
    }
    return folder.lexically_relative(root_);
  }

  fs::path root_;
  fs::path cache_;
  fs::path lists_folder_;
  const ProjectSources& sources_;
  CMakeBuild cmake_;
  Part part_;
  Diagnostics& diagnostics_;
  std::string setup_;
};

}  // namespace

std::optional<PluginManifest> build_project_code(const Target& target,
                                                 std::span<const PluginManifest> enabled,
                                                 Diagnostics& diagnostics) {
  if (!target.has_settings || !target.is_trusted) return std::nullopt;
  const Target tamed = with_tame_root(target);
  const ProjectSources sources(tamed.root);
  if (!sources.has_cpp()) return std::nullopt;
  sources.warn_of_stray_declarations(diagnostics);
  const std::string folder =
      ProjectBuild(tamed, sources, enabled, Part::game, diagnostics).obtain();
  if (folder.empty()) return std::nullopt;
  std::optional<PluginManifest> manifest =
      read_plugin_manifest(target.root / folder, folder, diagnostics);
  if (!manifest) return std::nullopt;
  manifest->library_label = sources_folder;
  if (!std::ranges::contains(enabled, manifest->name, &PluginManifest::name)) return manifest;
  diagnostics.error({sources_folder},
                    fmt::format("it makes the plugin '{}', which is enabled too", manifest->name),
                    "take that out of the settings' plugins, or give this one another NAME");
  return std::nullopt;
}

fs::path build_editor_part(const Target& target, std::span<const PluginManifest> enabled,
                           Diagnostics& diagnostics) {
  const Target tamed = with_tame_root(target);
  const ProjectSources sources(tamed.root);
  const std::string folder =
      ProjectBuild(tamed, sources, enabled, Part::editor, diagnostics).obtain();
  return folder.empty() ? fs::path() : target.root / folder / "editor.so";
}

}  // namespace magnetar::host
