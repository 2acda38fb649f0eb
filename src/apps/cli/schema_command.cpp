#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "apps/cli/output.hpp"
#include "apps/cli/subcommands.hpp"
#include "authoring/schemas/editor_settings.hpp"
#include "authoring/schemas/file_shapes.hpp"
#include "authoring/schemas/schema_files.hpp"
#include "core/one_line.hpp"
#include "host/analysis/analyser.hpp"

namespace magnetar::cli {
namespace {

namespace schemas = authoring::schemas;

struct SchemaCall {
  std::string path = ".";
  std::vector<std::string> editors;
};

int write_schemas(const SchemaCall& call, std::span<const Library> libraries) {
  const Outcome<Target> target = locate(call.path);
  if (!target) return play::wrong_call;
  live::Analysis analysis = host::Analyser(*target, libraries).answer({});
  Diagnostics diagnostics;
  // Other errors are no matter here: they may be what the user wants help with.
  if (analysis.lacks_code) {
    for (Diagnostic& found : analysis.diagnostics) diagnostics.add(std::move(found));
  }
  if (!schemas::write_files(*target, std::move(*analysis.lexicon), diagnostics))
    return conclude(diagnostics);
  terminal::log(as_one_line(
      fmt::format("wrote the schemas to {}", (target->root / schemas::schema_folder).string())));
  for (const std::string& file : schemas::tell_editors(target->root, call.editors, diagnostics))
    terminal::log(fmt::format("added them to {}\n", file));
  return conclude(diagnostics);
}

}  // namespace

void add_schema_command(Subcommands& commands) {
  const auto call = std::make_shared<SchemaCall>();
  CLI::App& command = commands.add(
      "schema", "Write JSON Schemas, for completion in text editors",
      [call, libraries = commands.libraries] { return write_schemas(*call, libraries); });
  add_path(command, call->path, "A project, or a file in one. By default this folder");
  command
      .add_option("--editor", call->editors,
                  "Whose settings to add them to; may be given several times. By default each "
                  "that has a folder in the project, or else vscode")
      ->check(CLI::IsMember({"vscode", "zed", "jetbrains", "none"}))
      ->allow_extra_args(false)
      ->option_text("vscode|zed|jetbrains|none");
  command.footer("Example: magnetar schema . --editor zed");
}

}  // namespace magnetar::cli
