#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "apps/cli/output.hpp"
#include "apps/cli/subcommands.hpp"
#include "cooking/cooker.hpp"
#include "core/files.hpp"
#include "core/scratch_folder.hpp"
#include "frame/cooked/files.hpp"
#include "host/new_project.hpp"
#include "host/tools.hpp"

namespace magnetar::cli {
namespace {

namespace fs = std::filesystem;

// A new project, whose blank scene is among what the files replace.
void write_project(const frame::Files& files, const fs::path& folder, Diagnostics& diagnostics) {
  std::error_code ignored;
  for (const auto& [path, bytes] : files.all) {
    if (!fs::exists(fs::symlink_status(folder / path, ignored))) continue;
    return diagnostics.error({(folder / path).string()},
                             "it is there already, so nothing was written", "choose a new folder");
  }
  host::create_project(folder, host::Template::blank, diagnostics);
  for (const auto& [path, bytes] : files.all) {
    if (diagnostics.has_errors()) return;
    fs::create_directories((folder / path).parent_path(), ignored);
    const auto written = write_atomically(folder / path, bytes);
    if (!written) diagnostics.error({(folder / path).string()}, written.error());
  }
}

// A sound file may still go beyond what the engine allows, which is found before `out` is touched.
void try_out(const frame::Files& files, const std::string& source,
             std::span<const Library> libraries, Diagnostics& diagnostics) {
  const ScratchFolder scratch;
  if (scratch.path().empty())
    return diagnostics.error({source}, "there is no temporary folder to import it in");
  write_project(files, scratch.path(), diagnostics);
  if (diagnostics.has_errors()) return;
  Diagnostics found;
  host::check(scratch.path(), libraries, host::Listing::none, false, found);
  for (const Diagnostic& one : found.all()) {
    if (one.severity != Severity::error) continue;
    diagnostics.error({source, {}, one.location.graph, one.location.node, one.location.pin},
                      "it would not run: " + one.message);
  }
}

int import_file(const std::string& source, const std::string& out,
                std::span<const Library> libraries) {
  Diagnostics diagnostics;
  const cooking::Import imported = cooking::Cooker().run(source, "project", {});
  for (Diagnostic& one : imported.diagnostics(source)) diagnostics.add(std::move(one));
  if (diagnostics.has_errors()) return conclude(diagnostics);
  const auto files = frame::read_files(imported.cooked);
  if (files) {
    try_out(*files, source, libraries, diagnostics);
  } else {
    diagnostics.error({source}, "the importer's answer " + files.error());
  }
  if (!diagnostics.has_errors()) write_project(*files, out, diagnostics);
  const int status = conclude(diagnostics);
  if (status == play::success) {
    terminal::log(
        fmt::format("imported {} into {}; open it with `magnetar edit`, or start it with "
                    "`magnetar run`\n",
                    source, out));
  }
  return status;
}

}  // namespace

void add_import_command(Subcommands& commands) {
  const auto paths = std::make_shared<std::pair<std::string, std::string>>();
  CLI::App& command =
      commands.add("import", "Make a project from a glTF file's scene and behaviour graph",
                   [paths, libraries = commands.libraries] {
                     return import_file(paths->first, paths->second, libraries);
                   });
  command.add_option("FILE", paths->first, "A .glb or .gltf file")
      ->check(CLI::ExistingFile.description(""))
      ->type_name("")
      ->required();
  add_destination(command, "--out", paths->second, "The new project's folder")->type_name("FOLDER");
}

}  // namespace magnetar::cli
