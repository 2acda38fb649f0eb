#include <fmt/format.h>

#include <sys/mman.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstring>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/subcommands.hpp"
#include "apps/play/flags.hpp"
#include "core/descriptor.hpp"
#include "host/analysis/analyser.hpp"

namespace magnetar::cli {
namespace {

namespace fs = std::filesystem;

struct RenderCall {
  std::string path;
  std::string out;
  std::string theme = "dark";
  double scale = 1;
  std::optional<std::string> graph;
  bool is_trusted = false;
};

std::string fault_of_source(const std::string& given) {
  const std::optional<AssetKind> kind = asset_kind_of(given);
  const bool has_graphs = kind == AssetKind::blueprint || kind == AssetKind::library;
  std::error_code ignored;
  if (has_graphs && !fs::is_directory(given, ignored)) return "";
  return given + ": it has no graphs; name a .bp.json or .library.json file";
}

std::string fault_of_destination(const std::string& given) {
  const fs::path file = given;
  const std::string ending = CLI::detail::to_lower(file.extension());
  std::error_code ignored;
  if (ending != ".svg" && ending != ".png") return given + ": its name must end in .svg or .png";
  if (fs::is_directory(file, ignored)) return given + ": it is a folder";
  if (file.has_parent_path() && !fs::is_directory(file.parent_path(), ignored))
    return fmt::format("{}: there is no folder {}", given, file.parent_path().string());
  return "";
}

int render(const RenderCall& call, std::span<const Library> libraries) {
  Outcome<Target> target = locate(call.path);
  if (!target) return play::wrong_call;
  target->is_trusted = call.is_trusted;
  live::Analysis analysis =
      host::Analyser(*target, libraries).answer({.open_files = {target->within}});
  Diagnostics diagnostics;
  if (analysis.lacks_code) {
    for (Diagnostic& found : analysis.diagnostics) diagnostics.add(std::move(found));
    return std::max(conclude(diagnostics), project_error);
  }
  Descriptor input(::memfd_create("analysis", 0));
  if (!input || !input.write_all(live::encode(analysis)) ||
      ::lseek(input.number(), 0, SEEK_SET) != 0 || ::dup2(input.release(), STDIN_FILENO) < 0) {
    diagnostics.error({call.path}, fmt::format("it cannot be drawn: {}", std::strerror(errno)));
    return conclude(diagnostics);
  }
  std::vector<std::string> words{"render", call.path, call.out, call.theme,
                                 fmt::format("{}", call.scale)};
  if (call.graph) words.push_back(*call.graph);
  return become_editor(std::move(words));
}

}  // namespace

void add_render_command(Subcommands& commands) {
  const auto call = std::make_shared<RenderCall>();
  CLI::App& command =
      commands.add("render", "Draw a blueprint's graphs as SVG or PNG, with no display",
                   [call, libraries = commands.libraries] { return render(*call, libraries); });
  add_path(command, call->path, "A blueprint or library")->check(fault_of_source)->required();
  add_destination(command, "--out", call->out, "The picture, whose name ends in .svg or .png")
      ->check(fault_of_destination)
      ->type_name("FILE");
  command
      .add_option("--graph", call->graph,
                  "Draw one function or macro, or :events, alone and with no titles")
      ->type_name("NAME");
  command.add_option("--theme", call->theme, "The colours. The default is dark")
      ->check(CLI::IsMember({"dark", "light"}))
      ->option_text("dark|light");
  const auto set_scale = [call](const std::string& text) {
    call->scale = play::read_decimal(
        "--scale", text, [](double x) { return x >= 0.1 && x <= 8; }, "from 0.1 to 8");
  };
  command
      .add_option_function<std::string>("--scale", set_scale,
                                        "How many pixels for each of the canvas's, up to 8")
      ->type_name("X");
  command.add_flag("--trust", call->is_trusted,
                   "Build and load the project's C++ and plugins, to know their nodes");
  command.footer("Example: magnetar render Door.bp.json --out door.svg");
}

}  // namespace magnetar::cli
