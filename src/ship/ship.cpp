#include "ship/ship.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "blueprint/native/compiler_check.hpp"
#include "core/ascii.hpp"
#include "core/cpp_compiler.hpp"
#include "core/file_lock.hpp"
#include "host/compile.hpp"
#include "ship/engine_build.hpp"
#include "ship/failure.hpp"
#include "ship/game_data.hpp"
#include "ship/licences.hpp"
#include "ship/linking.hpp"
#include "ship/objects.hpp"
#include "ship/output_folder.hpp"
#include "ship/plugin_code.hpp"
#include "ship/program_source.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_program_name = 64;

// How much of a first build is over, roughly, when each of these begins.
constexpr double translating = 0.05, cooking = 0.08, compiling = 0.15, linking = 0.8, packing = 0.9;

// "Space Duel!" as "space-duel", which needs no quoting.
std::string program_name(std::string_view game, bool is_server) {
  std::string name;
  for (const char letter : game.substr(0, longest_program_name)) {
    if (ascii::is_alphanumeric(letter) || letter == '_') {
      name += ascii::to_lower(letter);
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  const std::array<std::string_view, 4> taken{"", image::data_folder, libraries_folder,
                                              licences_folder};
  if (std::ranges::contains(taken, name)) name = "game";
  return is_server ? name + "-server" : name;
}

class Build {
 public:
  Build(const Order& order, const host::Setup& setup, Diagnostics& diagnostics)
      : order_(order),
        diagnostics_(diagnostics),
        project_(setup, order.libraries, {}, diagnostics),
        cache_(setup.target.cache_folder() / "ship"),
        work_(cache_ / (order.is_server ? "server" : "client")) {}

  fs::path run(const fs::path& out) {
    order_.progress("Translating the graphs", translating);
    if (!translate()) return {};
    fs::create_directories(work_);
    const FileLock lock(cache_ / "lock");
    if (!lock.is_held())
      fail(cache_, "it cannot be written", "copy the project to a folder of your own");
    link();
    const std::string name = program_name(image_.rules.project.name, order_.is_server);
    order_.progress("Gathering the game's files", packing);
    Staging staging(out);
    fill(staging.folder(), name);
    staging.swap_in();
    order_.say(fmt::format("built {}, with {}", (order_.out / name).string(), contents_));
    return out / name;
  }

 private:
  [[nodiscard]] fs::path program() const { return work_ / "program"; }
  [[nodiscard]] fs::path plugin_links() const { return work_ / "plugins"; }

  [[nodiscard]] Progress part(double from, double to) const {
    return [=, this](std::string_view doing, double share) {
      order_.progress(doing, std::lerp(from, to, share));
    };
  }

  // As a game opens and compiles it. Gives whether there was no error.
  bool translate() {
    if (project_.target.has_settings) project_.open_files(true);
    const Plan* start = project_.start_plan();
    classes_ = host::compile_to_ir(project_);
    if (diagnostics_.has_errors()) return false;
    sources_ = generate_classes(classes_, image_);

    // Before the project is asked for names, which has it note scenes that it never reads.
    Usage usage(project_, order_.libraries);
    describe_project(project_, *start, image_);
    for (const ir::Class& compiled : classes_) usage.add(compiled);
    usage.add(write_image().mentions);
    add_usage_of_plugins(project_.plugins, order_.libraries, usage);
    for (const Value& settings : project_.subsystem_settings) {
      if (usage.has_header(settings.type().header)) image_.subsystem_settings.push_back(settings);
    }
    usage.add(write_image().mentions);

    require_linkable(usage);
    name_contents(usage);
    data_ = gather_data(project_, usage, image_, order_.say, part(cooking, compiling));
    sources_.push_back(
        program_source(image_, usage, order_.libraries, project_.plugins.libraries()));
    return !diagnostics_.has_errors();
  }

  image::Archive write_image() {
    image::Archive archive(project_.catalogue);
    image::write(image_, archive);
    return archive;
  }

  // A program that embeds the command line may have libraries of its own.
  void require_linkable(const Usage& usage) const {
    const std::vector<std::string> inputs = link_inputs(order_.is_server);
    for (const Library& library : order_.libraries) {
      const auto is_its_archive = [&](const std::string& input) {
        return input.ends_with(fmt::format("/libmagnetar_{}.a", library.name));
      };
      if (!usage.has(library) || library.name == standard_library ||
          std::ranges::any_of(inputs, is_its_archive)) {
        continue;
      }
      fail(order_.project,
           fmt::format("it uses the library '{}', which only this program has", library.name),
           "move that C++ to the project's src/, or make it a plugin");
    }
  }

  void name_contents(const Usage& usage) {
    std::vector<std::string> names;
    for (const detail::SubsystemDeclaration& subsystem : project_.catalogue.subsystems()) {
      if (usage.has_header(subsystem.header)) names.push_back(subsystem.name);
    }
    std::ranges::sort(names);
    contents_ = fmt::format("{} class{} and the subsystems: {}", classes_.size(),
                            classes_.size() == 1 ? "" : "es", fmt::join(names, ", "));
  }

  void link() {
    std::vector<std::string> inputs =
        obtain_objects(sources_, project_.catalogue.include_folders(), cache_ / "objects",
                       order_.say, part(compiling, linking));
    order_.progress("Linking", linking);
    inputs.append_range(plugin_link_inputs(project_, plugin_links()));
    link_program(program(), inputs, write_image().written, order_.is_server);
  }

  void fill(const fs::path& folder, const std::string& name) {
    place_stripped(program(), folder / name, fmt::format("$ORIGIN/{}", libraries_folder));
    std::vector<SharedLibrary> libraries = needs_of(program(), plugin_links());
    leave_out_system(libraries, diagnostics_);
    for (const SharedLibrary& library : libraries)
      place_stripped(library.file, folder / libraries_folder / library.name, "$ORIGIN");
    write_licences(folder / licences_folder, libraries, project_.plugins, order_.is_server,
                   diagnostics_);
    fs::create_directory(folder / image::data_folder);
    if (project_.target.has_settings) {
      write_file(folder / image::data_folder / settings_file,
                 "# This lets the game read the folders here. Its settings are in the program.\n");
    }
    for (const auto& [file, source] : data_) place_copy(source, folder / image::data_folder / file);
  }

  const Order& order_;
  Diagnostics& diagnostics_;
  host::Project project_;
  fs::path cache_;
  fs::path work_;
  std::vector<ir::Class> classes_;
  image::Image image_;
  std::vector<CppFile> sources_;
  DataFiles data_;
  std::string contents_;
};

}  // namespace

fs::path build(const Order& order, Diagnostics& diagnostics) try {
  Outcome<Target> target = locate(order.project);
  if (!target) fail(order.project, target.error().message, target.error().hint);
  fs::path out = fs::weakly_canonical(fs::absolute(order.out));
  if (!out.has_filename()) out = out.parent_path();
  require_replaceable(out);
  if (const auto missing = native::missing_compiler(cpp_compiler()))
    fail({}, *missing, how_to_get_compiler);
  target->is_trusted = order.is_trusted;
  order.progress("Reading the project, and building any C++", 0);
  const host::Setup setup = host::set_up(std::move(*target), {}, diagnostics);
  if (!setup.settings.withheld.empty()) {
    fail({}, fmt::format("the project would {}", fmt::join(setup.settings.withheld, "; ")),
         "it can be built once you trust it");
  }
  return setup.plugins.has_failed() ? fs::path() : Build(order, setup, diagnostics).run(out);
} catch (Failure& failure) {
  diagnostics.add(std::move(failure.diagnostic));
  return {};
} catch (const fs::filesystem_error& error) {
  diagnostics.error({error.path1().empty() ? order.out : error.path1()}, error.code().message());
  return {};
}

}  // namespace magnetar::ship
